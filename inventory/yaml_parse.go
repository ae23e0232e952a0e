package inventory

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

func (d *document) parseYAML() {
	if len(d.src.text) > maxYAMLBytes {
		d.problems = append(d.problems, pastLimit(startOf(d.src.name), "this YAML file", maxYAMLBytes>>20, "MiB"))
		return
	}
	node, err := decodeYAML(d.src.text)
	if errors.Is(err, errSecondDocument) {
		d.problems = append(d.problems, syntaxError(Position{d.src.name, node.Line, node.Column}, err.Error(), "Ansible reads one YAML document from a file; remove this ---"))
		return
	}
	if err != nil {
		if node = d.decodeWithTabs(); node == nil {
			d.problems = append(d.problems, yamlProblems(d.src, err)...)
			return
		}
	}
	if node == nil {
		d.root = &Value{Pos: startOf(d.src.name)}
		return
	}
	r := yamlReader{document: d}
	if root, _ := r.read(node, 0); !r.failed {
		d.root = root
	}
}

// decodeWithTabs reads a file whose indents all begin with a tab. Next to lines
// that are indented with spaces, the width of a tab would be a guess.
func (d *document) decodeWithTabs() *yaml.Node {
	var text strings.Builder
	tabs := make([]int, len(d.src.starts))
	for i := range tabs {
		line := d.src.span(i+1, i+1)
		if strings.HasPrefix(line, " ") && !isComment(line) {
			return nil
		}
		// Two columns line up with the text after a list's dash.
		tabs[i] = len(line) - len(strings.TrimLeft(line, "\t"))
		text.WriteString(strings.Repeat("  ", tabs[i]) + line[tabs[i]:])
	}
	first := slices.IndexFunc(tabs, func(count int) bool { return count > 0 })
	if first < 0 {
		return nil
	}
	root, err := decodeYAML(text.String())
	if err != nil || root == nil {
		return nil
	}
	eachNode(root, func(node *yaml.Node) {
		if node.Line <= len(tabs) {
			node.Column = max(node.Column-tabs[node.Line-1], 1)
		}
	})
	d.problems = append(d.problems, Problem{
		Kind: Unportable, Pos: d.src.pos(d.src.starts[first]),
		Message: "Ansible refuses YAML that is indented with tabs", Help: "indent with spaces",
	})
	return root
}

func eachNode(node *yaml.Node, visit func(*yaml.Node)) {
	visit(node)
	for _, child := range node.Content {
		eachNode(child, visit)
	}
}

var errSecondDocument = errors.New("a second document starts here")

// decodeYAML returns the root of the only document, or nil if there is none.
// With errSecondDocument it returns that document.
func decodeYAML(text string) (*yaml.Node, error) {
	disguised := disguise(text)
	decoder := yaml.NewDecoder(strings.NewReader(disguised))
	var first, second yaml.Node
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := decoder.Decode(&second); err == nil {
		return &second, errSecondDocument
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	if disguised != text {
		eachNode(&first, reveal)
	}
	return first.Content[0], nil
}

// The library refuses two things that Ansible accepts: a ? inside a word between
// brackets, as in [ldap://host/?uid], and JSON's escape \/. While it parses, two
// code points that Unicode keeps free for such uses stand in for them.
const (
	questionStandIn  = "\ufdd0"
	backslashStandIn = "\ufdd1"
)

func disguise(text string) string {
	if !strings.Contains(text, "?") && !strings.Contains(text, `\/`) || strings.ContainsAny(text, questionStandIn+backslashStandIn) {
		return text
	}
	var disguised strings.Builder
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, `\\`):
			disguised.WriteString(`\\`)
			i++
		case strings.HasPrefix(rest, `\/`):
			disguised.WriteString(backslashStandIn)
		case rest[0] == '?' && i > 0 && strings.IndexByte(" \t\r\n[{,", text[i-1]) < 0:
			disguised.WriteString(questionStandIn)
		default:
			disguised.WriteByte(rest[0])
		}
	}
	return disguised.String()
}

func reveal(node *yaml.Node) {
	backslash := `\`
	if node.Style&yaml.DoubleQuotedStyle != 0 {
		backslash = ""
	}
	node.Value = strings.ReplaceAll(strings.ReplaceAll(node.Value, questionStandIn, "?"), backslashStandIn, backslash)
}
