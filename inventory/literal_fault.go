package inventory

import (
	"strings"
	"unicode/utf8"
)

// What a word processor or a web page leaves in text that is pasted from it.
const (
	smartQuotes  = "‘’“”„«»´`"
	noBreakSpace = '\u00a0'
)

func (p *literalParser) limitProblem() (Problem, bool) {
	switch p.fault {
	case tooDeep:
		return pastLimit(p.locate(p.faultAt), "this value's nesting", maxDepth, "levels"), true
	case tooMany:
		return pastLimit(p.locate(p.faultAt), "this value", maxValues, "parts"), true
	default:
		return Problem{}, false
	}
}

// describeFault returns the offset of the parser's fault, a clause that names
// it, and what to do.
func (p *literalParser) describeFault() (at int, cause, help string) {
	rest := p.text[p.faultAt:]
	next, _ := utf8.DecodeRuneInString(rest)
	// A string that lacks its closing quote ends at the next opening quote instead.
	if quote := strings.IndexAny(p.text[p.lastString:p.end], smartQuotes); p.lastString > 0 && quote >= 0 && p.swallowedSeparator() {
		return p.lastString + quote, "this is a typographic quote", `replace it with ' or "`
	}
	switch {
	case strings.ContainsRune(smartQuotes, next):
		return p.faultAt, "this is a typographic quote", `replace it with ' or "`
	case next == noBreakSpace:
		return p.faultAt, "this is a no-break space", "replace it with an ordinary space"
	case p.swallowedSeparator():
		return p.lastString, "this quote is not closed where it should be", "add the closing quote; a quote inside a string needs a backslash"
	case p.fault == openQuote:
		return p.faultAt, "this quote is never closed", "add the closing quote"
	case p.fault == openBracket:
		return p.faultAt, "this bracket is never closed", "add the closing bracket, on the same line"
	case p.fault == wrongBracket:
		return p.faultAt, "this bracket does not match the one that is open", "close each [ with ] and each { with }, the inner one first"
	case p.fault == bareWord && isJSONWord(leadingWord(rest)):
		return p.faultAt, "INI values are Python, which does not know JSON's true, false and null", "write True, False or None"
	case p.fault == bareWord:
		return p.faultAt, "this word has no quotes", "put quotes around every key and every string"
	case p.fault == wantComma:
		return p.faultAt, "a comma or a closing bracket is missing before this", "separate the items with commas"
	case p.fault == wantColon, p.fault == isSet:
		return p.faultAt, "a colon is missing after this key", "write a dict as {'key': 'value'} and a list as ['one', 'two']"
	case p.fault == wantEnd:
		return p.faultAt, "this text follows its last bracket", "remove it; only # starts a comment here"
	case p.fault == badEscape:
		return p.faultAt, "this backslash starts an escape that is not complete", "double the backslash"
	case p.fault == unhashable:
		return p.faultAt, "a list or dict stands where a key should", "write a list of dicts as [{...}, {...}]"
	default:
		return p.faultAt, "a value is missing here", "add the value, or remove the comma or colon before it"
	}
}

// swallowedSeparator reports whether text follows the latest string directly,
// the mark of a string that ran on to the opening quote of the next.
func (p *literalParser) swallowedSeparator() bool {
	if p.lastString == 0 || p.faultAt != p.end || p.faultAt == len(p.text) || p.text[p.end-1] != p.text[p.lastString] {
		return false
	}
	return (p.fault == wantComma || p.fault == wantColon) && p.text[p.faultAt] != '=' && p.text[p.faultAt] != ':'
}
