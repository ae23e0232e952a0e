package inventory

import (
	"encoding/json"
	"errors"
	"sort"
	"strconv"
	"strings"
)

const quoteJinja = `put quotes around a value that starts with an expression: "{{ name }}"`

// maxSearchBytes is the size up to which a broken file is parsed again to find out more.
const maxSearchBytes = 512 << 10

// yamlProblems describes the error of a text that does not parse. The parser
// stops there, so each later top-level key is then parsed on its own.
func yamlProblems(src *source, err error) []Problem {
	var broken *json.SyntaxError
	if strings.HasPrefix(strings.TrimSpace(src.text), "{") && strings.HasSuffix(src.name, ".json") &&
		errors.As(json.Unmarshal([]byte(src.text), new(json.RawMessage)), &broken) && !strings.Contains(err.Error(), "max depth") {
		return []Problem{syntaxError(src.pos(max(int(broken.Offset)-1, 0)), "this is not valid JSON", "look for a missing comma, quote or bracket at or before this place")}
	}
	problems := []Problem{yamlProblem(src, 1, len(src.starts), err)}
	if len(src.text) > maxSearchBytes {
		return problems
	}
	var keys []int
	for number := problems[0].Pos.Line + 1; number <= len(src.starts); number++ {
		line := src.line(number)
		if name := leadingWord(line); name != "" && strings.HasPrefix(line[len(name):]+" ", ": ") {
			keys = append(keys, number)
		}
	}
	for i, first := range keys {
		last := len(src.starts)
		if i+1 < len(keys) {
			last = keys[i+1] - 1
		}
		// Anchors are lost along with the earlier keys.
		_, err := decodeYAML(src.span(first, last))
		if err != nil && !errors.Is(err, errSecondDocument) && !strings.Contains(err.Error(), "unknown anchor") {
			problems = append(problems, yamlProblem(src, first, last, err))
		}
	}
	return problems
}

// span returns whole lines, with their ends.
func (s *source) span(first, last int) string {
	if last >= len(s.starts) {
		return s.text[s.starts[first-1]:]
	}
	return s.text[s.starts[first-1]:s.starts[last]]
}

// yamlProblem places and words the error that the given lines get.
func yamlProblem(src *source, first, last int, err error) Problem {
	complaint, number := strings.TrimPrefix(err.Error(), "yaml: "), first
	if place, rest, found := strings.Cut(complaint, ": "); found && strings.HasPrefix(place, "line ") {
		reported, _ := strconv.Atoi(strings.TrimPrefix(place, "line "))
		complaint, number = rest, min(max(first+reported-1, first), last)
	}
	// The library names the line where the enclosing block starts. The fault is
	// on the first line with which the text gets the same error.
	unclosed := strings.Contains(complaint, "end of stream") || strings.Contains(complaint, "expected ':'")
	if !unclosed && len(src.span(first, last)) <= maxSearchBytes {
		number += sort.Search(last-number, func(i int) bool {
			_, shorter := decodeYAML(src.span(first, number+i))
			return shorter != nil && shorter.Error() == err.Error()
		})
	}
	line, start := src.line(number), src.starts[number-1]
	column := len(line) - len(strings.TrimLeft(line, " \t"))
	if tab := strings.IndexByte(line[:column], '\t'); tab >= 0 {
		return syntaxError(src.pos(start+tab), "YAML does not allow a tab in an indent", "indent with spaces")
	}
	before, _, found := strings.Cut(line, "{{")
	if lead := strings.TrimSpace(before); found && (strings.HasSuffix(lead, ":") || lead == "-") && !strings.ContainsAny(lead, `"'`) {
		return syntaxError(src.pos(start+len(before)), "YAML takes this {{ for the start of a mapping", quoteJinja)
	}
	// The line above may be the cause, since a key without its blank runs on as text.
	above := max(number-1, 1)
	for _, lead := range []string{":", "-", "\n"} {
		if i := strings.Index(src.span(above, number), lead+string(noBreakSpace)); i >= 0 {
			return syntaxError(src.pos(src.starts[above-1]+i+1), "YAML does not take this no-break space for a blank", "replace it with an ordinary space")
		}
	}
	if strings.Contains(complaint, "max depth") {
		return pastLimit(src.pos(start+column), "this value's nesting", maxDepth, "levels")
	}
	if problem, found := quoteProblem(src, first, number, strings.Contains(complaint, "end of stream")); found {
		return problem
	}
	message, help, culprits := explainYAML(complaint)
	if _, alone := decodeYAML(line); alone != nil && strings.Contains(alone.Error(), "mapping values") {
		message, help, culprits = "YAML takes this colon for the end of a second key", "put quotes around the value", ":"
	}
	if _, value, found := strings.Cut(line, ": "); found && strings.ContainsAny(value, culprits) {
		column = len(line) - len(value) + strings.IndexAny(value, culprits)
	}
	return syntaxError(src.pos(start+column), message, help)
}
