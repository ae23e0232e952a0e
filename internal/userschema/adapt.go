package userschema

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/token"
)

// anyLabel stands for every field in a path.
const anyLabel = "*"

// adapt makes the syntax mean what a policy's author expects. A definition is
// closed in CUE, but a host has many variables and an inventory many groups that
// a policy does not care about. Dicts inside variables stay closed.
func (s *Schema) adapt() {
	for _, file := range s.files {
		spreadComments(file)
	}
	for _, path := range [][]string{{hostDefinition}, {groupDefinition, anyLabel}, {inventoryDefinition, "hosts", anyLabel, "vars"}} {
		s.visitStructs(path, func(body *ast.StructLit) {
			s.everyVariable = s.everyVariable || slices.ContainsFunc(body.Elts, hasComputedLabel)
			open(body)
		})
	}
	for _, path := range [][]string{{inventoryDefinition, "groups"}, {inventoryDefinition, "hosts"}, {inventoryDefinition, "hosts", anyLabel}} {
		s.visitStructs(path, open)
	}
	s.visitStructs([]string{inventoryDefinition}, open)
	for _, file := range s.files {
		declareInputs(file)
		s.everyVariable = s.everyVariable || usesVarsWhole(file)
	}
}

func open(body *ast.StructLit) {
	if !slices.ContainsFunc(body.Elts, func(decl ast.Decl) bool { _, is := decl.(*ast.Ellipsis); return is }) {
		body.Elts = append(body.Elts, &ast.Ellipsis{})
	}
}

func hasComputedLabel(decl ast.Decl) bool {
	field, ok := decl.(*ast.Field)
	if !ok {
		return false
	}
	_, _, err := ast.LabelName(field.Label)
	return err != nil
}

// declareInputs lets a rule refer to hosts and groups without declaring them.
func declareInputs(file *ast.File) {
	for _, decl := range file.Decls {
		field, ok := decl.(*ast.Field)
		if !ok || labelOf(field) != inventoryDefinition {
			continue
		}
		if body, ok := field.Value.(*ast.StructLit); ok {
			for _, name := range []string{"hosts", "groups"} {
				if slices.ContainsFunc(file.Unresolved, func(ident *ast.Ident) bool { return ident.Name == name }) {
					body.Elts = slices.Insert(body.Elts, 0, ast.Decl(&ast.Field{Label: ast.NewIdent(name), Value: ast.NewIdent("_")}))
				}
			}
		}
	}
	file.Unresolved = nil
	astutil.Resolve(file, func(token.Pos, string, ...any) {})
}

func labelOf(field *ast.Field) string {
	name, _, _ := ast.LabelName(field.Label)
	return name
}

// spreadComments gives a field that has no comment above it the one at the end
// of its line, or the one above the `if`, `for` or `outer: field:` that it is in.
func spreadComments(file *ast.File) {
	describe := func(node ast.Node, comments []*ast.CommentGroup) {
		if len(comments) > 0 && !slices.ContainsFunc(ast.Comments(node), func(c *ast.CommentGroup) bool { return c.Doc }) {
			ast.AddComment(node, &ast.CommentGroup{Doc: true, List: comments[0].List})
		}
	}
	ast.Walk(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			describe(node, slices.Concat(ast.Comments(node), ast.Comments(node.Value)))
			if body, ok := node.Value.(*ast.StructLit); ok && !body.Lbrace.IsValid() && len(body.Elts) == 1 {
				describe(body.Elts[0], ast.Comments(node))
			}
		case *ast.Comprehension:
			if body, ok := node.Value.(*ast.StructLit); ok {
				for _, decl := range body.Elts {
					describe(decl, slices.Concat(ast.Comments(decl), ast.Comments(node)))
				}
			}
		}
		return true
	}, nil)
}

// usesVarsWhole reports whether a file takes a host's vars other than to select one by name.
func usesVarsWhole(file *ast.File) bool {
	uses := 0
	isVars := func(node ast.Node) bool {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			return false
		}
		name, _, _ := ast.LabelName(selector.Sel)
		return name == "vars"
	}
	ast.Walk(file, func(node ast.Node) bool {
		if isVars(node) {
			uses++
		}
		if selector, ok := node.(*ast.SelectorExpr); ok && isVars(selector.X) {
			uses--
		}
		return true
	}, nil)
	return uses > 0
}
