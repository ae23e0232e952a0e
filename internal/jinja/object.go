package jinja

import "slices"

// An object is a Python value that is no plain data, such as a macro or a date.
// Its Value is an Unknown, so whatever has no case for it gives no wrong answer.
type object interface {
	// member returns an attribute or a method, or nil.
	member(name string) *Value
}

func newObject(o object, what string) *Value {
	return &Value{Kind: Unknown, Problem: unsupportedProblem("this use of " + what), table: &table{object: o}}
}

// objectOf returns the value's object if it is of a given type.
func objectOf[T object](v *Value) (o T, ok bool) {
	if v.table != nil {
		o, ok = v.object.(T)
	}
	return o, ok
}

// failureOf returns the result of an operation on an Undefined, an Unknown or an object that it has no case for.
func failureOf(operand *Value) *Value {
	if _, isObject := objectOf[object](operand); isObject {
		return NewUnknown(operand.Problem)
	}
	return operand
}

// A function is a macro or a bound method.
type function func(*call) *Value

func newFunction(f function) *Value { return newObject(f, "a function") }

func (function) member(string) *Value { return nil }

// objectOperation applies an operator to operands of which one is an object. It returns nil if it cannot.
func objectOperation(operator string, a, b *Value) *Value {
	isComparison := slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, operator)
	if x, y := bigOf(a), bigOf(b); x != nil && y != nil {
		if isComparison {
			return newBool(holds(operator, x.Cmp(y)))
		}
		return bigArithmetic(operator, x, y)
	}
	from, isDate := objectOf[date](b)
	to, isOtherDate := objectOf[date](a)
	switch {
	case !isDate || !isOtherDate:
	case isComparison:
		return newBool(holds(operator, to.Compare(from.Time)))
	case operator == "-":
		return newObject(period{seconds: to.Unix() - from.Unix()}, "a period")
	}
	return nil
}

// A cycler is what Jinja's function of that name returns.
type cycler struct {
	items []*Value
	index int
}

func (cy *cycler) member(name string) *Value {
	switch name {
	case "current":
		return cy.items[cy.index]
	case "next":
		return newFunction(func(*call) *Value {
			current := cy.items[cy.index]
			cy.index = (cy.index + 1) % len(cy.items)
			return current
		})
	case "reset":
		return newFunction(func(*call) *Value { cy.index = 0; return none() })
	}
	return nil
}
