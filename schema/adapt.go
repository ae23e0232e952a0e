package schema

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/token"
)

// anyLabel stands for every field in a path.
const anyLabel = "*"

// variablePaths lead to the structs that stand for a host's variables.
func variablePaths() [][]string {
	return [][]string{{hostDefinition}, {groupDefinition, anyLabel}, {inventoryDefinition, "hosts", anyLabel, "vars"}}
}

// adaptHostDefinitions makes them mean what a policy's author expects. A definition
// is closed in CUE, but a host has many variables and an inventory many groups that
// a policy does not care about. Dicts inside variables stay closed.
func (s *Schema) adaptHostDefinitions() {
	for _, d := range s.declarations {
		// A comment reaches the field in `outer: field: T` only while that stands alone.
		spreadComments(d.syntax)
	}
	for _, path := range variablePaths() {
		s.visitStructs(path, func(body *ast.StructLit) {
			s.everyVariable = s.everyVariable || slices.ContainsFunc(body.Elts, hasComputedLabel)
			s.declareUsed(body, magicNames()...)
			open(body)
		})
		s.visitClosedStructs(path, allowMagic)
	}
	for _, path := range [][]string{{"groups"}, {"hosts"}, {"hosts", anyLabel}} {
		s.visitStructs(slices.Concat([]string{inventoryDefinition}, path), open)
	}
	s.visitStructs([]string{inventoryDefinition}, func(body *ast.StructLit) {
		s.declareUsed(body, "hosts", "groups")
		open(body)
	})
	for _, file := range s.files {
		s.everyVariable = s.everyVariable || usesVarsWhole(file.syntax)
		astutil.Resolve(file.syntax, func(token.Pos, string, ...any) {})
	}
}

func open(body *ast.StructLit) {
	if !slices.ContainsFunc(body.Elts, is[*ast.Ellipsis]) {
		body.Elts = append(body.Elts, &ast.Ellipsis{})
	}
}

// allowMagic lets a closed host have the variables that Ansible gives every host.
func allowMagic(body *ast.StructLit) {
	for _, name := range magicNames() {
		body.Elts = append(body.Elts, inputField(name, nil))
	}
}

// declareUsed declares those of some names that a struct uses and nothing declares.
func (s *Schema) declareUsed(body *ast.StructLit, names ...string) {
	added := map[string]*ast.Field{}
	walkUses(body, func(node ast.Node) bool {
		if ident, ok := node.(*ast.Ident); ok && ident.Node == nil && slices.Contains(names, ident.Name) && s.named[ident.Name] == nil {
			if added[ident.Name] == nil {
				added[ident.Name] = &ast.Field{Label: ast.NewIdent(ident.Name), Value: ast.NewIdent("_")}
			}
			ident.Node, ident.Scope = added[ident.Name].Value, body
		}
		return true
	})
	for _, name := range names {
		if added[name] != nil {
			body.Elts = slices.Insert(body.Elts, 0, ast.Decl(added[name]))
		}
	}
}

// usesVarsWhole reports whether a file takes a host's vars other than to select one by name.
func usesVarsWhole(file *ast.File) bool {
	uses := 0
	isVars := func(node ast.Node) bool {
		_, name, _ := selection(node)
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
