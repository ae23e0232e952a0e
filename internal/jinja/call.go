package jinja

import (
	"slices"
	"strings"
)

// builtins are filters, tests, methods, functions or lookups by name.
type builtins map[string]func(*call) *Value

// filtered is the outcome of a filter on a long shared list.
type filtered struct {
	in, result *Value
	args       []argument
}

func (f *frame) call(n *node) *Value {
	in, parts := none(), n.parts
	switch {
	case n.op == opCall:
	case n.op == opMethod && n.name == "fromkeys" && parts[0].isName("dict"):
		return f.apply(fromKeys, n.name, in, f.arguments(parts[1:]))
	case n.op == opTest && n.acceptsUndefined(): // That a secret exists is no secret.
		in, parts = f.reach(parts[0]), parts[1:]
	default:
		in, parts = f.eval(parts[0]), parts[1:]
	}
	args := f.arguments(parts)
	switch n.op {
	case opCall:
		return f.callFunction(n.name, args)
	case opTest:
		return f.test(n.name, in, args)
	case opSlice:
		return f.remembered(n, in, args, func() *Value { return f.slice(in, args) })
	case opMethod:
		return f.method(n, in, args)
	default:
		return f.remembered(n, in, args, func() *Value { return f.filter(n.name, in, args) })
	}
}

func (f *frame) arguments(parts []*node) []argument {
	args := make([]argument, 0, len(parts))
	for _, part := range parts {
		switch {
		case part.op == opKeyword:
			args = append(args, argument{part.name, f.attempt(part.parts[0])})
		case part.op == opUnpack && part.name == "*":
			for _, item := range f.items(f.eval(part.parts[0])) {
				args = append(args, argument{"", item})
			}
		case part.op == opUnpack:
			for _, pair := range f.pairs(f.eval(part.parts[0])) {
				args = append(args, argument{textOf(pair.Items[0]), pair.Items[1]})
			}
		default:
			args = append(args, argument{"", f.attempt(part)})
		}
	}
	return args
}

// remembered reuses what a node last made of a long shared list. A template
// that differs by host may still put a whole group through the same filters on each.
func (f *frame) remembered(n *node, in *Value, args []argument, compute func() *Value) *Value {
	if !in.Shared || len(in.Items) < longList && !in.isLazy() || f.template.changesValues {
		return compute()
	}
	if n.latest == nil || n.latest.in != in || !slices.EqualFunc(n.latest.args, args, sameArgument) {
		result := compute()
		if !result.Shared || f.secret && !result.Secret {
			result = new(*result)
			result.Shared, result.Secret, result.Vaulted = true, result.Secret || f.secret, result.Vaulted || f.readVault
		}
		n.latest = &filtered{in: in, args: args, result: result}
	}
	return n.latest.result
}

func sameArgument(a, b argument) bool {
	if a.Kind == List && b.Kind == List && !a.Shared {
		return a.Value != b.Value && slices.EqualFunc(a.Items, b.Items, func(x, y *Value) bool { return x == y && x.Kind < List })
	}
	return a.Value == b.Value && (a.Shared || a.Kind < List)
}

func (f *frame) callFunction(name string, args []argument) *Value {
	local := f.local(name)
	if local == nil {
		return f.invoke(f.functions, "the function", name, none(), args)
	}
	callee, _ := objectOf[function](local)
	if local.isLazy() {
		if loop, isLoop := local.lazy.(*loopState); isLoop {
			callee = loop.recurse
		}
	}
	if callee == nil {
		fail(Invalid, "it calls %s", need(local).Kind)
	}
	return f.apply(callee, name, none(), args)
}

func (f *frame) method(n *node, in *Value, args []argument) *Value {
	_, isObject := objectOf[object](in)
	if isObject || in.IsDate || in.Kind == Dict && f.methods[n.name] == nil {
		if callee, ok := objectOf[function](f.item(in, NewString(n.name), nil)); ok {
			return f.apply(callee, n.name, none(), args)
		}
	}
	switch {
	case in.Problem != nil && f.UndefinedPassesFilters && !isObject:
		return in
	case in.Problem != nil:
		return NewUnknown(in.Problem)
	case in.IsDate:
		unsupported("this use of a date")
	case in.isMarkup:
		unsupported("a method of escaped text")
	}
	return f.remembered(n, in, args, func() *Value { return f.invoke(f.methods, "the method", n.name, in, args) })
}

// textFilterNames are the filters whose result Ansible does not read back as data.
var textFilterNames = []string{"string", "to_json", "to_nice_json", "to_yaml", "to_nice_yaml"}

func (f *frame) filter(written string, in *Value, args []argument) *Value {
	name := shortName(written)
	switch {
	case f.filters[name] == nil && f.tests[name] != nil && f.TestsAreFilters:
		return f.test(name, in, args)
	case f.filters[name] == nil: // It may be a plugin of the project's own.
		unsupported("the filter " + written)
	case name == "default" || name == "d" || name == "mandatory":
	case name == "ternary" && f.UndefinedPassesFilters && in.Problem != nil:
		return failureOf(in)
	case name == "ternary":
		need(in)
	case name == "items" && in.Kind == Undefined && !f.UndefinedPassesFilters:
		return newList(nil)
	case name == "type_debug":
		known(in)
	default:
		if undefined := f.passedOn(in, args); undefined != nil {
			return undefined
		}
		if _, isObject := objectOf[object](in); !isObject {
			need(in)
		} else if name == "int" && bigOf(in) != nil {
			return in
		} else if name != "string" && name != "human_readable" {
			return failureOf(in)
		}
	}
	result := f.invoke(f.filters, "the filter", name, in, args)
	if f.TextFiltersKeepText && slices.Contains(textFilterNames, name) {
		result.Verbatim = true
	}
	return result
}

// passedOn returns the undefined operand that takes the place of a result, or nil.
func (f *frame) passedOn(in *Value, args []argument) *Value {
	if !f.UndefinedPassesFilters {
		return nil
	}
	if in.Kind == Undefined && in.Problem != nil {
		return in
	}
	for _, a := range args {
		if a.Kind == Undefined && a.Problem != nil && a.keyword != "default" {
			return a.Value
		}
	}
	return nil
}

func (f *frame) test(written string, in *Value, args []argument) *Value {
	name := shortName(written)
	if undefined := f.passedOn(in, args); undefined != nil && name != "defined" && name != "undefined" {
		return undefined
	}
	return f.invoke(f.tests, "the test", name, known(in), args)
}

// shortName drops the prefix of a plugin that Ansible 2.9 had without one.
func shortName(name string) string {
	name = BuiltinName(name)
	for _, collection := range []string{"ansible.netcommon.", "ansible.utils.", "community.general."} {
		if short, found := strings.CutPrefix(name, collection); found && slices.Contains(movedFilterNames(), short) {
			return short
		}
	}
	return name
}

func (f *frame) invoke(table builtins, kind, name string, in *Value, args []argument) *Value {
	builtin := table[name]
	if builtin == nil {
		unsupported(kind + " " + name)
	}
	return f.apply(builtin, name, in, args)
}

// keepsUnsetEnvOut lists the builtins whose result has no text of an unset variable, unless it is a part that they pass on.
var keepsUnsetEnvOut = []string{"default", "d", "ternary", "length", "count", "map", "lookup", "query", "q"}

func (f *frame) apply(builtin function, name string, in *Value, args []argument) *Value {
	if len(args) >= 64 {
		unsupported("so many arguments")
	}
	f.spend(1 + len(args) + len(in.Text)/bytesPerStep)
	c := &call{frame: f, name: name, in: in, args: args}
	var operands []*Value
	if f.hasUnsetEnv {
		operands = append(each(args, func(a argument) *Value { return a.Value }), in)
	}
	result := f.tracingFailure(func() *Value { return builtin(c) }, operands...)
	if c.taken != 1<<len(args)-1 {
		c.unsupported()
	}
	f.spendBytes(len(result.Text))
	if f.hasUnsetEnv && !slices.Contains(keepsUnsetEnvOut, name) {
		return f.carryUnsetEnv(result, operands...)
	}
	return result
}
