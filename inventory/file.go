package inventory

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// File is a YAML or JSON file as Ansible reads it. It is safe for concurrent use.
type File struct {
	Path string
	// Root is nil if the file is Locked or has a syntax error, and of kind Null if it is empty.
	Root *Value
	// Locked marks an encrypted file that cannot be opened.
	Locked   bool
	Problems []Problem

	doc *document
}

func newFile(path string, doc *document) *File {
	file := &File{Path: path, Root: doc.root, Locked: doc.locked.IsValid(), Problems: doc.problems, doc: doc}
	for _, r := range doc.repeats {
		if !sameData(r.earlier.Value, r.later.Value) {
			file.Problems = append(file.Problems, keySetTwice(r, nil))
		}
	}
	return file
}

// Definitions turns the entries of one of the file's dicts into definitions. One
// that a repeated key replaces comes before the one that counts. The dict may be nil.
func (f *File) Definitions(dict *Value) []*Definition {
	if dict == nil {
		return nil
	}
	return f.doc.definitions(dict, YAML)
}

// Text returns the file's text. It is empty for a vault, so that its content cannot be shown.
func (f *File) Text() string {
	if f.doc.src == nil || f.doc.src.secret {
		return ""
	}
	return f.doc.src.text
}

// Lines returns the lines of Text, without their ends.
func (f *File) Lines() []string {
	if f.Text() == "" {
		return nil
	}
	return f.doc.src.lines()
}

// PositionIn returns where the byte at an offset of one of the file's strings is written.
func (f *File) PositionIn(value *Value, offset int) Position {
	return positionIn(f.doc.src, value, offset)
}

// PositionIn returns where the byte at an offset of one of the inventory's strings is written.
func (inv *Inventory) PositionIn(value *Value, offset int) Position {
	return positionIn(inv.sources[value.Pos.File], value, offset)
}

// positionIn finds the string's characters in the file one after another, which
// steps over quotes, escapes and indents. If that fails it returns the value's start.
func positionIn(shared *source, value *Value, offset int) Position {
	if shared == nil || value.Pos.File != shared.name || offset < 0 || offset > len(value.Text) {
		return value.Pos
	}
	src := *shared
	at, limit := src.offset(value.Pos.Line, value.Pos.Column), len(src.text)
	if end := value.End(); end.IsValid() {
		limit = src.offset(end.Line, end.Column)
	}
	switch written := src.text[at:limit]; {
	case strings.HasPrefix(written, value.Text):
	case strings.HasPrefix(written, "|"), strings.HasPrefix(written, ">"):
		at = min(indexFrom(src.text, at, lineBreaks), limit)
	case strings.HasPrefix(written, `"`), strings.HasPrefix(written, "'"):
		at++
	}
	for i, r := range value.Text {
		if unicode.IsSpace(r) {
			if i >= offset {
				break
			}
			continue
		}
		skipped := strings.IndexRune(src.text[at:limit], r)
		if skipped < 0 {
			return value.Pos
		}
		if at += skipped; i >= offset {
			break
		}
		_, size := utf8.DecodeRuneInString(src.text[at:])
		at += size
	}
	return src.pos(at)
}
