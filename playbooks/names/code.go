package names

import (
	"strings"

	"stocktake/internal/base/spelling"
)

type tokenKind uint8

const (
	symbol tokenKind = iota
	word
	quoted
)

type token struct {
	kind tokenKind
	text string
}

// scan splits Jinja or Python into tokens, up to a closer outside braces. Unlike
// a parser it accepts anything, so no odd file can hide a name.
func scan(text, closer string) (tokens []token, rest string) {
	braces := 0
	if closer == "" {
		tokens = make([]token, 0, len(text)/8)
	}
	for text != "" && (closer == "" || braces > 0 || !strings.HasPrefix(text, closer)) {
		size := 1
		switch c := text[0]; {
		case c <= ' ':
		case c == '#' && closer == "":
			size = len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return r != '\n' }))
		case c == '"' || c == '\'':
			var content string
			content, size = stringAt(text)
			tokens = append(tokens, token{quoted, content})
		case spelling.InIdentifier(c):
			size = len(text) - len(strings.TrimLeftFunc(text, spelling.InIdentifier))
			tokens = append(tokens, token{word, text[:size]})
		default:
			braces += strings.Count(text[:1], "{") - strings.Count(text[:1], "}")
			tokens = append(tokens, token{symbol, text[:1]})
		}
		text = text[size:]
	}
	return tokens, strings.TrimPrefix(text, closer)
}

func stringAt(text string) (content string, size int) {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	for i := len(quote); i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if strings.HasPrefix(text[i:], quote) {
			return text[len(quote):i], i + len(quote)
		}
	}
	return text[len(quote):], len(text)
}

func separatesWords(r rune) bool { return !spelling.InIdentifier(r) }

// LearnJinja adds what the Jinja in a text reads.
func (w *Words) LearnJinja(text string) {
	for found := true; found; {
		if _, text, found = strings.Cut(text, "{"); strings.HasPrefix(text, "{") {
			text = w.learnExpression(text[1:], "}}")
		} else if strings.HasPrefix(text, "%") {
			text = w.learnExpression(text[1:], "%}")
		}
	}
}

func (w *Words) learnExpression(text, closer string) (rest string) {
	tokens, rest := scan(text, closer)
	looksUp, takesPattern, chain := false, false, ""
	for _, next := range tokens {
		name := lastPart(next.text)
		looksUp = looksUp || name == "vars" || name == "hostvars"
		takesPattern = takesPattern || name == "varnames"
	}
	for i, next := range tokens {
		before := at(tokens, i-1)
		switch {
		case next.kind == quoted:
			w.LearnText(next.text)
			around := surroundingsOf(tokens, i)
			around.isCertain, around.isPattern = looksUp || takesPattern, takesPattern
			w.learnString(next.text, around)
		case next.kind != word:
			continue
		case before == "." || before == "|" || before == "is" || at(tokens, i+1) == "(":
			w.Mention(next.text)
		default:
			w.Declare(next.text)
		}
		// A plugin may fold a_b_c into a tree of facts, which is then read as a.b.c.
		if (before == "." || before == "[" && next.kind == quoted) && len(chain) < longestName {
			chain += "_" + next.text
			w.Mention(chain)
		} else {
			chain = next.text
		}
	}
	return rest
}

func at(tokens []token, i int) string {
	if i < 0 || i >= len(tokens) || tokens[i].kind == quoted {
		return ""
	}
	return tokens[i].text
}

// LearnPython takes a plugin's strings for names, or for parts of names.
func (w *Words) LearnPython(text string) {
	tokens, _ := scan(text, "")
	parts, listsPlugins := set{}, strings.Contains(text, "class FilterModule") || strings.Contains(text, "class TestModule")
	for i, next := range tokens {
		if listsPlugins && next.kind == word && i+1 < len(tokens) && tokens[i+1].text == "=" {
			w.Mention(next.text) // As in dict(name=function).
		}
		if next.kind != quoted {
			continue
		}
		w.LearnText(next.text)
		if len(next.text) < longestName && !strings.ContainsAny(next.text, " \n") {
			w.learnString(next.text, surroundingsOf(tokens, i))
			for part := range strings.FieldsFuncSeq(fillGaps(next.text, " "), separatesWords) {
				parts[strings.Trim(part, "_")] = true
			}
		}
	}
	w.parts = parts
}
