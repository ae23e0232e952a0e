// Package ansible is the catalogue of Ansible's own names: the ansible_* variables, the keys
// of ansible.cfg and the plugins that those can choose, each with the versions that have it.
//
// The program in internal/generate writes catalogue.tsv. Collections add names
// of their own, so a name that is missing here is not thereby wrong.
package ansible

import (
	"cmp"
	_ "embed" // For the catalogue.
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"stocktake/inventory"
)

// Kind says what a name is the name of.
type Kind string

// The kinds of name.
const (
	// Variable is a name such as ansible_port.
	Variable Kind = "variable"
	// Setting is a section and key of ansible.cfg, such as defaults.forks.
	Setting Kind = "setting"
	// Connection, Become and Shell are the kinds of plugin that a variable can choose.
	Connection Kind = "connection"
	Become     Kind = "become"
	Shell      Kind = "shell"
)

// Type is what Ansible converts a value to. It is empty if Ansible takes the value as it is.
type Type string

// The types of value.
const (
	Boolean Type = "boolean"
	Integer Type = "integer"
	Float   Type = "float"
	String  Type = "string"
	Path    Type = "path"
	List    Type = "list"
	Dict    Type = "dict"
)

// Versions is a range of versions of Ansible, both ends included. The catalogue starts at 2.4.
type Versions struct{ First, Last inventory.Version }

// Only is the range of one version.
func Only(version inventory.Version) Versions { return Versions{version, version} }

// An Entry says how one part of Ansible reads a name, in versions that all do so alike.
type Entry struct {
	Kind Kind
	Name string
	// Plugin is the reader, such as connection/ssh. It is empty for Ansible itself.
	Plugin string
	// Option is what the reader calls the value. Names with the same Plugin and Option are aliases.
	Option string
	Versions
	// Rank orders aliases of one kind: if several are set, the highest wins.
	Rank int
	// Moved marks a plugin that left for a collection in 2.10. The entry is that of 2.9, and is taken to hold since.
	Moved      bool
	Deprecated bool
	Type       Type
	Choices    []string
	Default    string
}

// Header is the catalogue's first line.
const Header = "kind\tname\tplugin\toption\tfirst\tlast\trank\tstatus\ttype\tchoices\tdefault"

const (
	moved      = "moved"
	deprecated = "deprecated"
)

// Line is the entry as the catalogue holds it.
func (e Entry) Line() string {
	status := ""
	if e.Moved {
		status = moved
	} else if e.Deprecated {
		status = deprecated
	}
	return strings.Join([]string{
		string(e.Kind), e.Name, e.Plugin, e.Option, e.First.String(), e.Last.String(), strconv.Itoa(e.Rank),
		status, string(e.Type), strings.Join(e.Choices, ","), e.Default,
	}, "\t")
}

// parseLine trusts its input, since a test writes every entry back and compares.
func parseLine(line string) Entry {
	fields := strings.Split(line, "\t")
	number := func(text string) int {
		n, _ := strconv.Atoi(strings.TrimPrefix(text, "2."))
		return n
	}
	e := Entry{
		Kind: Kind(fields[0]), Name: fields[1], Plugin: fields[2], Option: fields[3],
		Versions: Versions{inventory.Version(number(fields[4])), inventory.Version(number(fields[5]))}, Rank: number(fields[6]),
		Moved: fields[7] == moved, Deprecated: fields[7] == deprecated, Type: Type(fields[8]), Default: fields[10],
	}
	if fields[9] != "" {
		e.Choices = strings.Split(fields[9], ",")
	}
	return e
}

//go:embed catalogue.tsv
var catalogue string

// lines are sorted by kind and then by name.
var lines = sync.OnceValue(func() []string { return strings.Split(strings.TrimSuffix(catalogue, "\n"), "\n")[1:] })

var all = sync.OnceValue(func() Entries { return parseLines(lines()) })

// linesWith returns the range of the lines that start with some fields.
func linesWith(fields ...string) (start, end int) {
	prefix := strings.Join(fields, "\t") + "\t"
	start, _ = slices.BinarySearch(lines(), prefix)
	rest := lines()[start:]
	return start, start + sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(rest[i], prefix) })
}

// Entries are some of the catalogue's, in its order. Callers share them.
type Entries []Entry

func parseLines(lines []string) Entries {
	entries := make(Entries, len(lines))
	for i, line := range lines {
		entries[i] = parseLine(line)
	}
	return entries
}

// All returns the entries of one kind.
func All(kind Kind) Entries {
	start, end := linesWith(string(kind))
	return all()[start:end:end]
}

// Lookup returns what any version knows about a name. It parses only that name's lines, which is all that most runs need.
func Lookup(kind Kind, name string) Entries {
	start, end := linesWith(string(kind), name)
	return parseLines(lines()[start:end])
}

// Where returns the entries that pass a test.
func (entries Entries) Where(test func(Entry) bool) Entries {
	var passed Entries
	for _, e := range entries {
		if test(e) {
			passed = append(passed, e)
		}
	}
	return passed
}

// In returns the entries that hold in at least one of some versions.
func (entries Entries) In(versions Versions) Entries {
	return entries.Where(func(e Entry) bool { return e.First <= versions.Last && versions.First <= e.Last })
}

// Names lists the entries' names, each once.
func (entries Entries) Names() []string {
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name
	}
	return slices.Compact(names)
}

// Span returns the range from the first version that has one of the entries to the last.
func (entries Entries) Span() (span Versions) {
	for _, e := range entries {
		span = Versions{min(cmp.Or(span.First, e.First), e.First), max(span.Last, e.Last)}
	}
	return span
}

// IsAliasOf reports whether two entries set the same option, in any version.
func (e Entry) IsAliasOf(other Entry) bool {
	return e.Option == other.Option && e.Plugin == other.Plugin
}

// Aliases returns the entries of a kind that set the same option as this one, itself included.
func (e Entry) Aliases(kind Kind) Entries { return All(kind).Where(e.IsAliasOf) }

// Names lists the names of a kind that a version has, sorted. Zero stands for the newest.
func Names(kind Kind, version inventory.Version) []string {
	return All(kind).In(Only(cmp.Or(version, inventory.Newest))).Names()
}
