package ansible

import (
	"fmt"
	"slices"

	"stocktake/internal/base/prose"
	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/validate/check"
)

var jinjaError = &check.Rule{
	Name:    "jinja-error",
	Summary: "Jinja cannot be evaluated: it is not valid, refers to itself, or is past a limit.",
	Why:     "Ansible takes every value with `{{`, `{%` or `{#` for a template, passwords included, and fails where a task uses it.",
	Fix: "Correct the template. Put text that only looks like Jinja between `{% raw %}` and `{% endraw %}`, " +
		"or tag it `!unsafe` in YAML.",
	Run: jinjaFailures.Run(func(failures []*jinjaFailure, pass *check.Pass) {
		if names := pass.Inventory.SpotChecked(); len(names) > 0 {
			pass.Note(fmt.Sprintf("past the limit of %d evaluations, these were tried on only %d hosts each: %s",
				inventory.MaxEvaluations, inventory.SpotChecks, prose.List(names)))
		}
		for _, failure := range failures {
			switch {
			case failure.Why.Cause != inventory.Invalid:
			case failure.Why.Limit:
				reportFailure(pass, failure, "make the template do less, or move the work into a task")
			case mayGetOtherInput(pass.Subject, failure):
			case failure.Why.Cycle:
				reportFailure(pass, failure, "a variable cannot read the value that it replaces; take that from one of another name")
			default:
				reportFailure(pass, failure, "correct it; text that only looks like Jinja goes between {% raw %} and {% endraw %}")
			}
		}
	}),
}

// mayGetOtherInput reports whether a well-formed template fails on a value that a run may replace:
// one that a play sets too, or a null that a file which was not read may fill in.
func mayGetOtherInput(s *check.Subject, failure *jinjaFailure) bool {
	definition := failure.definition
	if slices.ContainsFunc(definition.Templates(), func(text string) bool { return jinja.Parse(text).Problem() != nil }) {
		return false
	}
	return slices.ContainsFunc(s.References(definition), func(name string) bool {
		isLeftOpen := func(host *inventory.Host) bool {
			input := host.Definition(name)
			return input != nil && input.Value.Is(inventory.Null) && (host.HasUnread() || s.Plays.IsOpenFor(host))
		}
		return name != definition.Name && (s.Plays.MayReplace(name) || slices.ContainsFunc(failure.hostsOf[definition.Name], isLeftOpen))
	})
}
