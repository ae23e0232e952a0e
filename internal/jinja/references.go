package jinja

import (
	"slices"
	"strings"
)

// References lists the variables that the template may read, its own or
// through hostvars. If it cannot be parsed, that is every word in it.
func (t *Template) References() []string {
	if t.fault != nil {
		return strings.FieldsFunc(t.text, func(r rune) bool { return r < 0x80 && !isWordByte(byte(r)) })
	}
	var names, bound []string
	seen := map[*node]bool{nil: true}
	for queue := []*node{t.body}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if seen[n] {
			continue
		}
		seen[n], queue = true, append(queue, n.parts...)
		switch n.op {
		case opName:
			names = append(names, n.name)
		case opFor:
			bound = append(append(bound, "loop", n.parts[0].name), each(n.parts[0].parts, func(part *node) string { return part.name })...)
		case opLiteral:
			if IsTemplate(n.value.Text) { // A lookup evaluates its terms again.
				queue = append(queue, Parse(n.value.Text).body)
			}
		default:
			names = append(names, n.namesInText()...)
		}
	}
	slices.Sort(names)
	slices.Sort(bound)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		_, isBound := slices.BinarySearch(bound, name)
		return isBound
	})
}

// namesInText lists the variables that a node names by a key or a string.
func (n *node) namesInText() []string {
	switch {
	case (n.op == opAttribute || n.op == opItem || n.op == opMethod && n.name == "get") && n.parts[0].holdsVariables():
	case n.op == opFilter && slices.Contains([]string{"extract", "map", "selectattr", "rejectattr"}, n.name):
	case n.op == opCall && len(n.parts) > 0 && n.parts[0].op == opLiteral && n.parts[0].value.Text == "vars":
	default:
		return nil
	}
	var names []string
	for i, part := range n.parts {
		if (part.op == opKeyword || part.op == opList) && len(part.parts) > 0 {
			part = part.parts[0]
		}
		if i > 0 && part.op == opLiteral && part.value.Text != "" {
			name, _, _ := strings.Cut(part.value.Text, ".")
			names = append(names, name)
		}
	}
	return names
}

// holdsVariables reports whether the node is vars or hostvars[host].
func (n *node) holdsVariables() bool {
	if n.op == opItem || n.op == opAttribute {
		return n.parts[0].op == opName && n.parts[0].name == "hostvars"
	}
	return n.op == opName && n.name == "vars"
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
