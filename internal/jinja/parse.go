package jinja

import (
	"slices"
	"strings"
)

// Template is a parsed text.
type Template struct {
	text string
	body *node
	// fault is set instead of body if the text could not be parsed.
	fault *Fault
}

type operation uint8

// Each operation is followed by what a node's parts are.
const (
	opLiteral   operation = iota
	opName                // none
	opList                // items
	opTuple               // items
	opDict                // key, value, key, value...
	opAttribute           // base, key
	opItem                // base, key
	opSlice               // base, start, stop, step
	opCall                // arguments
	opMethod              // base, arguments
	opFilter              // input, arguments
	opTest                // input, arguments
	opKeyword             // value
	opUnary               // operand
	opBinary              // left, right
	opChoice              // condition, value, else
	opBlock               // statements
	opPrint               // value
	opIf                  // condition, block, else
	opFor                 // target, sequence, condition, block, else
	opSet                 // target, value
)

// A node is an expression or a statement. A part that was left out is nil.
type node struct {
	op operation
	// name is the variable, function, filter, test, keyword or operator.
	name  string
	value *Value
	parts []*node
	// latest is what the node last made of a long list.
	latest *filtered
}

func newNode(op operation, name string, parts ...*node) *node {
	return &node{op: op, name: name, parts: parts}
}

func literal(v *Value) *node { return &node{op: opLiteral, value: v} }

// Parse reads a template. A syntax error shows when it is rendered.
func Parse(text string) *Template {
	t := &Template{text: text}
	t.fault = catch(func() {
		if strings.HasPrefix(text, "#jinja2:") {
			unsupported("a #jinja2: header")
		}
		l := lexer{rest: strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n")}
		l.template()
		p := parser{tokens: l.tokens}
		t.body, _ = p.block()
	})
	return t
}

type parser struct {
	tokens []token
	depth  int
}

func (p *parser) peek(ahead int) token {
	if ahead >= len(p.tokens) {
		return token{}
	}
	return p.tokens[ahead]
}

func (p *parser) next() token {
	next := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return next
}

// at reports whether the next token is one of these words or symbols.
func (p *parser) at(texts ...string) bool {
	next := p.peek(0)
	return (next.kind == nameToken || next.kind == symbolToken) && slices.Contains(texts, next.text)
}

func (p *parser) take(text string) bool { return p.at(text) && p.next().kind != endToken }

func (p *parser) expect(text string) {
	if !p.take(text) {
		p.unexpected(text)
	}
}

// unexpected quotes only symbols, because a word may be part of a password.
func (p *parser) unexpected(wanted string) {
	found := [...]string{"the end", "text", "a word", "a string", "a number", p.peek(0).text}[p.peek(0).kind]
	syntaxError("it has " + found + " where " + wanted + " belongs")
}

func (p *parser) name() string {
	if p.peek(0).kind != nameToken {
		p.unexpected("a name")
	}
	return p.next().text
}

// nest counts one level, until its result is called.
func (p *parser) nest() func() {
	if p.depth++; p.depth > maxDepth {
		failTooDeep()
	}
	return func() { p.depth-- }
}

// block reads statements up to the first word of one of the tags that may end it.
func (p *parser) block(enders ...string) (block *node, ender string) {
	defer p.nest()()
	block = newNode(opBlock, "")
	for len(p.tokens) > 0 {
		switch next := p.next(); {
		case next.kind == textToken && next.text == "":
		case next.kind == textToken:
			block.parts = append(block.parts, newNode(opPrint, "", literal(NewString(next.text))))
		case next.text == "{{":
			block.parts = append(block.parts, newNode(opPrint, "", p.tuple(p.expression)))
			p.expect("}}")
		case p.at(enders...):
			return block, p.next().text
		default:
			block.parts = append(block.parts, p.statement())
			p.expect("%}")
		}
	}
	if len(enders) > 0 {
		syntaxError("{% " + enders[0] + " %} is missing")
	}
	return block, ""
}

// body reads the end of a tag and the block after it.
func (p *parser) body(enders ...string) (block *node, ender string) {
	p.take(":")
	p.expect("%}")
	return p.block(enders...)
}

func (p *parser) statement() *node {
	switch tag := p.name(); tag {
	case "if":
		return p.ifStatement()
	case "for":
		return p.forStatement()
	case "set":
		return p.setStatement()
	case "macro", "call", "filter", "include", "import", "from", "extends", "block", "with", "autoescape", "print", "do", "break", "continue", "trans":
		unsupported("{% " + tag + " %}")
	case "elif", "else", "endif", "endfor", "endset":
		syntaxError("{% " + tag + " %} has no block to belong to")
	}
	syntaxError("the word after {% is not a statement")
	return nil
}

func (p *parser) ifStatement() *node {
	defer p.nest()()
	condition := p.tuple(p.or)
	then, ender := p.body("endif", "elif", "else")
	var otherwise *node
	switch ender {
	case "elif":
		otherwise = p.ifStatement()
	case "else":
		otherwise, _ = p.body("endif")
	}
	return newNode(opIf, "", condition, then, otherwise)
}

func (p *parser) forStatement() *node {
	target := p.tuple(p.target)
	p.expect("in")
	sequence := p.tuple(p.or)
	var condition, otherwise *node
	if p.take("if") {
		condition = p.expression()
	}
	if p.at("recursive") {
		unsupported("a recursive loop")
	}
	block, ender := p.body("endfor", "else")
	if ender == "else" {
		otherwise, _ = p.body("endfor")
	}
	return newNode(opFor, "", target, sequence, condition, block, otherwise)
}

func (p *parser) setStatement() *node {
	target := p.tuple(p.target)
	if p.take("=") {
		return newNode(opSet, "", target, p.tuple(p.expression))
	}
	captured := newNode(opBlock, "")
	value := p.filters(captured)
	block, _ := p.body("endset")
	captured.parts = block.parts
	return newNode(opSet, "", target, value)
}

func (p *parser) target() *node {
	defer p.nest()()
	if p.take("(") {
		targets := p.tuple(p.target)
		p.expect(")")
		return targets
	}
	target := newNode(opName, p.name())
	if p.take(".") {
		return newNode(opAttribute, "", target, literal(NewString(p.name())))
	}
	return target
}
