package playbooks

import (
	"path/filepath"
	"slices"
	"strings"

	"stocktake/inventory"
)

// follow links the tasks of a scope that name other files.
func (l *playLinker) follow(scope *Scope) {
	for _, task := range scope.Tasks {
		step := Step{scope, task}
		switch task.Action {
		case "include", "include_tasks", "import_tasks":
			l.includeTasks(step)
		case "include_role", "import_role":
			l.includeRole(step)
		case "include_vars":
			l.includeVars(step)
		case "template", "win_template", "ansible.windows.win_template":
			l.linkTemplate(step)
		case "meta":
			if strings.HasPrefix(text(task.freeForm), "end_") {
				l.play.ends = append(l.play.ends, step)
			}
		}
	}
}

// choices lists what a name in a task may come to. A loop over plain names gives each of those.
func (l *playLinker) choices(step Step, name *inventory.Value) (names []string, isChosen bool) {
	expanded := l.expand(text(name), step.Scope.Role)
	if !strings.Contains(expanded, "*") {
		return []string{expanded}, false
	}
	written := strings.ReplaceAll(text(name), "{{item}}", "{{ item }}")
	loop := items(step.Task.Loop())
	isPlain := len(loop) > 0 && !slices.ContainsFunc(loop, func(item *inventory.Value) bool { return text(item) == "" })
	if !isPlain || !strings.Contains(written, "{{ item }}") {
		return []string{expanded}, true
	}
	for _, item := range loop {
		names = append(names, l.expand(strings.ReplaceAll(written, "{{ item }}", item.Text), step.Scope.Role))
	}
	return names, true
}

// searchPath lists where a task looks for a file whose usual place is the given folder.
func (l *playLinker) searchPath(scope *Scope, folder string) []string {
	var dirs []string
	for ; scope != nil; scope = scope.Parent {
		if scope.Role != nil && folder != "tasks" {
			dirs = append(dirs, filepath.Join(scope.Role.path, folder))
		}
		if folder == "tasks" {
			dirs = append(dirs, scope.dir, filepath.Join(scope.dir, folder))
		} else {
			dirs = append(dirs, filepath.Join(scope.dir, folder), scope.dir)
		}
		if scope.Role != nil {
			dirs = append(dirs, filepath.Join(scope.Role.path, "tasks"), scope.Role.path)
		}
	}
	return dirs
}

func (l *playLinker) includeTasks(step Step) {
	name := step.Task.arg("file")
	names, isChosen := l.choices(step, name)
	for _, choice := range names {
		paths := l.locate(choice, l.searchPath(step.Scope, "tasks")...)
		if len(paths) == 0 {
			l.missing(name)
			l.noteMisspeltFile(name, choice, l.searchPath(step.Scope, "tasks"))
		}
		l.enterFiles(Scope{Parent: step.Scope, Via: step.Task, Role: step.Scope.Role, Possible: isChosen}, paths, step.Task.Pos())
	}
}

func (l *playLinker) includeRole(step Step) {
	task := step.Task
	name := task.arg("name", "role")
	if name == nil {
		return
	}
	names, isChosen := l.choices(step, name)
	if strings.Contains(names[0], "*") && l.rolesLike(names[0]) != nil {
		names = l.rolesLike(names[0])
	}
	for _, choice := range names {
		use := l.useRole(name, choice, step.Scope.Role, task.Args)
		if use == nil {
			continue
		}
		use.Value = task.Value
		switch public := task.Args.Get("public"); {
		case task.Action == "import_role" && !step.Scope.isDynamic() && (public == nil || isTrue(public)):
			l.export(use)
		case task.Action == "import_role" || mayBeTrue(public): // Its variables last from here on.
			for _, u := range use.withDependencies(nil) {
				l.play.possible = appendSources(l.play.possible, RoleDefaults, u.Role, u.defaults...)
				l.play.possible = appendSources(l.play.possible, RoleVars, u.Role, u.roleVars...)
			}
		}
		l.enterRole(Scope{Parent: step.Scope, Via: task, Possible: isChosen}, use)
	}
}

// includeVars notes the variables of the files that a task may load. They stay for the rest of the run.
func (l *playLinker) includeVars(step Step) {
	task := step.Task
	name := task.arg("file", "dir")
	if target := text(task.Args.Get("name")); target != "" {
		l.project.runTime.set(target, task.Args.Get("name").Pos, task.Action)
	}
	names, _ := l.choices(step, name)
	var found []*File
	for _, choice := range names {
		if task.Args.Get("dir") != nil {
			choice += "/*"
		}
		dirs := l.searchPath(step.Scope, "vars")
		if choice == "*" { // Anything would fit, so look only in the usual place.
			dirs = slices.DeleteFunc(dirs, func(dir string) bool { return filepath.Base(dir) != "vars" })
		}
		found = append(found, l.openVars(l.locate(choice, dirs...), choice)...)
	}
	if len(found) == 0 {
		l.missing(name)
		l.noteMisspeltFile(name, names[0], l.searchPath(step.Scope, "vars"))
	}
	for _, vars := range l.usable(found, task.Pos()) {
		if task.Args.Get("name") == nil {
			l.project.runTime.include(vars)
		}
	}
}

func (l *playLinker) linkTemplate(step Step) {
	names, isChosen := l.choices(step, step.Task.Args.Get("src"))
	for _, name := range names {
		if name == "" || strings.Contains(name, "*") {
			continue
		}
		paths := l.locateTemplate(name, step.Scope)
		if len(paths) == 0 {
			l.noteMisspeltFile(step.Task.Args.Get("src"), name, l.searchPath(step.Scope, "templates"))
		}
		for _, path := range paths {
			if file := l.open(path, templateFile); file != nil && step.Task.Args.Get("variable_start_string") == nil &&
				step.Task.Args.Get("block_start_string") == nil && step.Task.Args.Get("comment_start_string") == nil {
				l.project.renderers[file] = append(l.project.renderers[file], step)
				l.project.used[file] = l.project.used[file] || !isChosen
			}
		}
	}
}

// locateTemplate remembers what a role's own folder has, since that is the same in every play.
func (l *playLinker) locateTemplate(name string, scope *Scope) []string {
	if scope.Role != nil {
		key := roleFileKey{scope.Role, "templates", name}
		if _, known := l.templates[key]; !known {
			l.templates[key] = l.locate(name, filepath.Join(scope.Role.path, "templates"))
		}
		if paths := l.templates[key]; paths != nil {
			return paths
		}
	}
	return l.locate(name, l.searchPath(scope, "templates")...)
}
