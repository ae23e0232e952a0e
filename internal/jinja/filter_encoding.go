package jinja

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"hash"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

func encodingFilters() builtins {
	digestBy := func(algorithm string) func(*call) *Value { return func(c *call) *Value { return c.digest(algorithm) } }
	return builtins{
		"to_json":      toJSON,
		"to_nice_json": toJSON,
		"to_yaml":      toYAML,
		"to_nice_yaml": toYAML,
		"from_json":    decode,
		"from_yaml":    decode,
		"b64encode":    onText(func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }),
		"b64decode": func(c *call) *Value {
			data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(c.str(c.in)), ""))
			if err != nil || !utf8.Valid(data) { // Python passes over stray characters.
				c.unsupported()
			}
			return NewString(string(data))
		},
		"hash":      func(c *call) *Value { return c.digest(c.text(0, "hashtype", "sha1")) },
		"md5":       digestBy("md5"),
		"sha1":      digestBy("sha1"),
		"checksum":  digestBy("sha1"),
		"urlencode": urlEncode,
	}
}

func (c *call) digest(algorithm string) *Value {
	create := map[string]func() hash.Hash{
		"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
	}[algorithm]
	if create == nil {
		c.unsupported()
	}
	digest := create()
	digest.Write([]byte(c.str(c.in)))
	return NewString(hex.EncodeToString(digest.Sum(nil)))
}

func urlEncode(c *call) *Value {
	if c.in.Kind != Dict {
		if c.in.isSequence() {
			c.unsupported()
		}
		return NewString(strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(c.str(c.in))))
	}
	return c.join(each(c.pairs(c.in), func(pair *Value) *Value {
		return NewString(url.QueryEscape(c.str(pair.Items[0])) + "=" + url.QueryEscape(c.str(pair.Items[1])))
	}), "&")
}

func decode(c *call) *Value {
	isJSON := c.name == "from_json"
	if !isJSON && c.in.Kind != String {
		return c.in
	}
	if c.spend(len(textOf(c.in)) / 2); isJSON && !json.Valid([]byte(c.in.Text)) {
		fail(Invalid, "it gives from_json text that is not JSON")
	}
	decoded := c.scope.Decode(c.in.Text, isJSON)
	if decoded == nil {
		fail(Invalid, "it gives %s text that cannot be read", c.name)
	}
	return c.settled(decoded)
}

func toJSON(c *call) *Value {
	s := &speller{frame: c.frame, isJSON: true, comma: ", ", colon: ": "}
	width, position := int64(-1), -1
	if c.name == "to_nice_json" {
		width, position, s.isSorted = 4, 0, true
	}
	if width = c.number(position, "indent", width); width >= 0 {
		c.spendTimes(width, 1)
		s.indent, s.comma = new(strings.Repeat(" ", int(width))), ","
	}
	if sorts := c.option(-1, "sort_keys"); sorts != nil {
		s.isSorted = truth(sorts)
	}
	if ascii := c.option(-1, "ensure_ascii"); ascii != nil {
		s.isUTF8 = !truth(ascii)
	}
	if separators := c.option(-1, "separators"); separators != nil && len(separators.Items) == 2 {
		s.comma, s.colon = textOf(separators.Items[0]), textOf(separators.Items[1])
	}
	return NewString(s.spell(c.in))
}

// toYAML gives the data that PyYAML would. It does not fold long lines.
func toYAML(c *call) *Value {
	width, flows := int64(4), c.name == "to_yaml"
	if flows {
		width = 2
	}
	if style := c.option(-1, "default_flow_style"); style != nil {
		flows = truth(style)
	}
	c.arg(-1, "width")
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(int(max(min(c.number(0, "indent", width), 9), 2)))
	encoder.CompactSeqIndent()
	if encoder.Encode(c.yamlNode(c.in, flows)) != nil || encoder.Close() != nil {
		c.unsupported()
	}
	return NewString(out.String())
}

// yamlNode puts collections of scalars on one line if flows is set.
func (c *call) yamlNode(v *Value, flows bool) *yaml.Node {
	c.enter()
	defer c.leave()
	c.spend(20 + len(v.Text)/4)
	node, parts := &yaml.Node{Kind: yaml.SequenceNode}, need(v).Items
	switch {
	case v.Kind == Dict:
		node.Kind, parts = yaml.MappingNode, nil
		for _, pair := range c.sorted(c.pairs(v), false, c.sortKey(true, newInt(0))).Items {
			parts = append(parts, pair.Items...)
		}
	case v.Kind == String:
		if node.Encode(v.Text) != nil {
			c.unsupported()
		}
		if node.Style == yaml.DoubleQuotedStyle {
			node.Style = yaml.SingleQuotedStyle
		}
		return node
	case !v.isSequence():
		return &yaml.Node{Kind: yaml.ScalarNode, Value: v.KeyText()}
	}
	node.Content = each(parts, func(part *Value) *yaml.Node { return c.yamlNode(part, flows) })
	if flows && !slices.ContainsFunc(node.Content, func(part *yaml.Node) bool { return part.Kind != yaml.ScalarNode }) {
		node.Style = yaml.FlowStyle
	}
	return node
}
