package jinja

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

// sketchOutline spells each reference with ? if guarded, ~ if conditional, ! if tested for truth and @ if a host's.
func sketchOutline(t *testing.T, template *Template) string {
	t.Helper()
	if template.problem != nil {
		t.Fatalf("%s: %s", template.text, template.problem.Message)
	}
	var words []string
	outline := template.Outline()
	for _, r := range outline.References {
		word := strings.Join(append([]string{r.Name}, r.Path...), ".")
		for i, is := range []bool{r.Guarded, r.Conditional, r.Truth, r.OfHost} {
			if is {
				word += "?~!@"[i : i+1]
			}
		}
		if words = append(words, word); !strings.HasPrefix(template.text[r.Offset:], r.Name) {
			t.Errorf("%s: %s is not at %d", template.text, r.Name, r.Offset)
		}
	}
	for _, use := range outline.Uses {
		if words = append(words, "|:&>"[use.Kind:use.Kind+1]+use.Name); !strings.HasPrefix(template.text[use.Offset:], use.Name) {
			t.Errorf("%s: %s is not at %d", template.text, use.Name, use.Offset)
		}
	}
	if outline.ComputesNames {
		words = append(words, "*")
	}
	return strings.Join(words, " ")
}

func TestOutline(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\n{{ b.c['d'][e].f }}":                                       "b.c.d e",
		"{{ a.b | default(c) | upper }}":                                 "a.b? c~ |default |upper",
		"{{ a if a is defined else b }}":                                 "a?~ a? b~ :defined",
		"{% if a is not defined %}{{ a }}{% else %}{{ a }}{% endif %}":   "a? a~ a?~ :defined",
		"{% if a and not b.c %}{% endif %}{{ d or e }}":                  "a! b.c~! d e~",
		"{{ groups.db if 'db' in groups }}":                              "groups.db?~ groups",
		"{% set a = a + 1 %}{{ a }}":                                     "a",
		"{% if c %}{% set a = 1 %}{% endif %}{{ a }}":                    "c! a?",
		"{% if c %}{% set a=1 %}{% else %}{% set a=2 %}{% endif %}{{a}}": "c!",
		"{% for k, v in d.items() %}{{ k ~ loop ~ x }}{% endfor %}{{v}}": "d x~ v",
		"{% macro m(a, b=c) %}{{ a ~ b ~ d }}{% endmacro %}{{ m(e) }}":   "c~ d~ e",
		"{% import 'm.j2' as m %}{{ m.f(a) }}{% include 'b' %}":          "a >m.j2 >b",
		"{% with a = b %}{{ a }}{% endwith %}{% do c.pop() %}":           "b~ c",
		"{{ hostvars[h].ip }}{{ vars['v'] }}":                            "hostvars h ip@ vars.v v",
		"{{ g | map('extract', hostvars, 'ip') | select('match') }}":     "g hostvars ip?~@ |map |extract |select :match",
		"{{ lookup('file', '{{ dir }}/a') }}{{ q('vars', 'v') }}":        "dir~ v &file &vars",
		"{{ vars[a ~ 'b'] }}":                                            "vars a *",
		"{{ 1 < a < 3 }}{% raw %}{{ b }}{% endraw %}":                    "a",
		"#jinja2: trim_blocks: False\n{{ a }}":                           "a",
	} {
		if got := sketchOutline(t, Parse(text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestExpressionOutline(t *testing.T) {
	condition := ParseExpression("a is defined and a.b and c | bool")
	if got, want := sketchOutline(t, condition), "a? a.b?~! c~ :defined |bool"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := sketchOutline(t, ParseExpression("a,")); got != "a" { // Before 2.19, Ansible reads that as a tuple.
		t.Errorf("got %s, want a", got)
	}
	if problem := ParseExpression("a == b c").Problem(); problem == nil || problem.Offset != 7 {
		t.Errorf("got %+v, want a problem at 7", problem)
	}
}

func TestOperations(t *testing.T) {
	for text, want := range map[string]Operation{
		"{{- a.b -}}":                        {Kind: Printed},
		"{{ a|ansible.builtin.bool|int }}":   {Kind: Filtered, Name: "bool"},
		"{{ b | default(a) }}":               {},
		"{{ a is  not defined }}":            {Kind: Tested, Name: "defined", Negated: true},
		"{{ not (a is defined) }}":           {Kind: Tested, Name: "defined", Negated: true},
		"{{ not b and a is defined }}":       {Kind: Tested, Name: "defined"},
		"{{ a.b != 'yes' }}":                 {Kind: Compared, Operand: NewString("yes")},
		"{{ (True == a) }}":                  {Kind: Compared, Operand: newBool(true)},
		"{{ a == 'yes' | bool }}":            {},
		"{{ 'db' not in a }}":                {Kind: Searched, Operand: NewString("db"), Negated: true},
		"{{ a in 'db' }}":                    {},
		"{{ a.get('db', []) }}":              {Kind: Searched, Operand: NewString("db")},
		"{{ a[b] | bool }}":                  {Kind: Indexed},
		"{{ hostvars[h].a is defined }}":     {Kind: Tested, Name: "defined"},
		"{{ hostvars[h].get('a') == true }}": {Kind: Compared, Operand: newBool(true)},
	} {
		references := Parse(text).Outline().References
		got := references[slices.IndexFunc(references, func(r Reference) bool { return r.Name == "a" })].Operation
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestPluginNames(t *testing.T) {
	for name, want := range map[string][2]bool{
		"bool": {true, false}, "match": {false, true}, "ansible.builtin.abs": {true, true}, "json_query": {true, false},
		"colour": {}, "ansible.builtin.colour": {}, "community.general.anything": {true, true},
	} {
		if got := [2]bool{IsFilter(name), IsTest(name)}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
