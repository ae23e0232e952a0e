package schema

import (
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// costliestField returns the likeliest place of a runaway, since CUE cannot be asked
// where it has got to: the first field with the most loops and repetitions.
func (s *Schema) costliestField() token.Pos { return s.costliest.get(s.findCostliestField) }

func (s *Schema) findCostliestField() (costliest token.Pos) {
	most := -1
	for _, file := range s.files {
		var counts []int
		ast.Walk(file.syntax, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.Field:
				counts = append(counts, 0)
			case *ast.ForClause:
				counts = counted(counts, 4)
			case *ast.BinaryExpr:
				if node.Op == token.ADD || node.Op == token.MUL {
					counts = counted(counts, 1)
				}
			case *ast.Ident:
				if node.Name == "Range" || node.Name == "Repeat" {
					counts = counted(counts, 8)
				}
			}
			return true
		}, func(node ast.Node) {
			if _, ok := node.(*ast.Field); !ok {
				return
			}
			if count := counts[len(counts)-1]; count > most && node.Pos().IsValid() {
				costliest, most = node.Pos(), count
			}
			counts = counts[:len(counts)-1]
		})
	}
	return costliest
}

// counted adds to the count of the innermost field.
func counted(counts []int, weight int) []int {
	if len(counts) > 0 {
		counts[len(counts)-1] += weight
	}
	return counts
}
