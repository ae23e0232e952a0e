package validate

import (
	"strings"
	"unicode/utf8"

	"stocktake/inventory"
)

// A repairer makes the repairs that act on a whole assignment. Each is nil
// where the text is laid out so that it might not be safe.
type repairer struct {
	inv   *inventory.Inventory
	lines map[string][]string
}

func newRepairer(inv *inventory.Inventory) *repairer {
	return &repairer{inv: inv, lines: map[string][]string{}}
}

// around cuts a line of the inventory at a position. It fails for a vaulted
// file and for the command line.
func (r *repairer) around(pos inventory.Position) (before, after string, ok bool) {
	lines, known := r.lines[pos.File]
	if !known {
		lines = r.inv.Lines(pos.File)
		r.lines[pos.File] = lines
	}
	if pos.Line < 1 || pos.Line > len(lines) {
		return "", "", false
	}
	line := lines[pos.Line-1]
	after = line
	for range pos.Column - 1 {
		_, size := utf8.DecodeRuneInString(after)
		after = after[size:]
	}
	return line[:len(line)-len(after)], after, true
}

func (r *repairer) rename(definition *inventory.Definition, name string) *Repair {
	start := definition.Pos
	_, text, ok := r.around(start)
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		text, start.Column = text[1:], start.Column+1
	}
	if !ok || definition.Syntax == inventory.CommandLine || !strings.HasPrefix(text, definition.Name) {
		return nil
	}
	end := start
	end.Column += utf8.RuneCountInString(definition.Name)
	return &Repair{Start: start, End: end, Text: name, Summary: "rename " + definition.Name + " to " + name}
}

func (r *repairer) drop(definition *inventory.Definition) *Repair {
	repair := &Repair{Start: definition.Pos, End: definition.End, Summary: "remove " + definition.Name}
	before, _, startFound := r.around(definition.Pos)
	_, after, endFound := r.around(definition.End)
	switch {
	case !startFound || !endFound || definition.Syntax == inventory.CommandLine:
		return nil
	case definition.Syntax == inventory.INIHostLine:
		gap := len(before) - len(strings.TrimRight(before, " \t"))
		if gap == 0 || after != "" && after[0] != ' ' && after[0] != '\t' {
			return nil
		}
		repair.Start.Column -= gap
		return repair
	case strings.TrimSpace(before) != "" || definition.Syntax == inventory.YAML && !r.standsAlone(definition, after):
		return nil
	}
	repair.Start.Column = 1
	repair.End.Line, repair.End.Column = repair.End.Line+1, 1
	return repair
}

// standsAlone reports whether the rest of a YAML or JSON file is whole without
// the lines of an assignment. It is not if they close a dict, leave a comma
// hanging or have to do with an anchor.
func (r *repairer) standsAlone(definition *inventory.Definition, after string) bool {
	lines := r.lines[definition.Pos.File]
	first := definition.Pos.Line - 1
	above := ""
	for i := first - 1; i >= 0 && (above == "" || above[0] == '#'); i-- {
		above = strings.TrimSpace(lines[i])
	}
	after, comma := strings.CutPrefix(strings.TrimSpace(after), ",")
	after = strings.TrimSpace(after)
	return (after == "" || after[0] == '#') && (comma || !strings.HasSuffix(above, ",")) &&
		!strings.Contains(strings.Join(lines[first:definition.End.Line], ""), "&") && !endsInAnchor(above)
}

// endsInAnchor reports whether a line opens a dict that is used again elsewhere.
func endsInAnchor(line string) bool {
	return strings.HasPrefix(line[strings.LastIndexByte(line, ' ')+1:], "&")
}

// quoteRepair puts quotes around a number, so that it is read as text.
func quoteRepair(definition *inventory.Definition) *Repair {
	value := definition.Value
	if value.Secret || definition.Syntax == inventory.CommandLine || value.Pos.Line != definition.End.Line {
		return nil
	}
	return &Repair{Start: value.Pos, End: definition.End, Text: quotedIn(definition.Syntax, value.Text), Summary: "quote the value"}
}

// quotedIn writes plain text as a string. A host line drops one pair of quotes.
func quotedIn(syntax inventory.Syntax, text string) string {
	if syntax == inventory.INIHostLine {
		return `"'` + text + `'"`
	}
	return `"` + text + `"`
}
