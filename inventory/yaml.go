package inventory

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"stocktake/internal/base/spelling"
)

// A yamlReader turns YAML nodes into values as Ansible's loader does. The
// library follows YAML 1.2 and Ansible 1.1, so only its parse tree is used.
type yamlReader struct {
	*document
	anchors map[string]*anchor
	// values counts the parts so far, and deepest is the deepest level so far,
	// both with aliases written out.
	values, deepest int
	failed, halted  bool
}

// An anchor is a value that aliases may repeat. Its value is nil while it is read.
type anchor struct {
	value          *Value
	values, height int
}

func (r *yamlReader) fail(problem Problem) {
	if !r.halted {
		r.problems, r.failed = append(r.problems, problem), true
	}
}

// read returns a node's value and the offset just past its text.
func (r *yamlReader) read(node *yaml.Node, depth int) (*Value, int) {
	start := r.src.offset(node.Line, node.Column)
	if node.Kind == yaml.AliasNode {
		return r.alias(node, start, depth), min(start+1+len(node.Value), len(r.src.text))
	}
	if node.Anchor == "" {
		return r.content(node, start, depth)
	}
	if r.anchors == nil {
		r.anchors, r.anchored = map[string]*anchor{}, map[*Value]bool{}
	}
	if strings.ContainsFunc(node.Anchor, func(r rune) bool { return r != '-' && !spelling.InIdentifier(r) }) {
		r.fail(syntaxError(r.src.pos(start), "Ansible allows only letters, digits, - and _ in the name of an anchor",
			"rename it, or put quotes around a value that starts with &"))
	} else if r.anchors[node.Anchor] != nil {
		r.fail(syntaxError(r.src.pos(start), "this anchor is already defined above", "give each anchor a name of its own"))
	}
	a, values, deepest := &anchor{}, r.values, r.deepest
	r.anchors[node.Anchor], r.deepest = a, depth
	value, end := r.content(node, start, depth)
	*a = anchor{value, r.values - values, r.deepest - depth}
	r.anchored[value], r.deepest = true, max(deepest, r.deepest)
	return value, end
}

// alias shares the anchor's parts, but stands at its own position.
func (r *yamlReader) alias(node *yaml.Node, start, depth int) *Value {
	pos, a := r.src.pos(start), r.anchors[node.Value]
	if a == nil || a.value == nil {
		r.fail(syntaxError(pos, "this alias stands inside the value that it refers to", "a value cannot contain itself"))
		return &Value{Pos: pos}
	}
	r.grow(a.values, depth+a.height, pos)
	value := *a.value
	value.Pos = pos
	if value.setEnd(r.src.pos(min(start+1+len(node.Value), len(r.src.text)))); value.Encrypted() {
		r.markEncrypted(&value, value.Why.vault.ciphertext)
	}
	return &value
}

func (r *yamlReader) grow(values, depth int, pos Position) {
	r.values, r.deepest = r.values+values, max(r.deepest, depth)
	switch {
	case r.values > maxValues:
		r.fail(pastLimit(pos, "this file, with its aliases written out,", maxValues, "values"))
	case depth > maxDepth:
		r.fail(pastLimit(pos, "this value's nesting", maxDepth, "levels"))
	default:
		return
	}
	r.halted = true
}

func (r *yamlReader) content(node *yaml.Node, start, depth int) (value *Value, end int) {
	text, tag := r.src.text, ""
	if node.Style&yaml.TaggedStyle != 0 {
		tag = node.Tag
	}
	tagPos := r.src.pos(start)
	start = contentStart(text, node, start)
	pos := r.src.pos(start)
	if r.grow(1+len(node.Value)/bytesPerValue, depth, pos); r.halted {
		return &Value{Pos: pos}, start
	}
	switch node.Kind {
	case yaml.MappingNode:
		value, end = r.mapping(node, start, depth)
	case yaml.SequenceNode:
		value, end = &Value{Kind: List, Items: make([]*Value, len(node.Content))}, start+1
		for i, item := range node.Content {
			value.Items[i], end = r.read(item, depth+1)
		}
	default:
		value, end = r.scalar(node, tag, pos), scalarEnd(text, node, start)
	}
	if node.Style&yaml.FlowStyle != 0 {
		end = flowEnd(text, node, start, end)
		r.checkColons(node)
	}
	value.Pos = pos
	value.setEnd(r.src.pos(end))
	r.applyTag(value, tag, tagPos)
	return value, end
}

// checkColons refuses two things between brackets that only YAML 1.2 allows: [::1] and {key:}.
func (r *yamlReader) checkColons(flow *yaml.Node) {
	for _, part := range flow.Content {
		if part.Kind != yaml.ScalarNode || part.Style != 0 || part.Value == "" {
			continue
		}
		at := r.src.offset(part.Line, part.Column)
		rest, isKey := strings.CutPrefix(r.src.text[min(at+len(part.Value), len(r.src.text)):], ":")
		if part.Value[0] == ':' || isKey && rest != "" && strings.ContainsAny(rest[:1], ",[]{}") {
			r.fail(syntaxError(r.src.pos(at),
				"between brackets, Ansible refuses a colon at the start of a word, or one before a bracket or comma",
				"put quotes around the word, or a blank after a key's colon"))
		}
	}
}

func (r *yamlReader) mapping(node *yaml.Node, start, depth int) (*Value, int) {
	var own, merged dictBuilder
	own.entries = make([]Entry, 0, len(node.Content)/2)
	end := start + 1
	for pair := range slices.Chunk(node.Content, 2) {
		isMerge := pair[0].Tag == "!!merge"
		key := &Value{}
		if !isMerge {
			key, _ = r.read(pair[0], depth+1)
		}
		var value *Value
		value, end = r.read(pair[1], depth+1)
		switch {
		case r.halted:
		case isMerge:
			r.merge(&merged, value)
		case key.Kind == Dict && strings.HasPrefix(r.src.text[start:], "{{"):
			r.fail(syntaxError(r.src.pos(start), "YAML takes this {{ for the start of a mapping", quoteJinja))
		case key.Kind == Dict || key.Kind == List:
			r.fail(syntaxError(key.Pos, "a list or mapping cannot be a key", "put quotes around the key"))
		default:
			entry := newEntry(key, value, r.src.pos(end))
			if old, replaced := own.put(entry); replaced {
				r.repeats = append(r.repeats, repeat{old, entry})
			}
		}
	}
	if merged.entries != nil {
		return &Value{Kind: Dict, Entries: mergeEntries(merged.entries, own.entries)}, end
	}
	return &Value{Kind: Dict, Entries: own.entries}, end
}

// merge adds what a << key brings in. Of several mappings the first
// wins, so it comes last.
func (r *yamlReader) merge(into *dictBuilder, value *Value) {
	dicts := []*Value{value}
	if value.Kind == List {
		dicts = value.Items
	}
	for _, dict := range slices.Backward(dicts) {
		if dict.Kind != Dict {
			r.fail(syntaxError(dict.Pos, "only mappings can be merged with <<", "refer to the anchor of a mapping, as in <<: *defaults"))
		}
		for _, entry := range dict.Entries {
			into.put(entry)
		}
	}
}
