package schema

import (
	"slices"

	"cuelang.org/go/cue/ast"

	"stocktake/internal/base/mask"
	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// defaultOf returns a variable's default, or nil if there is none. One that is
// taken from another variable is that one's very value, with its position.
func (e *evaluator) defaultOf(v *variable, valueOf func(name string) *inventory.Value) *inventory.Value {
	if v.simple && v.fallback == nil {
		return nil
	}
	if _, isName := v.fallback.(*ast.Ident); isName && len(v.inputs) == 1 && v.defaultReferences[0].name == v.inputs[0] {
		return valueOf(v.inputs[0])
	}
	inputs, key := bindInputs(v.inputs, valueOf)
	secret := false
	for _, name := range v.inputs {
		if inputs[name].Is(inventory.Unknown) {
			return inputs[name]
		}
		secret = secret || isSecret(name, inputs[name])
	}
	value, known := v.defaults[key]
	if !known {
		var evaluated *inventory.Value
		if !e.guard(0, func() { evaluated = e.evaluateDefault(v, inputs) }) {
			return nil
		}
		value = evaluated
		v.defaults.put(key, value)
	}
	for _, name := range v.inputs {
		if input := inputs[name]; value == nil && input.FirstUnknown() != nil {
			return input.FirstUnknown()
		} else if sameContent(input, value) && e.passesOn(v, name) {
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

func (e *evaluator) evaluateDefault(v *variable, inputs map[string]*inventory.Value) *inventory.Value {
	if !v.simple {
		p := e.structOf(v.declarations)
		p.inputs = inputs
		filled, _ := e.compileType(p).Check(&inventory.Value{Kind: inventory.Dict}, constraint.Options{Variables: true})
		if value := filled.Get(v.name); value.FirstUnknown() == nil {
			return value
		}
		return nil
	}
	written, isLiteral := v.fallback.(*ast.BasicLit)
	if isLiteral && e.literals[written.Value] != nil {
		return e.literals[written.Value]
	}
	value := e.compileData(piece{syntax: copyOf(v.fallback), references: v.defaultReferences, inputs: inputs})
	if isLiteral {
		e.literals[written.Value] = value
	}
	if holdsDict(value) && !e.isComputed(v.name) && e.hasInnerDefaults(v.declarations[0]) {
		// Its keys get their own defaults, as they would in the inventory.
		if filled, violations := e.typeOf(v).Check(value, constraint.Options{}); len(violations) == 0 {
			return filled
		}
	}
	return value
}

func (s *Schema) hasInnerDefaults(d *declaration) bool {
	return slices.ContainsFunc(branches(d.field().Value), func(branch ast.Expr) bool {
		return !isDefaultMark(branch) && s.hasDefault(d, branch)
	})
}

func isSecret(name string, value *inventory.Value) bool {
	return value != nil && (value.Secret || value.Kind == inventory.String && mask.IsSecretName(name))
}

func holdsDict(value *inventory.Value) bool {
	return value != nil && (value.Kind == inventory.Dict || slices.ContainsFunc(value.Items, holdsDict))
}

func sameContent(a, b *inventory.Value) bool {
	return a != nil && b.Is(a.Kind) && slices.Equal(constraint.AppendKey(nil, a), constraint.AppendKey(nil, b))
}

// passesOn reports whether an input may be a variable's default, and does not only choose it.
func (s *Schema) passesOn(v *variable, input string) bool {
	return slices.ContainsFunc(s.reach(v.defaultReferences, outsideConditions), func(r reference) bool { return r.name == input })
}
