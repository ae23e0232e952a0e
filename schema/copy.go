package schema

import (
	"slices"

	"cuelang.org/go/cue/ast"
)

// copyOf returns syntax for CUE to compile. Compiling binds the names in it, so each piece gets a copy of
// its own. The copy has each field's comment above it, where CUE looks for one.
func copyOf[N ast.Node](syntax N) N {
	copied := deep(syntax)
	spreadComments(copied)
	return copied
}

// deep copies a node, which may be missing.
func deep[N ast.Node](node N) (copied N) {
	if ast.Node(node) == ast.Node(copied) {
		return copied
	}
	fresh := copyNode(node)
	if comments := ast.Comments(node); len(comments) > 0 && fresh != ast.Node(node) {
		ast.SetComments(fresh, slices.Clone(comments))
	}
	return fresh.(N)
}

func each[N ast.Node](nodes []N) []N {
	copies := make([]N, len(nodes))
	for i, node := range nodes {
		copies[i] = deep(node)
	}
	return copies
}

// copyNode leaves all names unbound but those of imports, whose declarations no piece holds.
// It shares the nodes that can neither hold a name nor be given a comment.
func copyNode(node ast.Node) ast.Node {
	switch n := node.(type) {
	case *ast.Ident:
		if _, imported := n.Node.(*ast.ImportSpec); imported {
			return &ast.Ident{NamePos: n.NamePos, Name: n.Name, Node: n.Node}
		}
		return &ast.Ident{NamePos: n.NamePos, Name: n.Name}
	case *ast.File:
		return &ast.File{Filename: n.Filename, LanguageVersion: n.LanguageVersion, Decls: each(n.Decls)}
	case *ast.Field:
		return &ast.Field{
			Label: deep(n.Label), Alias: deep(n.Alias), Constraint: n.Constraint, TokenPos: n.TokenPos, Value: deep(n.Value), Attrs: n.Attrs,
		}
	case *ast.Attribute:
		return &ast.Attribute{At: n.At, Text: n.Text}
	case *ast.EmbedDecl:
		return &ast.EmbedDecl{Expr: deep(n.Expr)}
	case *ast.Alias:
		return &ast.Alias{Ident: deep(n.Ident), Equal: n.Equal, Expr: deep(n.Expr)}
	case *ast.PostfixAlias:
		return &ast.PostfixAlias{Tilde: n.Tilde, Lparen: n.Lparen, Label: deep(n.Label), Comma: n.Comma, Field: deep(n.Field), Rparen: n.Rparen}
	case *ast.Ellipsis:
		return &ast.Ellipsis{Ellipsis: n.Ellipsis, Type: deep(n.Type)}
	case *ast.Comprehension:
		return &ast.Comprehension{Clauses: each(n.Clauses), Value: deep(n.Value), Fallback: deep(n.Fallback)}
	case *ast.IfClause:
		return &ast.IfClause{If: n.If, Condition: deep(n.Condition)}
	case *ast.ForClause:
		return &ast.ForClause{For: n.For, Key: deep(n.Key), Colon: n.Colon, Value: deep(n.Value), In: n.In, Source: deep(n.Source)}
	case *ast.LetClause:
		return &ast.LetClause{Let: n.Let, Ident: deep(n.Ident), Equal: n.Equal, Expr: deep(n.Expr)}
	case *ast.TryClause:
		return &ast.TryClause{Try: n.Try, Ident: deep(n.Ident), Equal: n.Equal, Expr: deep(n.Expr)}
	case *ast.FallbackClause:
		return &ast.FallbackClause{Fallback: n.Fallback, Body: deep(n.Body)}
	case *ast.StructLit:
		return &ast.StructLit{Lbrace: n.Lbrace, Elts: each(n.Elts), Rbrace: n.Rbrace}
	case *ast.ListLit:
		return &ast.ListLit{Lbrack: n.Lbrack, Elts: each(n.Elts), Rbrack: n.Rbrack}
	case *ast.Interpolation:
		return &ast.Interpolation{Elts: each(n.Elts)}
	case *ast.ParenExpr:
		return &ast.ParenExpr{Lparen: n.Lparen, X: deep(n.X), Rparen: n.Rparen}
	case *ast.SelectorExpr:
		return &ast.SelectorExpr{X: deep(n.X), Period: n.Period, Sel: deep(n.Sel)}
	case *ast.IndexExpr:
		return &ast.IndexExpr{X: deep(n.X), Lbrack: n.Lbrack, Index: deep(n.Index), Rbrack: n.Rbrack}
	case *ast.SliceExpr:
		return &ast.SliceExpr{X: deep(n.X), Lbrack: n.Lbrack, Low: deep(n.Low), High: deep(n.High), Rbrack: n.Rbrack}
	case *ast.CallExpr:
		return &ast.CallExpr{Fun: deep(n.Fun), Lparen: n.Lparen, Args: each(n.Args), Rparen: n.Rparen}
	case *ast.UnaryExpr:
		return &ast.UnaryExpr{OpPos: n.OpPos, Op: n.Op, X: deep(n.X)}
	case *ast.BinaryExpr:
		return &ast.BinaryExpr{X: deep(n.X), OpPos: n.OpPos, Op: n.Op, Y: deep(n.Y)}
	case *ast.PostfixExpr:
		return &ast.PostfixExpr{X: deep(n.X), Op: n.Op, OpPos: n.OpPos}
	}
	return node
}
