// Package inventory reads an Ansible inventory as Ansible does, and keeps the
// file, line and column of every value. It never runs a command or opens a
// connection.
package inventory

import "encoding/json"

// Options says what to read.
type Options struct {
	// Paths are files or folders, as given to Ansible's -i.
	Paths []string
	// ExtraVars are given as to Ansible's -e.
	ExtraVars []string
	// VaultPasswordFile holds the password of vaulted values and files.
	VaultPasswordFile string
	// FactsDir holds one JSON file of facts per host.
	FactsDir string
	// Facts holds a JSON object of facts by host name. FactsDir wins over it.
	Facts map[string]json.RawMessage
}

// Inventory is a set of hosts, groups and variables. It evaluates Jinja on
// demand, so it is not safe for concurrent use.
type Inventory struct{}

// Host is one machine.
type Host struct {
	Name string
	// Pos is where the host is first named.
	Pos Position
}

// Group is a named set of hosts and other groups.
type Group struct {
	Name string
	// Pos is where the group is first declared.
	Pos Position
}

// Load reads an inventory. An error means that something could not be opened;
// what is wrong with the text is in Problems.
func Load(Options) (*Inventory, error) { panic("not built yet") }

// Problems lists what is wrong with the text, in the order of reading.
func (inv *Inventory) Problems() []Problem { panic("not built yet") }

// Hosts lists every host in the order of first mention.
func (inv *Inventory) Hosts() []*Host { panic("not built yet") }

// Host returns the host of that name, or nil.
func (inv *Inventory) Host(name string) *Host { panic("not built yet") }

// Groups lists every group, all and ungrouped included.
func (inv *Inventory) Groups() []*Group { panic("not built yet") }

// Group returns the group of that name, or nil.
func (inv *Inventory) Group(name string) *Group { panic("not built yet") }

// Definitions lists every assignment in the order of reading, those that lose included.
func (inv *Inventory) Definitions() []*Definition { panic("not built yet") }

// Dir is the absolute folder of the first source, where relative paths start.
func (inv *Inventory) Dir() string { panic("not built yet") }

// Files lists the files that were read, named as in positions.
func (inv *Inventory) Files() []string { panic("not built yet") }

// Lines returns a file's decoded lines, without their ends. It returns nil for
// a vaulted file, so that its content cannot be shown.
func (inv *Inventory) Lines(file string) []string { panic("not built yet") }

// Hosts lists the group's hosts and those of its descendants, in Ansible's
// order. A nil group has none.
func (g *Group) Hosts() []*Host { panic("not built yet") }

// Children lists the group's direct children.
func (g *Group) Children() []*Group { panic("not built yet") }

// Member returns where the host is listed in the group or one of its descendants.
func (g *Group) Member(host *Host) (Position, bool) { panic("not built yet") }

// In reports whether the host is in the named group, directly or not.
func (h *Host) In(group string) bool { panic("not built yet") }

// Groups lists the host's groups from the lowest precedence to the highest.
func (h *Host) Groups() []*Group { panic("not built yet") }

// Names lists the variables that are set for the host, sorted.
func (h *Host) Names() []string { panic("not built yet") }

// Definition returns the assignment that wins for the host, or nil.
func (h *Host) Definition(name string) *Definition { panic("not built yet") }

// Fact returns one of the host's facts, such as ansible_default_ipv4, or nil.
func (h *Host) Fact(name string) *Value { panic("not built yet") }
