package mask

import (
	"slices"
	"strings"
	"unicode"

	"stocktake/internal/base/spelling"
)

// assignment matches a name and what separates it from its value, in INI, YAML,
// JSON or a Python literal. A quote or the separator may be missing, since the
// lines that findings quote are the broken ones.
var assignment = compiled(`([\w.-]+)(?:[\\'"‘’“”]*[ \t]*[=:][ \t]*|['"][ \t]+['"])`)

// firstWord matches a line's first name if only blanks follow it.
var firstWord = compiled(`^\s*(\w+)[ \t]+[^\s=:]`)

// Line hides the secrets in a line of an inventory, one star a character so
// that columns stay. It goes by the text, which need not parse. isSecret tells
// the names whose values to hide, and known are secrets that the line holds
// under no such name.
func Line(line string, isSecret func(name string) bool, known ...string) string {
	hidden := make([]bool, len(line))
	spans := slices.Concat(selfEvidentSpans(line), assignedSpans(line, isSecret))
	for _, text := range known {
		for part := range strings.Lines(text) {
			part = strings.TrimSpace(part)
			spans = append(spans, slices.DeleteFunc(occurrences(line, part), func(at span) bool { return isOrdinary(part) && inName(line, at) })...)
		}
	}
	for _, at := range spans {
		for i := at.start; i < at.end; i++ {
			hidden[i] = true
		}
	}
	var masked strings.Builder
	for i, r := range line {
		if hidden[i] {
			r = '*'
		}
		masked.WriteRune(r)
	}
	return masked.String()
}

// Assignments hides what a text, such as a command or a whole configuration file, assigns
// to secret names. Unlike Line it gives no length away.
func Assignments(text string, isSecret func(name string) bool) string {
	lines := strings.Split(text, "\n")
	masked := slices.Clone(lines)
	for i, line := range lines {
		if line != "" && InBlock(lines[:i+1], isSecret) {
			masked[i] = line[:indentation(line)] + Hidden
			continue
		}
		for _, at := range slices.Backward(assignedSpans(line, isSecret)) {
			if at.start < at.end {
				masked[i] = masked[i][:at.start] + Hidden + masked[i][at.end:]
			}
		}
	}
	return strings.Join(masked, "\n")
}

func occurrences(line, text string) []span {
	var spans []span
	for from := 0; text != ""; {
		i := strings.Index(line[from:], text)
		if i < 0 {
			break
		}
		from += i + len(text)
		spans = append(spans, span{from - len(text), from})
	}
	return spans
}

// inName reports whether a span is a part of a longer name, or the name in an assignment. To hide it there would give it away.
func inName(line string, at span) bool {
	afterEscape := at.start > 1 && line[at.start-2] == '\\'
	return at.start > 0 && spelling.InIdentifier(line[at.start-1]) && !afterEscape ||
		at.end < len(line) && (spelling.InIdentifier(line[at.end]) || line[at.end] == '=' || strings.HasPrefix(line[at.end:], ": "))
}

// isOrdinary reports whether a secret is a word that may stand in a text by chance, such as "admin" or "elasticsearch".
func isOrdinary(text string) bool {
	const longestWord = 16
	return !distinctive(text) || len(text) <= longestWord && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLower(r) })
}

func assignedSpans(line string, isSecret func(string) bool) []span {
	matches := assignment().FindAllStringSubmatchIndex(line, -1)
	// An environment entry keeps its name in one key and its value in another.
	namesSecret := slices.ContainsFunc(matches, func(match []int) bool {
		if line[match[2]:match[3]] != "name" {
			return false
		}
		named := strings.Trim(line[match[1]:valueEnd(line, match[1], ",}")], `\'" `)
		return named == strings.ToUpper(named) && isSecret(named)
	})
	var spans []span
	if match := firstWord().FindStringSubmatchIndex(line); match != nil {
		if name := line[match[2]:match[3]]; strings.Contains(name, "_") && isSecret(name) {
			return []span{{len(line) - len(strings.TrimLeft(line[match[3]:], " \t")), len(line)}}
		}
	}
	for _, match := range matches {
		name, start := line[match[2]:match[3]], match[1]
		covered := len(spans) > 0 && start < spans[len(spans)-1].end
		if covered || !isSecret(name) && (name != "value" || !namesSecret) {
			continue
		}
		stops := ",}"
		if strings.Trim(line[:match[0]], " \t-#;'\"") == "" {
			stops = ""
		} else if strings.Contains(line[match[3]:start], "=") {
			stops = " \t"
		}
		if end := valueEnd(line, start, stops); !IsPath(strings.Trim(line[start:end], `\'" `)) {
			spans = append(spans, span{start, end})
		}
	}
	return spans
}

// valueEnd finds the first of the stops that is outside quotes and brackets. A
// quote that is followed by more of the value does not count as closing it.
func valueEnd(line string, start int, stops string) int {
	var quote byte
	depth := 0
	for i := start; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote && (i+1 == len(line) || strings.IndexByte(" \t,:]}", line[i+1]) >= 0) {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case depth == 0 && strings.IndexByte(stops, c) >= 0 && startsEntry(c, line[i+1:]):
			return i
		case c == '[' || c == '{':
			depth++
		case (c == ']' || c == '}') && depth > 0:
			depth--
		}
	}
	return len(line)
}

// startsEntry tells a comma or blank between entries from one inside an unquoted secret.
func startsEntry(stop byte, rest string) bool {
	switch {
	case rest == "" || stop == '}':
		return true
	case stop == ',':
		return strings.IndexByte(` '"\`, rest[0]) >= 0
	}
	word, _, _ := strings.Cut(rest, " ")
	return strings.ContainsAny(word, "=#")
}
