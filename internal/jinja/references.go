package jinja

import (
	"slices"
	"strings"
)

// Reference is one place where a template reads a variable.
type Reference struct {
	Name string
	// Path has the constant keys that follow the name: "web" and "0" for groups['web'][0].
	Path []string
	// Offset is where the name starts, in bytes from the start of the template.
	Offset int
	// Guarded is set if the template works without the variable: it has a
	// default, is only tested for being defined, or is read under such a test.
	Guarded bool
	// Conditional is set in a branch, loop or macro, which may never run.
	Conditional bool
	// Truth is set if the value is taken for true or false as it is, where any text is true.
	Truth bool
	// OfHost is set if the variable is read through hostvars, and so may be another host's.
	OfHost bool
	// HostFrom is the variable that then names the host, as item does in hostvars[item].
	HostFrom string
	// Operation applies to the end of Path.
	Operation Operation
}

// UseKind says what a Use names.
type UseKind uint8

// The kinds of Use.
const (
	Filter UseKind = iota
	Test
	Lookup
	// Include is a tag that names another template: include, import, from or extends.
	Include
)

// Use is one place where a template names a plugin or another template.
type Use struct {
	Kind UseKind
	// Name is as it is written. It is empty for an Include of a computed name.
	Name        string
	Offset      int
	Conditional bool
}

// Outline is what can be told of a template without evaluating it.
type Outline struct {
	// References leaves out the names that the template sets itself.
	References []Reference
	Uses       []Use
	// Locals are the names that the template sets itself.
	Locals []string
	// ComputesNames is set if the template may read any variable, as vars[prefix ~ '_port'] does.
	ComputesNames bool
}

// Applies reports whether the template names a filter or a test of Ansible's.
func (o *Outline) Applies(kind UseKind, names ...string) bool {
	return slices.ContainsFunc(o.Uses, func(use Use) bool { return use.Kind == kind && slices.Contains(names, BuiltinName(use.Name)) })
}

// Outline is empty for a template with a Problem.
func (t *Template) Outline() Outline {
	w := outliner{seen: map[*node]bool{nil: true}}
	at := place{locals: &localNames{}}
	if t.isExpression && t.problem == nil {
		w.walk(t.body.parts[0].parts[0], at.tested())
	} else {
		w.walk(t.body, at)
	}
	slices.SortStableFunc(w.References, func(a, b Reference) int { return a.Offset - b.Offset })
	slices.SortStableFunc(w.Uses, func(a, b Use) int { return a.Offset - b.Offset })
	return w.Outline
}

// Names lists the variables that the template may read, sorted. If it cannot be parsed, that is every word in it.
func (t *Template) Names() []string {
	names := each(t.Outline().References, func(r Reference) string { return r.Name })
	if t.problem != nil {
		names = strings.FieldsFunc(t.text, func(r rune) bool { return r < 0x80 && !isWordByte(byte(r)) })
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// LoneName returns the variable if the template is nothing but {{ variable }}.
func (t *Template) LoneName() string {
	inner, opens := strings.CutPrefix(t.text, "{{")
	inner, closes := strings.CutSuffix(strings.TrimSuffix(inner, "\n"), "}}")
	if inner = strings.Trim(inner, blanks); !opens || !closes || span(inner, 0, isWordByte) < len(inner) {
		return ""
	}
	return inner
}

// PrintedNames lists the variables of a template that does nothing but print them
// among text, perhaps through filters that work on any value. For any other it returns false.
func (t *Template) PrintedNames() (names []string, isSimple bool) {
	if t.problem != nil {
		return nil, false
	}
	harmless := []string{"lower", "upper", "trim", "string", "capitalize", "title", "quote", "b64encode", "md5", "sha1", "to_uuid"}
	for queue := []*node{t.body}; len(queue) > 0; queue = queue[1:] {
		switch n := queue[0]; {
		case n.op == opName:
			names = append(names, n.name)
		case n.op == opBlock, n.op == opPrint, n.op == opText, n.op == opLiteral, n.op == opBinary && n.name == "~",
			n.op == opFilter && len(n.parts) == 1 && slices.Contains(harmless, n.name),
			n.op == opFilter && len(n.parts) == 2 && n.name == "default" && n.parts[1].op == opLiteral,
			n.op == opFilter && len(n.parts) == 3 && n.name == "replace":
			queue = append(queue, n.parts...)
		default:
			return nil, false
		}
	}
	return names, true
}
