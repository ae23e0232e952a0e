package constraint

import (
	"cmp"
	"slices"

	"stocktake/inventory"
)

// checkAttributes reports what a field's attributes ask of a value, beyond its type.
func (w *walker) checkAttributes(t *Type, entry inventory.Entry, at place) {
	if !t.source.marksValues { // Analysing a type that thousands of hosts were filled into takes long.
		return
	}
	notes := t.analyse().notes
	if notes.vaulted {
		if plain := firstInTheClear(entry.Value); plain != nil {
			w.report(at.noting(notes), Violation{Cause: NotVaulted, Pos: plain.Pos})
		}
	}
	if notes.deprecated {
		at = at.noting(notes)
		at.notes.Warning, at.notes.Message = true, ""
		w.report(at, Violation{Cause: Deprecated, Pos: cmp.Or(entry.Pos, entry.Value.Pos), Value: entry.Value, Want: notes.deprecation})
	}
}

// firstInTheClear returns a part of a value that a file holds outside any vault, or nil.
func firstInTheClear(value *inventory.Value) *inventory.Value {
	if value.FromVault() || value.Kind == inventory.Unknown || value.IsBlank() || !value.Pos.IsValid() {
		return nil
	}
	if isScalar(value) {
		return value
	}
	parts := slices.Clone(value.Items)
	for _, entry := range value.Entries {
		parts = append(parts, entry.Value)
	}
	for _, part := range parts {
		if plain := firstInTheClear(part); plain != nil {
			return plain
		}
	}
	return nil
}

// withoutBlanks drops the keys of a dict whose values count as not set.
func (t *Type) withoutBlanks(dict *inventory.Value) *inventory.Value {
	ignored := func(entry inventory.Entry) bool {
		if !entry.Value.IsBlank() {
			return false
		}
		f := t.field(entry.Key)
		return f != nil && f.typ.Ignores(entry.Value)
	}
	if !slices.ContainsFunc(dict.Entries, ignored) {
		return dict
	}
	kept := *dict
	kept.Entries = slices.DeleteFunc(slices.Clone(dict.Entries), ignored)
	return &kept
}
