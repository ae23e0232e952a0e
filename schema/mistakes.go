package schema

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	cueerrors "cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"stocktake/internal/cue/constraint"
)

// Verify evaluates the whole schema, and reports what is wrong with it whatever
// an inventory holds. LoadFolder has done so already; a pack does it in a test.
func (s *Schema) Verify(ctx context.Context) error {
	if len(s.files) == 0 {
		return nil
	}
	var mistakes error
	e := s.newEvaluator(ctx, "")
	if !e.guard(0, func() { mistakes = s.mistakes() }) {
		return e.err
	}
	return mistakes
}

func (s *Schema) mistakes() error {
	root, source, err := s.buildWhole()
	if err != nil {
		return err
	}
	if !s.hasHostDefinitions() && len(s.blocks) == 0 && !slices.ContainsFunc(s.Names(), s.isVariable) {
		return fmt.Errorf("%s:1:1: the schema checks nothing: it has no variable, #Host, #Group or #Inventory", s.files[0].syntax.Filename)
	}
	var found []error
	for _, name := range hostDefinitions() {
		value := root.LookupPath(cue.MakePath(cue.Def(name)))
		if kind := value.IncompleteKind(); value.Exists() && kind != cue.BottomKind && kind&cue.StructKind == 0 {
			found = append(found, fmt.Errorf("%s: %s must be a struct", value.Pos(), name))
		}
	}
	for _, value := range constraint.New(root, source).Contradictions() {
		found = append(found, located(value.Err(), value.Pos()))
	}
	return errors.Join(slices.Concat(found, s.badPatterns())...)
}

// buildWhole compiles all the files as one package.
func (s *Schema) buildWhole() (cue.Value, *constraint.Source, error) {
	magic := &ast.File{Decls: []ast.Decl{packageClause()}}
	declared := map[string]bool{}
	for _, r := range s.referencesOf(s.declarations) {
		if s.named[r.name] == nil && !declared[r.name] {
			magic.Decls, declared[r.name] = append(magic.Decls, inputField(r.name, nil)), true
		}
	}
	syntax := []*ast.File{magic}
	for _, f := range s.files {
		syntax = append(syntax, copyOf(f.syntax))
	}
	// With no loader, an import can only be of CUE's own library.
	instance := build.NewContext().NewInstance("", nil)
	for _, file := range syntax {
		file.Unresolved = nil
		if err := instance.AddSyntax(file); err != nil {
			return cue.Value{}, nil, located(err, file.Pos())
		}
	}
	root := cuecontext.New().BuildInstance(instance)
	if instance.Err != nil {
		return cue.Value{}, nil, located(instance.Err, s.files[0].syntax.Pos())
	}
	return root, constraint.Scan(syntax...), nil
}

// badPatterns finds the regular expressions that CUE would only refuse once a value met them.
func (s *Schema) badPatterns() []error {
	var found []error
	for _, file := range s.files {
		ast.Walk(file.syntax, func(node ast.Node) bool {
			bound, ok := node.(*ast.UnaryExpr)
			if !ok || bound.Op != token.MAT && bound.Op != token.NMAT {
				return true
			}
			if pattern, ok := stringLiteral(bound.X); ok {
				if _, err := regexp.Compile(pattern); err != nil {
					found = append(found, fmt.Errorf("%s: %w", bound.X.Pos(), err))
				}
			}
			return true
		}, nil)
	}
	return found
}

// located gives CUE's errors one to a line. They are about the schema alone, so
// they hold nothing from the inventory.
func located(err error, fallback token.Pos) error {
	var lines []string
	for _, one := range cueerrors.Errors(err) {
		format, arguments := one.Msg()
		message := strings.TrimSuffix(fmt.Sprintf(format, arguments...), ":")
		if message == "" {
			message = one.Error()
		}
		if strings.HasPrefix(format, "reference %q not found") {
			message += "; a package needs an import, and a field must be declared before a rule can read it, if only as name?: _"
		}
		places := append(cueerrors.Positions(one), fallback)
		// A conflict is at the field. The values in it may be written far away.
		if !one.Position().IsValid() && fallback.IsValid() {
			places[0] = fallback
		}
		if line := places[0].String() + ": " + message; !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}
