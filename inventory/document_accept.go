package inventory

import "slices"

// definitions turns the entries of a dict into definitions, those that a
// repeated key replaces included.
func (d *document) definitions(dict *Value, syntax Syntax) []*Definition {
	defs := make([]*Definition, 0, len(dict.Entries))
	for _, entry := range dict.Entries {
		first := len(defs)
		for found := true; found; entry, found = d.replaced[entry.Pos] {
			defs = append(defs, &Definition{
				Name: entry.Key, Value: entry.Value, Syntax: syntax,
				Pos: entry.Pos, End: entry.End, overwritten: len(defs) > first,
			})
		}
		slices.Reverse(defs[first:])
	}
	return defs
}

// accept takes a document into the inventory, and calls read if it has content.
func (l *loader) accept(doc *document, read func()) {
	if doc.src != nil && l.sources[doc.src.name] == nil {
		l.sources[doc.src.name], l.files = doc.src, append(l.files, doc.src.name)
	}
	if doc.vault != nil {
		l.vaultAttempts = append(l.vaultAttempts, *doc.vault)
	}
	for _, problem := range doc.problems {
		l.report(problem)
	}
	if doc.root == nil || l.halted {
		return
	}
	l.tryInlineVaults(doc.inlineVaults)
	before := len(l.definitions)
	read()
	if len(doc.repeats) == 0 {
		return
	}
	defs := slices.Clone(l.definitions[before:])
	slices.SortFunc(defs, func(a, b *Definition) int { return a.Pos.Compare(b.Pos) })
	for _, r := range doc.repeats {
		l.reportRepeat(r, definitionAround(defs, r.later.Pos))
	}
}

// definitionAround searches definitions that are sorted by position. It may return nil.
func definitionAround(defs []*Definition, pos Position) *Definition {
	i, exact := slices.BinarySearchFunc(defs, pos, func(def *Definition, pos Position) int { return def.Pos.Compare(pos) })
	if !exact {
		i--
	}
	if i < 0 || pos.Compare(defs[i].End) >= 0 {
		return nil
	}
	return defs[i]
}

// readVariables takes in a document that holds nothing but variables. The
// template says what they are set on.
func (l *loader) readVariables(doc *document, to *scope, template Definition) {
	if doc.locked.IsValid() {
		l.markUnread(&to.unread, UnreadFile{doc.locked, LockedVault})
	}
	l.accept(doc, func() {
		defs := doc.definitions(doc.root, template.Syntax)
		for _, def := range defs {
			def.Level, def.Group, def.Host, def.varsDir = template.Level, template.Group, template.Host, template.varsDir
		}
		l.definitions = append(l.definitions, defs...)
		to.add(defs...)
	})
}
