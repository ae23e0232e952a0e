package jinja

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Result is what a template prints.
type Result struct {
	// Value is set if that is one List or Dict, which Ansible would read back from its text.
	Value *Value
	// Text has a mark in the place of each of the Faults. Public is the same,
	// but with a stand-in for each secret, or empty if a secret shaped the whole.
	Text, Public string
	Faults       []*Fault
	Secret       bool
	// Literal is set if Ansible tries to read Text as a Python literal.
	Literal bool
}

// mark is a character of Unicode's private area, which stands around the number of a Fault.
const mark = "\U000F5354"

// standIn takes the place of a secret. As a number, it can be read inside quotes and outside.
const standIn = "7305918264150937"

// FaultIn returns the Fault whose mark is in a part of Text, or nil. Of several
// it prefers one that is the template's own mistake.
func (r *Result) FaultIn(text string) (found *Fault) {
	if len(r.Faults) == 0 {
		return nil
	}
	for n, part := range strings.Split(text, mark) {
		if i, err := strconv.Atoi(part); n%2 == 1 && err == nil && i >= 0 && i < len(r.Faults) && (found == nil || found.Cause > Limit && r.Faults[i].Cause <= Limit) {
			found = r.Faults[i]
		}
	}
	return found
}

// A piece is one value that is printed.
type piece struct {
	*Value
	secret bool
}

// Render evaluates a template. It returns a Fault if nothing of the result is known.
func (e *Engine) Render(t *Template, scope Scope) (result Result, fault *Fault) {
	if t.fault != nil {
		return result, t.fault
	}
	f := &frame{Engine: e, scope: scope, locals: &locals{}}
	fault = catch(func() { result = f.result(t, f.run(t.body, nil)) })
	return result, fault
}

var endsInTextFilter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^.*?\|\s*(?:string|to_json|to_nice_json|to_yaml|ppretty|json)(?:\([^|]*\))?\s*\)?\s*}}`)
})

// wantsText reports whether the template uses a filter after which Ansible leaves text as text.
func (t *Template) wantsText() bool {
	return strings.Contains(t.text, "|") && endsInTextFilter().MatchString(t.text)
}

func (f *frame) result(t *Template, pieces []piece) Result {
	r := Result{Secret: f.secret}
	if len(pieces) == 1 && (pieces[0].Kind == List || pieces[0].Kind == Dict) && !t.wantsText() {
		r.Value = f.settled(pieces[0].Value)
		r.Secret = f.secret || pieces[0].secret
		return r
	}
	var text, public strings.Builder
	for _, p := range pieces {
		printed := f.try(func() *Value { return NewString(f.printed(p.Value)) })
		if printed.Fault != nil {
			printed.Text = mark + strconv.Itoa(len(r.Faults)) + mark
			r.Faults = append(r.Faults, printed.Fault)
		}
		if text.WriteString(printed.Text); p.secret {
			r.Secret, printed.Text = true, standIn
		}
		public.WriteString(printed.Text)
	}
	lineEnds := func(text string) int { return len(text) - len(strings.TrimRight(text, "\n")) }
	r.Text = text.String() + strings.Repeat("\n", max(lineEnds(t.text)-lineEnds(text.String()), 0))
	if r.Secret = r.Secret || f.secret; !f.secret {
		r.Public = public.String()
	}
	opensLiteral := strings.HasPrefix(r.Text, "[") || strings.HasPrefix(r.Text, "{") && !strings.HasPrefix(r.Text, "{{")
	if r.Literal = (opensLiteral || r.Text == "True" || r.Text == "False") && !t.wantsText(); r.Literal {
		f.spend(2 * strings.Count(r.Text, ","))
	}
	return r
}

func (f *frame) printed(v *Value) string {
	if v.Kind == None {
		return ""
	}
	return f.str(v)
}

// settled returns a value without Mappings, and pays for every part that the
// caller will visit, however often the same one recurs.
func (f *frame) settled(v *Value) *Value {
	f.enter()
	defer f.leave()
	f.spendBytes(len(v.Text))
	if !v.isSequence() && v.Kind != Dict {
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

// run carries out a statement, and appends what it prints.
func (f *frame) run(n *node, out []piece) []piece {
	if n == nil {
		return out
	}
	f.enter()
	defer f.leave()
	switch n.op {
	case opPrint:
		before := f.secret
		f.secret = false
		v := f.attempt(n.parts[0])
		out, f.secret = append(out, piece{v, f.secret}), before || f.secret && f.hasStored
	case opIf:
		if truth(f.eval(n.parts[0])) {
			return f.run(n.parts[1], out)
		}
		return f.run(n.parts[2], out)
	case opFor:
		return f.loop(n, out)
	case opSet:
		f.assign(n.parts[0], f.eval(n.parts[1]))
	default:
		for _, statement := range n.parts {
			out = f.run(statement, out)
		}
	}
	return out
}

// capture returns what a block prints.
func (f *frame) capture(block *node) *Value {
	var text strings.Builder
	for _, p := range f.run(block, nil) {
		f.secret = f.secret || p.secret
		text.WriteString(f.printed(p.Value))
	}
	return NewString(text.String())
}

func (f *frame) assign(target *node, v *Value) {
	switch target.op {
	case opName:
		if f.locals.values == nil {
			f.locals.values = map[string]*Value{}
		}
		f.locals.values[target.name] = v
	case opAttribute:
		f.changeable(f.eval(target.parts[0]), Dict).Set(target.parts[1].value, v)
	default:
		items := f.items(v)
		if len(items) != len(target.parts) {
			fail(Invalid, "it unpacks %d values into %d names", len(items), len(target.parts))
		}
		for i, part := range target.parts {
			f.assign(part, items[i])
		}
	}
}

func (f *frame) loop(n *node, out []piece) []piece {
	target, condition, outer := n.parts[0], n.parts[2], f.locals
	var items []*Value
	for _, item := range f.items(f.eval(n.parts[1])) {
		if condition != nil {
			f.locals = &locals{outer: outer}
			if f.assign(target, item); !truth(f.eval(condition)) {
				continue
			}
		}
		items = append(items, item)
	}
	for i, item := range items {
		f.spend(2)
		f.locals = &locals{outer: outer, values: map[string]*Value{"loop": NewMapping(turn{items, i})}}
		f.assign(target, item)
		out = f.run(n.parts[3], out)
	}
	if f.locals = outer; len(items) == 0 {
		return f.run(n.parts[4], out)
	}
	return out
}

// A turn is the variable `loop`.
type turn struct {
	items []*Value
	index int
}

func (t turn) Keys() []string { return nil }

func (t turn) Get(key string) *Value {
	left := len(t.items) - t.index
	switch {
	case key == "index" || key == "index0":
		return newInt(t.index + 1 - strings.Count(key, "0"))
	case key == "revindex" || key == "revindex0":
		return newInt(left - strings.Count(key, "0"))
	case key == "first":
		return newBool(t.index == 0)
	case key == "last":
		return newBool(left == 1)
	case key == "length":
		return newInt(len(t.items))
	case key == "previtem" && t.index > 0:
		return t.items[t.index-1]
	case key == "nextitem" && left > 1:
		return t.items[t.index+1]
	case strings.HasPrefix(key, "depth"):
		unsupported("loop.depth")
	}
	return NewUndefined("loop." + key)
}
