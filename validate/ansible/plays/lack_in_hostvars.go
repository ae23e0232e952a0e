package plays

import (
	"cmp"

	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

func findOnOtherHosts(pass *check.Pass, use playbooks.Use, expression *playbooks.Expression, step playbooks.Step) (found bool) {
	for _, set := range setsOf(pass.Subject, hostsOf(pass.Subject, step), "") {
		if pass.Plays.Reaches(step, set.hosts[0], expression.Value) != playbooks.Always {
			continue
		}
		// One reader is enough, since each may loop over all the others.
		f := fail(pass.Subject, expression, step, set.hosts[:1], lacks(use))
		if f == nil || pass.Inventory.Host(f.why.Host) == nil {
			return false
		}
		definition := pass.Plays.View(step, f.hosts[0]).Definition(use.Name)
		switch {
		case pass.Sets(use.Name):
			lacking := []*inventory.Host{pass.Inventory.Host(f.why.Host)}
			reportLack(pass, useFor(use, f.why.Host), lacking, "set it for each host that is looked up there")
		case definition != nil:
			pass.Error(atUse(use, f.hosts), use.Name+" is set in "+sourceOf(step, definition)+", which hostvars does not show",
				"set it in the inventory, or read it without hostvars")
		default:
			return false
		}
		return true
	}
	return false
}

// useFor returns the use in the same Jinja that looks a host up by its name, or else the given one.
func useFor(use playbooks.Use, host string) playbooks.Use {
	for _, other := range use.Expression.Uses() {
		if other.Name == "hostvars" && len(other.Path) > 1 && other.Path[0] == host && other.Path[1] == use.Name {
			other.Name = use.Name
			return other
		}
	}
	return use
}

// findInLoop looks at hostvars[item] in a task that loops over hosts. Evaluating the task cannot, since it has no item.
func findInLoop(pass *check.Pass, use playbooks.Use, step playbooks.Step) (found bool) {
	loop, readers := cmp.Or(step.Task.Value.Get("loop"), step.Task.Value.Get("with_items")), hostsOf(pass.Subject, step)
	if use.HostFrom != "item" || use.Conditional || !loop.Is(inventory.String) || len(readers) == 0 || !pass.Sets(use.Name) ||
		pass.Plays.Runs(step, readers[0]) != playbooks.Always {
		return false
	}
	var lacking []*inventory.Host
	for _, item := range pass.Plays.View(step, readers[0]).Template(loop.Text, loop.Pos).Items {
		host := pass.Plays.Target(step.Scope.Play).Inventory.Host(item.KnownText())
		if host != nil && host.Definition(use.Name) == nil && !host.HasUnread() {
			lacking = append(lacking, host)
		}
	}
	if lacking != nil {
		reportLack(pass, use, lacking, "set it for each host that the task loops over")
	}
	return lacking != nil
}

// isExtracted reports whether a use may be map('extract', hostvars, name). Only evaluating it tells whether a later filter guards it.
func isExtracted(use playbooks.Use) bool {
	return use.OfHost && use.Expression.Outline().Applies(jinja.Filter, "extract")
}
