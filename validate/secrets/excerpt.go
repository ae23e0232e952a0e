package secrets

import (
	"math"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"stocktake/internal/base/mask"
	"stocktake/inventory"
)

// An Excerpt is what may be shown of a line.
type Excerpt struct {
	// Text keeps the line's columns, after the Skipped characters that are left out before it.
	Text    string
	Skipped int
}

// reach is how far an excerpt goes to either side of its position, since a generated file may be one long line.
const reach = 500

// Excerpt returns what may be shown of the line at a position. No list of secret names
// can be whole, so that is only what precedes the line's assignments, such as a host,
// and the assignment at the position, with its own secrets masked. It is empty for a vaulted file.
func (x *Index) Excerpt(pos inventory.Position) Excerpt {
	masked, assignments := x.masked(pos)
	lead, own := len(masked), assignment{}
	if len(assignments) > 0 {
		lead = assignments[0].start
	}
	i := sort.Search(len(assignments), func(i int) bool { return pos.Column <= assignments[i].end+1 })
	if i < len(assignments) && assignments[i].start < pos.Column {
		own = assignments[i]
	}
	end := min(max(lead, own.end), pos.Column+reach)
	start := min(max(pos.Column-reach, 0), end)
	visible := slices.Clone(masked[start:end])
	for column := max(start, lead); column < min(own.start, end); column++ {
		visible[column-start] = ' '
	}
	if len(assignments) > 0 && own.end == 0 {
		return Excerpt{strings.TrimRight(string(visible), " \t"), start}
	}
	return Excerpt{string(visible), start}
}

// Line returns a whole line with its secrets masked, and also the value of each
// variable that is not wanted.
func (x *Index) Line(file string, number int, wanted func(variable string) bool) string {
	masked, assignments := x.masked(inventory.Position{File: file, Line: number, Column: math.MaxInt})
	masked = slices.Clone(masked)
	for _, a := range assignments {
		if !wanted(a.name) {
			for i := a.start + utf8.RuneCountInString(a.name) + 1; i < a.end; i++ {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}

// A maskedLine is a line with its known secrets hidden. It is kept, since one line may have many findings.
type maskedLine struct {
	text []rune
	// isBlock is set if all of it is a secret.
	isBlock bool
	// read are the assignments that the inventory has there, and all adds those that follow them on the line.
	read []assignment
	all  func() []assignment
}

// masked returns the line at a position and its assignments, in order, which callers share.
// It looks beyond those that were read only if the position lies there.
func (x *Index) masked(pos inventory.Position) ([]rune, []assignment) {
	lines := x.lines(pos.File)
	if pos.Line < 1 || pos.Line > len(lines) {
		return nil, nil
	}
	at := inventory.Position{File: pos.File, Line: pos.Line}
	if x.maskedLines[at] == nil {
		x.maskedLines[at] = x.maskLine(lines[:pos.Line], at)
	}
	line := x.maskedLines[at]
	if line.isBlock || len(line.read) > 0 && pos.Column <= line.read[len(line.read)-1].end+1 {
		return line.text, line.read
	}
	return line.text, line.all()
}

// maskLine masks the last of some lines.
func (x *Index) maskLine(lines []string, at inventory.Position) *maskedLine {
	line := lines[len(lines)-1]
	if mask.InBlock(lines, x.IsSecret) {
		return &maskedLine{text: []rune(mask.Whole(line)), isBlock: true}
	}
	read := x.readAssignments(at, line)
	return &maskedLine{
		text: []rune(mask.Line(line, x.IsSecret, x.secretsOn[at]...)), read: read,
		all: sync.OnceValue(func() []assignment { return withUnread(read, line) }),
	}
}

// An assignment is a range of characters in a line.
type assignment struct {
	name       string
	start, end int
}

// assignmentStart matches name= in a line that could not be read.
var assignmentStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|\s)(["']?([\w.-]+)\s*=)`) })

// readAssignments lists those of a line that the inventory has, in order.
func (x *Index) readAssignments(pos inventory.Position, line string) []assignment {
	length := utf8.RuneCountInString(line)
	var found []assignment
	read := 0
	for _, definition := range x.definitionsAt(pos) {
		a := assignment{definition.Name, 0, length}
		if definition.Pos.Line == pos.Line {
			a.start = min(definition.Pos.Column-1, length)
		}
		if definition.End.Line == pos.Line {
			a.end = max(min(definition.End.Column-1, length), a.start)
		}
		// A host range defines the same text once for each host.
		if a.start >= read {
			found, read = append(found, a), a.end
		}
	}
	return found
}

// withUnread adds the assignments that follow some others on a line, going by its text.
func withUnread(others []assignment, line string) []assignment {
	found, length, read := slices.Clone(others), utf8.RuneCountInString(line), 0
	if len(found) > 0 {
		read = found[len(found)-1].end
	}
	rest := string([]rune(line)[read:])
	for _, match := range assignmentStart().FindAllStringSubmatchIndex(rest, -1) {
		start := read + utf8.RuneCountInString(rest[:match[2]])
		if last := len(found) - 1; last >= 0 && found[last].end == length {
			found[last].end = start - 1
		}
		found = append(found, assignment{rest[match[4]:match[5]], start, length})
	}
	return found
}

func (x *Index) definitionsAt(pos inventory.Position) []*inventory.Definition {
	if x.definitionsOn == nil {
		x.definitionsOn = map[inventory.Position][]*inventory.Definition{}
		for _, definition := range x.inv.Definitions() {
			for line := definition.Pos.Line; line <= definition.End.Line; line++ {
				at := inventory.Position{File: definition.Pos.File, Line: line}
				x.definitionsOn[at] = append(x.definitionsOn[at], definition)
			}
		}
	}
	return x.definitionsOn[inventory.Position{File: pos.File, Line: pos.Line}]
}
