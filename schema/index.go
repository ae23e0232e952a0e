package schema

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// An index sorts the top-level declarations of a package.
type index struct {
	// declarations are in the order of reading.
	declarations []*declaration
	// named holds fields and lets. A field may be declared several times.
	named map[string][]*declaration
	// blocks are the declarations without a name, which constrain variables.
	blocks []*declaration
	// constants are the names that look like variables, and are not.
	constants map[string]bool
	// releaseField is the name of the field that is marked @release().
	releaseField string
}

func (s *Schema) buildIndex() {
	s.named, s.constants = make(map[string][]*declaration, 32*len(s.files)), map[string]bool{}
	var lets []*declaration
	for _, f := range s.files {
		for _, syntax := range f.syntax.Decls {
			d := &declaration{file: f, syntax: syntax}
			switch syntax := syntax.(type) {
			case *ast.Attribute:
				s.lenient = s.lenient || syntax.Name() == "lenient"
			case *ast.LetClause:
				lets = append(lets, d)
			case *ast.Comprehension, *ast.EmbedDecl:
				s.blocks = append(s.blocks, d)
			case *ast.Field:
				s.addField(d, syntax)
			default:
				continue
			}
			s.declarations = append(s.declarations, d)
		}
	}
	for _, d := range lets {
		// A let belongs to its file, but is compiled together with declarations of others.
		let := d.syntax.(*ast.LetClause)
		for s.named[let.Ident.Name] != nil {
			renameLet(d.file.syntax, let, let.Ident.Name+"_")
		}
		d.name = let.Ident.Name
		s.named[d.name], s.constants[d.name] = []*declaration{d}, true
	}
	s.adoptBlocks(func(name string) bool {
		return isPrivate(name) && s.named[name] != nil || slices.Contains(hostDefinitions(), name)
	})
}

func renameLet(file *ast.File, let *ast.LetClause, name string) {
	let.Ident.Name = name
	walkUses(file, func(node ast.Node) bool {
		if ident, ok := node.(*ast.Ident); ok && ident.Node == ast.Node(let) {
			ident.Name = name
		}
		return true
	})
}

func (s *Schema) addField(d *declaration, field *ast.Field) {
	if d.name = labelOf(field); d.name == "" {
		s.blocks = append(s.blocks, d)
		return
	}
	s.named[d.name] = append(s.named[d.name], d)
	if hasAttribute(field, "release") {
		s.releaseField, s.constants[d.name] = d.name, true
	}
}

// adoptBlocks counts a block among the declarations of each name that it adds to,
// where that is no variable's. It stays a rule only if it has other fields too.
func (s *Schema) adoptBlocks(isNoVariable func(name string) bool) {
	s.blocks = slices.DeleteFunc(s.blocks, func(block *declaration) bool {
		fields, adopted := fieldsIn(block.syntax), 0
		for _, field := range fields {
			if name := labelOf(field); isNoVariable(name) {
				if adopted++; !slices.Contains(s.named[name], block) {
					s.named[name] = append(s.named[name], block)
				}
			}
		}
		return adopted > 0 && adopted == len(fields)
	})
}

// findConstants tells the variables from the plain fields that only serve the
// host definitions: those that they use as a type or a value, and those that
// leave an inventory no choice.
func (s *Schema) findConstants() {
	isPlain := func(name string) bool {
		return s.isVariable(name) && !slices.ContainsFunc(s.named[name], func(d *declaration) bool {
			return d.field().Constraint != token.ILLEGAL
		})
	}
	for name := range s.named {
		if isPlain(name) && !s.leadsTo(s.named[name], leavesChoice) {
			s.constants[name] = true
		}
	}
	for found := true; found; {
		found = false
		for _, r := range s.reach(s.referencesOf(s.declarationsOf(hostDefinitions()...)), outsideConditions) {
			if isPlain(r.name) {
				s.constants[r.name], found = true, true
			}
		}
		s.adoptBlocks(func(name string) bool { return s.constants[name] })
	}
}

// leavesChoice reports whether a node makes a type of what would be one value.
func leavesChoice(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Ident:
		return node.Node == nil && slices.Contains([]string{"string", "bool", "int", "uint", "float", "number"}, node.Name)
	case *ast.UnaryExpr:
		return node.Op != token.NOT && node.Op != token.SUB && node.Op != token.ADD
	case *ast.BinaryExpr:
		return node.Op == token.OR
	}
	return false
}

// leadsTo reports whether a node that passes a test is in some declarations, or
// in the definitions and hidden fields that they refer to.
func (s *Schema) leadsTo(declarations []*declaration, test func(ast.Node) bool) bool {
	for _, r := range s.reach(s.referencesOf(declarations), func(r reference) bool { return isPrivate(r.name) }) {
		declarations = slices.Concat(declarations, s.named[r.name])
	}
	return slices.ContainsFunc(declarations, func(d *declaration) bool { return contains(d.syntax, test) })
}

func (s *Schema) declarationsOf(names ...string) []*declaration {
	var declarations []*declaration
	for _, name := range names {
		declarations = append(declarations, s.named[name]...)
	}
	return declarations
}

func (s *Schema) isVariable(name string) bool {
	return s.named[name] != nil && !isPrivate(name) && !s.constants[name]
}

// isComputed reports whether a name is that of a hidden field, which the inventory cannot set.
func (s *Schema) isComputed(name string) bool {
	return s.named[name] != nil && isPrivate(name) && !isDefinition(name) && !s.constants[name]
}

// isInput reports whether a name's value comes from the inventory.
func (s *Schema) isInput(name string) bool {
	return s.isVariable(name) || isMagic(name) && s.named[name] == nil
}

// inputs lists the variables that some references lead to, once each.
func (s *Schema) inputs(references []reference, except ...string) []string {
	var names []string
	for _, r := range s.reach(references, nil) {
		if s.isInput(r.name) && !slices.Contains(names, r.name) && !slices.Contains(except, r.name) {
			names = append(names, r.name)
		}
	}
	return names
}
