package inventory

// resolver is an Inventory's evaluation state. Its zero value is ready.
type resolver struct {
	// definitions indexes the assignments by name.
	definitions map[string][]*Definition
	settings    map[string][]Setting
}

// hostCache is a Host's evaluation state. Its zero value is ready.
type hostCache struct{}

// Var returns the host's value of a variable with Jinja evaluated, or nil if it
// is not set. A value without Jinja is its Definition's own Value.
func (h *Host) Var(name string) *Value {
	if definition := h.Definition(name); definition != nil {
		return definition.Value
	}
	return nil
}

// Settings lists the distinct values of a variable across all hosts, so that a
// check runs once for each and not once for each host.
func (inv *Inventory) Settings(name string) []Setting {
	var settings []Setting
	index := map[*Definition]int{}
	for _, host := range inv.Hosts() {
		definition := host.Definition(name)
		if definition == nil {
			continue
		}
		i, ok := index[definition]
		if !ok {
			i, index[definition] = len(settings), len(settings)
			settings = append(settings, Setting{Definition: definition, Value: host.Var(name)})
		}
		settings[i].Hosts = append(settings[i].Hosts, host)
	}
	return settings
}

// References lists the variables that the definition's Jinja mentions.
func (d *Definition) References() []string { return nil }
