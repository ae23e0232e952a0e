package jinja

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// eval returns an expression's value, which may be Undefined or Unknown.
func (f *frame) eval(n *node) *Value { return f.used(f.reach(n)) }

// attempt evaluates something that may turn out not to be needed.
func (f *frame) attempt(n *node) *Value {
	if n.op == opLiteral {
		return f.eval(n)
	}
	return f.try(func() *Value { return f.eval(n) })
}

// reach is eval for a value of which only a part may be used, so that a user's
// name is not secret just because it shares a dict with the password.
func (f *frame) reach(n *node) *Value {
	f.enter()
	v := f.compute(n)
	f.leave()
	return v
}

func (f *frame) compute(n *node) *Value {
	switch n.op {
	case opLiteral:
		return n.value
	case opName:
		return f.variable(n.name)
	case opList:
		return newList(each(n.parts, f.attempt))
	case opTuple:
		return newTuple(each(n.parts, f.attempt)...)
	case opDict:
		dict := NewDict()
		for i := 0; i < len(n.parts); i += 2 {
			dict.Set(f.eval(n.parts[i]), f.attempt(n.parts[i+1]))
		}
		return dict
	case opAttribute, opItem:
		base := f.reach(n.parts[0])
		if name := n.parts[1].name; n.op == opAttribute && f.hasMethod(base, name) { // A method hides a key of the same name.
			return NewUnknown(unsupportedProblem("the method " + name + " as a value"))
		} else if n.op == opAttribute && hasPythonAttribute(base, name) {
			return NewUnknown(unsupportedProblem("the attribute " + name))
		}
		key := f.eval(n.parts[1])
		return f.tracingFailure(func() *Value { return f.item(base, key, n.parts[0]) }, key, base)
	case opSlice, opCall, opMethod, opFilter, opTest:
		return f.call(n)
	case opUnary:
		return f.unary(n.name, f.eval(n.parts[0]))
	case opBinary:
		left := f.eval(n.parts[0])
		if n.name != "and" && n.name != "or" {
			return f.operate(n.name, left, f.eval(n.parts[1]))
		}
		if truth(left) == (n.name == "or") {
			return left
		}
		return f.eval(n.parts[1])
	case opChoice:
		if truth(f.eval(n.parts[0])) {
			return f.eval(n.parts[1])
		}
		if n.parts[2] == nil {
			return &Value{Kind: Undefined}
		}
		return f.eval(n.parts[2])
	case opUnsupported:
		unsupported(n.name)
		return nil
	default:
		return f.within(f.locals, func() []piece { return f.run(n, nil) })
	}
}

// operate is binary with unset environment variables traced. A number that is made from one may be a divisor of zero.
func (f *frame) operate(operator string, left, right *Value) *Value {
	if right.isNumber() && right.UnsetEnv != nil {
		return f.carryUnsetEnv(f.tracingFailure(func() *Value { return f.binary(operator, left, right) }, right, left), left, right)
	}
	return f.carryUnsetEnv(f.binary(operator, left, right), left, right)
}

// hasPythonAttribute reports whether a name after a dot may be an attribute that Python gives the value, as in x.__class__.
func hasPythonAttribute(v *Value, name string) bool {
	switch {
	case v.Problem != nil:
		return false
	case strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__"):
		return true
	default:
		return v.isNumber() && (name == "real" || name == "imag")
	}
}

// item returns base[key]. from is the expression of the base, or nil.
func (f *frame) item(base, key *Value, from *node) *Value {
	switch {
	case base.Problem != nil:
		if o, isObject := objectOf[object](base); isObject {
			return cmp.Or(o.member(key.Text), NewUnknown(base.Problem))
		}
		return base
	case key.Problem != nil:
		return failureOf(key)
	case base.IsDate:
		return memberOfDate(base.Text, key.Text)
	case base.isGroup && (key.Text == "grouper" || key.Text == "list"):
		return base.Items[slices.Index([]string{"grouper", "list"}, key.Text)]
	case base.Kind == Dict:
		// A Mapping names the key that it lacks, which may be a secret.
		if v := f.get(base, key.KeyText()); v != nil && (!f.readSecret || !base.isLazy() || v.Kind != Undefined) {
			return v
		}
	case key.isWhole() && (base.isSequence() || base.Kind == String):
		items := base.Items
		if base.Kind == String {
			items = f.items(f.used(base))
		}
		if count := int64(len(items)); -count <= key.Int && key.Int < count {
			return items[(key.Int+count)%count]
		}
	}
	missing := f.missingKey(cmp.Or(from.path(), "a value"), key)
	missing.Problem.Origin = base.Origin
	return missing
}

func (f *frame) missingKey(owner string, key *Value) *Value {
	switch {
	case f.readSecret || len(key.Text) > 64:
		return undefined(owner+".", owner+" lacks a key that is asked for")
	case key.isWhole():
		return undefined(owner+"."+key.KeyText(), owner+" has no item "+key.KeyText())
	default:
		return undefined(owner+"."+key.Text, owner+" has no key "+strconv.Quote(key.Text))
	}
}

// path spells an expression such as a.b['c'] for a message. Any other gives "".
func (n *node) path() string {
	switch {
	case n == nil:
	case n.op == opName:
		return n.name
	case (n.op == opAttribute || n.op == opItem) && n.parts[1].op == opLiteral:
		if base := n.parts[0].path(); base != "" {
			return base + "." + n.parts[1].value.KeyText()
		}
	}
	return ""
}

// attribute follows a dotted path, as filters such as map and sort take it.
func (f *frame) attribute(v, path *Value) *Value {
	for key := range strings.SplitSeq(path.KeyText(), ".") {
		f.spend(1)
		if n, err := strconv.Atoi(key); err == nil {
			v = f.item(v, newInt(n), nil)
		} else {
			v = f.item(v, NewString(key), nil)
		}
	}
	return v
}

func (f *frame) slice(base *Value, bounds []argument) *Value {
	if base.Problem != nil {
		return failureOf(base)
	}
	items := base.Items
	if base.Kind == String {
		items = f.items(base)
	} else if !base.isSequence() {
		fail(Invalid, "it slices %s", base.Kind)
	}
	count := int64(len(items))
	bound := func(i int, usual int64) (n int64, isGiven bool) {
		if v := bounds[i].Value; v.Kind != None {
			return whole(v), true
		}
		return usual, false
	}
	step, _ := bound(2, 1)
	if step == 0 {
		fail(Invalid, "it slices with a step of zero")
	}
	step = max(min(step, count+1), -count-1)
	ends := [2]int64{0, count}
	if step < 0 {
		ends = [2]int64{count - 1, -1}
	}
	low, high := min(ends[0], ends[1]), max(ends[0], ends[1])
	for i := range ends {
		end, isGiven := bound(i, ends[i])
		if isGiven && end < 0 {
			end += count
		}
		ends[i] = max(min(end, high), low)
	}
	var picked []*Value
	for i := ends[0]; step > 0 && i < ends[1] || step < 0 && i > ends[1]; i += step {
		picked = append(picked, items[i])
	}
	if f.spend(len(picked)); base.Kind == String {
		return f.join(picked, "")
	}
	return &Value{Kind: base.Kind, Items: picked}
}

func whole(v *Value) int64 {
	if !need(v).isWhole() {
		fail(Invalid, "it has %s where a whole number belongs", v.Kind)
	}
	return v.Int
}
