package validate

import (
	"cmp"
	"slices"
	"strings"

	"stocktake/internal/constraint"
	"stocktake/internal/pack"
	"stocktake/inventory"
)

func typeFamily() family {
	variableType := &Rule{
		Name:    "variable-type",
		Summary: "A value is not of the type that the installer needs.",
		Why: "The installer checks few types. It passes a wrong value on, and then a template fails halfway through the run, " +
			"or the master refuses its configuration.",
		Fix: "Write the value as the message says. `render explain VARIABLE` shows a variable's type and default.",
	}
	return family{title: "Types", rules: []*Rule{variableType}, check: func(p *pass) {
		for _, name := range p.names {
			switch s := p.forChecks.slot(name); {
			case s.assigned && s.variable != nil:
				for _, setting := range p.inv.Settings(name) {
					p.reportTypes(variableType, s, setting)
				}
			case s.assigned && p.reads(name):
				p.checkUntyped(variableType, name)
			}
		}
		hosts := p.hostsIn(installerGroups()...)
		for _, rule := range p.pack.Rules(func(name string) bool { return p.defined[name] != nil }) {
			p.applyRule(variableType, rule, hosts)
		}
	}}
}

func (p *pass) reportTypes(usual *Rule, s *slot, setting inventory.Setting) {
	var wordings []wording
	for _, violation := range s.check(setting.Value).violations {
		// The text rules report a value that is not read as it looks, at the cause.
		if setting.Definition.Misread && violation.Value == setting.Value {
			continue
		}
		violation.Notes.Doc = cmp.Or(violation.Notes.Doc, s.variable.Doc())
		if !violation.Pos.IsValid() {
			violation.Pos = setting.Definition.Pos
		}
		violation.Notes.Warning = violation.Notes.Warning || p.isIdle(s.name)
		wordings = append(wordings, wording{Violation: violation, root: s.name})
	}
	for _, w := range joinMissing(wordings, func(string) bool { return false }) {
		p.reportViolation(usual, w, s.name, setting.Hosts)
	}
}

// isIdle reports whether another setting keeps the installer from using a
// variable, so that a wrong value breaks nothing yet.
func (c *Cluster) isIdle(name string) bool {
	isSet := func(other string) bool { return c.FirstMaster() != nil && c.FirstMaster().Definition(other) != nil }
	switch {
	case name == "openshift_registry_selector" && isSet("openshift_hosted_registry_selector"),
		name == "openshift_router_selector" && isSet(routerSelectorVariable):
		return true
	case hasAnyPrefix(name, "openshift_hosted_router", "openshift_router_"):
		return isOff(c.shared("openshift_hosted_manage_router"))
	case hasAnyPrefix(name, "openshift_hosted_registry_selector", "openshift_registry_selector", "openshift_hosted_registry_route"):
		return isOff(c.shared("openshift_hosted_manage_registry"))
	}
	return false
}

func (p *pass) reportViolation(usual *Rule, w wording, variable string, hosts []*inventory.Host) {
	f := w.finding()
	f.Variable, f.Hosts = variable, hostNames(hosts)
	if f.Help == "" {
		f.Help = withDoc(w.hint(), w.Notes.Doc)
	}
	report := p.report
	if w.root == "" && w.Fault == constraint.MissingKey && len(w.Path) == 1 {
		report = p.reportUnset
	}
	report(&Rule{Name: cmp.Or(w.Notes.Rule, usual.Name)}, f)
}

// withDoc follows a hint with the description of what is being set.
func withDoc(hint, doc string) string {
	if hint == "" || doc == "" {
		return hint + doc
	}
	if strings.HasSuffix(hint, "?") {
		return hint + " " + doc
	}
	return hint + ". " + doc
}

// rejects reports whether an assignment's value is of no use to the installer as a whole.
func (c *Cluster) rejects(definition *inventory.Definition) bool {
	s := c.forChecks.slot(definition.Name)
	return s.assigned && slices.ContainsFunc(s.check(definition.Value).violations, func(violation constraint.Violation) bool {
		return violation.Value == definition.Value && !violation.Notes.Warning
	})
}

// applyRule checks a rule between variables once for each set of hosts that agree on them.
func (p *pass) applyRule(usual *Rule, rule *pack.Rule, cluster []*inventory.Host) {
	var assigned []string
	for _, name := range slices.Concat(rule.Inputs(), rule.Targets()) {
		assigned = append(assigned, p.forChecks.slot(name).assignedNames()...)
	}
	for _, hosts := range p.hostsAlike(cluster, assigned) {
		host := hosts[0]
		if rule.SparesDefaults() && !slices.ContainsFunc(rule.Targets(), func(name string) bool { return host.Definition(name) != nil }) {
			continue
		}
		valueOf := func(name string) *inventory.Value { return p.Value(host, name) }
		var wordings []wording
		for _, violation := range rule.Check(valueOf) {
			if len(violation.Path) == 0 || violation.Fault == constraint.MissingKey && len(violation.Path) == 1 && !mustHaveAll(hosts) {
				continue
			}
			variable := violation.Path[0].Key
			if origin := p.origin(host, variable); origin != nil && origin.Misread {
				continue
			}
			for _, name := range slices.Concat([]string{variable}, rule.Inputs()) {
				if sources := p.Sources(host, name); len(sources) > 0 && !violation.Pos.IsValid() {
					violation.Pos = sources[0].Pos
				}
			}
			if violation.Pos.IsValid() {
				violation.Notes.Doc = cmp.Or(violation.Notes.Doc, rule.Doc())
				wordings = append(wordings, wording{Violation: violation, lookup: valueOf})
			}
		}
		for _, w := range joinMissing(wordings, func(name string) bool { return p.slipsFor(name) != nil }) {
			p.reportViolation(usual, w, w.Path[0].Key, hosts)
		}
	}
}

// mustHaveAll reports whether a variable that some hosts lack is really missing.
// Most settings are read on a master alone, and an unread vault may hold any.
func mustHaveAll(hosts []*inventory.Host) bool {
	return slices.ContainsFunc(hosts, func(host *inventory.Host) bool { return host.In("masters") && !host.UnreadVault() })
}

// hostsAlike sorts hosts into sets that get some variables from the same places.
func (p *pass) hostsAlike(hosts []*inventory.Host, names []string) [][]*inventory.Host {
	if len(hosts) == 0 || len(names) == 0 {
		return nil
	}
	sets := [][]*inventory.Host{hosts}
	for _, name := range names {
		settings := p.inv.Settings(name)
		if len(settings) == 1 && len(settings[0].Hosts) == len(p.inv.Hosts()) {
			continue
		}
		var finer [][]*inventory.Host
		for _, set := range sets {
			index := map[*inventory.Value]int{}
			for _, host := range set {
				value := host.Var(name)
				if _, seen := index[value]; !seen {
					index[value], finer = len(finer), append(finer, nil)
				}
				finer[index[value]] = append(finer[index[value]], host)
			}
		}
		sets = finer
	}
	return sets
}
