package names

import (
	"slices"
	"strings"
	"unicode"

	"stocktake/internal/base/spelling"
)

const longestName = 200

// A pattern is a regular expression for names that are built from parts. It is
// certain if it stands right beside a lookup of variables.
type pattern struct {
	source    string
	isCertain bool
}

// surroundings are what the code around a string does with it.
type surroundings struct {
	// joinsLeft and joinsRight are set if something is put before or after it.
	joinsLeft, joinsRight bool
	// isCertain is set beside a lookup of variables, and isPattern if that takes a regular expression.
	isCertain, isPattern bool
}

func surroundingsOf(tokens []token, i int) surroundings {
	joins := func(i int) bool { return slices.Contains([]string{"+", "~"}, at(tokens, i)) }
	return surroundings{
		joinsLeft:  joins(i-1) || at(tokens, i-2) == "endswith" || at(tokens, i-2) == "join",
		joinsRight: joins(i+1) || at(tokens, i-2) == "startswith" || at(tokens, i-2) == "join",
	}
}

// fillGaps replaces the places in a string that Jinja or a format fills in.
func fillGaps(text, with string) string {
	filled := ""
	for {
		start := strings.IndexAny(text, "{%")
		if start < 0 {
			return filled + text
		}
		if size := gapAt(text[start:]); size > 0 {
			filled, text = filled+text[:start]+with, text[start+size:]
		} else {
			filled, text = filled+text[:start+1], text[start+1:]
		}
	}
}

// gapAt returns the length of the {{ a }}, {a}, %s or %(a)s that a text starts with, or 0.
func gapAt(text string) int {
	if end := strings.Index(text, "}}"); end >= 0 && strings.HasPrefix(text, "{{") {
		return end + len("}}")
	}
	rest, closers := text[1:], "sd"
	if text[0] == '{' {
		rest, closers = strings.TrimLeftFunc(rest, spelling.InIdentifier), "}"
	} else if key, isKeyed := strings.CutPrefix(rest, "("); isKeyed {
		rest = strings.TrimPrefix(strings.TrimLeftFunc(key, spelling.InIdentifier), ")")
	}
	if rest == "" || !strings.Contains(closers, rest[:1]) {
		return 0
	}
	return len(text) - len(rest) + 1
}

// learnString takes a string for a name, or for the pattern of names that are built from it.
func (w *Words) learnString(text string, around surroundings) {
	if len(text) > longestName {
		return
	}
	if !strings.ContainsFunc(text, separatesWords) {
		w.Mention(text)
	}
	if !around.isCertain && !strings.Contains(text, "_") {
		return
	}
	fixed := fillGaps(text, "")
	w.joinsWords = w.joinsWords || around.isCertain && fixed == "_" && (text != fixed || around.joinsLeft && around.joinsRight)
	if !strings.ContainsFunc(fixed, unicode.IsLetter) || !around.isCertain && !strings.Contains(fixed, "_") {
		return
	}
	var source string
	switch {
	case around.isPattern || strings.ContainsAny(fixed, "^$") || strings.Contains(fixed, ".*") || strings.Contains(fixed, ".+"):
		source = fillGaps(text, ".*")
	case strings.ContainsFunc(fixed, separatesWords):
		return
	default:
		source = fillGaps(text, ".+")
		if around.joinsLeft || strings.HasPrefix(text, "_") && around.isCertain {
			source = ".+" + source
		}
		if around.joinsRight || strings.HasSuffix(text, "_") {
			source += ".+"
		}
		if source == text {
			return
		}
		source = "^" + source + "$"
	}
	w.patterns = append(w.patterns, pattern{source, around.isCertain})
}
