package jinja

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

func scalarFilters() builtins {
	return builtins{
		"default":   defaultFilter,
		"d":         defaultFilter,
		"mandatory": func(c *call) *Value { c.rest(0); return need(c.in) },
		"ternary":   ternary,
		"bool":      boolFilter,
		"int":       intFilter,
		"float": func(c *call) *Value {
			usual := cmp.Or(c.arg(0, "default"), newFloat(0))
			return cmp.Or(asFloat(c.in), usual)
		},
		"abs": func(c *call) *Value {
			if realOf(c.in).real() < 0 {
				return c.unary("-", c.in)
			}
			return c.in
		},
		"round": round,
		"pow": func(c *call) *Value {
			return newFloat(math.Pow(realOf(c.in).real(), realOf(c.required(0, "y")).real()))
		},
		"type_debug": func(c *call) *Value {
			if c.in.Kind == String || c.in.Kind == Undefined { // Its class depends on where a string comes from.
				c.unsupported()
			}
			return NewString([...]string{"NoneType", "bool", "int", "float", "str", "list", "tuple", "dict"}[c.in.Kind])
		},
	}
}

func defaultFilter(c *call) *Value {
	fallback, ifFalse := cmp.Or(c.arg(0, "default_value"), NewString("")), c.flag(1, "boolean")
	if c.in.Kind == Undefined || ifFalse && !truth(c.in) {
		return fallback
	}
	return c.in
}

func ternary(c *call) *Value {
	yes, no, neither := c.required(0, "true_val"), c.required(1, "false_val"), c.option(2, "none_val")
	switch {
	case c.in.Kind == None && neither != nil:
		return neither
	case truth(c.in):
		return yes
	default:
		return no
	}
}

func boolFilter(c *call) *Value {
	if c.in.Kind == None {
		return c.in
	}
	return newBool(c.in.real() == 1 || slices.Contains([]string{"yes", "on", "1", "true"}, strings.ToLower(c.in.Text)))
}

func intFilter(c *call) *Value {
	usual, base := cmp.Or(c.arg(0, "default"), newInt(0)), c.number(1, "base", 10)
	digits := strings.ToLower(strings.ReplaceAll(strings.TrimSpace(c.in.Text), "_", ""))
	digits = strings.TrimPrefix(digits, map[int64]string{2: "0b", 8: "0o", 16: "0x"}[base])
	if n, err := strconv.ParseInt(digits, int(base), 64); err == nil {
		return newInt(n)
	}
	if c.in.isNumber() {
		return truncated(c.in)
	}
	if x := asFloat(c.in); x != nil && !math.IsNaN(x.Float) {
		return truncated(x)
	}
	return usual
}

// asFloat is Python's float. It returns nil where that fails.
func asFloat(v *Value) *Value {
	if v.isNumber() {
		return newFloat(v.real())
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return nil
	}
	return newFloat(x)
}

func truncated(v *Value) *Value {
	if !(math.Abs(v.Float) < math.MaxInt64) {
		failTooLarge()
	}
	return newInt(v.Int + int64(v.Float))
}

func realOf(v *Value) *Value {
	if !need(v).isNumber() {
		fail(Invalid, "it has %s where a number belongs", v.Kind)
	}
	return v
}

func round(c *call) *Value {
	x, digits, method := realOf(c.in).real(), int(c.number(0, "precision", 0)), c.text(1, "method", "common")
	scale := math.Pow10(digits)
	switch {
	case digits < 0 || digits > 100:
	case method == "ceil":
		return newFloat(math.Ceil(x*scale) / scale)
	case method == "floor":
		return newFloat(math.Floor(x*scale) / scale)
	case method == "common" && c.in.isWhole():
		return c.in
	case method == "common":
		return asFloat(NewString(strconv.FormatFloat(x, 'f', digits, 64)))
	}
	c.unsupported()
	return nil
}
