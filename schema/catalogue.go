package schema

import (
	_ "embed"
	"iter"
	"sort"
	"strconv"
	"strings"
)

// catalogue has a heading and then one line for each name, sorted by bytes, so
// that a look-up is a binary search and nothing is parsed at start-up.
//
//go:embed catalogue.tsv
var catalogue string

// Entry is what the catalogue knows about a variable's name.
type Entry struct {
	Name string
	// Read are the releases whose last build reads the variable.
	Read ReleaseSet
	// Refused are those that stop if it is set, and Deprecated those that warn.
	Refused, Deprecated ReleaseSet
	// Early are the releases that read it only in their first builds.
	Early ReleaseSet
	// Replacements are the variables that took its place.
	Replacements []string
	// Renamed is set if the one replacement takes the same value, and Droppable
	// if there is nothing to do but remove the variable.
	Renamed, Droppable bool
	// Advice is whole sentences on what to do, beyond using a replacement.
	Advice string
}

// Live reports whether setting the variable has an effect in a release.
func (e Entry) Live(release Release) bool { return e.Read.Has(release) && !e.Refused.Has(release) }

// Lookup returns the catalogue's entry for a name.
func Lookup(name string) (Entry, bool) {
	lineAt := func(offset int) string {
		line, _, _ := strings.Cut(catalogue[strings.LastIndexByte(catalogue[:offset], '\n')+1:], "\n")
		return line
	}
	offset, found := sort.Find(len(catalogue), func(offset int) int {
		other, _, _ := strings.Cut(lineAt(offset), "\t")
		return strings.Compare(name, strings.TrimSuffix(other, "\r"))
	})
	if !found || offset == 0 {
		return Entry{}, false
	}
	return parseEntry(lineAt(offset)), true
}

// Entries lists the catalogue by name.
func Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		_, lines, _ := strings.Cut(catalogue, "\n")
		for line := range strings.Lines(lines) {
			if !yield(parseEntry(line)) {
				return
			}
		}
	}
}

func parseEntry(line string) Entry {
	line = strings.TrimRight(line, "\r\n")
	next := func() (column string) {
		column, line, _ = strings.Cut(line, "\t")
		return column
	}
	entry := Entry{Name: next(), Read: parseSet(next()), Refused: parseSet(next()), Deprecated: parseSet(next()), Early: parseSet(next())}
	if replacements := next(); replacements != "" {
		entry.Replacements = strings.Split(replacements, ",")
	}
	repair := next()
	entry.Renamed, entry.Droppable, entry.Advice = repair == "rename", repair == "drop", next()
	return entry
}

// parseSet reads ranges such as 3.2-3.7,3.11.
func parseSet(text string) ReleaseSet {
	var set ReleaseSet
	for text != "" {
		var span string
		span, text, _ = strings.Cut(text, ",")
		first, _, _ := strings.Cut(span[len("3."):], "-")
		from, _ := strconv.Atoi(first)
		to, _ := strconv.Atoi(span[strings.LastIndexByte(span, '.')+1:])
		set |= 1<<(to+1) - 1<<from
	}
	return set
}
