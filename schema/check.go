package schema

import (
	"cmp"
	"slices"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// Result is what a check found.
type Result struct {
	Violations []Violation
	// Typos are in the schema itself. Only a user's schema has them.
	Typos []Typo
	// Variables are those of Options.Earlier, and what this schema has made of the
	// others. A pack's schema leaves them to Values.
	Variables Variables
}

// Variables holds a Dict for each host: the variables that schemas have a say
// on, in their types, with defaults filled in and faulty parts made Unknown.
type Variables map[*inventory.Host]*inventory.Value

// A check is one run of a schema over an inventory.
type check struct {
	*Values
	Result
	// checking are the options for a dict of variables.
	checking constraint.Options
	// bodies holds what each rule asks, by the values of its inputs.
	bodies map[*rule]cache[*constraint.Type]
	// definitions holds the host definitions by the values of definitionInputs.
	definitions      cache[*definitions]
	definitionInputs []string
}

// Check lists all that breaks the schema. Types are checked on every host, and
// rules on the given ones.
func (v *Values) Check(hosts []*inventory.Host) (Result, error) {
	c := &check{Values: v, checking: v.strict.options, bodies: map[*rule]cache[*constraint.Type]{}}
	c.checking.Variables = true
	for _, r := range v.evaluator.rules() {
		if len(hosts) > 0 && c.mayBreak(r) {
			c.applyRule(r, hosts)
		}
	}
	// Types are checked last, so that WorkAhead has time for them, and are listed first.
	ofRules := c.Violations
	c.Violations = nil
	v.adoptTypes()
	c.checkTypes()
	c.Violations = append(c.Violations, ofRules...)
	if !v.evaluator.builtin || v.evaluator.hasHostDefinitions() {
		c.checkHosts(hosts)
		c.checkInventory(hosts)
	}
	if !v.evaluator.builtin {
		c.findTypos()
	}
	if err := v.Err(); err != nil {
		return Result{}, err
	}
	c.Violations = withoutOutranked(c.Violations)
	for host, variables := range c.Variables {
		// They were only given to the schema to read.
		kept := *variables
		kept.Entries = slices.DeleteFunc(slices.Clone(kept.Entries), func(entry inventory.Entry) bool { return isMagic(entry.Key) })
		c.Variables[host] = &kept
	}
	return c.Result, nil
}

func (c *check) checkTypes() {
	for _, name := range c.names {
		if s := c.strict.slot(name); s.assigned && s.variable != nil {
			for _, setting := range c.inv.Settings(name) {
				c.Violations = append(c.Violations, c.CheckSetting(setting)...)
			}
		}
	}
	if c.options.RoleDefault == nil {
		return
	}
	for _, name := range c.evaluator.declaredVariables() {
		s := c.strict.slot(name)
		unset := slices.DeleteFunc(slices.Clone(c.inv.Hosts()), func(host *inventory.Host) bool { return host.Definition(name) != nil })
		for _, hosts := range s.split(unset) {
			c.Violations = append(c.Violations, s.violations(c.options.RoleDefault(hosts[0], name), hosts)...)
		}
	}
}

// CheckSetting lists how one value of a variable breaks its type.
func (v *Values) CheckSetting(setting inventory.Setting) []Violation {
	violations := v.strict.slot(setting.Definition.Name).violations(setting.Value, setting.Hosts)
	for i, violation := range violations {
		if !violation.Pos.IsValid() || violation.Cause == constraint.Deprecated && len(violation.Path) == 1 {
			violations[i].Pos = setting.Definition.Pos
		}
	}
	return violations
}

// CheckValue lists how a value would break a variable's type.
func (v *Values) CheckValue(name string, value *inventory.Value) []Violation {
	return v.strict.slot(name).violations(value, nil)
}

func (s *slot) violations(value *inventory.Value, hosts []*inventory.Host) []Violation {
	var violations []Violation
	for _, found := range s.check(value).violations {
		found.Path, found.Root = slices.Concat([]constraint.Step{{Key: s.name, Subject: found.Root}}, found.Path), ""
		found.Notes.Doc = cmp.Or(found.Notes.Doc, s.variable.doc())
		violations = append(violations, Violation{Violation: found, Scope: OfType, Hosts: hosts, values: s.values})
	}
	return violations
}

// mayBreak spares a pack the rules on which the inventory has no say, or only repeats the defaults, as copies of a sample do.
func (c *check) mayBreak(r *rule) bool {
	if !c.evaluator.builtin || c.options.EveryRule || r.open {
		return true
	}
	if r.sparesDefaults && !slices.ContainsFunc(r.labels, func(name string) bool { return c.defined[name] }) {
		return false
	}
	counts := func(s *slot) bool { return r.sparesDefaults || !s.repeatsDefault() }
	decided := func(name string) bool { return slices.ContainsFunc(c.strict.slot(name).decidedBy(), counts) }
	return r.unconditional || slices.ContainsFunc(slices.Concat(r.inputs, r.labels), decided)
}

// applyRule checks a rule once for each set of hosts that agree on its variables.
func (c *check) applyRule(r *rule, hosts []*inventory.Host) {
	for _, alike := range c.strict.hostsAlike(hosts, r.inputs) {
		body, targets := c.ruleBody(r, alike[0])
		if body == nil {
			continue
		}
		for _, hosts := range c.strict.hostsAlike(alike, targets) {
			c.checkBody(r, body, targets, hosts)
		}
	}
}

// ruleBody returns what a rule asks of a host, and of which variables. It is nil if that cannot be known.
func (c *check) ruleBody(r *rule, host *inventory.Host) (*constraint.Type, []string) {
	e := c.evaluator
	inputs, key := bindInputs(r.inputs, func(name string) *inventory.Value { return c.Value(host, name) })
	if slices.ContainsFunc(r.inputs, func(name string) bool { return inputs[name].Is(inventory.Unknown) }) {
		return nil, nil
	}
	var candidates []string
	if r.open {
		// A name that the catalogue lacks is misspelt or the user's own, so a pack's patterns leave it alone.
		candidates = slices.DeleteFunc(slices.Clone(c.names), func(name string) bool { return e.catalogue != nil && !c.Reads(name) })
	}
	bodies := c.bodies[r]
	body, targets := bodies[key], slices.Clone(r.labels)
	if !e.guard(0, func() {
		if body == nil {
			p := e.structOf(r.declarations)
			p.inputs = inputs
			body = e.compileType(p)
		}
		for _, name := range slices.Concat(body.Fields(), candidates) {
			if !slices.Contains(targets, name) && body.Constrains(name) {
				targets = append(targets, name)
			}
		}
	}) {
		return nil, nil
	}
	if bodies[key] == nil {
		bodies.put(key, body)
		c.bodies[r] = bodies
	}
	return body, targets
}

func (c *check) checkBody(r *rule, body *constraint.Type, targets []string, hosts []*inventory.Host) {
	host := hosts[0]
	variables, assigned := &inventory.Value{Kind: inventory.Dict}, false
	for _, name := range targets {
		if value := c.Value(host, name); value != nil {
			entry := inventory.Entry{Key: name, Pos: value.Pos, Value: value}
			if definition := host.Definition(name); definition != nil {
				entry.Pos, assigned = definition.Pos, true
			}
			variables.Entries = append(variables.Entries, entry)
		}
	}
	var violations []constraint.Violation
	if r.sparesDefaults && !assigned || !c.evaluator.guard(0, func() { _, violations = body.Check(variables, c.checking) }) {
		return
	}
	for _, found := range violations {
		v := Violation{Violation: found, Hosts: hosts, Scope: OfRule, Inputs: r.inputs, values: c.Values}
		v.Notes.Doc = cmp.Or(v.Notes.Doc, r.declarations[0].doc())
		for _, name := range slices.Concat([]string{v.Variable()}, r.inputs) {
			if sources := c.Sources(host, name); len(sources) > 0 && !v.Pos.IsValid() {
				v.Pos = sources[0].Pos
			}
		}
		c.Violations = append(c.Violations, v)
	}
}
