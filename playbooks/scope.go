package playbooks

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"stocktake/inventory"
)

// Scope is one place where a play runs a list of tasks: its own, a role's, or those of an included file.
type Scope struct {
	Play *Play
	// Parent is nil for the play's own tasks. Via is the task there that includes this scope, if a task does.
	Parent *Scope
	Via    *Task
	// Role is the role that the tasks belong to, if any. Use is set if the role starts here.
	Role *Role
	Use  *RoleUse
	// Tasks are in order, each block before its own tasks.
	Tasks    []*Task
	Handlers bool
	// Possible is set if the file or role is one of several that a name may come to.
	Possible bool

	// dir is the real folder of the tasks' file.
	dir string
}

// isDynamic reports whether Ansible reads the scope only once the play runs.
func (s *Scope) isDynamic() bool {
	return s != nil && (s.Via != nil && isInclude(s.Via) || s.Parent.isDynamic())
}

func isInclude(task *Task) bool {
	return task.Action == "include_tasks" || task.Action == "include_role"
}

// Step is a task at one place where it runs. Without a task it stands for the scope as a whole.
type Step struct {
	Scope *Scope
	Task  *Task
}

// Steps lists the places where an expression is evaluated, as far as they are known.
func (p *Project) Steps(e *Expression) []Step {
	var steps []Step
	switch {
	case e.Task != nil:
		steps = slices.Grow(steps, len(p.scopes[e.Task.first]))
		for _, scope := range p.scopes[e.Task.first] {
			steps = append(steps, Step{scope, e.Task})
		}
	case p.renderers[e.File] != nil:
		return p.renderers[e.File]
	case e.File.plays != nil:
		plays := p.playsOf[e.File]
		if after := sort.Search(len(plays), func(i int) bool { return plays[i].Pos().Compare(e.Value.Pos) > 0 }); after > 0 {
			steps = []Step{{Scope: plays[after-1].Scopes[0]}}
		}
	case p.owners[e.File] != nil:
		for _, scope := range p.owners[e.File].Scopes {
			steps = append(steps, Step{Scope: scope})
		}
	}
	return steps
}

// AllSteps yields every task of every play.
func (p *Project) AllSteps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for _, play := range p.Plays {
			for _, scope := range play.Scopes {
				for _, task := range scope.Tasks {
					if !yield(Step{scope, task}) {
						return
					}
				}
			}
		}
	}
}

// enclosing yields the step's task and then, going outwards, its blocks and the
// tasks that include it. The start of each scope comes with no task.
func (s Step) enclosing() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for ; s.Scope != nil; s = (Step{s.Scope.Parent, s.Scope.Via}) {
			for task := s.Task; task != nil; task = task.Block {
				if !yield(Step{s.Scope, task}) {
					return
				}
			}
			if !yield(Step{Scope: s.Scope}) {
				return
			}
		}
	}
}

// keywords returns the task, role entry or play that the step stands for, or nil.
func (s Step) keywords() *inventory.Value {
	switch {
	case s.Task != nil:
		return s.Task.Value
	case s.Scope.Parent == nil:
		return s.Scope.Play.Value
	case s.Scope.Use != nil && s.Scope.Via == nil:
		return s.Scope.Use.Value
	case s.Scope.Via != nil:
		return s.Scope.Via.Args.Get("apply")
	}
	return nil
}

// Keyword returns the step's own value of a keyword or else the one that it inherits, or nil.
func (s Step) Keyword(name string) *inventory.Value {
	for outer := range s.enclosing() {
		if value := outer.keywords().Get(name); value != nil {
			return value
		}
	}
	return nil
}

// Conditions lists every `when` that the step runs under, in the order in which Ansible tests them.
func (s Step) Conditions() []*inventory.Value {
	var conditions []*inventory.Value
	for outer := range s.enclosing() {
		conditions = slices.Concat(asList(outer.keywords().Get("when")), conditions)
	}
	return conditions
}

// Loops lists what the step and the tasks that include it loop over.
func (s Step) Loops() []*inventory.Value {
	var loops []*inventory.Value
	for outer := range s.enclosing() {
		if outer.Task != nil && outer.Task.Loop() != nil {
			loops = append(loops, outer.Task.Loop())
		}
	}
	return loops
}

// IsOptional reports whether a plain run may skip the step, or get past its failure, whatever its conditions say.
func (s Step) IsOptional() bool {
	for outer := range s.enclosing() {
		keywords := outer.keywords()
		maySkip := outer.Scope.Handlers || outer.Scope.Possible || outer.Task != nil && outer.Task.InRescue ||
			hasTag(keywords, "never")
		if maySkip || keywords.Get("rescue") != nil || mayBeTrue(keywords.Get("ignore_errors")) {
			return true
		}
	}
	return s.Scope.Play.Conditional
}

func hasTag(keywords *inventory.Value, tag string) bool {
	tags := keywords.Get("tags")
	// Splitting them all would cost more than the rest of a step's check.
	mentions := func(item *inventory.Value) bool { return strings.Contains(text(item), tag) }
	return slices.ContainsFunc(asList(tags), mentions) && slices.Contains(commaList(tags), tag)
}
