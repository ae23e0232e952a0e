package inventory

import (
	"errors"
	"io"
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
	text := []byte(d.src.text)
	first := -1
	for _, start := range d.src.starts {
		if strings.HasPrefix(d.src.text[start:], " ") {
			return nil
		}
		for i := start; i < len(text) && text[i] == '\t'; i++ {
			if text[i] = ' '; first < 0 {
				first = i
			}
		}
	}
	if first < 0 {
		return nil
	}
	node, err := decodeYAML(string(text))
	if err != nil {
		return nil
	}
	d.problems = append(d.problems, Problem{Kind: Unportable, Pos: d.src.pos(first), Message: "Ansible refuses YAML that is indented with tabs", Help: "indent with spaces"})
	return node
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
		reveal(&first)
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
	for _, child := range node.Content {
		reveal(child)
	}
}
