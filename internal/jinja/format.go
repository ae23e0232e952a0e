package jinja

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var (
	percentField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%(?:\(([^)]*)\))?([-+ 0#]*)(\d*)(\.\d+)?(.?)`) })
	braceField   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`{{|}}|{([^{}:]*)(?::([^{}]*))?}`) })
	braceSpec    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([<>]?)([+ ]?0?)(\d*)(\.\d+)?([sdxXofe]?)$`) })
)

// percentFormat is Python's % on a string.
func (f *frame) percentFormat(format string, with *Value) *Value {
	args := []*Value{with}
	if with.Kind == Tuple {
		args = with.Items
	}
	f.spend(len(format) / 2)
	text := percentField().ReplaceAllStringFunc(format, func(field string) string {
		parts := percentField().FindStringSubmatch(field)
		var v *Value
		switch {
		case field == "%%":
			return "%"
		case parts[1] != "":
			v = f.item(with, NewString(parts[1]), nil)
		case len(args) == 0:
			fail(Invalid, "it has too few values for a format")
		default:
			v, args = args[0], args[1:]
		}
		return f.formatted(v, parts[2], parts[3], parts[4], parts[5])
	})
	if len(args) > 0 && with.Kind != Dict && with.Kind != List {
		fail(Invalid, "it has too many values for a format")
	}
	return NewString(text)
}

// braceFormat is Python's str.format.
func braceFormat(c *call) *Value {
	args, keywords, next := newList(c.positional()), c.keywords(), 0
	c.spend(len(textOf(c.in)) / 2)
	return NewString(braceField().ReplaceAllStringFunc(c.in.Text, func(field string) string {
		if field == "{{" || field == "}}" {
			return field[:1]
		}
		parts := braceField().FindStringSubmatch(field)
		name, spec := parts[1], braceSpec().FindStringSubmatch(parts[2])
		if spec == nil || strings.ContainsAny(name, ".[!") {
			c.unsupported()
		}
		if name == "" {
			name, next = strconv.Itoa(next), next+1
		}
		from := keywords
		if isDigit(name[0]) {
			from = args
		}
		v, flags, verb := need(c.attribute(from, NewString(name))), spec[2], spec[5]
		if spec[1] == "<" || spec[1] == "" && !v.isNumber() {
			flags += "-"
		}
		if verb == "" {
			if verb = "s"; v.Kind == Int {
				verb = "d"
			} else if v.Kind == Float && flags+spec[4] != "" {
				c.unsupported()
			}
		}
		return c.formatted(v, flags, spec[3], spec[4], verb)
	}))
}

func (f *frame) formatted(v *Value, flags, width, precision, verb string) string {
	if len(width) > 5 || len(precision) > 5 {
		unsupported("so wide a format")
	}
	var operand any
	switch verb {
	case "s":
		operand, flags = f.str(v), strings.ReplaceAll(flags, "0", "")
	case "r":
		operand, verb = f.repr(v), "s"
	case "d", "i", "x", "X", "o":
		operand, verb = truncated(realOf(v)).Int, strings.ReplaceAll(verb, "i", "d")
	case "f", "e", "E":
		operand = realOf(v).real()
	default:
		unsupported("this format")
	}
	text := fmt.Sprintf("%"+flags+width+precision+verb, operand)
	f.spendBytes(len(text))
	return text
}
