package pack

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"

	"stocktake/internal/constraint"
	"stocktake/inventory"
)

// Inputs lists the variables and computed values that the default reads.
func (v *Variable) Inputs() []string { return v.inputs }

// Default returns the default for the given values of Inputs, or nil if there is
// none. One that is taken from an input is that input itself, with its position.
func (v *Variable) Default(inputs []*inventory.Value) *inventory.Value {
	if _, alias := v.fallback.(*ast.Ident); alias && len(inputs) == 1 {
		return inputs[0]
	}
	if v.fallback == nil {
		return nil
	}
	var key []byte
	secret := false
	for _, input := range inputs {
		if input.Is(inventory.Unknown) {
			return input
		}
		key, secret = constraint.AppendKey(key, input), secret || input != nil && input.Secret
	}
	value, known := v.computed[string(key)]
	if !known {
		if v.computed == nil {
			v.computed = map[string]*inventory.Value{}
		}
		value = v.evaluate(inputs)
		v.computed[string(key)] = value
	}
	for i, input := range inputs {
		if value == nil && input.FirstUnknown() != nil {
			return input.FirstUnknown()
		}
		if input != nil && value != nil && input.Kind == value.Kind && v.passesOn(v.inputs[i]) &&
			slices.Equal(constraint.AppendKey(nil, input), constraint.AppendKey(nil, value)) {
			return input
		}
	}
	if secret && value != nil {
		hidden := *value
		hidden.Secret = true
		return &hidden
	}
	return value
}

func (v *Variable) evaluate(inputs []*inventory.Value) *inventory.Value {
	given := make(map[string]*inventory.Value, len(inputs))
	for i, input := range inputs {
		given[v.inputs[i]] = input
	}
	d := v.declaration
	var value *inventory.Value
	if !v.pack.thorough {
		value = shortcut{v.pack, func(name string) *inventory.Value { return given[name] }}.value(v.fallback)
	}
	if value == nil {
		result, _ := v.pack.compile(d, d.source(v.fallback), d.referencesIn(v.fallback), given)
		value = constraint.Data(result)
	}
	if !v.Computed() && len(inputs) == 0 && holdsDict(value) && (v.pack.thorough || v.pack.hasInnerDefaults(d)) {
		// Its keys get their own defaults, as they would in the inventory.
		if filled, violations := v.Type().Check(value, constraint.Options{}); len(violations) == 0 {
			return filled
		}
	}
	return value
}

// hasInnerDefaults reports whether a variable's type may have defaults of its own.
func (p *Pack) hasInnerDefaults(variable *declaration) bool {
	return strings.Count(variable.text, "*") > 1 || p.reaches(variable, map[*declaration]bool{}, func(name string) bool {
		d := p.declarations[name]
		return d != nil && d != variable && strings.Contains(d.text, "*")
	})
}

func holdsDict(value *inventory.Value) bool {
	return value != nil && (value.Kind == inventory.Dict || slices.ContainsFunc(value.Items, holdsDict))
}

// passesOn reports whether an input may be the result, and does not only choose it.
func (v *Variable) passesOn(input string) bool {
	found := false
	ast.Walk(v.fallback, func(node ast.Node) bool {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == input {
			found = true
		}
		_, condition := node.(*ast.IfClause)
		return !condition && !found
	}, nil)
	return found
}
