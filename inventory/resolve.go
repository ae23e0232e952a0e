package inventory

import (
	"slices"

	"stocktake/internal/jinja"
)

// resolver is an Inventory's evaluation state. Its zero value is ready.
type resolver struct {
	settings map[string][]Setting
	// setOnHosts has every name that is set, and true if a host has its own value for it.
	setOnHosts map[string]bool
	// formulas has nil for a list or dict without Jinja.
	formulas map[*Definition]*formula
	// active is the chain of references that is being followed.
	active []evaluation
	// world is nil until there is Jinja to evaluate.
	*world
}

// hostCache is a Host's evaluation state. Its zero value is ready.
type hostCache struct {
	// variables is the host's entry in hostvars.
	variables *jinja.Value
}

// Var returns the host's value of a variable with Jinja evaluated, or nil if it
// is not set. A value without Jinja is its Definition's own Value, and hosts
// that give a template the same inputs get the same Value. A part that cannot
// be worked out is Unknown, with the position of the template that is the cause.
func (h *Host) Var(name string) *Value { return h.valueOf(h.Definition(name)) }

func (h *Host) valueOf(definition *Definition) *Value {
	if definition == nil {
		return nil
	}
	if f := h.inv.formula(definition); f != nil {
		return f.valueOn(h)
	}
	return definition.Value
}

// formula returns nil for a definition without Jinja.
func (inv *Inventory) formula(definition *Definition) *formula {
	if v := definition.Value; v.Kind != List && v.Kind != Dict && !isTemplate(v) {
		return nil
	}
	r := &inv.resolver
	f, known := r.formulas[definition]
	if known {
		return f
	}
	if r.formulas == nil {
		r.formulas = map[*Definition]*formula{}
	}
	if len(definition.Templates()) > 0 {
		if f = (&formula{definition: definition}); r.world == nil {
			r.world = newWorld(inv)
		}
	}
	r.formulas[definition] = f
	return f
}

// Settings lists the distinct values of a variable across all hosts, so that a
// check runs once for each and not once for each host. Callers share the result.
func (inv *Inventory) Settings(name string) []Setting {
	r := &inv.resolver
	if r.setOnHosts == nil {
		r.setOnHosts, r.settings = map[string]bool{}, map[string][]Setting{}
		for _, definition := range inv.Definitions() {
			r.setOnHosts[definition.Name] = r.setOnHosts[definition.Name] || definition.Host != ""
		}
	}
	settings, known := r.settings[name]
	if onHosts, isSet := r.setOnHosts[name]; isSet && !known {
		settings = inv.findSettings(name, onHosts)
		r.settings[name] = settings
	}
	return settings
}

func (inv *Inventory) findSettings(name string, setOnHosts bool) []Setting {
	type source struct {
		definition *Definition
		value      *Value
	}
	var settings []Setting
	var definition *Definition
	index, latest, at := map[source]int{}, source{}, 0
	for i, host := range inv.hosts {
		if setOnHosts || i == 0 || host.lineage != inv.hosts[i-1].lineage {
			definition = host.Definition(name)
		}
		if definition == nil {
			continue
		}
		if next := (source{definition, host.valueOf(definition)}); next != latest {
			var known bool
			if at, known = index[next]; !known {
				if len(settings) == scanLength { // It seems to differ on every host.
					settings = slices.Grow(settings, len(inv.hosts)-i)
				}
				at, index[next] = len(settings), len(settings)
				settings = append(settings, Setting{Definition: definition, Value: next.value})
			}
			latest = next
		}
		settings[at].Hosts = append(settings[at].Hosts, host)
	}
	return slices.Clip(settings)
}

// Templates lists the strings in the value that hold Jinja.
func (d *Definition) Templates() []string { return templatesIn(nil, d.Value) }

// References lists the variables that the definition's Jinja mentions, sorted.
func (d *Definition) References() []string {
	var names []string
	for _, template := range d.Templates() {
		names = append(names, jinja.Parse(template).References()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func templatesIn(found []string, v *Value) []string {
	if isTemplate(v) {
		return append(found, v.Text)
	}
	for _, item := range v.Items {
		found = templatesIn(found, item)
	}
	for _, entry := range v.Entries {
		found = templatesIn(found, entry.Value)
	}
	return found
}

func isTemplate(v *Value) bool { return v.Kind == String && !v.Unsafe && jinja.IsTemplate(v.Text) }
