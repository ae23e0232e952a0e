package schema

import (
	"bytes"
	"slices"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// A resolver joins the schema's variables with the inventory's values.
type resolver struct {
	values  *Values
	options constraint.Options
	slots   map[string]*slot
}

// A slot is one variable, and what has been worked out about it.
type slot struct {
	*resolver
	name string
	// variable is nil if the schema lacks the name.
	variable *variable
	// assigned is set if hosts may have a value from outside the schema, and that counts.
	assigned bool
	// deciders are the assigned variables that have a say in the value. It is nil until it is asked for.
	deciders []*slot
	// active is set while the default is being worked out, since defaults may refer to each other.
	active bool

	verdicts     map[*inventory.Value]verdict
	fixedDefault *verdict
}

// A verdict is a value in its schema's type, and what is wrong with it.
type verdict struct {
	value      *inventory.Value
	violations []constraint.Violation
}

func (r *resolver) slot(name string) *slot {
	if s := r.slots[name]; s != nil {
		return s
	}
	v, e := r.values, r.values.evaluator
	s := &slot{resolver: r, name: name, variable: e.variable(name)}
	if (v.defined[name] || v.options.hasFallbacks() || isMagic(name)) && !e.isComputed(name) {
		entry, known := v.Lookup(name)
		s.assigned = !known || entry.Live(e.release)
	}
	r.slots[name] = s
	return s
}

// walk visits a variable and then, unless visit returns false, those that its default reads.
func (s *slot) walk(visit func(*slot) bool) {
	var seen []*slot
	var enter func(*slot)
	enter = func(next *slot) {
		if slices.Contains(seen, next) {
			return
		}
		if seen = append(seen, next); visit(next) && next.variable != nil {
			for _, name := range next.variable.inputs {
				enter(s.slot(name))
			}
		}
	}
	enter(s)
}

// decidedBy lists the assigned variables that have a say in the value.
func (s *slot) decidedBy() []*slot {
	if s.deciders == nil {
		s.deciders = []*slot{}
		s.walk(func(other *slot) bool {
			if other.assigned {
				s.deciders = append(s.deciders, other)
			}
			return true
		})
	}
	return s.deciders
}

// defaultVaries reports whether the inventory has any say in the default.
func (s *slot) defaultVaries() bool {
	return slices.ContainsFunc(s.decidedBy(), func(other *slot) bool { return other != s })
}

// repeatsDefault reports whether the variable has a fixed default, and the inventory sets it once, to just that.
func (s *slot) repeatsDefault() bool {
	if s.variable == nil || isMagic(s.name) || s.values.options.hasFallbacks() || s.defaultVaries() {
		return false
	}
	settings, usual := s.values.inv.Settings(s.name), s.value(nil)
	if len(settings) != 1 || usual == nil {
		return false
	}
	own := s.check(settings[0].Value).value
	return own != nil && bytes.Equal(constraint.AppendKey(nil, own), constraint.AppendKey(nil, usual))
}

func (s *slot) value(host *inventory.Host) *inventory.Value {
	if own := s.own(host); own != nil || s.variable == nil || s.active {
		return own
	}
	if s.fixedDefault != nil && s.values.watch == nil {
		return s.fixedDefault.value
	}
	varies := s.defaultVaries()
	if !varies && s.values.watch == nil {
		if value := s.values.defaultAhead(s.name); value != nil {
			return value
		}
	}
	s.active = true
	value := s.values.evaluator.defaultOf(s.variable, func(name string) *inventory.Value { return s.slot(name).value(host) })
	s.active = false
	if !varies {
		s.fixedDefault = &verdict{value: value}
	}
	return value
}

// written returns the value that a host has from outside the schema, or nil.
func (s *slot) written(host *inventory.Host) *inventory.Value {
	switch {
	case !s.assigned || host == nil:
		return nil
	case isMagic(s.name):
		return magicValue(host, s.name)
	}
	if value := host.Var(s.name); value != nil {
		return value
	}
	return s.values.options.fallback(host, s.name)
}

// own is written, in the schema's type.
func (s *slot) own(host *inventory.Host) *inventory.Value {
	if s.values.watch != nil {
		s.values.watch(host, s.name)
	}
	return s.check(s.written(host)).value
}

func (s *slot) origin(host *inventory.Host) *inventory.Definition {
	if s.own(host) != nil {
		return host.Definition(s.name)
	}
	if !s.defaultVaries() {
		return nil
	}
	if value := s.value(host); value != nil {
		for _, other := range s.decidedBy() {
			if other.own(host) == value {
				return host.Definition(other.name)
			}
		}
	}
	return nil
}

func (s *slot) check(value *inventory.Value) verdict {
	if value == nil || s.variable == nil || isPrivate(s.name) {
		return verdict{value: value}
	}
	if result, known := s.verdicts[value]; known {
		return result
	}
	var result verdict
	if !s.values.evaluator.guard(0, func() { result = s.judge(value) }) {
		return verdict{value: value}
	}
	if s.verdicts == nil {
		s.verdicts = map[*inventory.Value]verdict{}
	}
	s.verdicts[value] = result
	return result
}

func (s *slot) judge(value *inventory.Value) (result verdict) {
	e := s.values.evaluator
	typ := e.typeOf(s.variable)
	if typ.Ignores(value) {
		return result
	}
	result.value, result.violations = typ.Check(value, s.options)
	if !e.lenient || len(result.violations) != 1 || len(result.violations[0].Path) > 0 || result.violations[0].Notes.IsExact() {
		return result
	}
	switch violation := &result.violations[0]; {
	case isWordForBool(violation):
		// Ansible's bool filter takes whatever it does not know as false.
		violation.Notes.Warning, violation.Notes.Help = true, "write true or false; the installer takes any other word as false"
		result.value = &inventory.Value{Kind: inventory.Bool, Pos: value.Pos, Secret: value.Secret}
	case value.Kind == inventory.Null && slices.Contains(violation.Kinds, inventory.String):
		// A key with nothing after it is null in YAML, and a template gets an empty text.
		violation.Notes.Warning = true
		violation.Notes.Help = "give it a value or remove it; with none, it still counts as set, and takes the place of the default"
		result.value, _ = typ.Check(&inventory.Value{Kind: inventory.String, Pos: value.Pos}, s.options)
	}
	return result
}

func isWordForBool(violation *constraint.Violation) bool {
	return slices.Equal(violation.Kinds, []inventory.Kind{inventory.Bool}) && violation.Notes.Message == "" &&
		violation.Value.Kind != inventory.List && violation.Value.Kind != inventory.Dict
}

// hostsAlike sorts hosts into sets that have the same values of some variables.
func (r *resolver) hostsAlike(hosts []*inventory.Host, names []string) [][]*inventory.Host {
	sets := [][]*inventory.Host{hosts}
	var seen []*slot
	for _, name := range names {
		for _, s := range r.slot(name).decidedBy() {
			if !slices.Contains(seen, s) && !s.sameEverywhere() {
				var finer [][]*inventory.Host
				for _, set := range sets {
					finer = append(finer, s.split(set)...)
				}
				sets, seen = finer, append(seen, s)
			}
		}
	}
	return sets
}

func (s *slot) sameEverywhere() bool {
	settings := s.values.inv.Settings(s.name)
	return len(settings) == 1 && len(settings[0].Hosts) == len(s.values.inv.Hosts())
}

// split sorts hosts by their value from outside the schema.
func (s *slot) split(hosts []*inventory.Host) [][]*inventory.Host {
	var sets [][]*inventory.Host
	type identity struct {
		value   *inventory.Value
		content string
	}
	index := map[identity]int{}
	for _, host := range hosts {
		id := identity{value: s.written(host)}
		if isMagic(s.name) {
			// It is made anew for each host.
			id = identity{content: string(constraint.AppendKey(nil, id.value))}
		}
		if _, seen := index[id]; !seen {
			index[id], sets = len(sets), append(sets, nil)
		}
		sets[index[id]] = append(sets[index[id]], host)
	}
	return sets
}
