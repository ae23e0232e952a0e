package inventory

import "fmt"

// ProblemKind classifies a Problem.
type ProblemKind uint8

// The kinds of Problem.
const (
	// SyntaxError is text that Ansible refuses, or that is past a limit. What
	// was read is then incomplete.
	SyntaxError ProblemKind = iota
	// ReadAsString is a value that looks like a list or dict but is not read as
	// one. Pos is the cause.
	ReadAsString
	// CommentInValue is a trailing comment that becomes part of the value.
	CommentInValue
	// SetTwice is a variable or dict key that a later one in the same place replaces.
	SetTwice
	// Unportable is a file that is read here but that Ansible would trip over.
	Unportable
	// Unread is a file that was passed over, such as a vault without its password.
	Unread
)

// Problem is something wrong with an inventory's text. Its words hold no value
// from the inventory.
type Problem struct {
	Kind          ProblemKind
	Pos           Position
	Message, Help string
	// JSON marks a ReadAsString value whose text is well-formed JSON, which
	// some playbooks decode themselves.
	JSON bool
	// Definition is the assignment that the problem is in, if there is one.
	Definition *Definition
}

func syntaxError(pos Position, message, help string) Problem {
	return Problem{Kind: SyntaxError, Pos: pos, Message: message, Help: help}
}

func keySetTwice(pos, first Position) Problem {
	return Problem{
		Kind:    SetTwice,
		Pos:     pos,
		Message: fmt.Sprintf("this key is already set at line %d, column %d, and only the later value is kept", first.Line, first.Column),
		Help:    "remove one of the two, or split the dict if they belong to different items",
	}
}
