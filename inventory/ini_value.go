package inventory

import (
	"strings"

	"stocktake/internal/base/spelling"
)

// readValue gives a definition its value: a Python literal if the text is one,
// and otherwise the text itself.
func (r *iniReader) readValue(def *Definition, value word) {
	r.value = value
	w := &r.value
	pos := r.src.pos(w.start)
	p := literalParser{text: w.text, locate: r.locate}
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
	def.Value.setEnd(def.End)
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
	if p.err == unhashable && strings.HasPrefix(w.text, "{{") && isConstantExpression(w.text) {
		return Problem{
			Kind: SyntaxError, Pos: def.Value.Pos,
			Message: "under Python 3, Ansible takes this expression for a set of sets and refuses the file",
			Help:    "write the value without the braces",
		}, true
	}
	if !strings.ContainsAny(w.text, "[{#;") {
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
	at := trailingComment(masked)
	if at < 0 {
		at = semicolonComment(masked)
	}
	if at >= 0 {
		return Problem{
			Kind: CommentInValue, Pos: r.src.pos(w.offset(at)),
			Message: "this " + masked[at:at+1] + " and the text after it become part of the value of " + def.Name,
			Help:    "move the comment to a line of its own; if it belongs to the value, put quotes around the value",
		}, true
	}
	return Problem{}, false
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

// trailingComment returns the offset of the first # that follows a blank and is
// outside quotes, or -1.
func trailingComment(text string) int {
	var quote byte
	for i := range len(text) {
		switch c := text[i]; {
		case c == quote:
			quote = 0
		case quote != 0:
		case (c == '"' || c == '\'') && (i == 0 || !spelling.InIdentifier(text[i-1])):
			quote = c
		case c == '#' && i > 0 && (text[i-1] == ' ' || text[i-1] == '\t'):
			return i
		}
	}
	return -1
}

// semicolonComment returns the offset of a ; that stands apart after one word or
// one literal, or -1. After more words it may well join two commands.
func semicolonComment(text string) int {
	at := strings.IndexByte(text, ';')
	value := strings.TrimRight(text[:max(at, 0)], " \t")
	if len(value) >= at || strings.Count(text, ";") > 1 {
		return -1
	}
	if strings.ContainsAny(value, ` "'`) && parseLiteral(value, Position{}) == nil {
		return -1
	}
	return at
}
