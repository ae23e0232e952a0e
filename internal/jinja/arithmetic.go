package jinja

import (
	"math"
	"math/big"
)

func arithmetic(operator string, a, b *Value) *Value {
	x, y := a.real(), b.real()
	if y == 0 && (operator == "/" || operator == "//" || operator == "%") {
		fail(Invalid, "it divides by zero")
	}
	var result float64
	var exact int64
	switch operator {
	case "+":
		result, exact = x+y, a.Int+b.Int
	case "-":
		result, exact = x-y, a.Int-b.Int
	case "*":
		result, exact = x*y, a.Int*b.Int
	case "/":
		return newFloat(x / y)
	case "**":
		if y < 0 || a.Kind == Float || b.Kind == Float {
			return newFloat(power(x, y))
		}
		result, exact = math.Pow(x, y), 1
		for range min(b.Int, 64+b.Int%2) {
			exact *= a.Int
		}
	default:
		result = math.Floor(x / y)
		if b.Int != 0 {
			if exact = a.Int / b.Int; a.Int%b.Int != 0 && (x < 0) != (y < 0) {
				exact--
			}
		}
		if operator == "%" {
			result, exact = x-result*y, a.Int-exact*b.Int
		}
	}
	if a.Kind == Float || b.Kind == Float {
		return newFloat(result)
	}
	if math.Abs(result) >= math.MaxInt64 {
		return bigArithmetic(operator, big.NewInt(a.Int), big.NewInt(b.Int))
	}
	return newInt(exact)
}

// A hugeInt is a whole number of more than 64 bits. It can be compared, computed with and printed.
type hugeInt struct{ *big.Int }

func (hugeInt) member(string) *Value { return nil }

func newBigInt(n *big.Int) *Value {
	if n.IsInt64() {
		return newInt(n.Int64())
	}
	return newObject(hugeInt{n}, "a number of more than 64 bits")
}

// bigOf returns a whole number of any size, or nil.
func bigOf(v *Value) *big.Int {
	if huge, ok := objectOf[hugeInt](v); ok {
		return huge.Int
	}
	if v.isWhole() {
		return big.NewInt(v.Int)
	}
	return nil
}

// NewHugeInt returns a whole number that is written in decimal digits.
func NewHugeInt(digits string) *Value { return parseBigInt(digits, 10) }

// HugeDigits spells a whole number of more than 64 bits. It is empty for any other value.
func (v *Value) HugeDigits() string {
	if huge, isHuge := objectOf[hugeInt](v); isHuge {
		return huge.String()
	}
	return ""
}

// maxBits leaves room for any digest that a template turns into a number.
const maxBits = 2048

func tooLarge() *Problem { return unsupportedProblem("so large a number") }

// parseBigInt returns nil if the text is no number.
func parseBigInt(digits string, base int) *Value {
	if len(digits) > maxBits/4 {
		return NewUnknown(tooLarge())
	}
	if n, ok := new(big.Int).SetString(digits, base); ok {
		return newBigInt(n)
	}
	return nil
}

// bigArithmetic is arithmetic on whole numbers of any size. It returns nil for any other operator.
func bigArithmetic(operator string, x, y *big.Int) *Value {
	result := new(big.Int)
	switch operator {
	case "+":
		result.Add(x, y)
	case "-":
		result.Sub(x, y)
	case "*":
		result.Mul(x, y)
	case "//", "%":
		if y.Sign() == 0 {
			fail(Invalid, "it divides by zero")
		}
		_, rest := result.QuoRem(x, y, new(big.Int))
		if rest.Sign() != 0 && rest.Sign() != y.Sign() { // Python rounds down, and Go towards zero.
			result.Sub(result, big.NewInt(1))
			rest.Add(rest, y)
		}
		if operator == "%" {
			result = rest
		}
	case "**":
		if y.Sign() < 0 || y.Cmp(big.NewInt(int64(2*maxBits/max(x.BitLen(), 1)))) > 0 {
			panic(tooLarge())
		}
		result.Exp(x, y, nil)
	default:
		return nil
	}
	if result.BitLen() > maxBits {
		panic(tooLarge())
	}
	return newBigInt(result)
}

// powerSteps is the cost of one call of power.
const powerSteps = 1_000

// power rounds correctly, as Python's does. math.Pow is often off in the last digit, so that the cube root of 27 is not 3.
func power(x, y float64) float64 {
	rough := math.Pow(x, y)
	if size := math.Abs(y); rough == 0 || math.IsInf(rough, 0) || math.IsNaN(rough) || !(1e-9 < size && size < 1e9) {
		return rough
	}
	exactly := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(160) }
	whole, fraction := math.Modf(math.Abs(y))
	result, square, root := exactly(1), exactly(math.Abs(x)), exactly(math.Abs(x))
	for n := int(whole); n > 0; n /= 2 {
		if n%2 == 1 {
			result.Mul(result, square)
		}
		square.Mul(square, square)
	}
	for fraction > 0 { // Each binary digit after the point stands for one more square root.
		root.Sqrt(root)
		if fraction *= 2; fraction >= 1 {
			result.Mul(result, root)
			fraction--
		}
	}
	if y < 0 {
		result.Quo(exactly(1), result)
	}
	rounded, _ := result.Float64()
	return math.Copysign(rounded, rough)
}
