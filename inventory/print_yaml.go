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
