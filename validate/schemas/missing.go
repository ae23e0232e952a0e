package schemas

import (
	"slices"
	"strings"

	"stocktake/internal/cue/constraint"
	"stocktake/schema"
)

// joinMissing makes one violation of the keys that one dict lacks, or of the
// variables that one rule asks for. A key that has words of its own in the schema,
// or that a typo stands in for, stays apart.
func joinMissing(all []wording) []wording {
	var joined []wording
	var keys [][]string
	for _, w := range all {
		// Those of one dict follow each other.
		if last := len(joined) - 1; last >= 0 && missTogether(joined[last], w) {
			keys[last] = append(keys[last], w.lastKey())
		} else {
			joined, keys = append(joined, w), append(keys, []string{w.lastKey()})
		}
	}
	for i, names := range keys {
		w, last := &joined[i], len(names)-1
		if last == 0 {
			continue
		}
		if owner := w.subject(w.parentPath()); owner != "" {
			w.Notes.Message = owner + " has no " + strings.Join(names[:last], ", ") + " or " + names[last]
		} else {
			w.alsoMissing = names[1:]
			w.Notes.Message = strings.Join(names[:last], ", ") + " and " + names[last] + " are not set"
		}
		if w.Notes.Help == "" {
			w.Notes.Help = "add them"
		}
	}
	return joined
}

func missTogether(a, b wording) bool {
	isPlain := func(w wording) bool {
		return w.Cause == constraint.MissingKey && w.Notes.Message == "" && len(w.Choices) == 0 && w.Scope != schema.OfInventory
	}
	return isPlain(a) && isPlain(b) && a.Dict == b.Dict && a.Pos == b.Pos && a.Notes.Warning == b.Notes.Warning &&
		a.Notes.Rule == b.Notes.Rule && slices.Equal(a.parentPath(), b.parentPath()) && slices.Equal(a.Hosts, b.Hosts)
}

func (w wording) parentPath() []constraint.Step { return w.Path[:len(w.Path)-1] }

func (w wording) lastKey() string {
	if len(w.Path) == 0 {
		return ""
	}
	return w.Path[len(w.Path)-1].Key
}
