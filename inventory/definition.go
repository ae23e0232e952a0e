package inventory

// Syntax is the notation that a variable is set in. Ansible reads the same
// text differently in each.
type Syntax uint8

// The notations of a Definition.
const (
	INIVars Syntax = iota
	INIHostLine
	YAML
	CommandLine
)

// Definition is one place that sets a variable.
type Definition struct {
	Name string
	// Value is the value as Ansible reads it, before Jinja is evaluated.
	Value  *Value
	Syntax Syntax
	// Group or Host is what the variable is set on. Both are empty for extra
	// variables. A line with a host range names its pattern.
	Group, Host string
	// Pos is the start of the name, and End is just past the value.
	Pos, End Position
}

// Setting is one value that a variable resolves to, and the hosts that get it.
type Setting struct {
	Definition *Definition
	Value      *Value
	Hosts      []*Host
}
