package plays

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var missingGroup = &check.Rule{
	Name:    "missing-group",
	Summary: "A task or template needs a group or a host that the inventory does not have.",
	Why: "`groups['name']` is undefined, and the task fails. A test such as `'name' in group_names` is just never true; it gets a " +
		"warning if the inventory has a group that is spelt almost alike. `groups.web-eu` is read as `groups.web` minus `eu`.",
	Fix: "Correct the name, or add the group. Write `groups['web-eu']` for a name with a hyphen.",
	Run: check.Infallible(func(pass *check.Pass) {
		reported := map[string]bool{}
		for _, use := range pass.Plays.Uses("groups") {
			if !reportHyphen(pass, use) && looksMissing(pass.Subject, use) {
				findMissingGroup(pass, use, reported)
			}
		}
		findMissingHosts(pass)
		for _, use := range pass.Plays.Uses("groups") {
			if len(use.Path) > 0 && !reported[use.Path[0]] {
				reported[use.Path[0]] = reportClearTypo(pass, use)
			}
		}
		for _, test := range groupTests.Of(pass.Subject) {
			if !reported[test.group] {
				reported[test.group] = reportMisspeltTest(pass, test)
			}
		}
	}),
}

func looksMissing(s *check.Subject, use playbooks.Use) bool {
	if len(use.Path) == 0 { // Another variable may hold the name.
		return !use.Guarded && use.Operation.Kind == jinja.Indexed
	}
	return !use.Guarded && s.Inventory.Group(use.Path[0]) == nil && !mayHaveGroup(s, use.Path[0])
}

// groupOf returns the group that a use has failed for, or "".
func groupOf(use playbooks.Use, why *inventory.Reason) string {
	group, found := strings.CutPrefix(why.Name, "groups.")
	if !found || strings.Contains(group, ".") || len(use.Path) > 0 && use.Path[0] != group {
		return ""
	}
	return group
}

func findMissingGroup(pass *check.Pass, use playbooks.Use, reported map[string]bool) {
	isNew := func(why *inventory.Reason) bool {
		group := groupOf(use, why)
		return group != "" && !reported[group] && pass.Inventory.Group(group) == nil && !mayHaveGroup(pass.Subject, group)
	}
	forEachTask(pass.Subject, use, func(expression *playbooks.Expression, step playbooks.Step) {
		if hasGap(step.Scope.Play.Gaps, playbooks.MissingRole) || followsMissingRole(pass.Subject, step.Scope.Play) {
			return
		}
		for _, set := range setsOf(pass.Subject, hostsOf(pass.Subject, step), "") {
			f := fail(pass.Subject, expression, step, set.hosts, isNew)
			if f != nil && !isForGroup(pass.Subject, step.Scope.Play.File, groupOf(use, f.why)) {
				group := groupOf(use, f.why)
				reported[group] = reportMissingGroup(pass, use, group, f.hosts, f.isCertain)
			}
		}
	})
}

// isForGroup reports whether a playbook starts with a play on a group, and so is run only where there is that group.
func isForGroup(s *check.Subject, playbook *playbooks.File, group string) bool {
	first := slices.IndexFunc(s.Plays.Plays, func(play *playbooks.Play) bool { return play.File == playbook })
	return s.Plays.Plays[first].Pattern() == group
}

func reportMissingGroup(pass *check.Pass, use playbooks.Use, group string, hosts []*inventory.Host, isCertain bool) (reported bool) {
	message, help := "the inventory has no group "+group, "add the group, or write `| default([])` if it may be absent"
	meant := nearestGroup(pass.Subject, group)
	if meant != "" {
		help = "the inventory has " + meant + "; use one spelling for both"
	}
	if !isCertain && (meant == "" || pass.Plays.Declares(group)) {
		return false
	}
	pass.Report(check.ErrorIf(isCertain), check.Place{Pos: use.Pos(), Hosts: hosts}, message, help)
	return true
}

// reportClearTypo needs no task that is known to fail.
func reportClearTypo(pass *check.Pass, use playbooks.Use) (reported bool) {
	group := use.Path[0]
	if use.Guarded || use.Expression.Value.Secret || pass.Inventory.Group(group) != nil ||
		!isClearTypo(pass.Subject, group) || !isEvaluated(pass.Subject, use.Expression) {
		return false
	}
	return reportMissingGroup(pass, use, group, nil, false)
}

var hyphenatedKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\.(\w+(?:-\w+)+)`) })

func reportHyphen(pass *check.Pass, use playbooks.Use) (found bool) {
	key := hyphenatedKey().FindStringSubmatch(use.Rest())
	if key == nil || pass.Inventory.Group(key[1]) == nil || !isEvaluated(pass.Subject, use.Expression) {
		return false
	}
	finding := pass.Report(check.ErrorIf(!use.Conditional && isAlwaysEvaluated(pass.Subject, use.Expression)), check.Place{Pos: use.Pos()},
		"Jinja takes the hyphen in groups."+key[1]+" for a minus sign", "write groups['"+key[1]+"']")
	// Between YAML's single quotes, the new ones would have to be doubled.
	if _, written, _ := pass.Around(use.Expression.Value.Pos); !strings.HasPrefix(written, "'") {
		finding.Repair = replace(pass.Subject, use.Pos(), "groups."+key[1], "groups['"+key[1]+"']")
	}
	return true
}
