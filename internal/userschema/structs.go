package userschema

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
)

// maxPath ends a search through references that lead in a circle.
const maxPath = 16

// A structSearch finds the struct literals that make up the value at a path.
type structSearch struct {
	schema *Schema
	visit  func(*ast.StructLit)
	seen   map[searchStep]bool
}

type searchStep struct {
	node ast.Node
	path string
}

func (s *Schema) visitStructs(path []string, visit func(*ast.StructLit)) {
	structSearch{s, visit, map[searchStep]bool{}}.fromTop(path)
}

func (s structSearch) fromTop(path []string) {
	for _, file := range s.schema.files {
		for _, decl := range file.Decls {
			s.search(decl, path)
		}
	}
}

func (s structSearch) search(node ast.Node, path []string) {
	step := searchStep{node, strings.Join(path, ".")}
	if s.seen[step] || len(path) > maxPath {
		return
	}
	s.seen[step] = true
	switch node := node.(type) {
	case *ast.StructLit:
		if len(path) == 0 {
			s.visit(node)
		}
		for _, decl := range node.Elts {
			s.search(decl, path)
		}
	case *ast.Field:
		if len(path) > 0 && (path[0] == labelOf(node) || hasComputedLabel(node) || path[0] == anyLabel && !isPrivate(labelOf(node))) {
			s.search(node.Value, path[1:])
		}
	case *ast.Ident:
		if _, topLevel := node.Scope.(*ast.File); topLevel || node.Node == nil {
			s.fromTop(slices.Concat([]string{node.Name}, path))
		}
		s.search(node.Node, path)
	case *ast.SelectorExpr:
		name, _, _ := ast.LabelName(node.Sel)
		s.search(node.X, slices.Concat([]string{name}, path))
	case *ast.IndexExpr:
		s.search(node.X, slices.Concat([]string{anyLabel}, path))
	case *ast.CallExpr:
		s.searchCall(node, path)
	default:
		for _, operand := range operandsOf(node) {
			s.search(operand, path)
		}
	}
}

// searchCall looks into close, matchN and the like. What close is given stays closed.
func (s structSearch) searchCall(call *ast.CallExpr, path []string) {
	s.schema.everyVariable = s.schema.everyVariable || len(path) == 0
	if name, ok := call.Fun.(*ast.Ident); ok && name.Name == "close" && len(path) == 0 {
		return
	}
	for _, argument := range call.Args {
		s.search(argument, path)
	}
}

// operandsOf lists the parts of a node that stand where the node does.
func operandsOf(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.EmbedDecl:
		return []ast.Expr{node.Expr}
	case *ast.Comprehension:
		return []ast.Expr{node.Value}
	case *ast.BinaryExpr:
		return []ast.Expr{node.X, node.Y}
	case *ast.UnaryExpr:
		return []ast.Expr{node.X}
	case *ast.ParenExpr:
		return []ast.Expr{node.X}
	case *ast.Alias:
		return []ast.Expr{node.Expr}
	case *ast.ListLit:
		return node.Elts
	}
	return nil
}

// isPrivate reports whether a label is that of a definition or a hidden field.
func isPrivate(label string) bool {
	return strings.HasPrefix(label, "#") || strings.HasPrefix(label, "_")
}
