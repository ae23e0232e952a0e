package schematest

import (
	"io/fs"
	"slices"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/token"
	"github.com/google/go-cmp/cmp"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
	"stocktake/schema"
)

func compareDefaults(t *testing.T, s *schema.Schema, files fs.FS, release string, whole cue.Value, inv *inventory.Inventory) {
	host, values := inv.Hosts()[0], s.Bind(t.Context(), inv, schema.Options{Release: release})
	given := &inventory.Value{Kind: inventory.Dict}
	for _, name := range slices.DeleteFunc(host.Names(), func(name string) bool { return !values.Reads(name) }) {
		given.Entries = append(given.Entries, inventory.Entry{Key: name, Value: host.Var(name)})
	}
	// CUE cannot decide `x != _|_` while x has a type and no value. So it is told of those that both find none for.
	isUnset := func(name string) bool { return values.Value(host, name) == nil }
	first := defaultsOf(t, whole, given, isUnset)
	unset := slices.DeleteFunc(variablesOf(s), func(name string) bool { return first[name] != nil || !isUnset(name) })
	wanted := defaultsOf(t, evaluateWhole(t, files, release, unset...), given, isUnset)
	for _, name := range s.Names() {
		// The keys of a default get their own defaults, as they would in the inventory.
		got, want := values.Value(host, name), wanted[name]
		if diff := cmp.Diff(want.Data(), got.Data()); diff != "" && !cmp.Equal(values.Convert(name, want).Data(), got.Data()) {
			t.Errorf("with %v, the default of %s differs from CUE's: %s", given.Data(), name, diff)
		}
	}
	if err := values.Err(); err != nil {
		t.Fatal(err)
	}
}

func variablesOf(s *schema.Schema) []string {
	return slices.DeleteFunc(s.Names(), func(name string) bool { return !s.Declares(name) })
}

func defaultsOf(t *testing.T, whole cue.Value, given *inventory.Value, isUnset func(name string) bool) map[string]*inventory.Value {
	fields, optional := fieldsOf(t, whole.FillPath(cue.Path{}, constraint.Syntax(given)))
	defaults := map[string]*inventory.Value{}
	for name, field := range fields {
		if value := constraint.Data(field); !optional[name] && value != nil && (!isUnset(name) || !mayBeBareType(field, value)) {
			defaults[name] = value
		}
	}
	return defaults
}

// mayBeBareType reports whether `[...T] | *[if c {x}][0]` may have come to no default. CUE takes what is left for an empty list.
func mayBeBareType(field cue.Value, value *inventory.Value) bool {
	syntax, ok := field.Source().(*ast.Field)
	if !ok || len(value.Items)+len(value.Entries) > 0 || value.Kind != inventory.List && value.Kind != inventory.Dict {
		return false
	}
	var last ast.Expr
	if or, ok := syntax.Value.(*ast.BinaryExpr); ok && or.Op == token.OR {
		last = or.Y
	}
	mark, ok := last.(*ast.UnaryExpr)
	if !ok {
		return false
	}
	_, chosen := mark.X.(*ast.IndexExpr)
	return chosen
}

// samples are values of every kind, in CUE.
const samples = `[null, true, 0, -1, 443, 70000, 1.5, "", "word", "a=b", "10.0.0.0/8", [], ["word"], [1], [{name: "n"}], {}, {key: "v"}]`

// compareTypes tries the samples, and each variable's choices, on its type and on CUE's.
func compareTypes(t *testing.T, s *schema.Schema, release string, whole cue.Value) {
	values := s.Bind(t.Context(), &inventory.Inventory{}, schema.Options{Release: release})
	fields, _ := fieldsOf(t, whole)
	common := constraint.Data(cuecontext.New().CompileString(samples)).Items
	verdicts := map[string]verdict{}
	for _, name := range variablesOf(s) {
		field := fields[name]
		spelling := []byte(name)
		if syntax, ok := field.Source().(*ast.Field); ok {
			spelling, _ = format.Node(syntax.Value)
		}
		// Variables that are spelt alike get the same answers from CUE.
		ask := func(value *inventory.Value) verdict {
			key := string(constraint.AppendKey(slices.Clip(spelling), value))
			if _, known := verdicts[key]; !known {
				verdicts[key] = judge(field, value)
			}
			return verdicts[key]
		}
		for _, sample := range slices.Concat(common, choicesOf(field)) {
			violations := slices.DeleteFunc(values.CheckValue(name, sample), func(v schema.Violation) bool {
				return v.Cause == constraint.Deprecated
			})
			switch typed := values.Convert(name, sample); {
			case typed == nil:
				// It counts as not set.
			case len(violations) == 0 && ask(typed) == refused:
				t.Errorf("%s accepts %v, and CUE does not", name, typed.Data())
			case len(violations) > 0 && ask(sample) == accepted:
				t.Errorf("CUE accepts %v for %s, which must %s", sample.Data(), name, violations[0].Want)
			}
		}
	}
	if err := values.Err(); err != nil {
		t.Fatal(err)
	}
}

// A verdict is what CUE makes of a value.
type verdict uint8

const (
	refused verdict = iota
	// merged is a dict that CUE adds to, as it does where the default is a dict too.
	merged
	accepted
)

func judge(typ cue.Value, value *inventory.Value) verdict {
	filled, best := typ.FillPath(cue.Path{}, constraint.Syntax(value)), refused
	for _, branch := range append(branchesOf(filled), filled) {
		if branch.Validate(cue.Concrete(true)) != nil {
			continue
		}
		if best = merged; cmp.Equal(constraint.Data(branch).Data(), value.Data()) {
			return accepted
		}
	}
	return best
}

func branchesOf(value cue.Value) []cue.Value {
	if op, branches := value.Eval().Expr(); op == cue.OrOp {
		return branches
	}
	return []cue.Value{value}
}

// choicesOf lists the branches of a disjunction that are one text or number.
func choicesOf(value cue.Value) []*inventory.Value {
	var choices []*inventory.Value
	for _, branch := range branchesOf(value) {
		if choice := constraint.Data(branch); choice != nil && choice.Kind != inventory.List && choice.Kind != inventory.Dict {
			choices = append(choices, choice)
		}
	}
	return choices
}
