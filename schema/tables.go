package schema

import (
	"context"
	"slices"
	"sync"

	"cuelang.org/go/cue/ast"

	"stocktake/inventory"
)

// compileTables starts on a pack's tables, so that another processor has them ready when a rule asks.
// A table is a private name whose value is all literals, and so the same for every release and inventory.
func (s *Schema) compileTables() {
	s.tables = map[string]func() *inventory.Value{}
	for name, declarations := range s.named {
		if name != rulesDefinition && !s.isComputed(name) || slices.ContainsFunc(declarations, usesNames) {
			continue
		}
		// With these known, and no name to bind, compiling only reads the schema.
		for _, d := range declarations {
			s.references(d)
			d.withComments()
		}
		s.tables[name] = sync.OnceValue(func() (table *inventory.Value) {
			e := s.newEvaluator(context.Background(), "")
			e.guard(0, func() { table = e.compileData(pieceNamed(name)) })
			return table
		})
	}
	go func() {
		for _, table := range s.tables {
			table()
		}
	}()
}

// table returns nil for a name that is no table's, or one that CUE refuses. Compiling it as any other piece says why.
func (s *Schema) table(name string) *inventory.Value {
	if table := s.tables[name]; table != nil {
		return table()
	}
	return nil
}

func usesNames(d *declaration) (found bool) {
	walkUses(d.syntax, func(node ast.Node) bool {
		_, isName := node.(*ast.Ident)
		found = found || isName
		return !found
	})
	return found
}

// pieceNamed is the value of a private name.
func pieceNamed(name string) piece {
	ident := ast.NewIdent(name)
	return piece{syntax: ident, references: []reference{{ident: ident, name: name}}}
}
