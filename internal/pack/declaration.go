package pack

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"
)

// A declaration is a top-level field, definition or rule, as text.
type declaration struct {
	file string
	line int
	// name is the first word: a label, or a keyword such as "if".
	name string
	// doc is the comment above, with its slashes.
	doc, text string

	syntax ast.Decl
	// references are the names that the declaration uses but does not declare.
	references []*ast.Ident
	variable   *Variable
}

// split cuts a file without parsing it. As cue fmt lays a file out, a line that
// starts with a name starts a declaration.
func split(file, text string) []*declaration {
	var declarations []*declaration
	var open *declaration
	var offset, number, start, docStart int
	for line := range strings.Lines(text) {
		number++
		end := offset + len(line)
		switch name := line[:len(line)-len(strings.TrimLeftFunc(line, isNameRune))]; {
		case strings.HasPrefix(line, "//"):
			offset = end
			continue
		case name != "":
			open = &declaration{file: file, line: number, name: name, doc: text[docStart:offset], text: line}
			declarations, start = append(declarations, open), offset
		case open != nil:
			open.text = text[start:end]
		}
		offset, docStart = end, end
	}
	return declarations
}

func isNameRune(r rune) bool {
	return r == '_' || r == '#' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

func (d *declaration) place() string { return d.file + ":" + strconv.Itoa(d.line) }

func (d *declaration) isDefinition() bool {
	return strings.HasPrefix(strings.TrimPrefix(d.name, "_"), "#")
}

func (d *declaration) isHidden() bool { return strings.HasPrefix(d.name, "_") }

func (d *declaration) must(err error) {
	if err != nil {
		panic(fmt.Sprintf("%s: %v", d.place(), err))
	}
}

func (d *declaration) parse() *declaration {
	if d.syntax == nil {
		file, err := parser.ParseFile(d.file, d.text)
		d.must(err)
		d.syntax, d.references = file.Decls[0], file.Unresolved
	}
	return d
}

func (d *declaration) field() *ast.Field { return d.parse().syntax.(*ast.Field) }

// words yields the names in the text, and the words of its messages, without parsing it.
func (d *declaration) words() iter.Seq[string] {
	return strings.FieldsFuncSeq(d.text, func(r rune) bool { return !isNameRune(r) })
}

// source returns the text of a part of the declaration.
func (d *declaration) source(node ast.Node) string {
	return d.text[node.Pos().Offset():node.End().Offset()]
}

// referencesIn lists the references that lie in some parts of the declaration.
func (d *declaration) referencesIn(nodes ...ast.Node) []*ast.Ident {
	var references []*ast.Ident
	for _, reference := range d.references {
		for _, node := range nodes {
			if offset := reference.Pos().Offset(); node.Pos().Offset() <= offset && offset < node.End().Offset() {
				references = append(references, reference)
			}
		}
	}
	return references
}

// comment returns the comment above the declaration, on one line.
func (d *declaration) comment() string {
	return strings.Join(strings.Fields(strings.ReplaceAll("\n"+d.doc, "\n//", " ")), " ")
}
