package inventory

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// readValue gives a definition its value: a Python literal if the text is one,
// and otherwise the text itself.
func (r *iniReader) readValue(def *Definition, w *word) {
	pos := r.src.pos(w.start)
	p := literalParser{text: w.text, locate: func(i int) Position { return r.src.pos(w.offset(i)) }}
	end := w.end
	// Python takes a leading blank, which only quotes can keep, for an indent.
	if !strings.HasPrefix(w.text, " ") && !strings.HasPrefix(w.text, "\t") {
		def.Value = p.parse()
	}
	if def.Value != nil {
		def.Value.Pos = pos
		if def.Syntax == INIVars {
			end = w.offset(p.end)
		}
		for _, repeat := range p.repeats {
			r.reportRepeat(repeat, def)
		}
	} else {
		def.Value = &Value{Kind: String, Text: w.text, Pos: pos}
		if problem, found := r.explainString(def, w, &p); found {
			problem.Definition, def.Misread = def, problem.Kind == ReadAsString || problem.Kind == CommentInValue
			r.report(problem)
		}
	}
	def.End = r.src.pos(end)
	if r.src.secret {
		markSecret(def.Value)
	}
}

// explainString looks for a sign that a value which is not a literal is not
// read as its author meant. The parser p has failed on it.
func (r *iniReader) explainString(def *Definition, w *word, p *literalParser) (Problem, bool) {
	if problem, found := p.limitProblem(); found {
		return problem, true
	}
	if p.fault == unhashable && strings.HasPrefix(w.text, "{{") && isConstantExpression(w.text) {
		return Problem{
			Kind: Unportable, Pos: def.Value.Pos,
			Message: "under Python 3, Ansible takes this expression for a set of sets and refuses the file",
			Help:    "write the value without the braces",
		}, true
	}
	if !strings.ContainsAny(w.text, "[{#") {
		return Problem{}, false
	}
	masked := maskJinja(w.text)
	if looksLikeCollection(masked) {
		if problem, found := r.explainCollection(w, masked); found {
			return problem, true
		}
		// A comment after a list that waits for Jinja is dropped along with the quotes.
		return Problem{}, false
	}
	if def.Syntax == INIHostLine {
		return r.explainEatenQuotes(w)
	}
	if hash := trailingComment(masked); hash >= 0 {
		return Problem{
			Kind: CommentInValue, Pos: r.src.pos(w.offset(hash)),
			Message: "this # and the text after it become part of the value of " + def.Name,
			Help:    "move the comment to a line of its own; if it belongs to the value, put quotes around the value",
		}, true
	}
	return Problem{}, false
}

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

// isConstantExpression reports whether the text is one literal inside {{ and }}.
func isConstantExpression(text string) bool {
	inner, closed := strings.CutSuffix(text[2:], "}}")
	p := literalParser{text: inner, locate: nowhere}
	return closed && p.parse() != nil
}

// jinjaFiller stands in for Jinja. As a digit it is a value outside quotes and
// harmless inside them.
const jinjaFiller = "1"

// maskJinja overwrites expressions, statements and comments, keeping all offsets.
func maskJinja(text string) string {
	var masked strings.Builder
	for {
		open := strings.IndexByte(text, '{')
		if open < 0 || open+1 == len(text) {
			return masked.String() + text
		}
		size := 1
		if kind := strings.IndexByte("{%#", text[open+1]); kind >= 0 {
			size = len(text) - open
			if end := strings.Index(text[open+2:], []string{"}}", "%}", "#}"}[kind]); end >= 0 {
				size = end + 4
			}
			masked.WriteString(text[:open] + strings.Repeat(jinjaFiller, size))
		} else {
			masked.WriteString(text[:open+1])
		}
		text = text[open+size:]
	}
}

const smartQuotes = "‘’“”„«»´`"

// looksLikeCollection tells a list or dict from text that only begins with a
// bracket, such as [a-z]+, [::1]:8443 or {name}.
func looksLikeCollection(text string) bool {
	if text == "" || text[0] != '[' && text[0] != '{' {
		return false
	}
	inner := strings.TrimLeft(text, "[{ \t")
	if first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(inner, "u")); strings.ContainsRune(`'"`+smartQuotes, first) {
		return true
	}
	word := leadingWord(inner)
	if word == "" {
		return false
	}
	// The first bracket must last to the end, or to a comment.
	if hash := trailingComment(text); hash >= 0 {
		text = strings.TrimSpace(text[:hash])
	}
	depth := 0
	for i := range len(text) - 1 {
		if depth += bracketBalance(text[i : i+1]); depth == 0 {
			return false
		}
	}
	if strings.Contains(text[:len(text)-len(strings.TrimLeft(text, "[{ \t"))], "{") {
		return strings.ContainsAny(inner, ":=")
	}
	return strings.ContainsAny(inner, `,'"`) || isJSONWord(word) && inner == word+"]"
}

func isJSONWord(word string) bool { return word == "true" || word == "false" || word == "null" }

// trailingComment returns the offset of the first # that follows a blank and is
// outside quotes, or -1.
func trailingComment(text string) int {
	var quote byte
	for i := range len(text) {
		switch c := text[i]; {
		case c == quote:
			quote = 0
		case quote != 0:
		case (c == '"' || c == '\'') && (i == 0 || !isWordByte(text[i-1])):
			quote = c
		case c == '#' && i > 0 && (text[i-1] == ' ' || text[i-1] == '\t'):
			return i
		}
	}
	return -1
}

// explainCollection finds what keeps a list or dict from being read as one.
func (r *iniReader) explainCollection(w *word, masked string) (Problem, bool) {
	if problem, found := r.explainEatenQuotes(w); found {
		return problem, true
	}
	p := literalParser{text: masked, dialect: rendered, locate: nowhere}
	parsed := p.parse() != nil
	if masked != w.text {
		// Ansible reads the text again after Jinja, which may supply what is missing here.
		nextToJinja := func(i int) bool { return i >= 0 && i < len(masked) && masked[i] != w.text[i] }
		if parsed || strings.Contains(w.text, "{%") || nextToJinja(p.faultAt) || nextToJinja(p.end-1) || p.fault == bareWord && strings.Contains(leadingWord(masked[p.faultAt:]), "1111") {
			return Problem{}, false
		}
	}
	var edit *Edit
	if parsed {
		edit = r.respellJSONWords(w, p.jsonWords)
		p = literalParser{text: masked, locate: p.locate}
		p.parse()
	}
	at, cause, help := p.describeFault()
	kind := "list"
	if masked[0] == '{' {
		kind = "dict"
	}
	return Problem{
		Kind: ReadAsString, Pos: r.src.pos(w.offset(at)), JSON: json.Valid([]byte(w.text)), Edit: edit,
		Message: "Ansible reads this " + kind + " as a string, because " + cause, Help: help,
	}, true
}

// respellJSONWords returns the edit that puts the words at some indexes of a
// value into Python. Both spellings of each have the same length.
func (r *iniReader) respellJSONWords(w *word, indexes []int) *Edit {
	if len(indexes) == 0 || r.src.secret {
		return nil
	}
	var text strings.Builder
	start := w.offset(indexes[0])
	end := start
	for _, i := range indexes {
		at, word := w.offset(i), leadingWord(w.text[i:])
		if !strings.HasPrefix(r.src.text[at:], word) {
			return nil
		}
		text.WriteString(r.src.text[end:at] + map[string]string{"true": "True", "false": "False", "null": "None"}[word])
		end = at + len(word)
	}
	return &Edit{Start: r.src.pos(start), End: r.src.pos(end), Text: text.String()}
}

// explainEatenQuotes recognises a list or dict on a host line that is right as
// written, but loses its quotes when the line is split into words.
func (r *iniReader) explainEatenQuotes(w *word) (Problem, bool) {
	if w.offsets == nil || w.text == "" || w.text[0] != '[' && w.text[0] != '{' {
		return Problem{}, false
	}
	written := r.src.text[w.start:w.end]
	skipped := 0
	if last := len(written) - 1; last > 0 && written[0] == written[last] && (written[0] == '"' || written[0] == '\'') {
		written, skipped = written[1:last], 1
	}
	written = maskJinja(written)
	quote := strings.IndexAny(written, `'"`)
	if quote < 0 || len(written) == len(w.text) || strings.Contains(written, `\"`) || parseLiteral(written, Position{}) == nil {
		return Problem{}, false
	}
	return Problem{
		Kind: ReadAsString, Pos: r.src.pos(w.start + skipped + quote),
		Message: "Ansible reads this value as a string, because a host line drops these quotes as a shell would",
		Help:    `put double quotes around the whole value and single quotes inside it: name="{'key': 'value'}"`,
	}, true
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
	case next == '\u00a0':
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
