// Package discover finds the inventories of a project that does not name them.
// It goes by the names of files and folders, and by a glance at their text.
package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/files"
)

// A search goes this far below the folder where it starts, and into this many folders.
const (
	maxDepth   = 4
	maxFolders = 2000
)

// An Inventory is one environment.
type Inventory struct {
	// Path is the file or folder that stands for it.
	Path string
	// Sources are what Ansible would be given with -i.
	Sources []string
}

// Usual returns the inventories in the usual places: files in the project's
// root, and folders there with names such as inventory or environments.
func Usual(fsys files.FS, root string) []Inventory { return list(fsys, root).usual() }

func (f folder) usual() []Inventory {
	found := f.inventories(false)
	for _, name := range f.folders {
		if isInventoryFolder(name) {
			found = append(found, f.open(name).environments(1)...)
		}
	}
	return f.layered(withoutSamples(found, func(i Inventory) string { return filepath.Base(i.Path) }))
}

// layered puts the shared inventory before each environment that needs its groups, unless both list hosts for one.
func (f folder) layered(found []Inventory) []Inventory {
	i := slices.IndexFunc(found, func(inventory Inventory) bool { return f.isShared(inventory.Path) })
	if i < 0 || len(found) == 1 {
		return found
	}
	base := f.outlineOfAll(found[i].Sources)
	for j, other := range found {
		if j == i {
			continue
		}
		own := f.outlineOfAll(other.Sources)
		needsBase := slices.ContainsFunc(own.children, func(group string) bool { return slices.Contains(base.declared, group) })
		if needsBase && !own.overlaps(base) {
			found[j].Sources = slices.Concat(found[i].Sources, other.Sources)
		}
	}
	return found
}

// isShared reports whether a path below the folder is one that environments commonly build on.
func (f folder) isShared(path string) bool {
	below, _ := files.Relative(f.path, path)
	return below == "inventory" || slices.ContainsFunc(strings.Split(filepath.ToSlash(below), "/"), func(step string) bool {
		return step == "base" || step == "common" || step == "shared"
	})
}

// outlineOfAll gathers the groups of several files. Its children are those that are not declared by the time that they are read.
func (f folder) outlineOfAll(paths []string) outline {
	var all outline
	for _, path := range paths {
		o := folder{fsys: f.fsys, path: filepath.Dir(path)}.look(filepath.Base(path))
		all.filled = append(all.filled, o.filled...)
		all.declared = append(all.declared, o.declared...)
		undeclared := slices.DeleteFunc(o.children, func(group string) bool { return slices.Contains(all.declared, group) })
		all.children = append(all.children, undeclared...)
	}
	return all
}

// environments returns the inventories in and below a folder that is meant for them.
func (f folder) environments(depth int) []Inventory {
	var below []Inventory
	apart := holdsEnvironments(filepath.Base(f.path))
	for _, name := range f.folders {
		if isAside(name) || depth == maxDepth {
			continue
		}
		inner := f.open(name)
		if found := inner.environments(depth + 1); len(found) > 0 {
			below = append(below, found...)
			// An inventory that a deeper folder has kept apart is no part of one up here either.
			liesDeeper := found[0].Path != inner.path && filepath.Dir(found[0].Sources[0]) != inner.path
			apart = apart || inner.hasVars() || namesEnvironment(name) || slices.ContainsFunc(inner.files, isInventoryName) || liesDeeper
		}
	}
	if len(below) > 0 && !apart {
		// The folders only sort the parts of one inventory.
		return []Inventory{{Path: f.path, Sources: []string{f.path}}}
	}
	// What lies beside an environment's own folder "inventory" is there for other ends.
	dedicated := f.isDedicated() && (len(below) == 0 || !slices.Contains(f.folders, "inventory"))
	return append(f.inventories(dedicated), below...)
}

// In returns the inventories whose files lie in a folder.
func In(fsys files.FS, dir string) []Inventory {
	f := list(fsys, dir)
	return f.inventories(f.isDedicated())
}

// Below searches the folders below root. It returns the projects there, which
// are folders that isProject accepts or that have playbooks beside their
// inventories, and the inventories that are in no such project.
func Below(fsys files.FS, root string, isProject func(dir string) bool) (projects []string, loose []Inventory) {
	level, seen := []folder{list(fsys, root)}, map[string]bool{files.Resolve(fsys, root): true}
	for range maxDepth {
		var next []folder
		for _, outer := range level {
			for _, name := range outer.folders {
				identity := files.Resolve(fsys, outer.join(name))
				if isAside(name) || isInventoryFolder(name) || seen[identity] || len(seen) > maxFolders {
					continue
				}
				seen[identity] = true
				switch f := outer.open(name); {
				case isProject(f.path):
					projects = append(projects, f.path)
				case !f.mayHoldInventories() || len(f.usual()) == 0:
					next = append(next, f)
				case f.hasPlaybooks():
					projects = append(projects, f.path)
				default:
					loose = append(loose, f.usual()...)
				}
			}
		}
		level = next
	}
	return projects, loose
}

// mayHoldInventories goes by names first, so that a search reads few files.
func (f folder) mayHoldInventories() bool {
	return f.hasVars() || slices.ContainsFunc(f.folders, isInventoryFolder) || slices.ContainsFunc(f.files, func(name string) bool {
		return isInventoryName(name) && f.hasPlaybooks() ||
			(hintsAtInventory(name) || filepath.Ext(name) == ".ini") && f.look(name).likeness >= likely
	})
}

// HasPlaybooks reports whether a folder holds a playbook, or a folder of playbooks or roles.
func HasPlaybooks(fsys files.FS, dir string) bool { return list(fsys, dir).hasPlaybooks() }

func (f folder) hasPlaybooks() bool {
	return slices.Contains(f.folders, "roles") || slices.Contains(f.folders, "playbooks") || f.holdsPlaybook()
}

// HoldsPlaybook reports whether a playbook lies in the folder itself.
func HoldsPlaybook(fsys files.FS, dir string) bool { return list(fsys, dir).holdsPlaybook() }

func (f folder) holdsPlaybook() bool {
	return slices.ContainsFunc(f.files, func(name string) bool { return isYAMLName(name) && f.look(name).playbook })
}

// IsPlaybook reports whether a file looks like a playbook, even a broken one.
func IsPlaybook(fsys files.FS, path string) bool {
	return isYAMLName(path) && folder{fsys: fsys, path: filepath.Dir(path)}.look(filepath.Base(path)).playbook
}
