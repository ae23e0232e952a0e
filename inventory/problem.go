package inventory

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
	// Definition is the assignment that the problem is in, if there is one.
	Definition *Definition
}
