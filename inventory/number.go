package inventory

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"stocktake/internal/jinja"
)

// wholeNumber reads unsigned digits. A number too large for an
// Int becomes a Float. The result is nil if the digits are not of that base.
func wholeNumber(digits string, base int) *Value {
	n, err := strconv.ParseInt(digits, base, 64)
	if err == nil {
		return &Value{Kind: Int, Int: n}
	}
	if !errors.Is(err, strconv.ErrRange) {
		return nil
	}
	var size float64
	for _, digit := range digits {
		d, err := strconv.ParseInt(string(digit), base, 8)
		if err != nil {
			return nil
		}
		size = size*float64(base) + float64(d)
	}
	return &Value{Kind: Float, Float: size}
}

// decimalFraction reads a float, or returns nil. As in Python, one that is too
// large is infinite.
func decimalFraction(text string) *Value {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return nil
	}
	return &Value{Kind: Float, Float: f}
}

// pythonNumber reads an unsigned number as Python 3 does, or returns nil.
func pythonNumber(text string) *Value {
	if strings.Count(text, ".") > 1 {
		return nil
	}
	lower := strings.ToLower(text)
	base, digits := 10, "0123456789"
	switch lower[:min(2, len(lower))] {
	case "0x":
		base, digits = 16, "0123456789abcdef"
	case "0o":
		base = 8
	case "0b":
		base = 2
	}
	if base != 10 {
		lower = strings.TrimPrefix(lower[2:], "_")
	}
	for i, c := range []byte(lower) {
		between := i > 0 && i+1 < len(lower) && strings.IndexByte(digits, lower[i-1]) >= 0 && strings.IndexByte(digits, lower[i+1]) >= 0
		if c == '_' && !between {
			return nil
		}
	}
	lower = strings.ReplaceAll(lower, "_", "")
	switch {
	case base == 10 && strings.ContainsAny(lower, ".e"):
		return decimalFraction(lower)
	case base == 10 && lower[0] == '0' && strings.Trim(lower, "0") != "":
		return nil
	default:
		return wholeNumber(lower, base)
	}
}

// hugeDigits returns the decimal digits of a Float that stands for a whole number too large for an Int, or else "".
func hugeDigits(v *Value) string {
	unsigned := strings.TrimPrefix(v.Text, "-")
	switch {
	case math.Abs(v.Float) < math.MaxInt64:
	case allDigits(unsigned) && unsigned[0] != '0':
		return v.Text
	case !math.IsInf(v.Float, 0): // This bounds the work of changing the base.
		if n, isWhole := new(big.Int).SetString(strings.ReplaceAll(v.Text, "_", ""), 0); isWhole {
			return n.String()
		}
	}
	return ""
}

// numberText spells a number as Python's JSON writer does.
func numberText(v *Value) string {
	switch digits := hugeDigits(v); {
	case v.Kind == Int:
		return strconv.FormatInt(v.Int, 10)
	case digits != "":
		return digits
	case math.IsNaN(v.Float):
		return "NaN"
	case math.IsInf(v.Float, 1):
		return "Infinity"
	case math.IsInf(v.Float, -1):
		return "-Infinity"
	default:
		return jinja.FormatFloat(v.Float)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func negate(number *Value) {
	if number.Kind == Float {
		number.Float = -number.Float
	}
	number.Int = -number.Int
}
