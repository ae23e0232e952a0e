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
	if at := textAfterValue(line); at >= 0 && strings.Contains(complaint, "expected key") {
		return syntaxError(src.pos(start+at), "this text follows a closing quote", "put one pair of quotes around the whole value; inside single quotes, write a quote as ''")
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

// textAfterValue returns the offset of what follows a quoted value on its line, or -1.
func textAfterValue(line string) int {
	_, value, _ := strings.Cut(line, ": ")
	if value = strings.TrimLeft(value, " "); value == "" || value[0] != '"' && value[0] != '\'' {
		return -1
	}
	if rest := strings.TrimLeft(value[quotedEnd(value, 0):], " \t"); !isComment(rest) {
		return len(line) - len(rest)
	}
	return -1
}

// explainYAML puts the library's complaint into plain words, and names the
// characters that cause it. Only the complaint about an anchor quotes the file.
func explainYAML(complaint string) (message, help, culprits string) {
	has := func(part string) bool { return strings.Contains(complaint, part) }
	switch {
	case has("unknown anchor"):
		return "this alias refers to an anchor that is not defined above it", "define the anchor first, or put quotes around a value that starts with *", "*"
	case has("end of stream"):
		return "this quote is never closed", "add the closing quote", `"'`
	case has("mapping values"):
		return "YAML does not expect a key on this line", "check its indent, and the colon of the line above", ""
	case has("expected ':'"):
		return "this line has no colon after its key", "write name: value, with a blank after the colon", ""
	case has("',' or"), has("node content"):
		return "a comma or a closing bracket is missing in this list or mapping", "close each [ and {, and separate the items with commas", "[{"
	case has("cannot start any token"), has("alphabetic or numeric"), has("are not allowed in this context"):
		return "a YAML value cannot start with this character", "put quotes around the value; the items of a list start on the next line", "@`%*&-?"
	case has("escape"):
		return "YAML does not know this escape", "double the backslash, or use single quotes", `\`
	case has("expected key"), has("'-' indicator"):
		return "this line does not fit the lines above it", "check its indent, and that no quote is left open and nothing follows a closing one", ""
	default:
		return "this is not valid YAML: " + complaint, "check the indent and the quotes on this line and the one above", ""
	}
}
