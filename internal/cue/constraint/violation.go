package constraint

import (
	"stocktake/inventory"
)

// Cause classifies a Violation.
type Cause uint8

// The ways in which a value breaks a type.
const (
	// WrongKind is text where a list is wanted, or the like.
	WrongKind Cause = iota
	// WrongValue is of the right kind, but out of bounds.
	WrongValue
	// MissingKey is a dict without a key that it needs.
	MissingKey
	// UnknownKey is a key that a closed struct lacks.
	UnknownKey
	// Forbidden is a key whose type is _|_.
	Forbidden
	// Deprecated is a key whose field is marked so.
	Deprecated
	// BrokenRule is a constraint that is on no value of the inventory's, such
	// as one on a hidden field.
	BrokenRule
	// NotVaulted is a value in the clear whose field asks for one from a vault.
	NotVaulted
)

// Violation is one way in which a value breaks a type. Only Value and Dict hold
// anything from the inventory that may be secret.
type Violation struct {
	Cause Cause
	// Root is what the schema calls the value that was checked, if anything.
	Root string
	// Path leads to the faulty value. It ends in the key that is missing or unknown.
	Path []Step
	Pos  inventory.Position
	// Value is what was found. It is nil for a MissingKey, a BrokenRule and a NotVaulted.
	Value *inventory.Value
	// Dict is the innermost dict around the fault, if there is one.
	Dict *inventory.Value
	// Want says what the value must do, such as "be at least 1". It holds the
	// name of a BrokenRule, and the advice for a Deprecated key.
	Want string
	// Kinds are those that a value of the wrong kind could have had.
	Kinds []inventory.Kind
	// Choices are the keys or the texts that would have been accepted. For a
	// MissingKey it is the misspelt key that stands in its place, if there is one.
	Choices []string
	// Reads are the names that a BrokenRule refers to.
	Reads []string
	Notes Notes
}

// Step is a key of a dict or an item of a list.
type Step struct {
	Key string
	// Item counts from 1. It is 0 for a key.
	Item int
	// Subject is what the schema calls the value here, if anything.
	Subject string
}

// unknown is what stands for a faulty value, so that other checks pass over it.
func unknown(value *inventory.Value) *inventory.Value {
	return &inventory.Value{
		Kind: inventory.Unknown, Pos: value.Pos, Secret: value.Secret,
		Why: &inventory.Reason{Cause: inventory.Invalid, Message: "it does not fit the schema"},
	}
}
