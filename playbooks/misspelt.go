package playbooks

import (
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
)

// A Misspelling is the name of a role or file that leads nowhere, while one that is spelt almost alike does.
type Misspelling struct {
	// Written is the value that holds Name.
	Written     *inventory.Value
	Name, Meant string
}

// noteMisspeltRole looks for a role like one that none of some folders has.
func (l *linker) noteMisspeltRole(written *inventory.Value, name string, dirs []string) {
	l.noteMisspelling(&l.project.MisspeltRoles, written, name, dirs, func(found node) bool { return l.roles[found.path] != nil })
}

// noteMisspeltFile looks for a file like one that none of some folders has.
func (l *linker) noteMisspeltFile(written *inventory.Value, name string, dirs []string) {
	l.noteMisspelling(&l.project.MisspeltFiles, written, name, dirs, func(found node) bool { return found.path != "" && !found.isDir })
}

func (l *linker) noteMisspelling(list *[]Misspelling, written *inventory.Value, name string, dirs []string, fits func(node) bool) {
	key := Misspelling{Written: written, Name: name}
	if written == nil || written.Secret || name == "" || strings.Contains(name, "*") || l.lookedFor[key] {
		return
	}
	// One that is there, if only as an empty folder or a broken link, is spelt right.
	l.lookedFor[key] = true
	if slices.ContainsFunc(dirs, func(dir string) bool { return l.isEntry(dir, name) }) {
		return
	}
	for _, dir := range dirs {
		for _, meant := range l.respellings(dir, name) {
			if fits(l.find(dir, meant)) {
				*list = append(*list, Misspelling{written, name, meant})
				return
			}
		}
	}
}

func (l *linker) isEntry(dir, name string) bool {
	folder, base := filepath.Split(name)
	return l.entry(l.find(dir, folder).path, base) != nil
}

// respellings replaces the first step of a path that is not there with each entry that is spelt almost alike.
func (l *linker) respellings(dir, name string) (paths []string) {
	steps := strings.SplitAfter(name, "/")
	for i := range steps {
		before, step := strings.Join(steps[:i], ""), strings.TrimSuffix(steps[i], "/")
		if l.find(dir, before+steps[i]).path != "" {
			continue
		}
		for _, entry := range l.folders[l.find(dir, before).path] {
			if isRespelling(step, entry.Name()) {
				paths = append(paths, before+entry.Name()+name[len(before)+len(step):])
			}
		}
		break
	}
	return paths
}

// isRespelling reports whether two names differ by a clear typo, or only in case, separators and the spelling of YAML's ending.
func isRespelling(a, b string) bool {
	plain := func(name string) string { return spelling.Letters(strings.Replace(name, ".yaml", ".yml", 1)) }
	// The first letter spares most of a large folder the second test.
	return spelling.IsClearTypo(a, b) || a != "" && strings.EqualFold(a[:1], b[:1]) && plain(a) == plain(b)
}
