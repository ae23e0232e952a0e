package plays

import (
	"strings"

	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

// findLackOfAll finds a variable that none of a play's hosts has. That it is set
// for other hosts, or in another environment, shows that it does not come from -e.
func findLackOfAll(pass *check.Pass, name string) {
	if strings.HasPrefix(name, "ansible_") || playDefinitions.Of(pass.Subject)[name] != nil || pass.Pack != nil ||
		!pass.Sets(name) && (pass.Others == nil || !pass.ReadNames().IsSet(name)) {
		return
	}
	// A shared role has its tasks in many places, so each play and each expression is looked at once.
	elsewhere, seen := map[*playbooks.Play]string{}, map[*playbooks.Expression]bool{}
	for _, use := range pass.Plays.Uses(name) {
		if use.Guarded || use.OfHost || pass.Plays.IsInventory(use.Expression.File) {
			continue
		}
		for _, expression := range taskExpressions(pass.Subject, use.Expression) {
			if seen[expression] || pass.Context.Err() != nil {
				continue
			}
			seen[expression] = true
			for _, step := range pass.Plays.Steps(expression) {
				play := step.Scope.Play
				if _, isKnown := elsewhere[play]; !isKnown {
					elsewhere[play] = whereElseSet(pass.Subject, pass.Plays.Target(play), name)
				}
				if step.Task == nil || elsewhere[play] == "" {
					continue
				}
				if why := sureFailure(pass.Subject, expression, step); why != nil && lacks(use)(why) {
					target := pass.Plays.Target(play)
					pass.Warn(atUse(use, target.Hosts).Unless(name), name+" is set for none of this play's hosts, but only "+elsewhere[play],
						"set it for "+target.Pattern+" too, or read it through hostvars")
					return
				}
			}
		}
	}
}

// sureFailure returns why a plain run fails at a task's Jinja on its play's first host, or nil.
// The answer is kept, since many variables lead to the same tasks.
func sureFailure(s *check.Subject, expression *playbooks.Expression, step playbooks.Step) *inventory.Reason {
	known, at := sureFailures.Of(s), evaluation{expression, step}
	why, isKnown := known[at]
	if !isKnown {
		host := s.Plays.Target(step.Scope.Play).Hosts[0]
		if !step.IsOptional() && s.Plays.Reaches(step, host, expression.Value) == playbooks.Always {
			why = undefinedIn(expression.Evaluate(s.Plays.View(step, host)))
		}
		known[at] = why
	}
	return why
}

type evaluation struct {
	expression *playbooks.Expression
	step       playbooks.Step
}

var sureFailures = check.Share(func(*check.Subject) map[evaluation]*inventory.Reason { return map[evaluation]*inventory.Reason{} })

// whereElseSet says where other hosts get a variable that all of a play's hosts lack. Otherwise it returns "".
func whereElseSet(s *check.Subject, target *playbooks.Target, name string) string {
	// A pattern with Jinja is one that -e changes.
	if len(target.Hosts) == 0 || s.Plays.IsOpen(target.Play) || target.Pattern != target.Play.Pattern() || anyHas(target.Hosts, name) {
		return ""
	}
	if winners := s.Inventory.Winners(name); len(winners) > 0 {
		return "for others, at " + winners[0].Definition.Pos.String()
	}
	for _, host := range counterparts(s, target.Pattern) {
		if definition := host.Definition(name); definition != nil {
			return "in another environment, at " + definition.Pos.String()
		}
	}
	return ""
}

// counterparts lists the first host that a pattern matches in each other environment.
func counterparts(s *check.Subject, pattern string) []*inventory.Host {
	hosts, isKnown := knownCounterparts.Of(s)[pattern]
	if isKnown || s.Others == nil {
		return hosts
	}
	for _, other := range s.Others() {
		if match, err := other.Match(pattern); err == nil && len(match.Hosts) > 0 {
			hosts = append(hosts, match.Hosts[0])
		}
	}
	knownCounterparts.Of(s)[pattern] = hosts
	return hosts
}

var knownCounterparts = check.Share(func(*check.Subject) map[string][]*inventory.Host { return map[string][]*inventory.Host{} })
