package jinja

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// tuple reads one item, or several with commas between them.
func (p *parser) tuple(item func() *node) *node {
	first := item()
	if !p.at(",") {
		return first
	}
	tuple := newNode(opTuple, "", first)
	for p.take(",") && len(p.tokens) > 0 && !p.at(")", "}}", "%}", "in") {
		tuple.parts = append(tuple.parts, item())
	}
	return tuple
}

func (p *parser) expression() *node {
	defer p.nest()()
	value := p.or()
	for p.take("if") {
		value = newNode(opChoice, "", p.or(), value, nil)
		if p.take("else") {
			value.parts[2] = p.expression()
		}
	}
	return value
}

func (p *parser) binary(operand func() *node, operators ...string) *node {
	left := operand()
	for p.at(operators...) {
		left = newNode(opBinary, p.next().text, left, operand())
	}
	return left
}

func (p *parser) or() *node      { return p.binary(p.and, "or") }
func (p *parser) and() *node     { return p.binary(p.not, "and") }
func (p *parser) sum() *node     { return p.binary(p.concat, "+", "-") }
func (p *parser) concat() *node  { return p.binary(p.product, "~") }
func (p *parser) product() *node { return p.binary(p.power, "*", "/", "//", "%") }
func (p *parser) power() *node   { return p.binary(p.operand, "**") }
func (p *parser) operand() *node { return p.filters(p.signed()) }

func (p *parser) not() *node {
	if !p.take("not") {
		return p.comparison()
	}
	defer p.nest()()
	return newNode(opUnary, "not", p.not())
}

// comparison reads a < b < c as a < b and b < c.
func (p *parser) comparison() *node {
	left := p.sum()
	all := left
	for first := true; p.atComparison(); first = false {
		negated := p.take("not")
		link := newNode(opBinary, p.next().text, left, p.sum())
		if left = link.parts[1]; negated {
			link = newNode(opUnary, "not", link)
		}
		if !first {
			link = newNode(opBinary, "and", all, link)
		}
		all = link
	}
	return all
}

func (p *parser) atComparison() bool {
	return p.at("==", "!=", "<", "<=", ">", ">=", "in") || p.at("not") && p.peek(1).is(nameToken, "in")
}

func (p *parser) signed() *node {
	if !p.at("-", "+") {
		return p.postfix(p.primary())
	}
	defer p.nest()()
	return newNode(opUnary, p.next().text, p.signed())
}

func (p *parser) primary() *node {
	switch kind := p.peek(0).kind; {
	case kind == stringToken:
		var text strings.Builder
		at := p.peek(0).at + 1
		for p.peek(0).kind == stringToken {
			text.WriteString(p.next().text)
		}
		return &node{op: opLiteral, at: at, value: NewString(text.String())}
	case kind == numberToken:
		return literal(numberLiteral(p.next().text))
	case p.at("true", "True", "false", "False"):
		return literal(newBool(strings.EqualFold(p.next().text, "true")))
	case p.take("none") || p.take("None"):
		return literal(none())
	case kind == nameToken:
		return p.named(opName)
	case p.take("("):
		inner := newNode(opTuple, "")
		if !p.at(")") {
			inner = p.tuple(p.expression)
		}
		p.expect(")")
		return inner
	case p.take("["):
		return p.commas(newNode(opList, ""), "]", func() []*node { return []*node{p.expression()} })
	case p.take("{"):
		return p.commas(newNode(opDict, ""), "}", func() []*node {
			key := p.expression()
			p.expect(":")
			return []*node{key, p.expression()}
		})
	}
	p.unexpected("a value")
	return nil
}

func numberLiteral(text string) *Value {
	text = strings.ReplaceAll(text, "_", "")
	base := 10
	if strings.ContainsAny(text, "xobXOB") {
		base = 0
	}
	n, err := strconv.ParseInt(text, base, 64)
	if err == nil {
		return newInt(n)
	}
	if errors.Is(err, strconv.ErrRange) && (base != 10 || !strings.ContainsAny(text, ".eE")) {
		return cmp.Or(parseBigInt(text, base), NewUnknown(tooLarge()))
	}
	x, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		syntaxError("a number is malformed")
	}
	return newFloat(x)
}

// commas adds to a node what stands before a closing bracket.
func (p *parser) commas(to *node, closer string, item func() []*node) *node {
	for !p.take(closer) {
		to.parts = append(to.parts, item()...)
		if !p.at(closer) && !p.take(",") {
			p.unexpected("a comma or " + closer)
		}
	}
	return to
}

func (p *parser) arguments(call *node) *node {
	return p.commas(call, ")", func() []*node {
		if p.at("*", "**") {
			return []*node{newNode(opUnpack, p.next().text, p.expression())}
		}
		if !p.peek(1).is(symbolToken, "=") {
			return []*node{p.expression()}
		}
		keyword := p.name()
		p.next()
		return []*node{newNode(opKeyword, keyword, p.expression())}
	})
}

func (p *parser) postfix(base *node) *node {
	for {
		switch {
		case p.take("."):
			if p.peek(0).kind == numberToken {
				base = newNode(opItem, "", base, p.primary())
			} else {
				base = p.attribute(base)
			}
		case p.take("["):
			base = p.subscript(base)
		case !p.take("("):
			return base
		case base.op == opName:
			base = p.arguments(&node{op: opCall, name: base.name, at: base.at})
		case base.op == opAttribute:
			p.changesValues = p.changesValues || slices.Contains(changingMethods, base.parts[1].name)
			base = p.arguments(newNode(opMethod, base.parts[1].value.Text, base.parts[0]))
		default:
			base = p.arguments(newNode(opUnsupported, "a computed function", base))
		}
	}
}

func (p *parser) attribute(base *node) *node {
	key := p.named(opLiteral)
	key.value = NewString(key.name)
	return newNode(opAttribute, "", base, key)
}

func (p *parser) subscript(base *node) *node {
	open := literal(none())
	slice := newNode(opSlice, "", base, open, open, open)
	for i := 1; i == 1 || i <= 3 && p.take(":"); i++ {
		if !p.at(":", "]") {
			slice.parts[i] = p.tuple(p.expression)
		}
		if i == 1 && slice.parts[1] != open && p.take("]") {
			return newNode(opItem, "", base, slice.parts[1])
		}
	}
	p.expect("]")
	return slice
}

func (p *parser) filters(input *node) *node {
	for p.at("|", "is") {
		if p.next().text == "is" {
			input = p.test(input)
		} else {
			input = p.filter(input)
		}
	}
	return input
}

func (p *parser) filter(input *node) *node {
	filter := p.plugin(opFilter, input)
	if p.take("(") {
		p.arguments(filter)
	}
	return filter
}

func (p *parser) test(input *node) *node {
	negated := p.take("not")
	test := p.plugin(opTest, input)
	kind := p.peek(0).kind
	if p.take("(") {
		p.arguments(test)
	} else if p.at("[", "{") || kind != symbolToken && kind != endToken && !p.at("else", "or", "and", "if") {
		test.parts = append(test.parts, p.postfix(p.primary()))
	}
	if negated {
		return newNode(opUnary, "not", test)
	}
	return test
}

// plugin reads a name such as ansible.builtin.bool.
func (p *parser) plugin(op operation, input *node) *node {
	plugin := p.named(op, input)
	parts := []string{plugin.name}
	for p.take(".") {
		parts = append(parts, p.name())
	}
	plugin.name = strings.Join(parts, ".")
	return plugin
}
