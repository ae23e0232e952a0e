package playbooks

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"stocktake/inventory"
)

// Assignment is a place that sets a variable while a play runs.
type Assignment struct {
	Pos inventory.Position
	// By is the module or keyword, such as set_fact or register.
	By string
}

// RunTimeGroup is a group that group_by or add_host makes.
type RunTimeGroup struct {
	// Name has a * for each part that Jinja fills in.
	Name string
	Pos  inventory.Position
}

// runTime is what comes to exist only while plays run. It lasts from one play to the next.
type runTime struct {
	assignments map[string][]Assignment
	seen        map[namedAssignment]bool
	// patterns are the names among assignments that have a wildcard.
	patterns []string
	included map[*Vars]bool
	groups   []RunTimeGroup
	// hosts are the names that add_host gives, with wildcards.
	hosts []string
}

type namedAssignment struct {
	name string
	Assignment
}

func (r *runTime) set(name string, pos inventory.Position, by string) {
	if name = wildcardOf(name); strings.Contains(name, "*") && !slices.Contains(r.patterns, name) {
		r.patterns = append(r.patterns, name)
	}
	if r.assignments == nil {
		r.assignments, r.seen = map[string][]Assignment{}, map[namedAssignment]bool{}
	}
	if a := (namedAssignment{name, Assignment{pos, by}}); !r.seen[a] {
		r.seen[a], r.assignments[name] = true, append(r.assignments[name], a.Assignment)
	}
}

func (r *runTime) setByValue(name *inventory.Value, by string) {
	if text(name) != "" {
		r.set(name.Text, name.Pos, by)
	}
}

func (r *runTime) include(vars *Vars) {
	if r.included[vars] {
		return
	}
	if r.included == nil {
		r.included = map[*Vars]bool{}
	}
	r.included[vars] = true
	for _, definition := range vars.Definitions {
		r.set(definition.Name, definition.Pos, "include_vars")
	}
}

// addHostArguments are those of add_host that are no variables.
var addHostArguments = []string{"name", "host", "hostname", "groups", "group", "groupname"}

func (r *runTime) learn(file *File) {
	for _, play := range file.plays {
		for _, prompt := range asList(play.Value.Get("vars_prompt")) {
			r.setByValue(prompt.Get("name"), "vars_prompt")
		}
	}
	for _, task := range file.allTasks {
		r.setByValue(task.Value.Get("register"), "register")
		r.setByValue(task.Value.Get("loop_control").Get("loop_var"), "loop_control")
		r.setByValue(task.Value.Get("loop_control").Get("index_var"), "loop_control")
		switch task.Action {
		case "set_fact":
			r.setArguments(task, "cacheable")
			if strings.HasPrefix(text(task.freeForm), "{") { // A template gives the whole dict.
				r.set("*", task.Pos(), task.Action)
			}
		case "add_host":
			r.setArguments(task, addHostArguments...)
			r.hosts = append(r.hosts, wildcardOf(text(task.arg(addHostArguments[:3]...))))
			r.addGroups(cmp.Or(task.Args.Get("groups"), task.Args.Get("group"), task.Args.Get("groupname")))
		case "group_by":
			r.addGroups(task.arg("key"))
			r.addGroups(task.Args.Get("parents"))
		}
	}
}

func (r *runTime) setArguments(task *Task, except ...string) {
	for _, entry := range entries(task.Args) {
		if !slices.Contains(except, entry.Key) {
			r.set(entry.Key, entry.Pos, task.Action)
		}
	}
}

func (r *runTime) addGroups(names *inventory.Value) {
	for _, name := range commaList(names) {
		r.groups = append(r.groups, RunTimeGroup{Name: name, Pos: names.Pos})
	}
}

// Assignments lists the places that set a variable by its name while a play runs.
func (p *Project) Assignments(name string) []Assignment { return p.runTime.assignments[name] }

// AssignedNames lists the variables that have assignments, sorted.
func (p *Project) AssignedNames() []string { return slices.Sorted(maps.Keys(p.runTime.assignments)) }

// SetsAtRunTime reports whether a play may set a variable while it runs. A task
// that computes all of a name is passed over, since it would hide every variable.
func (p *Project) SetsAtRunTime(name string) bool {
	return p.runTime.assignments[name] != nil || slices.ContainsFunc(p.runTime.patterns, func(pattern string) bool {
		return strings.Trim(pattern, "*_") != "" && matchesWildcard(pattern, name)
	})
}

// ComputesNames reports whether a task sets variables whose names are wholly computed.
func (p *Project) ComputesNames() bool {
	return slices.ContainsFunc(p.runTime.patterns, func(pattern string) bool { return strings.Trim(pattern, "*_") == "" })
}

// RunTimeGroups lists the groups that the plays may make.
func (p *Project) RunTimeGroups() []RunTimeGroup { return p.runTime.groups }

var plainGroupName = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("-", "_", " ", "_", ".", "_") })

// MayMakeGroup reports whether group_by or add_host may make a group, or put hosts into it.
func (p *Project) MayMakeGroup(name string) bool {
	// Ansible turns blanks and other odd characters in a key into underscores or hyphens.
	plain := plainGroupName()
	return slices.ContainsFunc(p.runTime.groups, func(group RunTimeGroup) bool {
		return matchesWildcard(plain.Replace(group.Name), plain.Replace(name))
	})
}

// NamesGroup reports whether group_by or add_host spells out the name of a group or host.
func (p *Project) NamesGroup(name string) bool {
	return slices.Contains(p.runTime.hosts, name) ||
		slices.ContainsFunc(p.runTime.groups, func(group RunTimeGroup) bool { return group.Name == name })
}

// MayAddHost reports whether add_host may add a host.
func (p *Project) MayAddHost(name string) bool {
	return slices.ContainsFunc(p.runTime.hosts, func(pattern string) bool { return matchesWildcard(pattern, name) })
}
