package jinja

import (
	"slices"
	"testing"
)

// FuzzParse covers what is done without evaluating. The package inventory fuzzes evaluation.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"a is defined and (a.b[0] | int > 1_0 or 'x' not in groups['web'])",
		"{{ a | default(b, true) ~ hostvars[h].c }} {{ vars['d'] }} {{ lookup('vars', 'e', default='{{ f }}') }}",
		"{%- for k, v in d.items() if v recursive -%}{{ loop(v) }}{% else %}{{ {'a': [1.5e3, 0x1F]}[k][::-1] }}{% endfor +%}",
		"{% if a < b <= c %}{% set x.y | trim %}z{% endset %}{% elif not a %}{% with p = q %}{{ p }}{% endwith %}{% endif %}",
		"{% macro m(a, b=c) %}{{ caller(*varargs, **kwargs) }}{% endmacro %}{% call(x) m(1) %}{{ x }}{% endcall %}",
		"{% from 'f' import a as b with context %}{% include x ignore missing %}{% filter upper %}{# c -#}{% endfilter %}",
		"{{ hosts | map('extract', hostvars, ['ip']) | selectattr('value.a', 'match', \"\\d\") | map(attribute='a') }}",
		"#jinja2: lstrip_blocks: true\r\n{% raw %}{{{% endraw %}{% block b %}{% do a.append(é) %}{% endblock b %}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, template := range []*Template{Parse(text), ParseExpression(text)} {
			if problem := template.Problem(); problem != nil && (problem.Message == "" || problem.Offset < 0 || problem.Offset > len(text)) {
				t.Errorf("%+v has no words, or is not in the text", problem)
			}
			names := template.Names()
			for _, reference := range template.Outline().References {
				if !slices.Contains(names, reference.Name) || reference.Offset < 0 {
					t.Errorf("%+v is not among %v", reference, names)
				}
			}
			if printed, isSimple := template.PrintedNames(); isSimple && len(printed) > 0 && len(names) == 0 {
				t.Errorf("it prints %v and reads nothing", printed)
			}
		}
	})
}
