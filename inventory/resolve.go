package inventory

// Var returns the host's value of a variable with Jinja evaluated, or nil if it
// is not set. A value without Jinja is its Definition's own Value.
func (h *Host) Var(name string) *Value { panic("not built yet") }

// Settings lists the distinct values of a variable across all hosts, so that a
// check runs once for each and not once for each host.
func (inv *Inventory) Settings(name string) []Setting { panic("not built yet") }

// References lists the variables that the definition's Jinja mentions.
func (d *Definition) References() []string { panic("not built yet") }
