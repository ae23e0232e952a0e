package inventory

import (
	"cmp"
	"strconv"
	"strings"

	"stocktake/internal/jinja"
)

// Position is a place in a file. Lines and columns count characters from 1.
// The zero Position means that no file holds the value, as with a default.
type Position struct {
	File         string
	Line, Column int
}

// IsValid reports whether the position names a place.
func (p Position) IsValid() bool { return p.File != "" }

// Compare orders positions by file, then line, then column.
func (p Position) Compare(other Position) int {
	return cmp.Or(strings.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line), cmp.Compare(p.Column, other.Column))
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line) + ":" + strconv.Itoa(p.Column)
}

// Kind is the type of a Value.
type Kind uint8

// The kinds of Value.
const (
	Null Kind = iota
	Bool
	Int
	Float
	String
	List
	Dict
	// Unknown is a value that cannot be worked out on this machine.
	Unknown
)

// Value is a variable's value, or a part of one. Hosts share values, so they
// must not be changed. A nil *Value stands for "not set", and every method
// accepts it.
type Value struct {
	Kind Kind
	// Secret marks a value that was decrypted, or that Jinja computed from one
	// that was, or from a variable or key with the name of a secret.
	Secret bool
	// inTheClear marks a Secret that no vault went into.
	inTheClear bool
	// Unsafe marks a String that Jinja must leave alone.
	Unsafe bool
	// isDate marks a String that is a date or a time to Ansible, and isRange a List that range() gave.
	isDate, isRange bool

	Bool  bool
	Int   int64
	Float float64
	// Text is a String's content. For a number it is the spelling in the file,
	// which tells 3.10 from 3.1.
	Text    string
	Items   []*Value
	Entries []Entry
	// Why is set on an Unknown.
	Why *Reason
	// UnsetEnv is the environment variable that lookup('env') found unset, if
	// the nothing that it gave went into this value with no fallback.
	UnsetEnv string
	Pos      Position
	// end is the line and column just past the value. It is kept small, since values are many.
	end [2]int32
}

// End returns the place just past the value. It is zero for a value that Jinja made.
func (v *Value) End() Position {
	if v == nil || v.end[0] == 0 {
		return Position{}
	}
	return Position{File: v.Pos.File, Line: int(v.end[0]), Column: int(v.end[1])}
}

func (v *Value) setEnd(end Position) { v.end = [2]int32{int32(end.Line), int32(end.Column)} }

// Entry is one key of a Dict. Entries keep the order of the file.
type Entry struct {
	Key string
	// Pos is the start of the key. End is just past the value, if a file holds it.
	Pos, End Position
	Value    *Value
	// typedKey is the number, boolean or null that Key spells, if it is no string. Jinja tells 80 from "80".
	typedKey *Value
}

func newEntry(key, value *Value, end Position) Entry {
	entry := Entry{Key: keyText(key), Pos: key.Pos, End: end, Value: value}
	if key.Kind < String {
		entry.typedKey = key
	}
	return entry
}

// Reason says why a value is Unknown.
type Reason struct {
	Cause Cause
	// Name is the variable, fact or lookup that is missing.
	Name string
	// Message is a clause such as "it needs the vault password". It holds no secret.
	Message string

	vault *inlineVault
	// open is what templates read in place of a value that stands for a host's variables.
	open *jinja.Value
	// Dict is the place of the dict that lacks a key, if that is what is Undefined.
	Dict Position
	// Host is the host that lacks a variable, if that was read through hostvars.
	Host string
	// Limit marks an Invalid template that Ansible may evaluate, but that is too costly here.
	Limit bool
	// Cycle marks an Invalid template that needs its own value.
	Cycle bool
}

// Cause classifies a Reason.
type Cause uint8

// The causes of an Unknown. Ansible might get past the first four on another
// machine; it fails on the others wherever it uses the value.
const (
	NeedsFact Cause = iota
	NeedsVault
	NeedsLookup
	NeedsPlugin
	Undefined
	Invalid
)

// Is reports whether the value is set and of the given kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// FromVault reports whether the value was decrypted, or computed from one that was.
func (v *Value) FromVault() bool { return v != nil && v.Secret && !v.inTheClear }

// Get returns the value of a Dict's key, or nil.
func (v *Value) Get(key string) *Value {
	if v == nil {
		return nil
	}
	for _, entry := range v.Entries {
		if entry.Key == key {
			return entry.Value
		}
	}
	return nil
}

// FirstUnknown returns the first Unknown in the value, at any depth, or nil.
func (v *Value) FirstUnknown() *Value {
	if v == nil || v.Kind == Unknown {
		return v
	}
	for _, item := range v.Items {
		if found := item.FirstUnknown(); found != nil {
			return found
		}
	}
	for _, entry := range v.Entries {
		if found := entry.Value.FirstUnknown(); found != nil {
			return found
		}
	}
	return nil
}

// Data returns the value in the types of encoding/json, but with int64 for
// whole numbers. An Unknown becomes nil.
func (v *Value) Data() any {
	if v == nil {
		return nil
	}
	switch v.Kind {
	case Bool:
		return v.Bool
	case Int:
		return v.Int
	case Float:
		return v.Float
	case String:
		return v.Text
	case List:
		items := make([]any, len(v.Items))
		for i, item := range v.Items {
			items[i] = item.Data()
		}
		return items
	case Dict:
		entries := make(map[string]any, len(v.Entries))
		for _, entry := range v.Entries {
			entries[entry.Key] = entry.Value.Data()
		}
		return entries
	default:
		return nil
	}
}
