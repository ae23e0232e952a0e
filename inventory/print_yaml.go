package inventory

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"stocktake/internal/base/yamlout"
)

func writeYAML(w io.Writer, node *yaml.Node) error {
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	return cmp.Or(encoder.Encode(node), encoder.Close())
}

// A yamlTree nests the groups. Each group and host has its content where it comes first.
type yamlTree struct {
	selection
	seenGroups map[*Group]bool
	seenHosts  map[*Host]bool
}

func (s selection) yamlInventory() *yaml.Node {
	tree := yamlTree{s, map[*Group]bool{}, map[*Host]bool{}}
	return yamlMapping([]yamlPair{{groupAll, tree.group(s.inv.Group(groupAll))}})
}

func (t yamlTree) group(g *Group) *yaml.Node {
	var children, hosts, sections []yamlPair
	for _, child := range t.children(g) {
		if t.seenGroups[child] {
			children = append(children, yamlPair{child.Name, yamlMapping(nil)})
			continue
		}
		t.seenGroups[child] = true
		if content := t.group(child); len(content.Content) > 0 {
			children = append(children, yamlPair{child.Name, content})
		}
	}
	for _, host := range t.members(g) {
		variables := yamlMapping(nil)
		if !t.seenHosts[host] {
			t.seenHosts[host], variables = true, yamlNode(t.variables(host), t.Resolve)
		}
		hosts = append(hosts, yamlPair{host.Name, variables})
	}
	if children != nil {
		sections = append(sections, yamlPair{childrenSection, yamlMapping(children)})
	}
	if hosts != nil {
		sections = append(sections, yamlPair{hostsSection, yamlMapping(hosts)})
	}
	return yamlMapping(sections)
}

type yamlPair struct {
	key   string
	value *yaml.Node
}

func yamlMapping(pairs []yamlPair) *yaml.Node {
	slices.SortFunc(pairs, func(a, b yamlPair) int { return strings.Compare(a.key, b.key) })
	node := &yaml.Node{Kind: yaml.MappingNode}
	for _, pair := range pairs {
		node.Content = append(node.Content, yamlout.Node(pair.key), pair.value)
	}
	return node
}

// yamlFloats turns Python's spelling of a float into that of YAML 1.1, which needs a dot.
var yamlFloats = strings.NewReplacer("Infinity", ".inf", "NaN", ".nan", "e", ".0e")

func yamlNode(v *Value, resolved bool) *yaml.Node {
	if v.isSOPS() && !resolved {
		return yamlout.Node(v.Ciphertext())
	}
	if v.Encrypted() && !resolved {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!vault", Style: yaml.LiteralStyle, Value: v.Why.vault.ciphertext}
	}
	switch v.Kind {
	case Unknown:
		return yamlMapping([]yamlPair{{unknownKey, yamlout.Node(v.Why.Message)}})
	case String:
		node := yamlout.Node(v.Text)
		if v.Unsafe && !resolved {
			node.Tag = "!unsafe"
		}
		return node
	case List:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range v.Items {
			node.Content = append(node.Content, yamlNode(item, resolved))
		}
		return node
	case Dict:
		var pairs []yamlPair
		for _, entry := range v.Entries {
			pairs = append(pairs, yamlPair{entry.Key, yamlNode(entry.Value, resolved)})
		}
		return yamlMapping(pairs)
	default:
		text := keyText(v)
		if v.Kind == Float && !strings.Contains(text, ".") {
			text = yamlFloats.Replace(text)
		}
		return &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	}
}
