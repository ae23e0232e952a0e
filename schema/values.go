package schema

import (
	"context"
	"slices"

	"stocktake/internal/base/spelling"
	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// Options say how a schema is applied to an inventory.
type Options struct {
	// Release is the pack's release. Without one, whatever reads it is passed over.
	Release string
	// RoleDefault returns what a host's roles give a variable that the inventory
	// does not set, or nil. It may be nil.
	RoleDefault func(host *inventory.Host, name string) *inventory.Value
	// Earlier is what the schemas before this one have made of the variables.
	Earlier Variables
	// EveryRule also applies those of a pack's rules on which the inventory has no say.
	EveryRule bool
}

// Values are an inventory's variables in the types that a schema's top level
// gives them, and with its defaults. They are worked out on demand.
type Values struct {
	evaluator *evaluator
	inv       *inventory.Inventory
	options   Options
	// defined holds the names that the inventory sets, and names lists them in the order of reading.
	defined map[string]bool
	names   []string
	entries map[string]*Entry
	// strict makes a faulty value Unknown, and asWritten keeps it.
	strict, asWritten *resolver
	watch             func(host *inventory.Host, name string)
	ahead             ahead
}

// Bind applies the schema to an inventory. The context ends all later evaluation of a user's schema.
func (s *Schema) Bind(ctx context.Context, inv *inventory.Inventory, options Options) *Values {
	v := &Values{evaluator: s.newEvaluator(ctx, options.Release), inv: inv, options: options}
	v.defined, v.entries = map[string]bool{}, map[string]*Entry{}
	for _, definition := range inv.Definitions() {
		if !v.defined[definition.Name] {
			v.defined[definition.Name], v.names = true, append(v.names, definition.Name)
		}
	}
	checking := constraint.Options{Nearest: spelling.Nearest}
	if !s.lenient {
		checking.Exact = writtenInYAML(inv)
	}
	v.strict = &resolver{values: v, options: checking, slots: map[string]*slot{}}
	checking.KeepFaulty = true
	v.asWritten = &resolver{values: v, options: checking, slots: map[string]*slot{}}
	return v
}

// Schema returns the schema that the values are of.
func (v *Values) Schema() *Schema { return v.evaluator.Schema }

// Err says why evaluation has stopped, if it has. The values are then of no use.
func (v *Values) Err() error { return v.evaluator.err }

// Value returns a host's value of a variable in the schema's type: 'true' is a
// Bool, and JSON held in a string is a List or Dict. A variable that is unset,
// or that the release does not read, gives its default, which has no position,
// or nil. Whatever part of a value breaks the schema is Unknown, so that other
// checks pass over it. A name that the schema lacks gives the inventory's
// value, and a nil host gives defaults.
func (v *Values) Value(host *inventory.Host, name string) *inventory.Value {
	return v.strict.slot(name).value(host)
}

// AsWritten is Value, except that what breaks the schema is kept.
func (v *Values) AsWritten(host *inventory.Host, name string) *inventory.Value {
	return v.asWritten.slot(name).value(host)
}

// Watch calls a function with each variable whose value is asked for, and with
// those that its default follows, until stop is called.
func (v *Values) Watch(watch func(host *inventory.Host, name string)) (stop func()) {
	v.watch = watch
	return func() { v.watch = nil }
}

// Convert returns a value that was worked out elsewhere as Value would, had the
// inventory set the variable to it.
func (v *Values) Convert(name string, value *inventory.Value) *inventory.Value {
	return v.strict.slot(name).check(value).value
}

// Origin returns the assignment that a host's value is taken from, by that name
// or through a variable that gives it its default. It is nil if there is none.
func (v *Values) Origin(host *inventory.Host, name string) *inventory.Definition {
	return v.strict.slot(name).origin(host)
}

// Sources lists the assignments that decide a host's value: its origin, or else
// those that its default is worked out from.
func (v *Values) Sources(host *inventory.Host, name string) []*inventory.Definition {
	var sources []*inventory.Definition
	v.strict.slot(name).walk(func(s *slot) bool {
		origin := s.origin(host)
		if origin != nil && !slices.Contains(sources, origin) {
			sources = append(sources, origin)
		}
		return origin == nil
	})
	return sources
}

// Lookup is the catalogue's, remembered: every rule about names asks about each.
func (v *Values) Lookup(name string) (Entry, bool) {
	entry, asked := v.entries[name]
	if !asked {
		if found, known := v.evaluator.catalogue.Lookup(name); known {
			entry = &found
		}
		v.entries[name] = entry
	}
	if entry == nil {
		return Entry{}, false
	}
	return *entry, true
}

// Reads reports whether setting a variable has an effect in the release. A name
// that the catalogue lacks is read only if the schema declares it.
func (v *Values) Reads(name string) bool {
	if entry, known := v.Lookup(name); known {
		return entry.Live(v.options.Release)
	}
	return v.HasType(name)
}

// HasType reports whether the top level declares a variable that an inventory can set.
func (v *Values) HasType(name string) bool {
	return !isPrivate(name) && v.evaluator.variable(name) != nil
}

// Rejects reports whether an assignment's value is of no use as a whole.
func (v *Values) Rejects(definition *inventory.Definition) bool {
	s := v.strict.slot(definition.Name)
	return s.assigned && slices.ContainsFunc(s.check(definition.Value).violations, func(violation constraint.Violation) bool {
		return violation.Value == definition.Value && !violation.Notes.Warning
	})
}

// hasFallbacks reports whether a host may have values that the inventory does not set.
func (o Options) hasFallbacks() bool { return o.RoleDefault != nil || len(o.Earlier) > 0 }

// fallback returns a host's value of a variable that the inventory does not set for it, or nil.
func (o Options) fallback(host *inventory.Host, name string) *inventory.Value {
	if o.RoleDefault != nil {
		if value := o.RoleDefault(host, name); value != nil {
			return value
		}
	}
	return o.Earlier[host].Get(name)
}

// writtenInYAML returns a test for scalars whose kind their author chose. In INI
// and from Jinja, true and 80 are often text through no fault of the author's.
func writtenInYAML(inv *inventory.Inventory) func(*inventory.Value) bool {
	var written map[*inventory.Value]bool
	var add func(*inventory.Value)
	add = func(value *inventory.Value) {
		// Whatever is decrypted inline is text.
		written[value] = !value.Secret
		for _, item := range value.Items {
			add(item)
		}
		for _, entry := range value.Entries {
			add(entry.Value)
		}
	}
	return func(value *inventory.Value) bool {
		if written == nil {
			written = map[*inventory.Value]bool{}
			for _, definition := range inv.Definitions() {
				if definition.Syntax == inventory.YAML {
					add(definition.Value)
				}
			}
		}
		return written[value]
	}
}
