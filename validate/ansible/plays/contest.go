package plays

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"stocktake/internal/base/prose"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

// readingSteps lists where a variable may be read. It returns nil if the inventory's value may be read past the plays' variables.
func readingSteps(s *check.Subject, name string) []playbooks.Step {
	var steps []playbooks.Step
	for _, use := range s.Plays.Uses(name) {
		if use.OfHost {
			return nil
		}
		if !s.Plays.IsInventory(use.Expression.File) {
			steps = append(steps, s.Plays.Steps(use.Expression)...)
		}
	}
	// Another variable may carry it into any task, and so may a role that was not read.
	isIndirect := isOfConnection(name) || s.Referenced(name) || slices.ContainsFunc(s.Plays.Uses(name), func(use playbooks.Use) bool {
		return use.Expression.Definition != nil && len(s.Plays.Steps(use.Expression)) == 0 && s.Plays.IsUsed(use.Expression.File)
	})
	for _, play := range s.Plays.Plays {
		if isIndirect || hasGap(play.Gaps, playbooks.MissingRole, playbooks.RoleChosenAtRunTime) {
			steps = append(steps, playbooks.Step{Scope: play.Scopes[0]})
		}
	}
	return steps
}

// A contest is how one definition fares wherever its variable is read.
type contest struct {
	definition, winner *inventory.Definition
	// step is one where the winner has won in a plain run.
	step    playbooks.Step
	hosts   []*inventory.Host
	matters bool
}

func findOverridden(pass *check.Pass, name string) {
	// A round is the same wherever the same hosts meet the same variable of a play's.
	type round struct {
		hosts     **inventory.Host
		winner    *inventory.Definition
		mayChange bool
		// sure counts the hosts that a plain run reaches.
		sure int
	}
	contests, played := map[inventory.Position]*contest{}, map[round]bool{}
	for _, step := range readingSteps(pass.Subject, name) {
		hosts, sure := pass.Plays.Target(step.Scope.Play).Possible, hostsOf(pass.Subject, step)
		if len(hosts) == 0 {
			continue
		}
		r := round{&hosts[0], pass.Plays.View(step, hosts[0]).Definition(name), pass.Plays.MayChange(step.Scope.Play, name), len(sure)}
		if played[r] {
			continue
		}
		played[r] = true
		for _, set := range setsOf(pass.Subject, hosts, name) {
			if set.definition == nil {
				continue
			}
			winner := pass.Plays.View(step, set.hosts[0]).Definition(name)
			for _, definition := range contenders(pass.Subject, set.hosts[0], name) {
				if contests[definition.Pos] == nil {
					contests[definition.Pos] = &contest{definition: definition}
				}
				c := contests[definition.Pos]
				c.matters = c.matters || r.mayChange || !beats(pass.Subject, winner, definition)
				if !c.matters && (len(sure) == len(hosts) || slices.Contains(sure, set.hosts[0])) {
					c.winner, c.step, c.hosts = winner, step, append(c.hosts, set.hosts...)
				}
			}
		}
	}
	reportDefeats(pass, slices.Collect(maps.Values(contests)))
}

// reportDefeats makes one finding of the values that one other beats.
func reportDefeats(pass *check.Pass, contests []*contest) {
	contests = slices.DeleteFunc(contests, func(c *contest) bool {
		return c.matters || c.winner == nil || pass.Plays.Loads(c.definition.Pos.File)
	})
	slices.SortFunc(contests, func(a, b *contest) int { return a.definition.Pos.Compare(b.definition.Pos) })
	byWinner := map[inventory.Position][]*contest{}
	for _, c := range contests {
		byWinner[c.winner.Pos] = append(byWinner[c.winner.Pos], c)
	}
	for _, lost := range byWinner {
		first, others := lost[0], ""
		for _, c := range lost[1:] {
			first.hosts = append(first.hosts, c.hosts...)
			others = ", nor that in " + prose.Count(len(lost)-1, "more place")
		}
		pass.Warn(check.AtName(first.definition, first.hosts),
			fmt.Sprintf("this value of %s is never used%s: %s set it too, at %s",
				first.definition.Name, others, sourceOf(first.step, first.winner), first.winner.Pos),
			overriddenHelp).Fallback = true
	}
}

// contenders lists the definition that a host gets from the inventory, with and without the variables beside the playbook.
func contenders(s *check.Subject, host *inventory.Host, name string) []*inventory.Definition {
	var found []*inventory.Definition
	for _, definition := range slices.Backward(host.Definitions(name)) {
		if definition.Level == inventory.ExtraVars {
			return nil
		}
		isOwn := !isBesidePlaybook(s, definition)
		if isOwn || len(found) == 0 {
			found = append(found, definition)
		}
		if isOwn {
			break
		}
	}
	return found
}

// beats reports whether a winner takes a definition's place against what its author can have meant.
func beats(s *check.Subject, winner, definition *inventory.Definition) bool {
	isNarrower := winner.Level != inventory.OutsideInventory &&
		(winner.Host != definition.Host || winner.Group != definition.Group && winner.Group != "all")
	isMerged := s.Inventory.Dialect().MergeHashes && definition.Value.Is(inventory.Dict)
	return !isNarrower && !isMerged && winner.Pos != definition.Pos && !reflect.DeepEqual(winner.Value.Data(), definition.Value.Data())
}
