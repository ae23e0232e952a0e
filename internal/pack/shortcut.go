package pack

import (
	"cmp"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"stocktake/inventory"
)

// A shortcut reads the plainest CUE without the evaluator, which takes a hundred
// times as long to start on a piece. Most defaults are literals, or choose one by
// a comparison, and most rules have a condition that is plainly false.
//
// Its methods return nil for anything else, and CUE then decides. A test holds
// every answer to CUE's own.
type shortcut struct {
	pack    *Pack
	valueOf func(input string) *inventory.Value
}

// rulesOut reports whether a rule's condition cannot hold.
func (s shortcut) rulesOut(condition ast.Expr) bool {
	if and, ok := condition.(*ast.BinaryExpr); ok && and.Op == token.LAND {
		return s.rulesOut(and.X) || s.rulesOut(and.Y)
	}
	value := s.value(condition)
	return value.Is(inventory.Bool) && !value.Bool
}

func (s shortcut) value(expr ast.Expr) *inventory.Value {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		return literalValue(expr)
	case *ast.ParenExpr:
		return s.value(expr.X)
	case *ast.Ident:
		return s.reference(expr)
	case *ast.UnaryExpr:
		if operand := s.value(expr.X); expr.Op == token.NOT && operand.Is(inventory.Bool) {
			return boolean(!operand.Bool)
		}
	case *ast.BinaryExpr:
		return s.operation(expr)
	case *ast.CallExpr:
		return s.call(expr)
	case *ast.StructLit:
		return s.dict(expr)
	case *ast.ListLit:
		return s.list(expr)
	case *ast.IndexExpr:
		list, isList := expr.X.(*ast.ListLit)
		if index := s.value(expr.Index); isList && index.Is(inventory.Int) && index.Int == 0 {
			if items, decided := s.items(list); decided && len(items) > 0 {
				return s.value(items[0])
			}
		}
	}
	return nil
}

func boolean(truth bool) *inventory.Value { return &inventory.Value{Kind: inventory.Bool, Bool: truth} }

func literalValue(written *ast.BasicLit) *inventory.Value {
	switch written.Kind {
	case token.TRUE, token.FALSE:
		return boolean(written.Kind == token.TRUE)
	case token.INT:
		if number, err := strconv.ParseInt(written.Value, 10, 64); err == nil {
			return &inventory.Value{Kind: inventory.Int, Int: number, Text: written.Value}
		}
	case token.STRING:
		if text, err := literal.Unquote(written.Value); err == nil {
			return &inventory.Value{Kind: inventory.String, Text: text}
		}
	}
	return nil
}

func (s shortcut) reference(name *ast.Ident) *inventory.Value {
	switch d := s.pack.declarations[name.Name]; {
	case name.Node != nil:
	case name.Name == releaseField:
		return &inventory.Value{Kind: inventory.Int, Int: int64(s.pack.release), Text: strconv.Itoa(s.pack.release)}
	case s.pack.isInput(name.Name):
		return s.valueOf(name.Name)
	case d != nil:
		return s.value(d.field().Value)
	}
	return nil
}

func (s shortcut) operation(expr *ast.BinaryExpr) *inventory.Value {
	x := s.value(expr.X)
	if _, bottom := expr.Y.(*ast.BottomLit); bottom && (expr.Op == token.EQL || expr.Op == token.NEQ) {
		if name, ok := expr.X.(*ast.Ident); ok && s.pack.isInput(name.Name) && x.FirstUnknown() == nil {
			return boolean((x == nil) == (expr.Op == token.EQL))
		}
		return nil
	}
	y := s.value(expr.Y)
	if x == nil || !y.Is(x.Kind) {
		return nil
	}
	switch {
	case x.Kind == inventory.Bool && expr.Op == token.LAND:
		return boolean(x.Bool && y.Bool)
	case x.Kind == inventory.Bool && expr.Op == token.LOR:
		return boolean(x.Bool || y.Bool)
	case x.Kind == inventory.String && expr.Op == token.ADD:
		return &inventory.Value{Kind: inventory.String, Text: x.Text + y.Text}
	case x.Kind == inventory.String:
		return compared(expr.Op, cmp.Compare(x.Text, y.Text))
	case x.Kind == inventory.Int:
		return compared(expr.Op, cmp.Compare(x.Int, y.Int))
	}
	return nil
}

func (s shortcut) call(expr *ast.CallExpr) *inventory.Value {
	function, ok := expr.Fun.(*ast.SelectorExpr)
	if !ok || len(expr.Args) != 2 {
		return nil
	}
	library, _ := function.X.(*ast.Ident)
	x, y := s.value(expr.Args[0]), s.value(expr.Args[1])
	if library == nil || library.Name != "strings" || !x.Is(inventory.String) || !y.Is(inventory.String) {
		return nil
	}
	switch name, _, _ := ast.LabelName(function.Sel); name {
	case "Contains":
		return boolean(strings.Contains(x.Text, y.Text))
	case "TrimPrefix":
		return &inventory.Value{Kind: inventory.String, Text: strings.TrimPrefix(x.Text, y.Text)}
	}
	return nil
}

func compared(op token.Token, order int) *inventory.Value {
	switch op {
	case token.EQL, token.NEQ:
		return boolean((order == 0) == (op == token.EQL))
	case token.LSS, token.GEQ:
		return boolean((order < 0) == (op == token.LSS))
	case token.GTR, token.LEQ:
		return boolean((order > 0) == (op == token.GTR))
	}
	return nil
}

// items lists a list's items, without those under a condition that is false.
func (s shortcut) items(list *ast.ListLit) (items []ast.Expr, decided bool) {
	for _, item := range list.Elts {
		holds := true
		if guarded, ok := item.(*ast.Comprehension); ok {
			item = guarded.Value
			for i := 0; holds && i < len(guarded.Clauses); i++ {
				clause, ok := guarded.Clauses[i].(*ast.IfClause)
				if !ok {
					return nil, false
				}
				truth := s.value(clause.Condition)
				if !truth.Is(inventory.Bool) {
					return nil, false
				}
				holds = truth.Bool
			}
		}
		if holds {
			items = append(items, item)
		}
	}
	return items, true
}

func (s shortcut) list(written *ast.ListLit) *inventory.Value {
	items, decided := s.items(written)
	if !decided {
		return nil
	}
	list := &inventory.Value{Kind: inventory.List}
	for _, item := range items {
		value := s.value(item)
		if value == nil || value.FirstUnknown() != nil {
			return nil
		}
		list.Items = append(list.Items, value)
	}
	return list
}

func (s shortcut) dict(written *ast.StructLit) *inventory.Value {
	dict := &inventory.Value{Kind: inventory.Dict}
	for _, decl := range written.Elts {
		if embedded, ok := decl.(*ast.EmbedDecl); ok && len(written.Elts) == 1 {
			return s.value(embedded.Expr)
		}
		field, ok := decl.(*ast.Field)
		if !ok || field.Constraint != token.ILLEGAL {
			return nil
		}
		key, _, err := ast.LabelName(field.Label)
		value := s.value(field.Value)
		if err != nil || key == "" || key[0] == '_' || key[0] == '#' || dict.Get(key) != nil || value == nil || value.FirstUnknown() != nil {
			return nil
		}
		dict.Entries = append(dict.Entries, inventory.Entry{Key: key, Value: value})
	}
	return dict
}
