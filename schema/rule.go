package schema

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"stocktake/internal/cue/constraint"
)

// A rule is a part of the top level that constrains variables beyond their own
// types: a block, the patterns, an assertion, or a variable that must be set or
// whose type reads others.
type rule struct {
	declarations []*declaration
	// inputs are the variables that it reads, those of its condition first.
	inputs []string
	// labels are the variables that it constrains by name.
	labels []string
	// open is set if it may constrain others too, as a pattern does.
	open bool
	// unconditional is set if it can fail although the inventory sets nothing.
	unconditional bool
	// sparesDefaults is set by @assigned().
	sparesDefaults bool
}

func (s *Schema) rules() []*rule { return s.allRules.get(s.findRules) }

func (s *Schema) findRules() []*rule {
	var rules []*rule
	var patterns []*declaration
	for _, block := range s.blocks {
		if isPattern(block.syntax) {
			patterns = append(patterns, block)
		} else {
			rules = append(rules, s.newRule(block))
		}
	}
	if patterns != nil {
		rules = append(rules, s.newRule(patterns...))
	}
	var names []string
	readsVariables := map[string]bool{}
	for name := range s.named {
		if s.isAssertion(name) || s.isVariable(name) && s.needsRule(name, readsVariables) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		r := s.newRule(s.named[name]...)
		r.inputs = slices.DeleteFunc(r.inputs, func(input string) bool { return input == name })
		r.unconditional = s.isVariable(name)
		rules = append(rules, r)
	}
	return rules
}

func (s *Schema) newRule(declarations ...*declaration) *rule {
	r := &rule{declarations: declarations, inputs: s.inputs(s.referencesOf(declarations))}
	for _, d := range declarations {
		r.open = r.open || embedsDefinition(d.syntax)
		r.sparesDefaults = r.sparesDefaults || contains(d.syntax, func(node ast.Node) bool {
			attribute, ok := node.(*ast.Attribute)
			return ok && attribute.Name() == "assigned"
		})
		for _, field := range fieldsIn(d.syntax) {
			if name := labelOf(field); name == "" {
				r.open = true
			} else if !isPrivate(name) && !slices.Contains(r.labels, name) {
				r.labels = append(r.labels, name)
			}
		}
	}
	r.unconditional = len(r.inputs) == 0
	return r
}

// embedsDefinition reports whether a block takes variables from a definition, as {#TLS} does. One in a variable's type does not count.
func embedsDefinition(block ast.Node) (found bool) {
	ast.Walk(block, func(node ast.Node) bool {
		found = found || embedsName(node)
		_, isField := node.(*ast.Field)
		return !found && !isField
	}, nil)
	return found
}

func embedsName(node ast.Node) bool {
	embedded, ok := node.(*ast.EmbedDecl)
	if !ok {
		return false
	}
	_, name, _ := selection(embedded.Expr)
	if ident, ok := embedded.Expr.(*ast.Ident); ok {
		name = ident.Name
	}
	return isDefinition(name)
}

// isAssertion reports whether a hidden field is written so that it can fail, as `_cores: (a + b) & <=10` is.
func (s *Schema) isAssertion(name string) bool {
	if !s.isComputed(name) {
		return false
	}
	declarations := s.named[name]
	field := declarations[0].field()
	both, isBinary := field.Value.(*ast.BinaryExpr)
	return len(declarations) > 1 || len(field.Attrs) > 0 || isBinary && both.Op == token.AND || contains(field, constraint.IsErrorCall)
}

// needsRule reports whether a variable may be required, or has a type that reads other variables.
// readsVariables remembers which definitions lead to a variable.
func (s *Schema) needsRule(name string, readsVariables map[string]bool) bool {
	d := s.named[name][0]
	field := d.field()
	if len(s.named[name]) > 1 || field.Constraint != token.OPTION && markedDefault(field.Value) == nil || field.Constraint == token.NOT {
		return true
	}
	// Most types are made of kinds, literals and definitions that read no variable, which saves looking for their references.
	mayRead := func(node ast.Node) bool { return s.mayReadVariable(node, readsVariables) }
	readsAny := func(branch ast.Expr) bool { return !isDefaultMark(branch) && contains(branch, mayRead) }
	types := slices.DeleteFunc(branches(field.Value), func(branch ast.Expr) bool { return !readsAny(branch) })
	return len(types) > 0 && len(s.inputs(s.referencesIn(d, types...), name)) > 0
}

func (s *Schema) mayReadVariable(node ast.Node, readsVariables map[string]bool) bool {
	ident, ok := node.(*ast.Ident)
	switch {
	case !ok:
		return false
	case !isDefinition(ident.Name) || s.named[ident.Name] == nil:
		return ident.Node != nil || s.named[ident.Name] != nil || isMagic(ident.Name)
	}
	reads, known := readsVariables[ident.Name]
	if !known {
		reads = len(s.inputs(s.referencesOf(s.named[ident.Name]))) > 0
		readsVariables[ident.Name] = reads
	}
	return reads
}
