package playbooks

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"stocktake/inventory"
)

// maxRepeats bounds how often one play is followed into the same role or file,
// since files that include each other twice would double at every level.
const maxRepeats = 16

// A playLinker finds all that one play runs.
type playLinker struct {
	*linker
	play *Play
	// dir is the real folder of the play's file.
	dir string
	// Which folder a dependency's name leads to differs from play to play.
	dependencies map[*Role][]*RoleUse
	entered      map[*Role]int
	included     map[*File]int
}

func (l *linker) linkPlay(play Play, dir string, importers []importer) *Play {
	p := &playLinker{
		linker: l, play: &play, dir: dir,
		dependencies: map[*Role][]*RoleUse{}, entered: map[*Role]int{}, included: map[*File]int{},
	}
	play.Dir = l.name(dir)
	for _, from := range importers {
		play.Conditional = play.Conditional || from.entry.Get("when") != nil
		play.possible = appendSources(play.possible, ImportVars, nil, from.vars)
	}
	play.above = appendSources(nil, PlayVars, nil, play.Vars)
	p.linkVarsFiles()

	own := p.addScope(&Scope{Tasks: play.tasks, dir: dir})
	for _, entry := range items(play.Value.Get("roles")) {
		if use := p.useOfEntry(play.File, entry, nil); use != nil {
			p.export(use)
			p.enterRole(Scope{Parent: own}, use)
		}
	}
	p.follow(own)
	p.follow(p.addScope(&Scope{Parent: own, Tasks: play.handlers, Handlers: true, dir: dir}))
	return &play
}

func (l *playLinker) linkVarsFiles() {
	for _, item := range asList(l.play.Value.Get("vars_files")) {
		isChosen, isFound := false, false
		for _, choice := range asList(item) { // Of a list, the first that exists is read.
			name := l.expand(text(choice), nil)
			found := l.openVars(l.locateVarsFiles(name), name)
			if isChosen = isChosen || strings.Contains(name, "*"); isChosen {
				l.play.possible = appendSources(l.play.possible, VarsFile, nil, l.usable(found, choice.Pos)...)
			} else {
				l.play.above = appendSources(l.play.above, VarsFile, nil, l.usable(found, choice.Pos)...)
			}
			if isFound = isFound || len(found) > 0; isFound && !isChosen {
				break
			}
		}
		if !isFound {
			l.missing(item)
			l.noteMisspeltFile(item, l.expand(text(item), nil), l.varsFilesPath())
		}
	}
}

func (l *playLinker) varsFilesPath() []string { return []string{filepath.Join(l.dir, "vars"), l.dir} }

func (l *playLinker) locateVarsFiles(name string) []string {
	return l.locate(name, l.varsFilesPath()...)
}

// openVars opens the files that a name leads to. A wildcard takes only those that hold variables.
func (l *playLinker) openVars(paths []string, name string) []*File {
	isWildcard := strings.Contains(name, "*")
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return isWildcard && l.kindByPlace(path) != yamlFile && l.kindByPlace(path) != inventoryFile
	})
	found := slices.DeleteFunc(l.openAll(paths), func(file *File) bool { return isWildcard && file.Vars == nil && !file.Locked })
	for _, file := range found {
		l.project.loaded[file.realPath] = true
	}
	return found
}

// usable returns the variables of some files, and notes the files that cannot be read.
func (l *playLinker) usable(files []*File, pos inventory.Position) []*Vars {
	var vars []*Vars
	for _, file := range files {
		if l.isUsable(file, pos) && file.Vars != nil {
			vars = append(vars, file.Vars)
		}
	}
	return vars
}

func (l *playLinker) isUsable(file *File, pos inventory.Position) bool {
	if l.project.used[file] = true; file.Root() == nil {
		l.addGap(gapIn(file, pos))
	}
	return file.Root() != nil
}

func (l *playLinker) addGap(gap Gap) {
	l.play.Gaps = appendGap(l.play.Gaps, gap)
	l.project.addGap(gap)
}

// missing notes a name that leads to no file.
func (l *playLinker) missing(name *inventory.Value) {
	if name == nil {
		return
	}
	kind := MissingFile
	if name.Kind != inventory.String || strings.Contains(name.Text, "{") {
		kind = FileChosenAtRunTime
	}
	l.addGap(Gap{Kind: kind, Name: text(name), Pos: name.Pos})
}

var folderVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`{{\s*(playbook_dir|role_path)\s*}}`) })

// expand fills in the folders that a name refers to, and puts a wildcard for any other Jinja.
func (l *playLinker) expand(name string, role *Role) string {
	if !strings.Contains(name, "{") {
		return name
	}
	return wildcardOf(folderVariable().ReplaceAllStringFunc(name, func(match string) string {
		switch {
		case strings.Contains(match, "playbook_dir"):
			return l.dir
		case role != nil:
			return role.path
		}
		return match
	}))
}

// export gives a role's variables to all tasks of the play, even those that run before it.
func (l *playLinker) export(use *RoleUse) {
	for _, u := range use.withDependencies(nil) {
		l.play.below = appendSources(l.play.below, RoleDefaults, u.Role, u.defaults...)
		l.play.above = appendSources(l.play.above, RoleVars, u.Role, u.roleVars...)
	}
}

func (l *playLinker) addScope(scope *Scope) *Scope {
	scope.Play = l.play
	l.play.Scopes = append(l.play.Scopes, scope)
	if len(scope.Tasks) > 0 {
		l.project.scopes[scope.Tasks[0]] = append(l.project.scopes[scope.Tasks[0]], scope)
	}
	return scope
}

// enterRole adds the scopes of a role, starting from one that says how it is reached.
func (l *playLinker) enterRole(scope Scope, use *RoleUse) {
	role := use.Role
	if l.entered[role]++; l.entered[role] > maxRepeats {
		return
	}
	scope.Use, scope.Role, scope.dir = use, role, filepath.Join(role.path, "tasks")
	if specs := l.roleFile(role, "meta", "argument_specs"); specs != nil {
		l.isUsable(specs, use.Value.Pos) // Ansible stops if it cannot read them.
	}
	if entryPoint := l.expand(use.EntryPoint, role); strings.Contains(entryPoint, "*") {
		defer l.enterFiles(Scope{Parent: &scope, Role: role, Possible: true}, l.locate(entryPoint+"*", scope.dir), use.Value.Pos)
	} else if file := l.roleFile(role, "tasks", entryPoint); file != nil && l.isUsable(file, use.Value.Pos) {
		scope.Tasks, scope.dir = file.tasks, filepath.Dir(file.realPath)
	}
	role.Scopes = append(role.Scopes, l.addScope(&scope))
	for _, dependency := range use.dependencies {
		// Ansible runs a dependency once, unless it is given other variables.
		if l.entered[dependency.Role] == 0 || dependency.Params != nil || dependency.Vars != nil {
			l.enterRole(Scope{Parent: &scope}, dependency)
		}
	}
	l.follow(&scope)
	if file := l.roleFile(role, "handlers", "main"); file != nil && l.isUsable(file, use.Value.Pos) {
		l.follow(l.addScope(&Scope{Parent: &scope, Role: role, Tasks: file.tasks, Handlers: true, dir: filepath.Dir(file.realPath)}))
	}
}

// enterFiles adds a scope for each file of tasks, starting from one that says how they are reached.
func (l *playLinker) enterFiles(like Scope, paths []string, pos inventory.Position) {
	for _, path := range paths {
		if like.Possible && (l.files[path] == nil || l.files[path].tasks == nil) {
			continue
		}
		file := l.open(path, yamlFile)
		if file == nil || !l.isUsable(file, pos) {
			continue
		}
		if l.included[file]++; l.included[file] == 1 || l.included[file] <= maxRepeats && !like.Possible {
			scope := like
			scope.Tasks, scope.dir = file.tasks, filepath.Dir(path)
			l.follow(l.addScope(&scope))
		}
	}
}
