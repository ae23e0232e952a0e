package validate

import (
	"slices"

	"stocktake/internal/constraint"
	"stocktake/inventory"
)

func (c nameCheck) reportName(name string, fault *nameFault) {
	hosts := map[*inventory.Definition][]*inventory.Host{}
	for _, host := range c.inv.Hosts() {
		if definition := host.Definition(name); definition != nil {
			hosts[definition] = append(hosts[definition], host)
		}
	}
	// A repair must not pull a variable from under a reference, nor rest on a guess at the release.
	repairable := !c.helpers()[name] && !c.renamedTo[fault.rename] && (!c.ReleaseInferred || fault.rule == ruleMisspelt)
	for _, definition := range c.defined[name] {
		f := Finding{Severity: Warning, Pos: definition.Pos, Variable: name, Hosts: hostNames(hosts[definition]), Message: fault.message, Help: fault.help}
		if fault.rule == ruleRefused {
			f.Severity = Error
		}
		switch {
		case repairable && fault.drop:
			f.Repair = c.repairer.drop(definition)
		case repairable && fault.rename != "" && c.canRename(definition, fault.rename, hosts[definition]):
			f.Repair, c.renamedTo[fault.rename] = c.repairer.rename(definition, fault.rename), true
		}
		c.report(fault.rule, f)
	}
}

// canRename reports whether the value suits the new name, and would not compete with another.
func (c nameCheck) canRename(definition *inventory.Definition, name string, hosts []*inventory.Host) bool {
	if len(hosts) == 0 && c.defined[name] != nil || slices.ContainsFunc(hosts, func(host *inventory.Host) bool { return host.Definition(name) != nil }) {
		return false
	}
	return len(hosts) == 0 || !slices.ContainsFunc(c.forChecks.slot(name).check(hosts[0].Var(definition.Name)).violations,
		func(violation constraint.Violation) bool { return violation.Fault == constraint.WrongKind })
}
