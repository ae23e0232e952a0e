package constraint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"stocktake/internal/base/mask"
)

// checkAssertions reports the fields that fail although the inventory does not
// set them, and a struct that fails with nothing else to blame.
func (w *walker) checkAssertions(t *Type, at place, blameless bool) {
	s := t.fields()
	if !s.failed {
		return
	}
	given := keysOf(at.dict)
	for _, f := range slices.Concat(s.hidden, s.fields) {
		if f.presence == 0 && !given(f.name) && failed(f.typ.value) {
			blameless = false
			w.reportAssertion(f, at)
		}
	}
	if text, pos := t.source.errorText(s.value); blameless || pos.IsValid() && !w.hasMessage(text) {
		at.notes.Message = cmp.Or(at.notes.Message, text)
		w.reportRule(at, "", t.source.readsAt(nil, pos))
	}
}

func (w *walker) hasMessage(text string) bool {
	return slices.ContainsFunc(w.violations, func(v Violation) bool { return text == "" || v.Notes.Message == text })
}

// reportAssertion reports a failed field, or those of its own that it gathers under their names.
func (w *walker) reportAssertion(f *field, at place) {
	at.notes = f.typ.analyse().notes.within(at.notes)
	before := len(w.violations)
	for _, inner := range slices.Concat(f.typ.fields().hidden, f.typ.fields().fields) {
		if f.typ.source.labels[inner.name] && failed(inner.typ.value) {
			w.reportAssertion(inner, at)
		}
	}
	if len(w.violations) > before {
		return
	}
	text, _ := f.typ.source.errorText(f.typ.value)
	if !strings.HasPrefix(f.name, "_") && !f.typ.dependsOnData() {
		text = "the schema leaves no value for " + f.name + ", which must " + f.typ.fullWant()
	}
	at.notes.Message = cmp.Or(at.notes.Message, text)
	w.reportRule(at, strings.TrimPrefix(f.name, "_"), f.typ.reads())
}

// reportRule places a broken rule at the first of the dict's values that it reads.
func (w *walker) reportRule(at place, name string, reads []string) {
	violation := Violation{Cause: BrokenRule, Pos: at.dict.Pos, Want: name, Reads: reads}
	for _, key := range reads {
		if value := at.dict.Get(key); value != nil && value.Pos.IsValid() {
			violation.Pos = value.Pos
			break
		}
	}
	w.report(at, violation)
}

// reads lists the names that a type's expressions and their conditions refer to.
func (t *Type) reads() []string {
	var names []string
	for _, term := range t.analyse().terms {
		if node := expression(term.value); node != nil {
			names = append(names, t.source.readsAt(node, node.Pos())...)
		}
	}
	return names
}

// errorText returns the words and the place of the error("...") that a value has
// run into. There are no words if they are made from what may be a secret.
func (s *Source) errorText(value cue.Value) (string, token.Pos) {
	for _, err := range errors.Errors(value.Err()) {
		for _, pos := range errors.Positions(err) {
			i := slices.IndexFunc(s.errorCalls, func(call *ast.CallExpr) bool { return encloses(call, pos) })
			if i < 0 {
				continue
			}
			if slices.ContainsFunc(namesIn(s.errorCalls[i]), mask.IsSecretName) {
				return "", pos
			}
			format, arguments := err.Msg()
			return fmt.Sprintf(format, arguments...), pos
		}
	}
	return "", token.NoPos
}
