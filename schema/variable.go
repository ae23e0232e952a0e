package schema

import (
	"maps"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// A variable is all that the top level says about one name. A computed value is
// a variable that is all default.
type variable struct {
	name         string
	declarations []*declaration
	// simple is set for the usual forms, `name?: T` and `name: T | *default`, whose
	// type and default can be compiled apart. Any other is compiled as a struct.
	simple bool
	// fallback is the default of a simple variable, or nil.
	fallback ast.Expr
	// defaultReferences are what the default refers to, and inputs the variables that they lead to.
	defaultReferences []reference
	inputs            []string

	typ      *constraint.Type
	defaults cache[*inventory.Value]
}

// variable returns nil for a name that the top level does not declare.
func (e *evaluator) variable(name string) *variable {
	if v, known := e.variables[name]; known {
		return v
	}
	v := &variable{name: name}
	if e.isVariable(name) || e.isComputed(name) {
		v.declarations = e.named[name]
	}
	if v.declarations = slices.Concat(v.declarations, e.declaringBlocks()[name]); v.declarations == nil {
		e.variables[name] = nil
		return nil
	}
	first := v.declarations[0]
	switch field := first.field(); {
	case e.isComputed(name):
		itself := ast.NewIdent(name)
		v.simple, v.fallback, v.defaultReferences = true, itself, []reference{{ident: itself, name: name}}
	case len(v.declarations) > 1 || first.name == "":
	case field.Constraint != token.ILLEGAL:
		v.simple = true
	case markedDefault(field.Value) != nil:
		v.simple, v.fallback = true, markedDefault(field.Value)
		v.defaultReferences = e.referencesIn(first, v.fallback)
	}
	if !v.simple {
		v.defaultReferences = e.referencesOf(v.declarations)
	}
	v.inputs = e.inputs(v.defaultReferences, name)
	e.variables[name] = v
	return v
}

// declaredVariables lists the variables that the top level declares, sorted.
func (e *evaluator) declaredVariables() []string {
	names := slices.DeleteFunc(slices.AppendSeq(e.Names(), maps.Keys(e.declaringBlocks())), isPrivate)
	slices.Sort(names)
	return slices.Compact(names)
}

// declaringBlocks holds, by a variable's name, the blocks that give it a default, and
// those that declare it under a label that is computed or comes from a definition.
func (e *evaluator) declaringBlocks() map[string][]*declaration {
	if e.generated == nil {
		e.generated = map[string][]*declaration{}
		for _, block := range e.blocks {
			for _, declared := range e.declaredBy(block) {
				if !slices.Contains(e.generated[declared], block) {
					e.generated[declared] = append(e.generated[declared], block)
				}
			}
		}
	}
	return e.generated
}

func (e *evaluator) declaredBy(block *declaration) []string {
	fields := fieldsIn(block.syntax)
	isComputed := func(field *ast.Field) bool { return labelOf(field) == "" && !isPattern(field) }
	if is[*ast.EmbedDecl](block.syntax) || slices.ContainsFunc(fields, isComputed) {
		var names []string
		if e.guard(0, func() { names = e.compileType(e.structOf([]*declaration{block})).Fields() }) {
			return names
		}
		return nil
	}
	var names []string
	for _, field := range fields {
		if name := labelOf(field); name != "" && !isPrivate(name) && field.Constraint == token.ILLEGAL && e.hasDefault(block, field.Value) {
			names = append(names, name)
		}
	}
	return names
}

// hasDefault reports whether a default is marked in a part of a declaration, or in a type that it refers to.
func (s *Schema) hasDefault(d *declaration, part ast.Expr) bool {
	return contains(part, isDefaultMark) || slices.ContainsFunc(s.referencesIn(d, part), func(r reference) bool {
		return isPrivate(r.name) && s.leadsTo(s.named[r.name], isDefaultMark)
	})
}

// doc returns the variable's description, on one line.
func (v *variable) doc() string {
	for _, d := range v.declarations {
		if doc := d.doc(); doc != "" {
			return doc
		}
	}
	return ""
}

// typeOf returns what the inventory may set a variable to, whatever the others
// hold. What depends on them is left to a rule. It must run inside guard.
func (e *evaluator) typeOf(v *variable) *constraint.Type {
	switch {
	case v.typ != nil:
	case v.simple:
		v.typ = e.simpleType(v.declarations[0])
	default:
		if v.typ = e.compileType(e.structOf(v.declarations)).Field(v.name); v.typ == nil {
			v.typ = e.compileType(piece{syntax: ast.NewIdent("_")})
		}
	}
	return v.typ
}

func (e *evaluator) simpleType(d *declaration) *constraint.Type {
	terms, attributes := e.typeTerms(d), d.field().Attrs
	var key strings.Builder
	for _, term := range terms {
		key.WriteString(d.file.source(term) + "|")
	}
	for _, attribute := range attributes {
		key.WriteString(attribute.Text)
	}
	if slices.ContainsFunc(terms, func(term ast.Expr) bool { return contains(term, belongsToFile) }) {
		key.WriteString(d.file.syntax.Filename)
	}
	if e.types[key.String()] == nil {
		p := piece{syntax: ast.NewIdent("_"), attributes: attributes, references: e.referencesIn(d, terms...)}
		if len(terms) > 0 && !e.waitsForBlock(p.references) {
			p.syntax = copyOf(ast.NewBinExpr(token.OR, terms...))
		}
		e.types[key.String()] = e.compileType(p)
	}
	return e.types[key.String()]
}

// waitsForBlock reports whether references lead to a value that a condition on variables
// adds to. Without the variables CUE would take its default, so such a type is left to a rule.
func (s *Schema) waitsForBlock(references []reference) bool {
	return slices.ContainsFunc(s.reach(references, nil), func(r reference) bool {
		return slices.ContainsFunc(s.named[r.name], func(d *declaration) bool { return d.name == "" && len(s.inputs(s.references(d))) > 0 })
	})
}

// belongsToFile reports whether a node may mean something else in another file, as an import or a let does.
func belongsToFile(node ast.Node) bool {
	ident, ok := node.(*ast.Ident)
	if !ok {
		return false
	}
	switch ident.Node.(type) {
	case *ast.ImportSpec, *ast.LetClause, *ast.Field:
		return true
	}
	return false
}

// typeTerms lists the branches of a simple variable that make up its type. The
// default is among them where it may be one more choice, as in *"a" | "b".
func (s *Schema) typeTerms(d *declaration) []ast.Expr {
	all := branches(d.field().Value)
	fallback := markedDefault(d.field().Value)
	if fallback == nil {
		return all
	}
	others := slices.DeleteFunc(slices.Clone(all), func(branch ast.Expr) bool { return isDefaultMark(branch) })
	references := s.referencesIn(d, fallback)
	_, isName := fallback.(*ast.Ident)
	switch {
	case len(s.inputs(references)) > 0:
		return others
	case slices.ContainsFunc(others, func(branch ast.Expr) bool { return d.file.source(branch) == kindOf(fallback) }):
		return others
	case len(references) == 0 || isName || slices.ContainsFunc(others, func(branch ast.Expr) bool { return kindOf(branch) != "" }):
		return all
	}
	return others
}

// kindOf names the kind of a literal as CUE does, or is empty.
func kindOf(expr ast.Expr) string {
	if written, ok := expr.(*ast.BasicLit); ok {
		switch written.Kind {
		case token.TRUE, token.FALSE:
			return "bool"
		case token.STRING:
			return "string"
		case token.INT:
			return "int"
		}
	}
	return ""
}
