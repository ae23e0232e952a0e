package inventory

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
)

// unknownKey marks a value in resolved output that cannot be worked out here.
const unknownKey = "__unknown"

// WriteList writes the JSON of ansible-inventory --list. With resolve, Jinja is
// evaluated and inline vault values are decrypted; a value that cannot be worked
// out becomes {"__unknown": "the reason"}. The output includes secrets.
func (inv *Inventory) WriteList(w io.Writer, resolve bool) error {
	out := inv.newJSONWriter(w, resolve)
	parts := map[string]func(){}
	for _, group := range inv.groups {
		lists := map[string]func(){}
		if len(group.children) > 0 {
			lists[childrenSection] = func() { out.names(group.childNames()) }
		}
		if names := group.memberNames(); len(names) > 0 {
			lists[hostsSection] = func() { out.names(names) }
		}
		if len(lists) > 0 {
			parts[group.Name] = func() { out.object(lists) }
		}
	}
	hostvars := map[string]func(){}
	for _, host := range inv.hosts {
		if slices.ContainsFunc(host.scopes(), hasShownVariable) {
			hostvars[host.Name] = func() { out.variables(host) }
		}
	}
	parts[metaKey] = func() { out.object(map[string]func(){"hostvars": func() { out.object(hostvars) }}) }
	out.object(parts)
	return out.finish()
}

func hasShownVariable(s *scope) bool {
	return slices.ContainsFunc(s.list, func(def *Definition) bool { return !isSetByAnsible(def.Name) })
}

// WriteVars writes the JSON of ansible-inventory --host. See WriteList for resolve.
func (h *Host) WriteVars(w io.Writer, resolve bool) error {
	out := h.inv.newJSONWriter(w, resolve)
	out.variables(h)
	return out.finish()
}

// WriteGraph writes the tree of ansible-inventory --graph, from this group down.
func (g *Group) WriteGraph(w io.Writer) error {
	out := &graphWriter{Writer: bufio.NewWriter(w)}
	if out.group(g, 0); out.lines > maxLinks {
		return fmt.Errorf("the graph is past the limit of %d lines", maxLinks)
	}
	return out.Flush()
}

// A graphWriter counts its lines, because a group is written once for each path to it.
type graphWriter struct {
	*bufio.Writer
	lines int
}

func (w *graphWriter) group(g *Group, depth int) {
	if w.lines > maxLinks {
		return
	}
	w.line("@"+g.Name+":", depth)
	for _, child := range slices.SortedFunc(slices.Values(g.children), func(a, b *Group) int { return strings.Compare(a.Name, b.Name) }) {
		w.group(child, depth+1)
	}
	for _, name := range g.memberNames() {
		w.line(name, depth+1)
	}
}

func (w *graphWriter) line(text string, depth int) {
	if w.lines++; depth > 0 {
		text = strings.Repeat("  |", depth) + "--" + text
	}
	_, _ = w.WriteString(text + "\n") // Flush returns the error.
}

func (g *Group) childNames() []string {
	names := make([]string, len(g.children))
	for i, child := range g.children {
		names[i] = child.Name
	}
	slices.Sort(names)
	return names
}

// memberNames lists the hosts that are shown directly beneath the group.
func (g *Group) memberNames() []string {
	if g.Name == groupAll {
		return nil
	}
	names := make([]string, len(g.members))
	for i, host := range g.members {
		names[i] = host.Name
	}
	slices.Sort(names)
	return names
}
