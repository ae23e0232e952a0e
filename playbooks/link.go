package playbooks

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
)

// A linker follows the names in plays and tasks to the files that they stand for.
type linker struct {
	*tree
	project *Project
	// roles has nil for a folder that is no role.
	roles                      map[string]*Role
	roleFiles                  map[roleFileKey]*File
	templates                  map[roleFileKey][]string
	rolesPath, collectionsPath []string
	// namedRolesPath is rolesPath, unless that is Ansible's default.
	namedRolesPath []string
	// lookedFor holds the names that have been tried in other spellings.
	lookedFor  map[Misspelling]bool
	entryNames map[string]spelling.Vocabulary
}

func newLinker(project *Project, t *tree, config *inventory.Config) *linker {
	l := &linker{
		tree: t, project: project, lookedFor: map[Misspelling]bool{}, entryNames: map[string]spelling.Vocabulary{},
		roles: map[string]*Role{}, roleFiles: map[roleFileKey]*File{}, templates: map[roleFileKey][]string{},
	}
	if config == nil {
		return l
	}
	for _, key := range []string{"filter_plugins", "test_plugins", "action_plugins", "lookup_plugins", "vars_plugins"} {
		if entry := config.Entry("defaults", key); entry != nil {
			for _, name := range filepath.SplitList(entry.Value) {
				if dir := l.find(absolute(filepath.Dir(config.Path)), name); dir.isDir {
					_ = l.search(dir.path) // Without these plugins there are only fewer names that count as known.
				}
			}
		}
	}
	for _, dir := range config.RolesPath {
		l.rolesPath = append(l.rolesPath, absolute(dir))
	}
	if config.Entry("defaults", "roles_path") != nil {
		l.namedRolesPath = l.rolesPath
	}
	for _, dir := range config.CollectionsPath {
		l.collectionsPath = append(l.collectionsPath, absolute(dir))
	}
	return l
}

func (l *linker) link() {
	l.findOwnRoles()
	var playbooks []string
	for path, file := range l.files {
		if file.isPlaybook() && l.isOwnPlaybook(path) {
			playbooks = append(playbooks, path)
		}
	}
	slices.Sort(playbooks)
	imports := l.followImports(playbooks)
	playbooks = slices.Sorted(maps.Keys(imports))
	l.readVarsFiles(playbooks)
	for _, path := range playbooks {
		for _, parsed := range l.files[path].plays {
			if l.ctx.Err() == nil {
				l.project.Plays = append(l.project.Plays, l.linkPlay(*parsed, filepath.Dir(path), importers(imports, path)))
			}
		}
	}
	if len(l.project.Plays) == 0 { // The playbooks lie elsewhere, and may use any role that ansible.cfg points to.
		for _, dir := range l.namedRolesPath {
			if found := l.find("", dir); found.isDir && l.search(found.path) == nil {
				l.findOwnRoles()
			}
		}
	}
	slices.SortFunc(l.project.Roles, func(a, b *Role) int { return cmp.Compare(a.Dir, b.Dir) })
}

// readVarsFiles reads at once, on all processors, the files in group_vars and host_vars that plays name in vars_files.
func (l *linker) readVarsFiles(playbooks []string) {
	paths := map[string]bool{}
	for _, playbook := range playbooks {
		from := &playLinker{linker: l, dir: filepath.Dir(playbook)}
		for _, play := range l.files[playbook].plays {
			for _, name := range asList(play.Value.Get("vars_files")) {
				for _, path := range from.locateVarsFiles(from.expand(text(name), nil)) {
					if l.files[path] == nil && l.kindByPlace(path) == inventoryFile {
						paths[path] = true
					}
				}
			}
		}
	}
	l.readAll(slices.Collect(maps.Keys(paths)), func(string) fileKind { return yamlFile })
}

// sampleFolders hold playbooks that come with inventories of their own.
var sampleFolders = []string{"test", "tests", "example", "examples", "samples", "contrib", "doc", "docs", "files", "templates"}

// isOwnPlaybook reports whether a playbook is meant for the inventories of the root that it lies in.
func (l *linker) isOwnPlaybook(path string) bool {
	r, _ := l.rootOf(path)
	if r.path == "" {
		return false
	}
	for dir := filepath.Dir(path); dir != r.path; dir = filepath.Dir(dir) {
		isOtherProject := l.entry(dir, "ansible.cfg") != nil && l.entry(r.path, "ansible.cfg") != nil
		isRole := l.roles[dir] != nil && filepath.Base(filepath.Dir(dir)) == "roles"
		if isOtherProject || isRole || slices.Contains(sampleFolders, filepath.Base(dir)) {
			return false
		}
	}
	return true
}

// An importer is an import_playbook, and the real path of its file.
type importer struct {
	playbookImport
	path string
}

// followImports returns the given playbooks and all that they import, each with its importers.
func (l *linker) followImports(queue []string) map[string][]importer {
	imports := map[string][]importer{}
	for _, path := range queue {
		imports[path] = nil
	}
	for ; len(queue) > 0; queue = queue[1:] {
		file := l.files[queue[0]]
		l.project.used[file] = true
		if file.Root() == nil {
			l.project.addGap(gapIn(file, file.start()))
		}
		for _, imported := range file.imports {
			name := importedPlaybook(imported.entry)
			if name == nil {
				continue
			}
			from := &playLinker{linker: l, dir: filepath.Dir(queue[0])}
			paths := from.locatePlaybooks(text(name))
			if len(paths) == 0 {
				l.project.addGap(Gap{Kind: MissingPlaybook, Name: text(name), Pos: name.Pos})
				l.noteMisspeltFile(name, from.expand(text(name), nil), []string{from.dir})
			}
			for _, path := range paths {
				if _, known := imports[path]; !known {
					queue = append(queue, path)
				}
				imports[path] = append(imports[path], importer{imported, queue[0]})
			}
		}
	}
	return imports
}

func (l *playLinker) locatePlaybooks(name string) []string {
	if _, file := parseKeyValues(&inventory.Value{Text: name}); file != nil { // Old playbooks put variables after the name.
		name = file.Text
	}
	expanded := l.expand(name, nil)
	paths := l.locate(expanded, l.dir)
	if parts := strings.Split(name, "."); len(paths) == 0 && len(parts) >= 3 {
		for _, dir := range l.collectionDirs(parts[0] + "." + parts[1]) {
			for _, extension := range []string{".yml", ".yaml"} {
				if paths == nil {
					paths = l.locate(filepath.Join(parts[2:]...)+extension, filepath.Join(dir, "playbooks"))
				}
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		if strings.Contains(expanded, "*") { // A computed name may fit any file, so only the project's playbooks count.
			return l.kindByPlace(path) != yamlFile || !l.isOwnPlaybook(path) || !l.open(path, yamlFile).isPlaybook()
		}
		return l.open(path, yamlFile) == nil
	})
}

// importers lists the imports that lead to a playbook, the nearest first.
func importers(imports map[string][]importer, path string) []importer {
	all := slices.Clone(imports[path])
	for i := 0; i < len(all); i++ {
		for _, outer := range imports[all[i].path] {
			if !slices.Contains(all, outer) {
				all = append(all, outer)
			}
		}
	}
	return all
}

// locate returns the first file of a name under some folders. For a name with a
// wildcard it returns all that fit, under the first folder that has any.
func (l *linker) locate(name string, dirs ...string) []string {
	fixed, _, isWildcard := strings.Cut(name, "*")
	for _, dir := range dirs {
		if !isWildcard {
			if found := l.find(dir, name); found.path != "" && !found.isDir {
				return []string{found.path}
			}
			continue
		}
		folder, _ := filepath.Split(fixed)
		start := l.find(dir, folder).path
		pattern := start + string(filepath.Separator) + name[len(folder):]
		if paths := slices.DeleteFunc(l.below(start), func(path string) bool { return !matchesWildcard(pattern, path) }); len(paths) > 0 {
			return paths
		}
	}
	return nil
}

// openAll reads files as YAML, and leaves out those that cannot be opened.
func (l *linker) openAll(paths []string) []*File {
	var opened []*File
	for _, path := range paths {
		if file := l.open(path, yamlFile); file != nil {
			opened = append(opened, file)
		}
	}
	return opened
}

func gapIn(file *File, pos inventory.Position) Gap {
	if file.Locked {
		return Gap{Kind: LockedFile, Name: file.Path, Pos: pos}
	}
	return Gap{Kind: MissingFile, Name: file.Path, Pos: pos}
}

func appendGap(gaps []Gap, gap Gap) []Gap {
	if slices.ContainsFunc(gaps, func(other Gap) bool { return other.Kind == gap.Kind && other.Name == gap.Name }) {
		return gaps
	}
	return append(gaps, gap)
}

func (p *Project) addGap(gap Gap) { p.Gaps = appendGap(p.Gaps, gap) }
