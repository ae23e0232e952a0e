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
			c.spend(powerSteps)
			return newFloat(power(realOf(c.in).real(), realOf(c.required(0, "y")).real()))
		},
		"log": func(c *call) *Value {
			x, base := realOf(c.in).real(), realOf(cmp.Or(c.arg(0, "base"), newFloat(math.E))).real()
			if x <= 0 || base <= 0 || base == 1 {
				fail(Invalid, "it asks for a logarithm that does not exist")
			}
			if zeros := math.Round(math.Log10(x)); base == 10 && math.Pow10(int(zeros)) == x {
				return newFloat(zeros)
			} else if base == 10 {
				return newFloat(math.Log10(x))
			}
			return newFloat(math.Log(x) / math.Log(base))
		},
		"root": func(c *call) *Value {
			x, degree := realOf(c.in).real(), realOf(cmp.Or(c.arg(0, "base"), newInt(2))).real()
			if x < 0 || degree == 0 {
				fail(Invalid, "it asks for a root that does not exist")
			}
			c.spend(powerSteps)
			return newFloat(power(x, 1/degree))
		},
		"type_debug": func(c *call) *Value {
			// The class of these depends on their source.
			if c.in.Kind == String && !c.NativeTypes || c.in.IsDate || c.in.Kind >= Undefined || c.in.isLazy() {
				c.unsupported()
			}
			return NewString([...]string{"NoneType", "bool", "int", "float", "str", "list", "tuple", "dict"}[c.in.Kind])
		},
	}
}

func defaultFilter(c *call) *Value {
	fallback, ifFalse := cmp.Or(c.arg(0, "default_value"), NewString("")), c.flag(1, "boolean")
	if flag := c.arg(1, "boolean"); c.StrictBooleans && flag != nil && flag.Kind != Bool {
		fail(Invalid, "it gives default %s where true or false belongs", flag.Kind)
	}
	// Once the filter is Ansible's own, it does not take an `if` without an `else` for undefined.
	if c.in.Kind == Undefined && (c.in.Problem != nil || !c.UndefinedPassesFilters) || ifFalse && !truth(c.in) {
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
	if c.in.Kind == None && !c.StrictBooleans {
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
	} else if errors.Is(err, strconv.ErrRange) {
		if huge := parseBigInt(digits, int(base)); huge != nil {
			return huge
		}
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
		panic(tooLarge())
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
	case digits < -15 || digits > 100:
	case digits < 0 && method == "common":
		unit := math.Pow10(-digits)
		if rounded := newFloat(math.RoundToEven(x/unit) * unit); !c.in.isWhole() {
			return rounded
		} else if math.Abs(x) < 1<<53 {
			return truncated(rounded)
		}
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

// ParseBool reads a boolean as Ansible's settings and options do, which take more words than the filter bool.
func ParseBool(text string) (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "y", "yes", "on", "1", "true", "t":
		return true, true
	case "n", "no", "off", "0", "false", "f":
		return false, true
	}
	return false, false
}

// strictBool is ParseBool for a value. It returns any other value as it is.
func strictBool(v *Value) *Value {
	if value, ok := ParseBool(v.Text); ok {
		return newBool(value)
	}
	return v
}
