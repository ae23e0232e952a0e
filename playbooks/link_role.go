package playbooks

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/inventory"
)

// roleFolders are those by which a folder is known as a role.
var roleFolders = strings.Fields(`tasks meta defaults vars handlers library module_utils
	action_plugins callback_plugins filter_plugins lookup_plugins test_plugins`)

// roleAt returns the role in a folder, or nil if there is none.
func (l *linker) roleAt(dir, name string) *Role {
	folder := l.find(dir, name)
	if role, known := l.roles[folder.path]; known || !folder.isDir {
		return role
	}
	l.roles[folder.path] = nil
	has := func(name string) bool { return l.find(folder.path, name).isDir }
	isRole := slices.ContainsFunc(roleFolders, has) ||
		filepath.Base(filepath.Dir(folder.path)) == "roles" && (has("templates") || has("files"))
	if !isRole || l.search(folder.path) != nil {
		return nil
	}
	role := &Role{Name: filepath.Base(folder.path), Dir: l.name(folder.path), path: folder.path}
	role.Defaults, role.Vars = l.roleVars(role, "defaults", "main"), l.roleVars(role, "vars", "main")
	role.metaFile = l.roleFile(role, "meta", "main")
	role.meta = role.metaFile.Root()
	specs := cmp.Or(l.roleFile(role, "meta", "argument_specs").Root(), role.meta)
	role.Specs = parseArgumentSpecs(specs.Get("argument_specs"))
	l.roles[folder.path], l.project.Roles = role, append(l.project.Roles, role)
	for _, path := range l.below(folder.path) {
		if file := l.files[path]; file != nil {
			l.project.owners[file] = role
		}
	}
	return role
}

var yamlExtensions = []string{".yml", ".yaml", ".json", ""}

// roleFile returns a file such as tasks/main.yml, or nil.
func (l *linker) roleFile(role *Role, folder, name string) *File {
	key := roleFileKey{role, folder, name}
	if file, known := l.roleFiles[key]; known {
		return file
	}
	l.roleFiles[key] = nil
	for _, extension := range yamlExtensions {
		if found := l.find(filepath.Join(role.path, folder), name+extension); found.path != "" && !found.isDir {
			l.roleFiles[key] = l.open(found.path, yamlFile)
			break
		}
	}
	return l.roleFiles[key]
}

type roleFileKey struct {
	role         *Role
	folder, name string
}

// roleVarsFiles returns a file such as defaults/main.yml, or those in the folder defaults/main.
func (l *linker) roleVarsFiles(role *Role, folder, name string) []*File {
	if file := l.roleFile(role, folder, name); file != nil {
		return []*File{file}
	}
	paths := l.below(l.find(filepath.Join(role.path, folder), name).path)
	return l.openAll(slices.DeleteFunc(paths, func(path string) bool {
		return !hasExtension(path, yamlExtensions...) || strings.HasPrefix(filepath.Base(path), ".") || strings.HasSuffix(path, "~")
	}))
}

func (l *linker) roleVars(role *Role, folder, name string) []*Vars {
	var vars []*Vars
	for _, file := range l.roleVarsFiles(role, folder, name) {
		if file.Vars != nil {
			vars = append(vars, file.Vars)
		}
	}
	return vars
}

// findOwnRoles finds the roles that the searched folders hold, whether or not a play uses them.
func (l *linker) findOwnRoles() {
	var dirs []string
	for dir := range l.folders {
		has := func(name string) bool { return l.entry(dir, name) != nil }
		if filepath.Base(filepath.Dir(dir)) == "roles" || has("tasks") && (has("defaults") || has("meta")) {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	for _, dir := range dirs {
		l.roleAt("", dir)
	}
}

// locateRole looks for a role where Ansible does. from is the role that names it, if any.
func (l *playLinker) locateRole(name string, from *Role) *Role {
	if parts := strings.Split(name, "."); len(parts) >= 3 && !strings.Contains(name, "/") {
		for _, dir := range l.collectionDirs(parts[0] + "." + parts[1]) {
			if role := l.roleAt(filepath.Join(dir, "roles"), filepath.Join(parts[2:]...)); role != nil {
				return role
			}
		}
	}
	for _, dir := range l.roleDirs(from) {
		if role := l.roleAt(dir, name); role != nil {
			return role
		}
	}
	return nil
}

// roleDirs lists the folders that may hold a role, in Ansible's order.
func (l *playLinker) roleDirs(from *Role) (dirs []string) {
	collections := commaList(l.play.Value.Get("collections"))
	if from != nil {
		collections = append(commaList(from.meta.Get("collections")), collections...)
	}
	for _, collection := range collections {
		for _, dir := range l.collectionDirs(collection) {
			dirs = append(dirs, filepath.Join(dir, "roles"))
		}
	}
	dirs = append(append(dirs, filepath.Join(l.dir, "roles")), l.rolesPath...)
	if from != nil {
		dirs = append(dirs, filepath.Dir(from.path))
	}
	dirs = append(dirs, l.dir)
	// Ansible ends with the working folder. A collection's playbooks, and those that are run from elsewhere, find the root's roles.
	for _, r := range l.roots {
		dirs = append(dirs, r.path, filepath.Join(r.path, "roles"))
	}
	return dirs
}

// rolesLike lists the project's roles that a computed name may come to, if a part of it is fixed.
func (l *linker) rolesLike(pattern string) []string {
	var dirs []string
	for _, role := range l.project.Roles {
		if strings.Trim(pattern, "*") != "" && matchesWildcard("*/roles/"+pattern, filepath.ToSlash(role.path)) {
			dirs = append(dirs, role.path)
		}
	}
	return dirs
}

// collectionDirs lists the folders where a collection may be, given as namespace.name.
func (l *playLinker) collectionDirs(collection string) []string {
	var dirs []string
	for _, r := range l.roots {
		galaxy := l.files[l.find(r.path, "galaxy.yml").path].Root()
		if text(galaxy.Get("namespace"))+"."+text(galaxy.Get("name")) == collection {
			dirs = append(dirs, r.path)
		}
	}
	namespace, name, _ := strings.Cut(collection, ".")
	for _, dir := range append([]string{filepath.Join(l.dir, "collections")}, l.collectionsPath...) {
		if filepath.Base(dir) != "ansible_collections" {
			dir = filepath.Join(dir, "ansible_collections")
		}
		dirs = append(dirs, filepath.Join(dir, namespace, name))
	}
	return dirs
}

// useOfEntry reads an item of roles or dependencies. It returns nil if the role cannot be had.
func (l *playLinker) useOfEntry(file *File, entry *inventory.Value, from *Role) *RoleUse {
	name := cmp.Or(entry.Get("role"), entry.Get("name"), entry.Get("src"), entry)
	use := l.useRole(name, text(name), from, nil)
	if use == nil {
		return nil
	}
	use.Value, use.Params, use.Vars = entry, file.roleEntries[entry].params, file.roleEntries[entry].vars
	return use
}

// useRole finds a role and what it depends on. args are those of include_role, if that names it.
func (l *playLinker) useRole(written *inventory.Value, name string, from *Role, args *inventory.Value) *RoleUse {
	if name = l.expand(name, from); strings.Contains(name, "*") {
		l.addGap(Gap{Kind: RoleChosenAtRunTime, Name: text(written), Pos: written.Pos})
		return nil
	}
	role := l.locateRole(name, from)
	if role == nil {
		l.addGap(Gap{Kind: MissingRole, Name: name, Pos: written.Pos})
		l.noteMisspeltRole(written, name, l.roleDirs(from))
		return nil
	}
	use := &RoleUse{Role: role, EntryPoint: cmp.Or(text(args.Get("tasks_from")), "main")}
	if written := args.Get("tasks_from"); written != nil && l.roleFile(role, "tasks", use.EntryPoint) == nil {
		l.noteMisspeltEntryPoint(written, role)
	}
	if validate := args.Get("rolespec_validate"); validate == nil || isTrue(validate) {
		use.Spec = role.Specs[use.EntryPoint]
	}
	use.defaults = l.usable(l.roleVarsFiles(role, "defaults", cmp.Or(text(args.Get("defaults_from")), "main")), written.Pos)
	use.roleVars = l.usable(l.roleVarsFiles(role, "vars", cmp.Or(text(args.Get("vars_from")), "main")), written.Pos)
	use.dependencies = l.dependenciesOf(role)
	return use
}

func (l *playLinker) dependenciesOf(role *Role) []*RoleUse {
	uses, known := l.dependencies[role]
	if known {
		return uses
	}
	l.dependencies[role] = nil // This ends a cycle.
	if role.metaFile != nil && l.isUsable(role.metaFile, inventory.Position{}) {
		for _, entry := range items(role.meta.Get("dependencies")) {
			if use := l.useOfEntry(role.metaFile, entry, role); use != nil {
				uses = append(uses, use)
			}
		}
	}
	l.dependencies[role] = uses
	return uses
}
