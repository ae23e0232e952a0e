package plays

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

// A setter is a set_fact or include_vars that every run of its list of tasks takes.
type setter struct {
	playbooks.Step
	pos   inventory.Position
	value *inventory.Value
}

// findReplacedByTask reports an inventory's variable that a task replaces before anything reads it.
func findReplacedByTask(pass *check.Pass, name string, definitions []*inventory.Definition) {
	if pass.Plays.Assignments(name) == nil || isReadElsewhere(pass.Subject, name) || pass.Referenced(name) {
		return
	}
	setters := settersOf(pass.Subject, name)
	var first *setter
	for _, use := range pass.Plays.Uses(name) {
		steps := pass.Plays.Steps(use.Expression)
		if use.OfHost || use.Expression.Definition != nil || len(steps) == 0 {
			return
		}
		for _, step := range steps {
			i := slices.IndexFunc(setters, func(s setter) bool { return follows(step, s.Step) })
			if i < 0 {
				return
			}
			if first == nil {
				first = &setters[i]
			}
		}
	}
	if first == nil {
		return
	}
	for _, set := range setsOf(pass.Subject, hostsOf(pass.Subject, first.Step), name) {
		if d := set.definition; d != nil && slices.Contains(definitions, d) && isReplaced(pass.Subject, d, first.value, set.hosts) {
			pass.Warn(check.AtName(d, set.hosts),
				fmt.Sprintf("this value of %s is never used: %s replaces it before any task reads it, at %s", name, first.Task.Action, first.pos),
				overriddenHelp).Fallback = true
			return
		}
	}
}

// isReplaced passes over a value that is only there to declare the name, or that something unread may use.
func isReplaced(s *check.Subject, definition *inventory.Definition, by *inventory.Value, hosts []*inventory.Host) bool {
	return definition.Level != inventory.ExtraVars && !definition.Value.IsBlank() && !s.Plays.Loads(definition.Pos.File) &&
		len(by.Templates()) == 0 && !reflect.DeepEqual(by.Data(), definition.Value.Data()) &&
		!s.Inventory.Dialect().MergeHashes && !slices.ContainsFunc(hosts, s.Plays.IsOpenFor)
}

// sureSteps lists the set_fact and include_vars that depend on nothing.
var sureSteps = check.Share(func(s *check.Subject) (steps []playbooks.Step) {
	for step := range s.Plays.AllSteps() {
		if action := step.Task.Action; action != "set_fact" && action != "include_vars" {
			continue
		}
		if len(step.Conditions())+len(step.Loops()) == 0 && !step.IsOptional() && step.Keyword("delegate_facts") == nil {
			steps = append(steps, step)
		}
	}
	return steps
})

func settersOf(s *check.Subject, name string) (setters []setter) {
	for _, step := range sureSteps.Of(s) {
		if step.Task.Action == "set_fact" {
			if value := step.Task.Args.Get(name); value != nil {
				setters = append(setters, setter{step, step.Task.Pos(), value})
			}
		} else if definition := includedBy(s, step.Task, name); definition != nil {
			setters = append(setters, setter{step, definition.Pos, definition.Value})
		}
	}
	return setters
}

// includedBy returns the definition that an include_vars loads, if only one file can be meant.
func includedBy(s *check.Subject, task *playbooks.Task, name string) *inventory.Definition {
	file := task.Args.Get("file").KnownText()
	for _, entry := range task.Value.Entries {
		if jinja.BuiltinName(entry.Key) == task.Action && entry.Value.Is(inventory.String) {
			file = entry.Value.Text
		}
	}
	if file == "" || task.Args.Get("name") != nil {
		return nil
	}
	isNamed := func(path string) bool { return strings.HasSuffix("/"+filepath.ToSlash(path), "/"+file) }
	definitions := playDefinitions.Of(s)[name]
	i := slices.IndexFunc(definitions, func(d *inventory.Definition) bool { return isNamed(d.Pos.File) })
	if i < 0 {
		return nil
	}
	namesakes := slices.DeleteFunc(slices.Clone(s.Plays.Files), func(f *playbooks.File) bool { return !isNamed(f.Path) })
	if len(namesakes) != 1 {
		return nil
	}
	return definitions[i]
}

// follows reports whether a step comes after another in that one's list of tasks, or is included from there.
func follows(step, earlier playbooks.Step) bool {
	for ; step.Scope != nil; step = (playbooks.Step{Scope: step.Scope.Parent, Task: step.Scope.Via}) {
		if step.Scope == earlier.Scope {
			return slices.Index(step.Scope.Tasks, step.Task) > slices.Index(step.Scope.Tasks, earlier.Task)
		}
	}
	return false
}
