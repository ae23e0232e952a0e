package jinja

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Result is what a template prints.
type Result struct {
	// Value is set if that is one value that keeps its type, or that Ansible would read back from its text.
	Value *Value
	// Text has a mark in the place of each of the Problems. Public is the same,
	// but with a stand-in for each secret, if there are any and none shaped the whole.
	Text, Public string
	Problems     []*Problem
	// Secret is set if a secret had a say, and Vaulted if one from a vault was read.
	Secret, Vaulted bool
	// UnsetEnv names an unset environment variable that went into Text.
	UnsetEnv *string
	// Notation is how Ansible tries to read Text as data.
	Notation Notation
	// Verbatim is as for a Value.
	Verbatim bool
}

// mark is a character of Unicode's private area, which stands around the number of a Problem.
const mark = "\U000F5354"

// standIn takes the place of a secret. As a number, it can be read inside quotes and outside.
const standIn = "7305918264150937"

// ProblemIn returns the Problem whose mark is in a part of Text, or nil. Of several
// it prefers one that is the template's own mistake.
func (r *Result) ProblemIn(text string) (found *Problem) {
	if len(r.Problems) == 0 {
		return nil
	}
	for n, part := range strings.Split(text, mark) {
		i, err := strconv.Atoi(part)
		if n%2 == 1 && err == nil && i >= 0 && i < len(r.Problems) && (found == nil || found.Cause > Limit && r.Problems[i].Cause <= Limit) {
			found = r.Problems[i]
		}
	}
	return found
}

// Render evaluates a template. It returns a Problem if nothing of the result is known.
func (e *Engine) Render(t *Template, scope Scope) (result Result, problem *Problem) {
	if t.problem != nil {
		return result, t.problem
	}
	f := &frame{Engine: e, template: t, scope: scope, locals: &locals{}}
	problem = catch(func() { result = f.result(f.run(t.body, make([]piece, 0, len(t.body.parts)))) })
	result.Vaulted = f.readVault
	return result, problem
}

func (f *frame) result(pieces []piece) Result {
	if v := f.soleValue(pieces, f.template.isExpression); v != nil {
		if v.Kind == Undefined && v.Problem == nil && !f.template.isExpression {
			fail(Invalid, "its whole value is an `if` without an `else`, whose condition is false")
		}
		return Result{Value: f.settled(v), Secret: f.secret || slices.ContainsFunc(pieces, func(p piece) bool { return p.secret })}
	}
	r := Result{Verbatim: len(pieces) == 1 && pieces[0].Verbatim}
	parts := make([]string, len(pieces))
	for i, p := range pieces {
		if parts[i] = p.Text; p.Kind != String || p.IsDate {
			parts[i] = f.printedOrMarked(p.Value, &r)
		}
		f.spend(len(parts[i]) / 4) // The text stays in memory, and so costs more than text that is only read.
		r.Secret, r.UnsetEnv = r.Secret || p.secret, cmp.Or(r.UnsetEnv, f.unsetEnvIn(p.Value))
	}
	r.Text = strings.Join(parts, "")
	if r.Notation = f.notation(r.Text, r.Verbatim); r.Notation != NoNotation {
		f.spend(2 * strings.Count(r.Text, ","))
	}
	lineEnds := func(text string) int { return len(text) - len(strings.TrimRight(text, "\n")) }
	if missing := lineEnds(f.template.text) - lineEnds(r.Text); missing > 0 {
		r.Text, r.Verbatim = r.Text+strings.Repeat("\n", missing), false
	}
	if r.Secret = r.Secret || f.secret; r.Secret && !f.secret {
		for i, p := range pieces {
			if p.secret {
				parts[i] = standIn
			}
		}
		r.Public = strings.Join(parts, "")
	}
	return r
}

// soleValue returns the one value that was printed, if it does not become text. Otherwise it returns nil.
func (f *frame) soleValue(pieces []piece, keepsType bool) *Value {
	if keepsType {
		return pieces[0].Value
	}
	var sole *Value
	for _, p := range pieces {
		if p.Kind == None && f.NativeTypes {
			continue
		}
		if sole != nil {
			return nil
		}
		sole = p.Value
	}
	switch isNative := f.NativeTypes || f.Jinja2Native; {
	case isNative && sole == nil:
		return none()
	case isNative && (sole.Kind != String || sole.IsDate), sole != nil && (sole.Kind == List || sole.Kind == Dict) && !f.looksLikeText():
		return sole
	default:
		return nil
	}
}

// notation says how Ansible tries to read printed text back as data.
func (f *frame) notation(text string, verbatim bool) Notation {
	opensLiteral := strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "{{")
	switch {
	case f.NativeTypes || verbatim:
		return NoNotation
	case f.Jinja2Native && strings.TrimLeft(text, " \t") == text:
		return Python
	case !f.Jinja2Native && (opensLiteral || text == "True" || text == "False") && !f.looksLikeText():
		return PythonOrJSON
	default:
		return NoNotation
	}
}

var endsInTextFilter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^.*?\|\s*(?:string|to_json|to_nice_json|to_yaml|ppretty|json)(?:\([^|]*\))?\s*\)?\s*}}`)
})

// looksLikeText reports whether the template has a filter by whose name an old Ansible leaves the output as text.
func (f *frame) looksLikeText() bool {
	return !f.TextFiltersKeepText && strings.Contains(f.template.text, "|") && endsInTextFilter().MatchString(f.template.text)
}

func (f *frame) printedOrMarked(v *Value, r *Result) string {
	printed := f.try(func() *Value { return NewString(f.printed(v)) })
	if printed.Problem == nil {
		return printed.Text
	}
	r.Problems = append(r.Problems, printed.Problem)
	return mark + strconv.Itoa(len(r.Problems)-1) + mark
}

func (f *frame) printed(v *Value) string {
	switch {
	case v.Kind == None && !f.Jinja2Native:
		return ""
	case f.NativeTypes && v.IsRange:
		panic(unsupportedProblem("a range as text"))
	case f.NativeTypes && (v.isSequence() || v.Kind == Dict):
		return (&speller{frame: f, comma: ", ", colon: ": ", hasNoTuples: true}).spell(v)
	default:
		return f.str(v)
	}
}

// captured returns the output of a macro or a block as one value.
func (f *frame) captured(pieces []piece) *Value {
	for _, p := range pieces {
		f.secret = f.secret || p.secret
	}
	if v := f.soleValue(pieces, false); v != nil && f.BlocksGiveData {
		return v
	}
	var text strings.Builder
	made := &Value{Kind: String, Verbatim: len(pieces) == 1 && pieces[0].Verbatim}
	for _, p := range pieces {
		made.UnsetEnv = cmp.Or(made.UnsetEnv, f.unsetEnvIn(p.Value))
		text.WriteString(f.printed(p.Value))
	}
	made.Text = text.String()
	if notation := f.notation(made.Text, made.Verbatim); notation != NoNotation && f.BlocksGiveData {
		f.spend(len(made.Text) / 2)
		if data := f.scope.Decode(made.Text, notation); data != nil && data.Kind != String {
			return f.carryUnsetEnv(f.copyOf(data), made)
		}
	}
	return made
}

// settled returns a value with no Mappings but open ones, and pays for every part
// that the caller will visit, however often the same one recurs.
func (f *frame) settled(v *Value) *Value {
	f.enter()
	defer f.leave()
	f.spendBytes(len(v.Text))
	if !v.isSequence() && v.Kind != Dict || v.Open() != nil {
		return v
	}
	if v.Origin != nil { // The Scope's own values hold no Mapping.
		for _, item := range v.Items {
			f.settled(item)
		}
		return v
	}
	f.spend(2)
	settled := *v
	if v.Kind == Dict {
		settled.table = &table{}
		settled.keys, settled.Items = f.entries(v)
	}
	settled.Items = each(settled.Items, f.settled)
	return &settled
}
