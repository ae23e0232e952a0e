package constraint

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"stocktake/inventory"
)

func (w *walker) checkDict(t *Type, dict *inventory.Value, at place) *inventory.Value {
	dict = t.withoutBlanks(dict)
	at.dict = dict
	before := len(w.violations)
	decided, settled := w.decide(t, dict, at)
	dict = decided.withoutBlanks(dict)
	at.dict = dict
	at = at.noting(decided.fields().notes)
	if w.options.Variables && len(at.path) <= w.options.VariablesDepth {
		// The comment on a set of variables says nothing about any one of them.
		at.notes.Doc = ""
	}
	checked := *dict
	checked.Entries = slices.Clone(dict.Entries)
	for i, entry := range dict.Entries {
		if value, done := settled[entry.Key]; done {
			checked.Entries[i].Value = value
		} else {
			checked.Entries[i].Value = w.checkEntry(decided, entry, at)
		}
		if f := decided.field(entry.Key); f != nil {
			w.checkAttributes(f.typ, entry, at.enter(Step{Key: entry.Key}))
		}
	}
	complete := w.fillIn(decided, &checked, at)
	w.joinMisspeltKeys(dict, before)
	w.checkAssertions(decided, at, len(w.violations) == before && decided.fields().failed && dict.FirstUnknown() == nil)
	switch {
	case !complete && !w.options.Variables && !w.options.KeepFaulty:
		return unknown(dict)
	case slices.Equal(checked.Entries, dict.Entries):
		return dict
	default:
		return &checked
	}
}

func (w *walker) checkEntry(t *Type, entry inventory.Entry, at place) *inventory.Value {
	here := at.enter(Step{Key: entry.Key})
	if f := t.field(entry.Key); f != nil {
		return w.check(f.typ, entry.Value, here)
	}
	here.notes.Warning = here.notes.Warning || at.notes.toleratesKeys
	w.report(here, Violation{Cause: UnknownKey, Pos: entry.Pos, Value: entry.Value, Choices: t.Fields()})
	return w.standIn(entry.Value, here)
}

// fillIn adds the defaults of the keys that a dict lacks, and reports those
// without one. It returns false after an error.
func (w *walker) fillIn(t *Type, dict *inventory.Value, at place) bool {
	given := keysOf(dict)
	complete := true
	for _, f := range t.fields().fields {
		if f.presence == cue.OptionalConstraint || given(f.name) {
			continue
		}
		var value *inventory.Value
		if f.presence != cue.RequiredConstraint {
			value = f.value()
			switch {
			case value != nil:
			case f.typ.value.IncompleteKind() == cue.StructKind:
				value = w.check(f.typ, &inventory.Value{Kind: inventory.Dict, Pos: dict.Pos}, at.enter(Step{Key: f.name}))
			case failed(f.typ.value) || f.typ.value.Err() != nil && f.typ.analyse().computed():
				// It waits for a value that is missing or Unknown, or it is an assertion.
				continue
			}
		}
		if value != nil {
			dict.Entries = append(dict.Entries, inventory.Entry{Key: f.name, Value: value})
			continue
		}
		here := at.enter(Step{Key: f.name}).noting(f.typ.analyse().notes)
		w.report(here, Violation{Cause: MissingKey, Pos: dict.Pos, Want: f.typ.want()})
		complete = complete && here.notes.Warning
	}
	return complete
}

// joinMisspeltKeys makes one violation of a misspelt key and the key that is missing because of it.
func (w *walker) joinMisspeltKeys(dict *inventory.Value, from int) {
	key := func(v Violation) string { return v.Path[len(v.Path)-1].Key }
	for i := len(w.violations) - 1; i >= from && w.options.Nearest != nil; i-- {
		missing := &w.violations[i]
		if missing.Cause != MissingKey || missing.Dict != dict || missing.Choices != nil {
			continue
		}
		if j := slices.IndexFunc(w.violations[from:i], func(v Violation) bool {
			return v.Cause == UnknownKey && v.Dict == dict && !v.Value.Secret && w.options.Nearest(key(v), v.Choices) == key(*missing)
		}); j >= 0 {
			missing.Pos, missing.Choices = w.violations[from+j].Pos, []string{key(w.violations[from+j])}
			w.violations = slices.Delete(w.violations, from+j, from+j+1)
		}
	}
}

// keysOf returns a test for a dict's keys that stays quick on a large one.
func keysOf(dict *inventory.Value) func(string) bool {
	if len(dict.Entries) < 32 {
		return func(key string) bool { return dict.Get(key) != nil }
	}
	keys := make(map[string]bool, len(dict.Entries))
	for _, entry := range dict.Entries {
		keys[entry.Key] = true
	}
	return func(key string) bool { return keys[key] }
}

// computed reports whether the schema works the value out, and does not ask for it.
func (t *Type) computed() bool {
	return slices.ContainsFunc(t.terms, func(term term) bool {
		_, bound := expression(term.value).(*ast.UnaryExpr)
		return term.value.Err() != nil && !bound
	})
}
