package discover

import (
	"path/filepath"
	"slices"
	"unicode"

	"stocktake/internal/base/files"
	"stocktake/inventory"
)

// A folder is a listing, with links followed. One that cannot be listed is empty.
type folder struct {
	fsys           files.FS
	path           string
	files, folders []string
}

func list(fsys files.FS, path string) folder {
	f := folder{fsys: fsys, path: path}
	entries, _ := fsys.ReadDir(path)
	for _, entry := range entries {
		if entry.IsDir() || !entry.Type().IsRegular() && files.IsDir(fsys, f.join(entry.Name())) {
			f.folders = append(f.folders, entry.Name())
		} else {
			f.files = append(f.files, entry.Name())
		}
	}
	return f
}

func (f folder) join(name string) string { return filepath.Join(f.path, name) }

func (f folder) open(name string) folder { return list(f.fsys, f.join(name)) }

func (f folder) hasVars() bool { return slices.ContainsFunc(f.folders, isVarsFolder) }

// isDedicated reports whether the folder, by its name or its parent's, is meant for inventories.
func (f folder) isDedicated() bool {
	absolute, _ := filepath.Abs(f.path) // Without it, the folder merely has no telling name.
	return isInventoryFolder(filepath.Base(absolute)) || isInventoryFolder(filepath.Base(filepath.Dir(absolute)))
}

// look outlines one of the folder's files. One that cannot be read may be anything.
func (f folder) look(name string) outline {
	if isOtherName(name) {
		return outline{}
	}
	info, err := f.fsys.Stat(f.join(name))
	if err != nil || !info.Mode().IsRegular() {
		return outline{}
	}
	text, err := files.ReadText(files.Unrecorded(f.fsys), f.join(name))
	if err != nil {
		return outline{likeness: possible}
	}
	return outlineOf(name, text, info.Mode()&0o111 != 0)
}

// A source is a file of an inventory.
type source struct {
	outline
	name string
}

// In a folder with more files, such as one of logs or data, only the names that hint at an inventory are read.
const mostFilesRead = 500

// sources returns the files that are inventories or parts of one.
func (f folder) sources(dedicated bool) []source {
	var found []source
	for _, name := range f.files {
		if len(f.files) > mostFilesRead && !dedicated && !hintsAtInventory(name) {
			continue
		}
		o, needed := f.look(name), certain
		switch {
		case isInventoryName(name):
			needed = possible
		case dedicated, name == "inventory.py":
			needed = likely
		case o.opaque:
		case hintsAtInventory(name), namesEnvironment(name), f.hasVars() && (filepath.Ext(name) == "" || filepath.Ext(name) == ".ini"):
			needed = likely
		}
		if o.likeness >= needed {
			found = append(found, source{o, name})
		}
	}
	return withoutSamples(found, func(s source) string { return s.name })
}

// withoutSamples leaves samples out, unless there is nothing else.
func withoutSamples[T any](all []T, name func(T) string) []T {
	if own := slices.DeleteFunc(slices.Clone(all), func(item T) bool { return inventory.NamesSample(name(item)) }); len(own) > 0 {
		return own
	}
	return all
}

// inventories joins the folder's sources into one inventory, or makes one of each
// that has hosts. Those that have none, and only arrange groups, then go with each.
func (f folder) inventories(dedicated bool) []Inventory {
	sources := f.sources(dedicated)
	hosted := slices.DeleteFunc(slices.Clone(sources), func(s source) bool { return !s.hasHosts })
	withPaths := func(path string, wanted func(source) bool) Inventory {
		found := Inventory{Path: path}
		for _, s := range sources {
			if wanted(s) {
				found.Sources = append(found.Sources, f.join(s.name))
			}
		}
		return found
	}
	switch {
	case len(sources) == 0:
		return nil
	case len(sources) == 1 && (!dedicated || holdsEnvironments(filepath.Base(f.path))):
		return []Inventory{withPaths(f.join(sources[0].name), func(source) bool { return true })}
	case len(hosted) < 2 || f.belongTogether(hosted, dedicated):
		return []Inventory{withPaths(f.path, func(source) bool { return true })}
	}
	var found []Inventory
	for _, own := range hosted {
		found = append(found, withPaths(f.join(own.name), func(s source) bool { return s.name == own.name || !s.hasHosts }))
	}
	return found
}

// belongTogether reports whether several files with hosts are the parts of one inventory.
func (f folder) belongTogether(sources []source, dedicated bool) bool {
	numbered, overlap, environments := true, false, 0
	for i, s := range sources {
		for j, other := range sources {
			if i != j && s.needs(other.outline) && !s.overlaps(other.outline) {
				return true
			}
			overlap = overlap || i != j && s.overlaps(other.outline)
		}
		numbered = numbered && unicode.IsDigit(rune(s.name[0]))
		if namesEnvironment(s.name) {
			environments++
		}
	}
	if holdsEnvironments(filepath.Base(f.path)) || environments > 1 {
		return false
	}
	// A folder that is named for one environment holds only that.
	return numbered || dedicated && (!overlap || namesEnvironment(filepath.Base(f.path)))
}
