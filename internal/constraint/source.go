package constraint

import (
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
)

// Source is what the walker needs to know about the syntax of a schema.
type Source struct {
	// read holds the names of the fields that an expression may read. Only
	// those are ever handed to CUE together.
	read map[string]bool
	// namesKeys is set if a pattern such as [Name=string] gives each key a type of its own.
	namesKeys bool
}

// Scan reads the syntax that types are built from.
func Scan(files ...*ast.File) *Source {
	s := &Source{read: map[string]bool{}}
	for _, file := range files {
		ast.Walk(file, s.visit, nil)
	}
	return s
}

func (s *Source) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.ImportDecl, *ast.Package:
		return false
	case *ast.Field:
		s.visitLabel(node)
		ast.Walk(node.Value, s.visit, nil)
		return false
	case *ast.Ident:
		if !strings.HasPrefix(node.Name, "#") {
			s.read[node.Name] = true
		}
	case *ast.IndexExpr:
		if index, ok := node.Index.(*ast.BasicLit); ok {
			if name, err := literal.Unquote(index.Value); err == nil {
				s.read[name] = true
			}
		}
	case *ast.SelectorExpr:
		if name, _, err := ast.LabelName(node.Sel); err == nil {
			s.read[name] = true
		}
	}
	return true
}

func (s *Source) visitLabel(field *ast.Field) {
	switch label := field.Label.(type) {
	case *ast.Ident, *ast.BasicLit:
	case *ast.Alias:
		if name, _, err := ast.LabelName(label); err == nil {
			s.read[name] = true
		}
		ast.Walk(label.Expr, s.visit, nil)
	case *ast.ListLit:
		for _, pattern := range label.Elts {
			_, aliased := pattern.(*ast.Alias)
			s.namesKeys = s.namesKeys || aliased
		}
		ast.Walk(label, s.visit, nil)
	default:
		ast.Walk(label, s.visit, nil)
	}
}
