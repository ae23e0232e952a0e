package constraint

import (
	"fmt"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"stocktake/internal/testing/testenv"
	"stocktake/inventory"
)

func typeOf(t *testing.T, text string) *Type {
	t.Helper()
	file, err := parser.ParseFile("t.cue", "#T: "+text, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	return New(cuecontext.New().BuildFile(file).LookupPath(cue.MakePath(cue.Def("#T"))), Scan(file))
}

// valueOf reads a value that is written in CUE.
func valueOf(text string) *inventory.Value { return Data(cuecontext.New().CompileString(text)) }

func TestCheckRespellsAndFillsIn(t *testing.T) {
	for _, c := range []struct{ typ, value, want string }{
		{`bool`, `"Yes"`, `true`},
		{`int & <9`, `" 8"`, `8`},
		{`string`, `3.5`, `"3.5"`},
		{`int | string`, `"8"`, `"8"`},
		{`[...bool] @json()`, `"[true, 'no', False]"`, `[true, false, false]`},
		{`{a: int | *1, b?: int, c: d: string | *"x"}`, `{}`, `{a: 1, c: d: "x"}`},
		{`{a: int | *1 @blank(unset), if a == 1 {b: *2 | int @blank(unset)}}`, `{a: "", b: null}`, `{a: 1, b: 2}`},
		{`{a: int, b: a + 1}`, `{a: "1"}`, `{a: 1, b: 2}`},
		{`{on: bool, if on {n: int | *3}}`, `{on: "true"}`, `{on: true, n: 3}`},
		{`{kind: "a", n: *1 | int} | {kind: "b", n: *2 | int}`, `{kind: "b"}`, `{kind: "b", n: 2}`},
	} {
		got, violations := typeOf(t, c.typ).Check(valueOf(c.value), Options{})
		if diff := cmp.Diff(valueOf(c.want).Data(), got.Data()); diff != "" || violations != nil {
			t.Errorf("%s: %s %+v", c.typ, diff, violations)
		}
	}
}

func TestCheckListsEveryViolation(t *testing.T) {
	faults := map[Cause]string{
		WrongKind: "kind", WrongValue: "value", MissingKey: "missing", UnknownKey: "unknown",
		Forbidden: "forbidden", Deprecated: "deprecated", BrokenRule: "rule", NotVaulted: "clear",
	}
	for _, c := range []struct{ typ, value, want string }{
		{`bool @exact()`, `"true"`, `kind: be true or false`},
		{`int & >=1 & <=9`, `10`, `value: be at most 9`},
		{`*"a" | "b"`, `"c"`, `value: be "a" or "b"`},
		{`int & >0 | *1`, `0`, `value: be more than 0`},
		{`string & !=""`, `""`, `value: be filled in`},
		{`<9 @expect("small")`, `9`, `value: be small`},
		{`(int & <9) | *1`, `"x"`, `kind: be a whole number`},
		{`{a!: int, if a > 1 {b: 1}}`, `"x"`, `kind: be a dict`},
		{`[int, int]`, `[1]`, `value: have 2 items`},
		{`[...int]`, `[1, "x", "y"]`, `2 kind: be a whole number; 3 kind: be a whole number`},
		{`{a!: int, b: <1}`, `{b: 1, c: 1}`, `b value: be less than 1; c unknown: ; a missing: be a whole number`},
		{`{k: int, if k == 1 {a?: int}, if k == 2 {...}}`, `{k: 1, b: 1}`, `b unknown: `},
		{`{d: {k: int, if k == 2 {...}}, if d.k == 1 {a?: int}}`, `{d: {k: 1, b: 1}}`, `d b unknown: `},
		{`{a?: _|_, b?: _ @deprecated(old)}`, `{a: 1, b: 1}`, `a forbidden: be any value; b deprecated: old`},
		{`{a!: int @blank(unset), b?: int @blank(unset)}`, `{a: "", b: null}`, `a missing: be a whole number`},
		{`int @deprecated(old)`, `1`, `deprecated: old`},
		{`{a: int, _odd: mod(a, 2) & 1}`, `{a: 2}`, `rule: odd`},
	} {
		_, violations := typeOf(t, c.typ).Check(valueOf(c.value), Options{})
		var got []string
		for _, v := range violations {
			place := ""
			for _, step := range v.Path {
				place += step.Key + strings.TrimPrefix(fmt.Sprint(step.Item), "0") + " "
			}
			got = append(got, place+faults[v.Cause]+": "+v.Want)
		}
		if text := strings.Join(got, "; "); text != c.want {
			t.Errorf("%s: got %s", c.typ, text)
		}
	}
}

func TestOnlyTheFaultyPartBecomesUnknown(t *testing.T) {
	typ, value := typeOf(t, `{a: int, b: int}`), valueOf(`{a: 1, b: "x"}`)
	if got, _ := typ.Check(value, Options{}); !got.Get("a").Is(inventory.Int) || !got.Get("b").Is(inventory.Unknown) {
		t.Errorf("got %v", got.Data())
	}
	if got, _ := typ.Check(value, Options{KeepFaulty: true}); got != value {
		t.Errorf("got %v", got.Data())
	}
}

func TestTextStaysText(t *testing.T) {
	typ := typeOf(t, `{a: string, b: a + "!"}`)
	testenv.Property(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("\\()\"#'\n a")))).Draw(t, "text")
		entry := inventory.Entry{Key: "a", Value: &inventory.Value{Kind: inventory.String, Text: text}}
		value := &inventory.Value{Kind: inventory.Dict, Entries: []inventory.Entry{entry}}
		if got, violations := typ.Check(value, Options{}); violations != nil || got.Get("b").Data() != text+"!" {
			t.Fatalf("got %v, %v", got.Data(), violations)
		}
	})
}

func TestTextThatHoldsAList(t *testing.T) {
	typ := typeOf(t, "[...] @json()")
	for text, want := range map[string]string{
		`['a\\b', 'it\'s', u'c']`: `[a\b it's c]`, `["a\/b", "\ud83d\ude00"]`: "[a/b 😀]", ` [True, null, 1.5]`: "[true <nil> 1.5]",
		"[inf]": "<nil>", "[a]": "<nil>",
	} {
		if got, _ := typ.Check(&inventory.Value{Kind: inventory.String, Text: text}, Options{}); fmt.Sprint(got.Data()) != want {
			t.Errorf("%s: got %v, want %s", text, got.Data(), want)
		}
	}
}
