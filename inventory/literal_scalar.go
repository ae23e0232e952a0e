package inventory

import (
	"strings"

	"stocktake/internal/base/spelling"
)

func (p *literalParser) number() *Value {
	start := p.at
	negative := p.take('-')
	if negative || p.take('+') {
		p.peek()
	}
	end := p.at
	for end < len(p.text) && (spelling.InIdentifier(p.text[end]) || p.text[end] == '.' || p.atExponentSign(end)) {
		end++
	}
	var value *Value
	if end > p.at && (isDigit(p.text[p.at]) || p.text[p.at] == '.') {
		value = pythonNumber(p.text[p.at:end])
	}
	if value == nil {
		return p.fail(bareWord, start)
	}
	if negative {
		negate(value)
	}
	p.advance(end - p.at)
	value.Text, value.Pos = p.text[start:end], p.locate(start)
	return value
}

func (p *literalParser) atExponentSign(i int) bool {
	return i > p.at+1 && (p.text[i] == '+' || p.text[i] == '-') && p.text[i-1]|0x20 == 'e' && p.text[p.at+1]|0x20 != 'x'
}

func (p *literalParser) word() *Value {
	start, word := p.at, leadingWord(p.text[p.at:])
	var value *Value
	switch {
	case word == "":
		return p.fail(wantValue, start)
	case word == "True", word == "False", p.grammar != python && (word == "true" || word == "false"):
		value = &Value{Kind: Bool, Bool: strings.EqualFold(word, "true")}
	case word == "None", p.grammar != python && word == "null":
		value = &Value{Kind: Null}
	default:
		return p.fail(bareWord, start)
	}
	if p.grammar == rendered && isJSONWord(word) {
		p.jsonWords = append(p.jsonWords, start)
	}
	p.advance(len(word))
	value.Pos = p.locate(start)
	return value
}

func leadingWord(text string) string {
	end := 0
	for end < len(text) && spelling.InIdentifier(text[end]) {
		end++
	}
	return text[:end]
}
