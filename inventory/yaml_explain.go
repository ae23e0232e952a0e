package inventory

import "strings"

// quoteProblem looks from an error's line upwards for a quoted value that is the
// cause. One that lacks its closing quote runs on to the next quote of its kind.
func quoteProblem(src *source, first, number int, unclosed bool) (Problem, bool) {
	const reach = 200
	for above := number; above >= max(first, number-reach); above-- {
		line := src.line(above)
		_, value, found := strings.Cut(line, ": ")
		if !found {
			_, value, _ = strings.Cut(line, "- ")
		}
		if value = strings.TrimLeft(value, " "); value == "" || value[0] != '"' && value[0] != '\'' || isComment(line) {
			continue
		}
		open := src.starts[above-1] + len(line) - len(value)
		end := quotedEnd(src.text, open)
		rest, _, _ := strings.Cut(src.text[end:], "\n")
		rest = strings.TrimLeft(rest, " \t")
		followed := src.pos(end).Line == number && !isComment(rest) && !strings.ContainsAny(rest[:1], ",]}")
		switch {
		case followed && above == number:
			return syntaxError(src.pos(end), "text follows this closing quote", "put one pair of quotes around the whole value; inside single quotes, write a quote as ''"), true
		case followed, unclosed && above < number && end == len(src.text):
			return syntaxError(src.pos(open), "this quote is never closed", "add the closing quote"), true
		}
	}
	return Problem{}, false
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
