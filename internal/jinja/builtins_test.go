package jinja

import (
	"math"
	"testing"
)

// emptyScope knows nothing. The inventory package tests templates against Ansible's own answers.
type emptyScope struct{}

func (emptyScope) Variable(name string) *Value    { return NewUndefined(name) }
func (emptyScope) Lookup(_, _ string) *Value      { return NewString("") }
func (emptyScope) Decode(string, Notation) *Value { return nil }

func oddValues() []*Value {
	dict := NewDict()
	dict.Set(NewString("a"), newInt(1))
	return []*Value{
		none(), newInt(0), newInt(-1), newInt(int64(math.MaxInt64)), newInt(int64(math.MinInt64)), newFloat(math.NaN()),
		NewString(""), NewString("é{}%s"), NewString("10.0.0.1/8"), newList(nil), newList([]*Value{dict, newTuple()}), dict,
		NewMapping(&loopState{}), newFunction(length), NewUndefined("a"), {Kind: Undefined},
	}
}

// Whatever a builtin is given, it ends with a value or a Problem, and never crashes.
func TestBuiltinsTakeAnything(t *testing.T) {
	e, count := NewEngine(DialectOf(20, false), 1), len(oddValues())
	operators := builtins{"slice": func(c *call) *Value {
		return c.slice(c.in, []argument{{"", c.required(0, "")}, {"", none()}, {"", c.required(1, "")}})
	}}
	for _, operator := range []string{"+", "-", "*", "/", "//", "%", "**", "~", "<", "==", "in"} {
		operators[operator] = func(c *call) *Value { return c.binary(operator, c.in, c.required(0, "")) }
	}
	for _, table := range []builtins{e.filters, e.tests, e.methods, e.functions, e.lookups, operators} {
		for name := range table {
			values := oddValues()
			for i := range count * (count + 1) * 4 {
				in, args := values[i%count], []argument{}
				if first := i / count % (count + 1); first < count {
					args = append(args, argument{"", values[first]})
				}
				if second := []int{-1, 2, 3, 7}[i/count/(count+1)]; second >= 0 {
					args = append(args, argument{"", values[second]})
				}
				e.perEvaluation = 10_000
				if crash := crashOf(&frame{Engine: e, template: &Template{}, scope: emptyScope{}}, table, name, in, args); crash != nil {
					t.Errorf("%s of %+v with %d arguments, case %d: %v", name, *in, len(args), i, crash)
					break
				}
			}
		}
	}
}

func crashOf(f *frame, table builtins, name string, in *Value, args []argument) (crash any) {
	defer func() { crash = recover() }()
	catch(func() { f.repr(f.invoke(table, "", name, in, args)) })
	return nil
}
