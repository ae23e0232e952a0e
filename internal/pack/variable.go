package pack

import (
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
	// branches are the terms of the disjunction that make up the type.
	branches []ast.Node
	fallback ast.Expr
	inputs   []string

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
		if value := d.parse().syntax.(*ast.Field).Value; d.isHidden() {
			v.fallback = value
		} else {
			v.addBranches(value)
		}
		if v.fallback != nil {
			v.inputs = p.inputs(d.referencesIn(v.fallback))
		}
		d.variable = v
	}
	return d.variable
}

func (v *Variable) addBranches(expr ast.Expr) {
	if or, ok := expr.(*ast.BinaryExpr); ok && or.Op == token.OR {
		v.addBranches(or.X)
		v.addBranches(or.Y)
		return
	}
	if star, ok := expr.(*ast.UnaryExpr); ok && star.Op == token.MUL {
		v.fallback = star.X
		// A default that is spelt out may be one of the choices, as in *"a" | "b".
		if len(v.declaration.referencesIn(star)) > 0 {
			return
		}
	}
	v.branches = append(v.branches, expr)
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
	terms := make([]string, len(v.branches))
	for i, branch := range v.branches {
		terms[i] = d.source(branch)
	}
	text := strings.Join(terms, " | ")
	if len(terms) == 0 {
		text = "_"
	}
	for _, attribute := range d.syntax.(*ast.Field).Attrs {
		text += " " + attribute.Text
	}
	value, file := v.pack.compile(d, text, d.referencesIn(v.branches...), nil)
	v.typ = constraint.New(value, constraint.Scan(file))
	return v.typ
}
