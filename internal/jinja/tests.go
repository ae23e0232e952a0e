package jinja

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// valueTests are what may follow `is`.
func valueTests() builtins {
	is := func(kinds ...Kind) func(*call) *Value {
		return func(c *call) *Value { return newBool(slices.Contains(kinds, c.in.Kind)) }
	}
	leaves := func(c *call, divisor *Value, remainder int) *Value {
		return c.binary("==", c.binary("%", c.in, divisor), newInt(remainder))
	}
	tests := builtins{
		"defined":   func(c *call) *Value { return newBool(c.in.Kind != Undefined) },
		"undefined": is(Undefined), "none": is(None), "boolean": is(Bool), "integer": is(Int), "float": is(Float),
		"number": is(Bool, Int, Float), "string": is(String), "mapping": is(Dict),
		"sequence": is(String, List, Tuple, Dict), "iterable": is(String, List, Tuple, Dict),
		"true":  func(c *call) *Value { return newBool(c.in.Kind == Bool && truth(c.in)) },
		"false": func(c *call) *Value { return newBool(c.in.Kind == Bool && !truth(c.in)) },
		"sameas": func(c *call) *Value {
			other := need(c.required(0, "other"))
			return newBool(c.in.Kind == other.Kind && c.equal(c.in, other))
		},
		"odd":         func(c *call) *Value { return leaves(c, newInt(2), 1) },
		"even":        func(c *call) *Value { return leaves(c, newInt(2), 0) },
		"divisibleby": func(c *call) *Value { return leaves(c, c.required(0, "num"), 0) },
		"lower":       isInCase(strings.ToLower, strings.ToUpper),
		"upper":       isInCase(strings.ToUpper, strings.ToLower),
		"contains":    func(c *call) *Value { return c.binary("in", c.required(0, "value"), c.in) },
		"subset":      subset, "issubset": subset, "superset": subset, "issuperset": subset,
		"any":     func(c *call) *Value { return newBool(slices.ContainsFunc(c.items(c.in), truth)) },
		"all":     func(c *call) *Value { return newBool(!slices.Contains(each(c.items(c.in), truth), false)) },
		"version": version, "version_compare": version,
		"in": func(c *call) *Value { return c.binary("in", c.in, c.required(0, "seq")) },
	}
	for _, name := range strings.Fields("== != < <= > >= eq ne lt le gt ge equalto lessthan greaterthan") {
		tests[name] = func(c *call) *Value { return c.binary(operatorNamed(name), c.in, c.required(0, "other")) }
	}
	return tests
}

// operatorNamed returns the symbol of a comparison, or "".
func operatorNamed(name string) string {
	for _, names := range [][]string{
		{"==", "=", "eq", "equalto"}, {"!=", "<>", "ne"}, {"<", "lt", "lessthan"}, {"<=", "le"}, {">", "gt", "greaterthan"}, {">=", "ge"},
	} {
		if slices.Contains(names, name) {
			return names[0]
		}
	}
	return ""
}

func isInCase(same, other func(string) string) func(*call) *Value {
	return func(c *call) *Value {
		text := c.str(c.in)
		return newBool(text == same(text) && text != other(text))
	}
}

func subset(c *call) *Value {
	part, all := c.in, c.required(0, "b")
	if strings.HasSuffix(c.name, "superset") {
		part, all = all, part
	}
	return newBool(!slices.ContainsFunc(c.items(part), func(item *Value) bool { return !c.contains(all, item) }))
}

var versionPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+|[a-z]+|[^\da-z.]+`) })

// version compares as the LooseVersion of Python 2 does, where words sort after numbers.
func version(c *call) *Value {
	operator := operatorNamed(c.text(1, "operator", "eq"))
	if operator == "" {
		fail(Invalid, "it gives %s an operator that does not exist", c.name)
	}
	parts := func(v *Value) []string {
		text := c.str(v)
		c.spend(len(text))
		return versionPart().FindAllString(text, -1)
	}
	a, b := parts(c.in), parts(c.required(0, "version"))
	if c.flag(2, "strict") {
		if len(a) < 2 || len(a) > 3 || len(b) < 2 || len(b) > 3 {
			c.unsupported()
		}
		a, b = append(a, "0")[:3], append(b, "0")[:3]
	}
	return newBool(holds(operator, slices.CompareFunc(a, b, func(x, y string) int {
		m, notNumberX := strconv.ParseFloat(x, 64)
		n, notNumberY := strconv.ParseFloat(y, 64)
		if notNumberX == nil && notNumberY == nil {
			return cmp.Compare(m, n)
		}
		return cmp.Or(cmp.Compare(newBool(isDigit(y[0])).Int, newBool(isDigit(x[0])).Int), strings.Compare(x, y))
	})))
}
