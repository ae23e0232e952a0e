package schema

import (
	"fmt"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"stocktake/internal/base/spelling"
	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// A readingCheck finds the rules that read what cannot be there. CUE leaves such
// a rule undecided for ever, which is the same as passing it.
type readingCheck struct {
	*check
	// labels holds every name that the schema declares, and present every variable that some host has.
	labels, present map[string]bool
	// hostScopes are the structs whose fields are a host's variables, and inventoryScopes those of #Inventory.
	hostScopes, inventoryScopes map[ast.Node]bool
	// topLevel holds the names of the variables that identifiers at the top level stand for.
	topLevel map[*ast.Ident]string
	// tested holds what is compared with _|_, and so is known to be missing at times.
	tested map[string]bool
}

func (c *check) findReadingTypos() {
	e := c.evaluator
	r := &readingCheck{
		check: c, labels: map[string]bool{}, present: map[string]bool{}, tested: map[string]bool{},
		hostScopes: map[ast.Node]bool{}, inventoryScopes: map[ast.Node]bool{}, topLevel: map[*ast.Ident]string{},
	}
	for _, path := range variablePaths() {
		e.visitStructs(path, func(body *ast.StructLit) { r.hostScopes[body] = true })
	}
	e.visitStructs([]string{inventoryDefinition}, func(body *ast.StructLit) { r.inventoryScopes[body] = true })
	for _, variables := range c.Variables {
		for _, entry := range variables.Entries {
			r.present[entry.Key] = true
		}
	}
	for _, d := range e.declarations {
		for _, reference := range e.references(d) {
			if e.isInput(reference.name) {
				r.topLevel[reference.ident] = reference.name
			}
		}
		ast.Walk(d.syntax, r.survey, nil)
	}
	for _, d := range e.declarations {
		walkUses(d.syntax, r.visit)
	}
}

func (r *readingCheck) survey(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Field:
		r.labels[labelOf(node)] = true
	case *ast.BinaryExpr:
		if _, isBottom := node.Y.(*ast.BottomLit); isBottom {
			_, name, _ := selection(node.X)
			r.tested[name] = true
		}
	}
	return true
}

func (r *readingCheck) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Ident:
		r.checkDeclared(node)
	case *ast.BinaryExpr:
		if node.Op == token.EQL || node.Op == token.NEQ {
			r.checkComparison(node.X, node.Y)
			r.checkComparison(node.Y, node.X)
		}
	case *ast.CallExpr:
		if _, function, _ := selection(node.Fun); function == "Contains" && len(node.Args) == 2 && r.variable(node.Args[0]) == groupNames {
			if name, ok := stringLiteral(node.Args[1]); ok && r.nearGroup(name) {
				r.requireGroup(node.Args[1].Pos(), name, "")
			}
		}
	case *ast.SelectorExpr, *ast.IndexExpr:
		r.checkSelection(node)
	}
	return true
}

func (r *readingCheck) nearGroup(name string) bool {
	return slices.ContainsFunc(r.inv.Groups(), func(g *inventory.Group) bool { return spelling.Nearest(name, []string{g.Name}) != "" })
}

// variable returns the name of the host's variable that an expression stands for, or "".
func (r *readingCheck) variable(expr ast.Expr) string {
	if ident, ok := expr.(*ast.Ident); ok {
		if r.hostScopes[ident.Scope] && !isPrivate(ident.Name) && !belongsToFile(ident) {
			return ident.Name
		}
		return r.topLevel[ident]
	}
	if from, name, _ := selection(expr); r.isVars(from) {
		return name
	}
	return ""
}

// isInventoryField reports whether an expression is #Inventory's hosts or groups.
func (r *readingCheck) isInventoryField(expr ast.Expr, name string) bool {
	ident, ok := expr.(*ast.Ident)
	return ok && ident.Name == name && r.inventoryScopes[ident.Scope]
}

// isHost reports whether an expression is an entry of #Inventory's hosts.
func (r *readingCheck) isHost(expr ast.Expr) bool {
	if ident, ok := expr.(*ast.Ident); ok {
		loop, inLoop := ident.Scope.(*ast.ForClause)
		return inLoop && loop.Value.Name == ident.Name && r.isInventoryField(loop.Source, "hosts")
	}
	from, _, _ := selection(expr)
	return r.isInventoryField(from, "hosts")
}

func (r *readingCheck) isVars(expr ast.Expr) bool {
	from, name, _ := selection(expr)
	return name == "vars" && r.isHost(from)
}

// nearVariable returns the variable of the inventory's that a name is a misspelling of, or "".
func (r *readingCheck) nearVariable(name string) string {
	return spelling.Nearest(name, slices.Concat(r.names, magicNames()))
}

// checkDeclared finds a variable that is declared and read under a misspelt name.
func (r *readingCheck) checkDeclared(ident *ast.Ident) {
	name := r.variable(ident)
	if name == "" || r.present[name] || r.defined[name] || isMagic(name) || r.isRequired(name) {
		return
	}
	if meant := r.nearVariable(name); meant != "" && !r.labels[meant] {
		r.report(ident.Pos(), "no host has "+name+", which this rule reads", meant, "")
	}
}

// isRequired reports whether a variable has been reported as missing.
func (r *readingCheck) isRequired(name string) bool {
	return slices.ContainsFunc(r.Violations, func(v Violation) bool { return v.IsUnset() && v.Variable() == name })
}

func (r *readingCheck) checkSelection(node ast.Node) {
	from, name, pos := selection(node)
	switch {
	case name == "":
	case r.isInventoryField(from, "groups"):
		if !r.labels[name] && (!r.tested[name] || r.nearGroup(name)) {
			r.requireGroup(pos, name, "if only some inventories have the group, put the rule under: if groups."+name+" != _|_")
		}
	case r.isHost(from):
		if name != "vars" && !r.isHostField(name) {
			r.report(pos, "a host has no field "+name, spelling.Nearest(name, []string{"vars"}), "its variables are under vars")
		}
	case r.isVars(from):
		if r.present[name] || r.defined[name] || r.labels[name] {
			break
		}
		if meant := r.nearVariable(name); meant != "" || !r.tested[name] && len(r.inv.Unread()) == 0 && len(r.Variables) > 0 {
			r.report(pos, "no host has "+name+", which this rule reads", meant, "if it may be missing, declare it in #Host as "+name+"?: _")
		}
	case r.variable(from) != "":
		entry := inventory.Entry{Key: name, Value: &inventory.Value{Kind: inventory.Unknown}}
		dict := &inventory.Value{Kind: inventory.Dict, Entries: []inventory.Entry{entry}}
		if v := r.refusal(r.variable(from), dict, constraint.UnknownKey); v != nil {
			r.report(pos, r.variable(from)+" can have no key "+name, spelling.Nearest(name, v.Choices), "declare the key")
		}
	}
}

// isHostField reports whether #Inventory gives its hosts a field of its own.
func (r *readingCheck) isHostField(name string) (declared bool) {
	r.evaluator.visitStructs([]string{inventoryDefinition, "hosts", anyLabel}, func(body *ast.StructLit) {
		declared = declared || slices.ContainsFunc(fieldsIn(body), func(field *ast.Field) bool { return labelOf(field) == name })
	})
	return declared
}

// checkComparison finds a variable that is compared with a text that is none of its choices.
func (r *readingCheck) checkComparison(variable, other ast.Expr) {
	name := r.variable(variable)
	text, ok := stringLiteral(other)
	if name == "" || !ok {
		return
	}
	if v := r.refusal(name, &inventory.Value{Kind: inventory.String, Text: text}, constraint.WrongValue); v != nil && len(v.Choices) > 0 {
		meant := spelling.Nearest(text, v.Choices)
		if meant != "" {
			meant = fmt.Sprintf("%q", meant)
		}
		r.report(other.Pos(), fmt.Sprintf("%s can never be %q", name, text), meant, "it must "+v.Want)
	}
}

// refusal returns a violation if every type that the schema gives a variable refuses a value for some cause.
func (r *readingCheck) refusal(name string, value *inventory.Value, cause constraint.Cause) *constraint.Violation {
	e := r.evaluator
	definitions, declared := r.definitionsFor(nil), e.variable(name)
	var refusal *constraint.Violation
	if definitions == nil || !e.guard(0, func() {
		var types []*constraint.Type
		if declared != nil {
			types = append(types, e.typeOf(declared))
		}
		for _, set := range definitions.variableSets() {
			if typ := set.Field(name); typ != nil {
				types = append(types, typ)
			}
		}
		for _, typ := range types {
			_, violations := typ.Check(value, constraint.Options{})
			i := slices.IndexFunc(violations, func(v constraint.Violation) bool { return v.Cause == cause && !v.Notes.Warning })
			if i < 0 || typ.IsUnion() && cause == constraint.UnknownKey {
				refusal = nil
				return
			}
			refusal = &violations[i]
		}
	}) {
		return nil
	}
	return refusal
}
