package playbooks

import (
	"slices"
	"strings"

	"stocktake/inventory"
)

// Notifies lists the names in a task's notify.
func (t *Task) Notifies() []*inventory.Value { return asList(t.Value.Get("notify")) }

// Handlers holds what a play's tasks can notify.
type Handlers struct {
	// Names are those of the handlers, and the topics that they listen to, sorted.
	Names []string
	// patterns stand for the names with Jinja in them.
	patterns []string
}

// Handlers gathers the handlers of the play and of all its roles.
func (p *Play) Handlers() Handlers {
	var h Handlers
	for _, scope := range p.Scopes {
		if !scope.isOfHandlers() {
			continue
		}
		for _, task := range scope.Tasks {
			for _, name := range slices.Concat(asList(task.Value.Get("name")), asList(task.Value.Get("listen"))) {
				if pattern := wildcardOf(text(name)); pattern != text(name) {
					h.patterns = append(h.patterns, pattern)
				} else {
					h.Names = append(h.Names, pattern)
				}
			}
		}
	}
	slices.Sort(h.Names)
	h.Names = slices.Compact(h.Names)
	return h
}

func (s *Scope) isOfHandlers() bool { return s != nil && (s.Handlers || s.Parent.isOfHandlers()) }

// MayAnswer reports whether a handler may have a name, which may follow that of its role as in "web : restart".
func (h Handlers) MayAnswer(name string) bool {
	if _, own, found := strings.Cut(name, " : "); found && h.MayAnswer(own) {
		return true
	}
	_, isName := slices.BinarySearch(h.Names, name)
	return isName || slices.ContainsFunc(h.patterns, func(pattern string) bool { return matchesWildcard(pattern, name) })
}
