package inventory

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A yamlBranch is a key of the inventory in YAML: a group, one of its sections, or a host.
type yamlBranch struct {
	key      string
	branches []yamlBranch
	// host is set where the host's variables are printed.
	host *Host
}

// A yamlTree nests the groups. Each group and host has its content where it comes first.
type yamlTree struct {
	selection
	seenGroups map[*Group]bool
	seenHosts  map[*Host]bool
}

func (s selection) writeYAMLList(w io.Writer) error {
	tree, out := yamlTree{s, map[*Group]bool{}, map[*Host]bool{}}, bufio.NewWriter(w)
	if err := tree.write(out, tree.group(s.inv.Group(groupAll)), ""); err != nil {
		return err
	}
	return out.Flush()
}

func (t yamlTree) group(g *Group) yamlBranch {
	children, hosts := yamlBranch{key: childrenSection}, yamlBranch{key: hostsSection}
	for _, child := range t.children(g) {
		if t.seenGroups[child] {
			children.branches = append(children.branches, yamlBranch{key: child.Name})
			continue
		}
		t.seenGroups[child] = true
		if branch := t.group(child); len(branch.branches) > 0 {
			children.branches = append(children.branches, branch)
		}
	}
	for _, host := range t.members(g) {
		branch := yamlBranch{key: host.Name}
		if !t.seenHosts[host] {
			t.seenHosts[host], branch.host = true, host
		}
		hosts.branches = append(hosts.branches, branch)
	}
	sections := slices.DeleteFunc([]yamlBranch{children, hosts}, func(section yamlBranch) bool { return section.branches == nil })
	return yamlBranch{key: g.Name, branches: sections}
}

// write encodes one key at a time, since the library holds all of a document in memory, many times over.
func (t yamlTree) write(out *bufio.Writer, branch yamlBranch, indent string) error {
	value := yamlMapping(nil)
	if branch.host != nil {
		value = yamlNode(t.variables(branch.host), t.Resolve)
	} else if len(branch.branches) > 0 {
		value = &yaml.Node{Kind: yaml.ScalarNode} // Nothing follows the colon.
	}
	var text strings.Builder
	if err := writeYAML(&text, yamlMapping([]yamlPair{{branch.key, value}})); err != nil {
		return err
	}
	for line := range strings.Lines(text.String()) {
		if line != "\n" {
			line = indent + line
		}
		if _, err := out.WriteString(line); err != nil {
			return err
		}
	}
	slices.SortFunc(branch.branches, func(a, b yamlBranch) int { return strings.Compare(a.key, b.key) })
	for _, below := range branch.branches {
		if err := t.write(out, below, indent+"  "); err != nil {
			return err
		}
	}
	return nil
}
