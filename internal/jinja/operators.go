package jinja

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

func (f *frame) unary(operator string, v *Value) *Value {
	switch {
	case operator == "not":
		return newBool(!truth(v))
	case !need(v).isNumber():
		fail(Invalid, "it puts a sign before %s", v.Kind)
	case operator == "-":
		return arithmetic("*", v, newInt(-1))
	}
	return v
}

func (f *frame) binary(operator string, a, b *Value) *Value {
	if operator == "~" {
		return f.join([]*Value{a, b}, "")
	}
	if a.Problem != nil || b.Problem != nil {
		if result := objectOperation(operator, a, b); result != nil {
			return result
		}
		panic(cmp.Or(a.Problem, b.Problem))
	}
	switch operator {
	case "==", "!=":
		return newBool(f.equal(a, b) == (operator == "=="))
	case "<", "<=", ">", ">=":
		return newBool(holds(operator, f.compare(a, b)) && !math.IsNaN(a.Float) && !math.IsNaN(b.Float))
	case "in":
		return newBool(f.contains(b, a))
	}
	switch {
	case a.isNumber() && b.isNumber():
		if operator == "**" && (a.Kind == Float || b.real() < 0 || b.Kind == Float) {
			f.spend(powerSteps)
		}
		return arithmetic(operator, a, b)
	case a.isMarkup || b.isMarkup:
		unsupported("an operation on escaped text")
	case operator == "%" && a.Kind == String:
		return f.percentFormat(a.Text, b)
	case operator == "+" && a.Kind == String && b.Kind == String:
		return f.join([]*Value{a, b}, "")
	case operator == "+" && a.isSequence() && b.isSequence() && (a.Kind == b.Kind || f.Python2):
		f.spend((len(a.Items) + len(b.Items)) / 2)
		return &Value{Kind: a.Kind, Items: slices.Concat(a.Items, b.Items)}
	case operator == "*" && a.isWhole():
		return f.binary(operator, b, a)
	case operator == "*" && b.isWhole() && (a.Kind == String || a.isSequence()):
		f.spendTimes(b.Int, len(a.Text)+len(a.Items)*bytesPerStep)
		times := int(max(b.Int, 0))
		return &Value{Kind: a.Kind, Text: strings.Repeat(a.Text, times), Items: slices.Repeat(a.Items, times)}
	case operator == "-" && a.isSequence() && b.isSequence():
		unsupported("a difference of sets")
	}
	fail(Invalid, "it applies %s to %s and %s", operator, a.Kind, b.Kind)
	return nil
}

// holds reports whether the result of a comparison satisfies an operator.
func holds(operator string, order int) bool {
	if operator == "!=" {
		return order != 0
	}
	return strings.Contains(operator, "<=>"[order+1:order+2])
}

func (f *frame) equal(a, b *Value) bool {
	if f.spend(1 + min(len(need(a).Text), len(need(b).Text))/bytesPerStep); a.Kind == String && b.Kind == String {
		return a.Text == b.Text
	}
	f.enter()
	defer f.leave()
	switch {
	case a.isNumber() && b.isNumber():
		return f.compare(a, b) == 0 && !math.IsNaN(a.Float)
	case a.Kind != b.Kind || a.IsRange != b.IsRange:
		return false
	case a.Kind == Dict:
		keys, values := f.entries(a)
		for i, key := range keys {
			if other := f.get(b, key.KeyText()); other == nil || !f.equal(values[i], other) {
				return false
			}
		}
		return len(keys) == len(f.items(b))
	default:
		return slices.EqualFunc(a.Items, b.Items, f.equal)
	}
}

func (f *frame) compare(a, b *Value) int {
	f.enter()
	defer f.leave()
	f.spendBytes(min(len(need(a).Text), len(need(b).Text)))
	switch {
	case a.isWhole() && b.isWhole():
		return cmp.Compare(a.Int, b.Int)
	case a.isNumber() && b.isNumber():
		return cmp.Compare(a.real(), b.real())
	case a.Kind == String && b.Kind == String:
		return strings.Compare(a.Text, b.Text)
	case a.isSequence() && b.isSequence():
	case f.Python2: // It orders by the names of the types, but the same Ansible also runs on Python 3.
		unsupported("an order between " + a.Kind.String() + " and " + b.Kind.String())
	default:
		fail(Invalid, "it asks for an order between %s and %s", a.Kind, b.Kind)
	}
	return slices.CompareFunc(a.Items, b.Items, func(x, y *Value) int {
		if f.equal(x, y) { // Equal items need no order.
			return 0
		}
		return f.compare(x, y)
	})
}

func (f *frame) contains(container, item *Value) bool {
	switch need(container).Kind {
	case String:
		f.spendBytes(len(container.Text))
		return strings.Contains(container.Text, textOf(item))
	case Dict:
		v := f.get(container, item.KeyText())
		return v != nil && (!container.isLazy() || known(v).Kind != Undefined)
	case List, Tuple:
		return f.indexOf(container, item) >= 0
	}
	fail(Invalid, "it looks for an item in %s", container.Kind)
	return false
}

// indexOf finds an item of a List. It indexes a long one that is shared, since
// every host may be looking for itself in a group.
func (f *frame) indexOf(list, item *Value) int {
	if list.Shared && list.table == nil && len(list.Items) >= longList {
		list.table = &table{}
		if !slices.ContainsFunc(list.Items, func(v *Value) bool { return v.Kind != String }) {
			list.index = make(map[string]int, len(list.Items))
			for i, v := range slices.Backward(list.Items) {
				list.index[v.Text] = i
			}
		}
	}
	if list.table == nil || list.index == nil {
		return slices.IndexFunc(list.Items, func(v *Value) bool { return f.equal(v, item) })
	}
	if i, found := list.index[need(item).Text]; found && item.Kind == String {
		return i
	}
	return -1
}
