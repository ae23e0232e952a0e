package jinja

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func stringMethods() builtins {
	strip := func(trim func(text, characters string) string) func(*call) *Value {
		return func(c *call) *Value { return NewString(trim(c.in.Text, c.text(0, "", blanks))) }
	}
	hasEnd := func(has func(text, end string) bool) func(*call) *Value {
		return func(c *call) *Value {
			ends := []*Value{c.required(0, "")}
			if ends[0].Kind == Tuple {
				ends = c.items(ends[0])
			}
			return newBool(slices.ContainsFunc(ends, func(end *Value) bool { return has(c.in.Text, textOf(end)) }))
		}
	}
	consistsOf := func(classes ...*unicode.RangeTable) func(*call) *Value {
		return func(c *call) *Value {
			return newBool(c.in.Text != "" && !strings.ContainsFunc(c.in.Text, func(r rune) bool { return !unicode.In(r, classes...) }))
		}
	}
	methods := builtins{
		"lower": onText(strings.ToLower), "upper": onText(strings.ToUpper), "capitalize": onText(capitalize),
		"title": onText(func(text string) string { return title(text, func(r rune) bool { return !unicode.IsLetter(r) }) }),
		"strip": strip(strings.Trim), "lstrip": strip(strings.TrimLeft), "rstrip": strip(strings.TrimRight),
		"startswith": hasEnd(strings.HasPrefix), "endswith": hasEnd(strings.HasSuffix),
		"isdigit": consistsOf(unicode.Digit), "isalpha": consistsOf(unicode.Letter), "isalnum": consistsOf(unicode.Letter, unicode.Digit),
		"islower": isInCase(strings.ToLower, strings.ToUpper), "isupper": isInCase(strings.ToUpper, strings.ToLower),
		"split": split, "rsplit": split, "partition": partition, "rpartition": partition,
		"find": find, "rfind": find, "replace": replace, "format": braceFormat, "zfill": zfill,
		"join": func(c *call) *Value { return c.join(c.items(c.required(0, "")), c.in.Text) },
		"splitlines": func(c *call) *Value {
			c.spend(strings.Count(c.in.Text, "\n"))
			return NewStrings(each(slices.Collect(strings.Lines(c.in.Text)), func(line string) string { return strings.TrimRight(line, "\r\n") }))
		},
	}
	for name, method := range methods {
		methods[name] = func(c *call) *Value {
			if c.in.Kind != String {
				fail(Invalid, "it calls %s() on %s", name, c.in.Kind)
			}
			return method(c)
		}
	}
	return methods
}

func split(c *call) *Value {
	text, separator, cuts := textOf(c.in), c.option(0, "sep"), c.number(1, "maxsplit", -1)
	if separator == nil {
		if c.spend(len(text) / 2); cuts >= 0 {
			c.unsupported()
		}
		return NewStrings(strings.Fields(text))
	}
	by := textOf(separator)
	if by == "" {
		fail(Invalid, "it splits at an empty separator")
	}
	c.spend(strings.Count(text, by))
	parts := strings.Split(text, by)
	if cuts >= 0 && cuts < int64(len(parts)) {
		from, to := int(cuts), len(parts)
		if c.name == "rsplit" {
			from, to = 0, len(parts)-int(cuts)
		}
		parts = slices.Replace(parts, from, to, strings.Join(parts[from:to], by))
	}
	return NewStrings(parts)
}

// locate finds the argument in the input, from the right for a method such as rfind.
func (c *call) locate() (at int, part string) {
	if part = textOf(c.required(0, "")); c.name[0] == 'r' {
		return strings.LastIndex(c.in.Text, part), part
	}
	return strings.Index(c.in.Text, part), part
}

func find(c *call) *Value {
	at, _ := c.locate()
	if at > 0 {
		at = utf8.RuneCountInString(c.in.Text[:at])
	}
	return newInt(at)
}

func partition(c *call) *Value {
	at, separator := c.locate()
	if at < 0 {
		if at, separator = len(c.in.Text), ""; c.name == "rpartition" {
			at = 0
		}
	}
	return newTuple(NewString(c.in.Text[:at]), NewString(separator), NewString(c.in.Text[at+len(separator):]))
}

func zfill(c *call) *Value {
	zeros := c.binary("*", NewString("0"), arithmetic("-", realOf(c.required(0, "")), length(c))).Text
	if digits, isNegative := strings.CutPrefix(c.in.Text, "-"); isNegative {
		return NewString("-" + zeros + digits)
	}
	return NewString(zeros + c.in.Text)
}

func collectionMethods() builtins {
	pairs := func(c *call) *Value { return newList(c.pairs(c.in)) }
	extend := func(c *call, items ...*Value) *Value {
		list := c.changeable(c.in, List)
		list.Items = append(list.Items, items...)
		return none()
	}
	return builtins{
		"items": pairs, "iteritems": pairs,
		"keys":   func(c *call) *Value { return newList(slices.Clone(c.items(c.dict()))) },
		"values": func(c *call) *Value { _, values := c.entries(c.in); return newList(slices.Clone(values)) },
		"get": func(c *call) *Value {
			usual := cmp.Or(c.arg(1, ""), none())
			if v := c.get(c.dict(), c.required(0, "").KeyText()); v != nil && v.Kind != Undefined {
				return v
			}
			return usual
		},
		"copy": func(c *call) *Value {
			if c.in.Kind == List {
				return newList(slices.Clone(c.items(c.in)))
			}
			return c.merge(NewDict(), c.in, false)
		},
		"update": func(c *call) *Value { c.merge(c.changeable(c.in, Dict), dictFunction(c), false); return none() },
		"append": func(c *call) *Value { return extend(c, c.required(0, "")) },
		"extend": func(c *call) *Value { return extend(c, c.items(c.required(0, ""))...) },
		"index":  index,
		"count": func(c *call) *Value {
			wanted := c.required(0, "")
			if c.in.Kind == String {
				return newInt(strings.Count(c.in.Text, textOf(wanted)))
			}
			return newInt(len(slices.DeleteFunc(slices.Clone(c.items(c.in)), func(v *Value) bool { return !c.equal(v, wanted) })))
		},
	}
}

func (c *call) dict() *Value {
	if c.in.Kind != Dict {
		fail(Invalid, "it calls %s() on %s", c.name, c.in.Kind)
	}
	return c.in
}

func index(c *call) *Value {
	at := newInt(-1)
	if c.in.Kind == String {
		at = find(c)
	} else if c.in.isSequence() {
		at = newInt(c.indexOf(c.in, need(c.required(0, ""))))
	}
	if at.Int < 0 {
		fail(Invalid, "it calls index() for an item that is not there")
	}
	return at
}
