package jinja

import "slices"

// NewUnsetEnv returns what lookup('env') gives for a variable that is not set:
// empty text, which is traced into whatever is made of it.
func (e *Engine) NewUnsetEnv(name string) *Value {
	e.hasUnsetEnv = true
	return &Value{Kind: String, UnsetEnv: &name}
}

// unsetEnvIn returns the first UnsetEnv in a value, at any depth, or nil.
func (f *frame) unsetEnvIn(v *Value) *string {
	if !f.hasUnsetEnv || v.UnsetEnv != nil {
		return v.UnsetEnv
	}
	f.enter()
	defer f.leave()
	for _, item := range v.Items {
		if name := f.unsetEnvIn(item); name != nil {
			return name
		}
	}
	return nil
}

// carryUnsetEnv marks what an operation made from the text of an unset variable.
// A boolean is no such thing: it is how a template asks whether the variable is set.
func (f *frame) carryUnsetEnv(result *Value, operands ...*Value) *Value {
	if !f.hasUnsetEnv || result.Kind < Int || result.Kind > List || result.UnsetEnv != nil {
		return result
	}
	for _, operand := range operands {
		if result == operand || slices.Contains(operand.Items, result) { // It was picked, and not made.
			return result
		}
	}
	for _, operand := range operands {
		switch name := f.unsetEnvIn(operand); {
		case name == nil:
		case result.Kind != List:
			marked := *result
			marked.UnsetEnv, marked.Origin = name, nil
			return &marked
		case operand.Kind == String && f.unsetEnvIn(result) == nil: // It was split.
			return newList(each(result.Items, func(item *Value) *Value { return f.carryUnsetEnv(item, operand) }))
		}
	}
	return result
}

// tracingFailure runs an operation. If that fails on the text of an unset variable, the
// Problem says so, since the template may well work where the variable is set.
func (f *frame) tracingFailure(operation func() *Value, operands ...*Value) (result *Value) {
	if !f.hasUnsetEnv || slices.ContainsFunc(operands, func(v *Value) bool { return v.Problem != nil }) {
		return operation()
	}
	name := unsetEnvAmong(operands)
	if name == nil {
		return operation()
	}
	traced := func(problem Problem) *Problem {
		if problem.Cause == NotDefined || problem.Cause == Invalid {
			problem.UnsetEnv = *name
		}
		return &problem
	}
	if problem := catch(func() { result = operation() }); problem != nil {
		panic(traced(*problem))
	}
	if result.Kind == Undefined && result.Problem != nil {
		return &Value{Kind: Undefined, Problem: traced(*result.Problem)}
	}
	return result
}

// unsetEnvAmong looks into lists, which splitting makes, but not into dicts, whose other keys are not to blame.
func unsetEnvAmong(values []*Value) *string {
	for _, v := range values {
		if v.UnsetEnv != nil {
			return v.UnsetEnv
		}
		if i := slices.IndexFunc(v.Items, func(item *Value) bool { return v.Kind == List && item.UnsetEnv != nil }); i >= 0 {
			return v.Items[i].UnsetEnv
		}
	}
	return nil
}
