package pack

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"

	"stocktake/internal/constraint"
	"stocktake/inventory"
)

// Rule is a rule between variables, written as a top-level `if` whose body
// constrains some of them.
type Rule struct {
	pack        *Pack
	declaration *declaration
	bodies      map[string]*constraint.Type
}

// Inputs lists the variables that the rule reads, those of its condition first.
func (r *Rule) Inputs() []string { return r.pack.inputs(r.declaration.parse().references) }

// SparesDefaults reports whether the rule is only about values that the inventory itself gives its targets.
func (r *Rule) SparesDefaults() bool { return strings.Contains(r.declaration.text, "@assigned()") }

// Targets lists the variables that the rule constrains.
func (r *Rule) Targets() []string { return targets(r.declaration.parse().syntax, nil) }

func targets(decl ast.Decl, names []string) []string {
	switch decl := decl.(type) {
	case *ast.Field:
		if name, _, err := ast.LabelName(decl.Label); err == nil && !slices.Contains(names, name) {
			names = append(names, name)
		}
	case *ast.Comprehension:
		for _, inner := range decl.Value.(*ast.StructLit).Elts {
			names = targets(inner, names)
		}
	}
	return names
}

// Check applies the rule to the values that a function gives. The first step of
// each violation's path is a variable.
func (r *Rule) Check(valueOf func(name string) *inventory.Value) []constraint.Violation {
	for _, clause := range r.declaration.parse().syntax.(*ast.Comprehension).Clauses {
		if condition, ok := clause.(*ast.IfClause); ok && !r.pack.thorough && (shortcut{r.pack, valueOf}).rulesOut(condition.Condition) {
			return nil
		}
	}
	inputs := map[string]*inventory.Value{}
	var key []byte
	for _, name := range r.Inputs() {
		value := valueOf(name)
		if value.Is(inventory.Unknown) {
			return nil
		}
		inputs[name], key = value, constraint.AppendKey(key, value)
	}
	body := r.bodies[string(key)]
	if body == nil {
		if r.bodies == nil {
			r.bodies = map[string]*constraint.Type{}
		}
		d := r.declaration
		value, file := r.pack.compile(d, "{\n"+d.text+"\n}", d.references, inputs)
		body = constraint.New(value, constraint.Scan(file))
		r.bodies[string(key)] = body
	}
	variables := &inventory.Value{Kind: inventory.Dict}
	for _, name := range r.Targets() {
		if value := valueOf(name); value != nil {
			variables.Entries = append(variables.Entries, inventory.Entry{Key: name, Pos: value.Pos, Value: value})
		}
	}
	_, violations := body.Check(variables, constraint.Options{Variables: true})
	return violations
}

// Doc returns the rule's comment, on one line.
func (r *Rule) Doc() string { return r.declaration.comment() }
