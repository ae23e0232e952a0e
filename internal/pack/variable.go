package pack

import (
	"cmp"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"stocktake/internal/constraint"
	"stocktake/inventory"
)

// Variable is a top-level field, written as `name: type | *default`. A hidden
// field is all default: the inventory cannot set it.
type Variable struct {
	pack        *Pack
	declaration *declaration
	fallback    ast.Expr
	inputs      []string

	typ      *constraint.Type
	computed map[string]*inventory.Value
}

// Variable returns the variable of that name, or nil.
func (p *Pack) Variable(name string) *Variable {
	d := p.declarations[name]
	if d == nil || d.isDefinition() {
		return nil
	}
	if d.variable == nil {
		v := &Variable{pack: p, declaration: d}
		if d.isHidden() {
			v.fallback = d.field().Value
		} else if strings.Contains(d.text, "*") {
			v.fallback = markedDefault(d.field().Value)
		}
		if v.fallback != nil {
			v.inputs = p.inputs(d.referencesIn(v.fallback))
		}
		d.variable = v
	}
	return d.variable
}

// branches lists the terms of a disjunction.
func branches(expr ast.Expr) []ast.Expr {
	if or, ok := expr.(*ast.BinaryExpr); ok && or.Op == token.OR {
		return append(branches(or.X), branches(or.Y)...)
	}
	return []ast.Expr{expr}
}

func markedDefault(expr ast.Expr) ast.Expr {
	for _, branch := range branches(expr) {
		if star, ok := branch.(*ast.UnaryExpr); ok && star.Op == token.MUL {
			return star.X
		}
	}
	return nil
}

// Computed reports whether the value is worked out from others, and is not the inventory's to set.
func (v *Variable) Computed() bool { return v.declaration.isHidden() }

// Doc returns the variable's description, on one line.
func (v *Variable) Doc() string { return v.declaration.comment() }

// Type returns what the inventory may set the variable to.
func (v *Variable) Type() *constraint.Type {
	if v.typ != nil {
		return v.typ
	}
	d := v.declaration
	var parts []ast.Node
	var terms []string
	for _, branch := range branches(d.field().Value) {
		// A default that is spelt out may be one of the choices, as in *"a" | "b".
		if markedDefault(branch) == nil || len(d.referencesIn(branch)) == 0 && !slices.Contains(terms, kindOf(v.fallback)) {
			parts, terms = append(parts, branch), append(terms, d.source(branch))
		}
	}
	text := cmp.Or(strings.Join(terms, " | "), "_")
	for _, attribute := range d.field().Attrs {
		text += " " + attribute.Text
	}
	if v.pack.types[text] == nil {
		value, file := v.pack.compile(d, text, d.referencesIn(parts...), nil)
		v.pack.types[text] = constraint.New(value, constraint.Scan(file))
	}
	v.typ = v.pack.types[text]
	return v.typ
}

// kindOf names the kind of a literal as CUE does, or is empty.
func kindOf(expr ast.Expr) string {
	written, ok := expr.(*ast.BasicLit)
	if !ok {
		return ""
	}
	return map[token.Token]string{token.TRUE: "bool", token.FALSE: "bool", token.STRING: "string", token.INT: "int"}[written.Kind]
}
