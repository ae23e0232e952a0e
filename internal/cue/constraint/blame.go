package constraint

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"stocktake/inventory"
)

// refuse reports a value that the type does not accept, and returns what is to
// stand for it.
func (w *walker) refuse(t *Type, value *inventory.Value, outer place) *inventory.Value {
	at := outer.noting(t.notes)
	spelt := value
	if isScalar(value) && t.kinds&kindOf(value) == 0 {
		if others := w.spellings(t, value, at); len(others) > 0 {
			spelt = others[0]
		}
	}
	violation := Violation{Cause: WrongValue, Pos: value.Pos, Value: value, Want: t.want(), Choices: t.Choices()}
	refusing, found := t.refusingTerm(spelt)
	if found {
		at.notes.Warning = refusing.notes.Warning || outer.notes.Warning
		at.notes.Message = refusing.notes.within(outer.notes).Message
		at.notes = refusing.notes.orElse(at.notes)
	}
	switch {
	case found && refusing.forbids():
		violation.Cause = Forbidden
		if at.notes.Message == "" {
			at.notes.Message, _ = t.source.errorText(refusing.value)
		}
	case t.kinds&kindOf(spelt) == 0:
		violation.Cause = WrongKind
		for kind := range inventory.Unknown {
			if t.kinds&kindOf(&inventory.Value{Kind: kind}) != 0 {
				violation.Kinds = append(violation.Kinds, kind)
			}
		}
	case found:
		violation.Want = t.termWant(refusing)
	}
	w.report(at, violation)
	return w.standIn(spelt, at)
}

// refusingTerm finds the term that refuses a value. An error outranks a warning.
func (t *Type) refusingTerm(value *inventory.Value) (refusing term, found bool) {
	for _, term := range t.terms {
		if term.forbids() || !failed(term.value) && !term.admits(value) {
			if !found || refusing.notes.Warning && !term.notes.Warning {
				refusing, found = term, true
			}
		}
	}
	return refusing, found
}

// failed reports whether a value is an error that no further data would mend.
func failed(value cue.Value) bool {
	err := value.Err()
	return err != nil && !cue.IsIncomplete(err)
}

// forbidden reports whether the type accepts nothing, on purpose.
func (t *Type) forbidden() bool { return slices.ContainsFunc(t.terms, term.forbids) }

func (t term) forbids() bool {
	node := expression(t.value)
	_, bottom := node.(*ast.BottomLit)
	return bottom || IsErrorCall(node)
}
