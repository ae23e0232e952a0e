package jinja

import (
	"slices"
	"strings"
)

// Template is a parsed text. It is safe for concurrent use until it is rendered.
type Template struct {
	text string
	body *node
	// problem is set instead of body if the text could not be parsed.
	problem      *Problem
	isExpression bool
	// changesValues is set if the template calls a method such as append.
	changesValues bool
	// spent counts the steps of all evaluations that were not free.
	spent int
}

type operation uint8

// Each operation is followed by what a node's parts are.
const (
	opLiteral     operation = iota
	opName                  // none
	opList                  // items
	opTuple                 // items
	opDict                  // key, value, key, value...
	opAttribute             // base, key
	opItem                  // base, key
	opSlice                 // base, start, stop, step
	opCall                  // arguments
	opMethod                // base, arguments
	opFilter                // input, arguments
	opTest                  // input, arguments
	opKeyword               // value
	opUnary                 // operand
	opBinary                // left, right
	opChoice                // condition, value, else
	opBlock                 // statements
	opText                  // none
	opPrint                 // value
	opIf                    // condition, block, else
	opFor                   // target, sequence, condition, block, else
	opSet                   // target, value
	opUnpack                // the list after *, or the dict after **
	opMacro                 // list of parameters, block
	opCallBlock             // call, macro
	opWith                  // block of assignments, block
	opInclude               // file
	opUnsupported           // whatever it reads
)

// A node is an expression or a statement. A part that was left out is nil.
type node struct {
	op operation
	// name is the variable, function, filter, test, keyword or operator.
	name string
	// at is the offset of the name or string in the template.
	at    int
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
	source, endsLine := strings.CutSuffix(text, "\n")
	if endsLine {
		source = strings.TrimSuffix(source, "\r")
	}
	header, _, _ := strings.Cut(text, "\n")
	hasHeader := strings.HasPrefix(header, "#jinja2:")
	t := &Template{text: text}
	t.parse(source, func(l *lexer) {
		if hasHeader && strings.Contains(header, "_string") {
			unsupported("delimiters of its own")
		}
		l.template()
	}, func(p *parser) *node {
		body, _ := p.block()
		if hasHeader {
			return newNode(opBlock, "", newNode(opUnsupported, "a #jinja2: header"), body)
		}
		return body
	})
	return t
}

// ParseExpression reads an expression without braces, such as the condition of a task.
func ParseExpression(text string) *Template {
	t := &Template{text: text, isExpression: true}
	t.parse(text, func(l *lexer) { l.words("", "") }, func(p *parser) *node {
		value := p.tuple(p.expression)
		if len(p.tokens) > 0 {
			p.unexpected("the end")
		}
		return newNode(opBlock, "", newNode(opPrint, "", value))
	})
	return t
}

func (t *Template) parse(source string, lex func(*lexer), read func(*parser) *node) {
	l := &lexer{rest: source, size: len(source), tokens: make([]token, 0, min(4+len(source)/6, 256))}
	if t.problem = catch(func() { lex(l) }); t.problem != nil {
		t.problem.Offset = l.size - len(l.rest)
		return
	}
	p := &parser{tokens: l.tokens}
	if t.problem = catch(func() { t.body = read(p) }); t.problem != nil {
		if t.problem.Offset = len(source); len(p.tokens) > 0 {
			t.problem.Offset = p.tokens[0].at
		}
	}
	t.changesValues = p.changesValues
}

// Problem returns the reason why the template could not be parsed, or nil.
func (t *Template) Problem() *Problem { return t.problem }

type parser struct {
	tokens        []token
	depth         int
	changesValues bool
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

// named reads a name into a new node.
func (p *parser) named(op operation, parts ...*node) *node {
	at := p.peek(0).at
	return &node{op: op, at: at, name: p.name(), parts: parts}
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
			block.parts = append(block.parts, &node{op: opText, value: NewString(next.text)})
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
