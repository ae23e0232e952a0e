package render

import (
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"

	"stocktake/inventory"
)

// An overlay is the user's function from a built-in document to a patched one.
type overlay struct {
	*userFolder
	file string
}

func openOverlay(file string) (*overlay, error) {
	folder, err := openUserFolder(filepath.Dir(file), filepath.Base(file))
	return &overlay{folder, filepath.Base(file)}, err
}

// patch runs the overlay, if there is one, on a document that was rendered from
// the host's variables. It also returns the paths that the overlay changed; a
// path names a list's item by its "name", or else by its index.
func (r *renderer) patch(target Target, host *inventory.Host, document object) (object, [][]string, error) {
	if r.overlay == nil {
		return document, nil, nil
	}
	context := object{"target": string(target), "release": r.cluster.Release.String(), "host": nil, "vars": object{}}
	if host != nil {
		context["host"], context["vars"] = host.Name, variables{r.result.Vars(host)}
	}
	const call = "if std.length(f) == 1 then f(document) else f(document, context)"
	result, err := r.overlay.call(r.overlay.file, call, object{"document": document, "context": context}, 0)
	if err != nil {
		return nil, nil, err
	}
	patched, ok := result.(object)
	if !ok {
		return nil, nil, r.overlay.mistake(r.overlay.file, "an overlay must return the document, patched or not, for every kind of document")
	}
	dropNulls(patched)
	return patched, changedPaths(nil, document, patched), nil
}

func changedPaths(at []string, before, after any) [][]string {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	old, now := children(before), children(after)
	if old == nil || now == nil {
		return [][]string{slices.Clone(at)}
	}
	all := maps.Clone(old)
	maps.Copy(all, now)
	var paths [][]string
	for _, key := range slices.Sorted(maps.Keys(all)) {
		paths = append(paths, changedPaths(append(at, key), old[key], now[key])...)
	}
	return paths
}

// touches reports whether a changed path leads to the field at path, to one that holds it, or into it.
func touches(changed [][]string, path []string) bool {
	return slices.ContainsFunc(changed, func(other []string) bool {
		shared := min(len(other), len(path))
		return slices.Equal(other[:shared], path[:shared])
	})
}

// children returns a dict's or list's parts by their name in a path, or nil for a scalar.
func children(data any) object {
	items, isList := data.([]any)
	if !isList {
		dict, _ := data.(object)
		return dict
	}
	named := object{}
	for i, item := range items {
		dict, _ := item.(object)
		name, ok := dict["name"].(string)
		if !ok {
			name = strconv.Itoa(i)
		}
		named[name] = item
	}
	return named
}
