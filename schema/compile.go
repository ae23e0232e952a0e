package schema

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/token"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// An evaluator compiles parts of a schema for one release.
type evaluator struct {
	*Schema
	ctx     context.Context
	release string
	// err is the first failure. Nothing is evaluated after it.
	err error

	context  *cue.Context
	compiled int

	variables map[string]*variable
	// types and literals are shared by the variables that spell them alike.
	types    map[string]*constraint.Type
	literals map[string]*inventory.Value
	// generated holds the blocks that declare a variable or give it a default, by its name.
	generated map[string][]*declaration
}

func (s *Schema) newEvaluator(ctx context.Context, release string) *evaluator {
	return &evaluator{
		Schema: s, ctx: ctx, release: release,
		variables: map[string]*variable{}, types: map[string]*constraint.Type{}, literals: map[string]*inventory.Value{},
	}
}

// A piece is a part of a schema that is compiled on its own.
type piece struct {
	// syntax is the value to compile, as a copy, and references are what it refers to.
	syntax     ast.Expr
	attributes []*ast.Attribute
	references []reference
	// inputs holds the values of variables. One that it lacks is not set.
	inputs map[string]*inventory.Value
	// keepDocs keeps the comments of the definitions that the piece refers to.
	keepDocs bool
}

// structOf returns a piece that is a struct of some declarations.
func (s *Schema) structOf(declarations []*declaration) piece {
	body := &ast.StructLit{}
	references := s.referencesOf(declarations)
	for _, d := range declarations {
		body.Elts = append(body.Elts, withoutAlias(d, true))
	}
	return piece{syntax: body, references: references}
}

// pieceLabel is quoted, so that nothing can refer to it.
const pieceLabel = "the piece"

// piecesPerContext bounds memory: a cue.Context keeps all that it has ever compiled.
const piecesPerContext = 512

// build compiles a file that holds a piece and only what it leads to. It must run inside guard.
func (e *evaluator) build(p piece) (root cue.Value, file *ast.File) {
	references := e.reach(p.references, nil)
	file = &ast.File{Decls: []ast.Decl{&ast.Field{Label: ast.NewString(pieceLabel), Value: p.syntax, Attrs: p.attributes}}}
	declared := map[string]bool{}
	added := map[*declaration]bool{}
	for _, r := range references {
		if declared[r.ident.Name] {
			continue
		}
		declared[r.ident.Name] = true
		switch {
		case r.name == e.releaseField:
			file.Decls = append(file.Decls, inputField(r.ident.Name, e.releaseValue()))
		case e.isInput(r.name):
			file.Decls = append(file.Decls, inputField(r.ident.Name, p.inputs[r.name]))
		default:
			aliased := slices.ContainsFunc(references, func(other reference) bool {
				return other.name == r.name && other.ident.Name != r.name
			})
			for _, d := range e.named[r.name] {
				if added[d] {
					continue
				}
				if added[d] = true; aliased {
					file.Decls = append(file.Decls, copyOf(d.syntax))
				} else {
					file.Decls = append(file.Decls, withoutAlias(d, p.keepDocs))
				}
			}
		}
	}
	if e.compiled%piecesPerContext == 0 {
		e.context = cuecontext.New()
	}
	e.compiled++
	if root = e.context.BuildFile(file); !pieceIn(root).Exists() {
		panic(compileError{located(root.Err(), p.syntax.Pos())})
	}
	return root, file
}

func pieceIn(root cue.Value) cue.Value { return root.LookupPath(cue.MakePath(cue.Str(pieceLabel))) }

// compileData returns the value of a piece, or nil if it is not concrete.
func (e *evaluator) compileData(p piece) *inventory.Value {
	root, _ := e.build(p)
	return constraint.Data(pieceIn(root))
}

// compileType returns a piece for values to be checked against.
func (e *evaluator) compileType(p piece) *constraint.Type {
	root, file := e.build(p)
	return constraint.New(pieceIn(root), constraint.Scan(file))
}

// withoutAlias returns a copy without the label's alias, which CUE refuses where nothing uses it.
func withoutAlias(d *declaration, keepDoc bool) ast.Decl {
	copied := copyOf(d.syntax)
	field, isField := copied.(*ast.Field)
	if !isField || d.name == "" {
		return copied
	}
	if alias, ok := field.Label.(*ast.Alias); ok {
		field.Label = alias.Expr.(ast.Label)
	}
	field.Alias = nil
	if !keepDoc {
		ast.SetComments(field, nil)
	}
	return field
}

// inputField declares a value that comes from outside. Nil is not set.
func inputField(name string, value *inventory.Value) *ast.Field {
	if value == nil {
		return &ast.Field{Label: ast.NewIdent(name), Constraint: token.OPTION, Value: ast.NewIdent("_")}
	}
	return &ast.Field{Label: ast.NewIdent(name), Value: constraint.Syntax(value)}
}

// releaseValue is the release's name for a field that is declared as a string, and else its last number.
func (e *evaluator) releaseValue() *inventory.Value {
	if e.release == "" {
		return nil
	}
	if kind, ok := e.named[e.releaseField][0].field().Value.(*ast.Ident); ok && kind.Name == "string" {
		return &inventory.Value{Kind: inventory.String, Text: e.release}
	}
	minor, err := strconv.ParseInt(e.release[strings.LastIndexByte(e.release, '.')+1:], 10, 64)
	if err != nil {
		return nil
	}
	return &inventory.Value{Kind: inventory.Int, Int: minor}
}
