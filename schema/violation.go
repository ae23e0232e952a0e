package schema

import (
	"slices"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// Scope says which part of a schema a violation breaks.
type Scope uint8

// The parts of a schema.
const (
	// OfType is the type of a top-level variable.
	OfType Scope = iota
	// OfRule is a rule at the top level.
	OfRule
	// OfHost is #Host or #Group, or #Inventory where one host is at fault.
	OfHost
	// OfInventory is #Inventory as a whole.
	OfInventory
)

// Violation is one way in which an inventory breaks a schema. Its path starts
// with a variable, or is empty and stands for the hosts. Only for OfInventory
// does it start at the inventory. It has no position if no line is at fault.
type Violation struct {
	constraint.Violation
	Scope Scope
	// Hosts are those that break the schema in this way.
	Hosts []*inventory.Host
	// Other is the host together with which the first of Hosts breaks a rule of #Inventory.
	Other *inventory.Host
	// Inputs are the variables that a top-level rule reads.
	Inputs []string

	values *Values
}

// Variable returns the variable that is at fault, or "".
func (v Violation) Variable() string {
	if v.Scope == OfInventory || len(v.Path) == 0 {
		return ""
	}
	return v.Path[0].Key
}

// IsUnset reports whether the fault is that a variable is not set.
func (v Violation) IsUnset() bool {
	return v.Cause == constraint.MissingKey && len(v.Path) == 1 && v.Scope != OfInventory
}

// Lookup returns what a name stands for in the schema's words on the violation:
// a key of the dict around the fault, or else a variable. It may be nil.
func (v Violation) Lookup(name string) *inventory.Value {
	if value := v.Dict.Get(name); value != nil || v.values == nil || len(v.Hosts) == 0 {
		return value
	}
	return v.values.Value(v.Hosts[0], name)
}

// ofHost places a violation of one host's variables.
func (c *check) ofHost(violation constraint.Violation, host *inventory.Host) Violation {
	v := Violation{Violation: violation, Scope: OfHost, Hosts: []*inventory.Host{host}, values: c.Values}
	if definition := host.Definition(v.Variable()); definition != nil && !v.Pos.IsValid() {
		v.Pos = definition.Pos
	}
	return v
}

// withoutOutranked drops a warning about a value where a rule makes the same fault an error.
func withoutOutranked(violations []Violation) []Violation {
	type fault struct {
		pos      inventory.Position
		variable string
		kind     constraint.Cause
	}
	fatal := map[fault]bool{}
	for _, v := range violations {
		if !v.Notes.Warning && v.Value != nil && v.Scope == OfRule {
			fatal[fault{v.Pos, v.Variable(), v.Cause}] = true
		}
	}
	return slices.DeleteFunc(violations, func(v Violation) bool { return v.Notes.Warning && fatal[fault{v.Pos, v.Variable(), v.Cause}] })
}
