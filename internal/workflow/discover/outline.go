package discover

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A likeness says how much a text resembles an inventory. The less it does, the more its name and place must.
type likeness uint8

const (
	unlike likeness = iota
	possible
	likely
	certain
)

// An outline is what a file seems to be. It goes by the lines and parses
// nothing, since a broken inventory is the one that most needs checking.
type outline struct {
	likeness likeness
	playbook bool
	// opaque is set for a program or a vault, whose text tells nothing.
	opaque bool
	// hasHosts is set if the file lists hosts, or is a program or plugin that would.
	hasHosts bool
	// filled are the groups that it lists hosts for, and declared all that it gives a section.
	filled, declared []string
	// children are the groups that it puts into other groups.
	children []string
}

// needs reports whether the file has a child group that only the other one fills.
func (o outline) needs(other outline) bool {
	return slices.ContainsFunc(o.children, func(group string) bool {
		return !slices.Contains(o.declared, group) && slices.Contains(other.declared, group)
	})
}

// overlaps reports whether both files list hosts for one group, as two environments would.
func (o outline) overlaps(other outline) bool {
	return slices.ContainsFunc(o.filled, func(group string) bool { return slices.Contains(other.filled, group) })
}

func (o *outline) fill(group string) {
	if o.hasHosts = true; len(o.filled) == 0 || o.filled[len(o.filled)-1] != group {
		o.filled = append(o.filled, group)
	}
}

func outlineOf(name, text string, executable bool) outline {
	switch {
	case strings.ContainsRune(text, 0), strings.HasPrefix(text, "#!") && !executable:
		return outline{}
	case strings.HasPrefix(text, "#!"):
		return outline{likeness: likely, hasHosts: true, opaque: true}
	case isProgramName(name): // Without that first line it is a module of some other program.
		return outline{}
	case strings.HasPrefix(text, "$ANSIBLE_VAULT;"):
		if strings.Contains(name, "vault") || strings.Contains(name, "secret") || isYAMLName(name) {
			return outline{likeness: possible, hasHosts: true, opaque: true}
		}
		return outline{likeness: likely, hasHosts: true, opaque: true}
	}
	lines := contentLines(text)
	if len(lines) == 0 {
		return outline{likeness: possible}
	}
	first := strings.TrimSpace(lines[0])
	_, _, isKey := cutKey(first)
	switch {
	case filepath.Ext(name) == ".toml":
		return outlineTOML(lines)
	case first[0] == '{':
		return outlineJSON(text)
	case first[0] == '-':
		return outline{playbook: slices.ContainsFunc(lines, playKeyword().MatchString)}
	case slices.ContainsFunc(lines, loopbackName().MatchString) && !strings.Contains(text, "["):
		return outline{}
	case isKey, isYAMLName(name) && first[0] != '[':
		return outlineYAML(lines)
	}
	return outlineINI(lines)
}

var (
	playKeyword = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[\t\pZ-]{0,4}(hosts|(ansible\.builtin\.)?import_playbook)\s*:`)
	})
	// loopbackName is the line that tells the system's hosts file from an inventory of that name.
	loopbackName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(127\.0\.[01]\.1|::1)\s+\w[^=]*$`) })
	hostLine     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w[\w.:\[\]-]*(\s*$|\s+(#|\w+=))`) })
)

// contentLines leaves out blank lines, comments and YAML's markers.
func contentLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if bare := strings.TrimSpace(line); bare != "" && !strings.ContainsAny(bare[:1], "#;%") && !strings.HasPrefix(bare+" ", "--- ") {
			lines = append(lines, strings.TrimRight(line, " \t\r\n"))
		}
	}
	return lines
}

func cutKey(line string) (key, value string, isKey bool) {
	key, value, isKey = strings.Cut(line+" ", ": ")
	key, value = strings.Trim(key, `"' `), strings.TrimSpace(value)
	if value == "" || strings.ContainsAny(value[:1], "#&{~") || value == "null" {
		value = ""
	}
	return key, value, isKey && key != "" && key[0] != '[' && !strings.ContainsAny(key, " =")
}

func isGroupKey(key string) bool { return key == "hosts" || key == "children" || key == "vars" }

// mostBrokenLines is how many lines may be no host's before a section no longer proves an inventory.
const mostBrokenLines = 20

func outlineINI(lines []string) outline {
	var o outline
	group, suffix, marked, others := "ungrouped", "", false, 0
	for _, line := range lines {
		indented := line[0] == ' ' || line[0] == '\t'
		switch line = strings.TrimSpace(line); {
		case line[0] == '[' && !strings.Contains(line, "="):
			header, _, _ := strings.Cut(line[1:], "]")
			group, suffix, _ = strings.Cut(strings.TrimSpace(header), ":")
			// After many lines of another kind, it is a program that writes an inventory.
			marked = marked || (suffix == "vars" || suffix == "children") && others <= mostBrokenLines
			if suffix != "vars" {
				o.declared = append(o.declared, group)
			}
		case suffix == "vars":
		case suffix == "children":
			o.children = append(o.children, strings.Fields(line)[0])
		case hostLine().MatchString(line) && (!indented || others == 0): // Other programs' settings go on in indented lines.
			o.fill(group)
		default:
			others++
		}
	}
	switch addressed := strings.Contains(lines[0], ".") || strings.Contains(lines[0], " ansible_"); {
	case marked, len(o.declared) > 0 && o.hasHosts && others == 0:
		o.likeness = certain
	case o.hasHosts && (len(o.declared) > 0 || addressed && others == 0), len(o.declared) > 0 && others == 0:
		o.likeness = likely
	default:
		o.likeness = possible
	}
	return o
}

func outlineYAML(lines []string) outline {
	type level struct {
		indent int
		key    string
	}
	var o outline
	var above []level
	fitting, others := 0, 0
	for _, line := range lines {
		bare := strings.TrimLeft(line, " \t")
		indent := len(line) - len(bare)
		above = slices.DeleteFunc(above, func(l level) bool { return l.indent >= indent })
		key, value, isKey := cutKey(bare)
		switch depth := len(above); {
		case depth == 0 && key == "plugin" && value != "":
			return outline{likeness: likely, hasHosts: !strings.Contains(value, "constructed")}
		case depth == 1 && isGroupKey(key), depth == 0 && key == "all" && value == "":
			fitting++
		case depth == 1, depth == 0 && (!isKey || value != ""):
			others++
		case depth > 1 && above[depth-1].key == "hosts":
			o.fill(above[depth-2].key)
		}
		above = append(above, level{indent, key})
	}
	o.likeness = likenessOfKeys(fitting, others)
	return o
}

func outlineJSON(text string) outline {
	var groups map[string]map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &groups) != nil {
		return outline{likeness: possible}
	}
	var o outline
	fitting, others := 0, 0
	for group, parts := range groups {
		for key := range parts {
			if key == "hosts" {
				o.fill(group)
			}
			if isGroupKey(key) || key == "hostvars" {
				fitting++
			} else if group != "_meta" {
				others++
			}
		}
	}
	o.likeness = likenessOfKeys(fitting, others)
	return o
}

func outlineTOML(lines []string) outline {
	o := outline{likeness: possible}
	for _, line := range lines {
		if table := strings.Split(strings.Trim(line, "[] "), "."); line[0] == '[' && len(table) > 1 && isGroupKey(table[1]) {
			if o.likeness = likely; table[1] == "hosts" {
				o.fill(table[0])
			}
		}
	}
	return o
}

// likenessOfKeys judges a mapping by how many of the keys under its groups a group may have.
func likenessOfKeys(fitting, others int) likeness {
	switch {
	case fitting == 0 || others > 2*fitting:
		return possible
	case others > 0:
		return likely
	}
	return certain
}
