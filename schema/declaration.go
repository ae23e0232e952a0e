package schema

import (
	"cuelang.org/go/cue/ast"
)

// A declaration is one item at the top level of a file.
type declaration struct {
	file   *file
	syntax ast.Decl
	// name is empty for a block: an `if`, a `for`, a pattern, a computed label or an embedding.
	name string

	references lazy[[]reference]
	comment    lazy[string]
}

// A reference is a use of something that the top level declares, or that Ansible gives every host.
type reference struct {
	ident *ast.Ident
	// name is the declaration's. It is not the identifier's if that is an alias.
	name string
	// inCondition is set if the reference lies in the condition of an `if`.
	inCondition bool
}

// field returns nil for anything but a field.
func (d *declaration) field() *ast.Field {
	field, _ := d.syntax.(*ast.Field)
	return field
}

// doc returns the comment above the declaration, or at the end of its line.
func (d *declaration) doc() string {
	return d.comment.get(func() string { return docOf(copyOf(d.syntax)) })
}

// references lists what a declaration refers to.
func (s *Schema) references(d *declaration) []reference {
	return d.references.get(func() []reference { return s.findReferences(d.file, d.syntax, false) })
}

func (s *Schema) findReferences(f *file, syntax ast.Node, inCondition bool) []reference {
	var found []reference
	walkUses(syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.IfClause:
			found = append(found, s.findReferences(f, node.Condition, true)...)
			return false
		case *ast.Ident:
			if name := s.topLevelName(f, node); name != "" {
				found = append(found, reference{node, name, inCondition})
			}
		}
		return true
	})
	return found
}

// walkUses is ast.Walk without the identifiers that declare or select a name.
func walkUses(syntax ast.Node, visit func(ast.Node) bool) {
	var enter func(ast.Node) bool
	walk := func(node ast.Node) { ast.Walk(node, enter, nil) }
	enter = func(node ast.Node) bool {
		if !visit(node) {
			return false
		}
		switch node := node.(type) {
		case *ast.Field:
			if labelOf(node) == "" {
				walk(node.Label)
			}
			walk(node.Value)
		case *ast.Alias:
			walk(node.Expr)
		case *ast.LetClause:
			walk(node.Expr)
		case *ast.ForClause:
			walk(node.Source)
		case *ast.SelectorExpr:
			walk(node.X)
		default:
			return true
		}
		return false
	}
	walk(syntax)
}

// topLevelName returns the name of the declaration that an identifier stands for, or "".
func (s *Schema) topLevelName(f *file, ident *ast.Ident) string {
	if ident.Node != nil && ident.Scope != ast.Node(f.syntax) {
		return ""
	}
	if target, isAlias := ident.Node.(*ast.Field); isAlias {
		return labelOf(target)
	}
	if s.named[ident.Name] != nil || isMagic(ident.Name) {
		return ident.Name
	}
	return ""
}

// referencesIn lists the references that lie in some parts of a declaration.
func (s *Schema) referencesIn(d *declaration, parts ...ast.Expr) []reference {
	var found []reference
	for _, r := range s.references(d) {
		for _, part := range parts {
			if offset := r.ident.Pos().Offset(); part.Pos().Offset() <= offset && offset < part.End().Offset() {
				found = append(found, r)
			}
		}
	}
	return found
}

func (s *Schema) referencesOf(declarations []*declaration) []reference {
	var found []reference
	for _, d := range declarations {
		found = append(found, s.references(d)...)
	}
	return found
}

// reach lists some references and those of all that they lead to, in the order
// of reading. It does not look inside a variable: its value comes from outside.
func (s *Schema) reach(from []reference, follow func(reference) bool) []reference {
	var found []reference
	seen := map[string]bool{}
	var visit func([]reference)
	visit = func(references []reference) {
		for _, r := range references {
			if follow != nil && !follow(r) {
				continue
			}
			found = append(found, r)
			if !seen[r.name] && !s.isInput(r.name) {
				seen[r.name] = true
				visit(s.referencesOf(s.named[r.name]))
			}
		}
	}
	visit(from)
	return found
}

func outsideConditions(r reference) bool { return !r.inCondition }
