package validate

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"stocktake/internal/mask"
	"stocktake/inventory"
)

const longestShown = 80

// shown is how a message quotes a value. Run later hides the values that are
// secret by their name, which a value does not know.
func shown(value *inventory.Value) string {
	switch {
	case value == nil:
		return "nothing"
	case value.Secret:
		return mask.Hidden
	}
	switch value.Kind {
	case inventory.String:
		// A part of a long text could be a part of a secret, which nothing would recognise.
		quoted := strconv.Quote(value.Text)
		if len(value.Text) > longestShown || strings.ContainsAny(value.Text, "\n\\\"") || mask.Line(value.Text, mask.IsSecretName) != value.Text {
			return "this text"
		}
		return quoted
	case inventory.Int:
		return strconv.FormatInt(value.Int, 10)
	case inventory.Float:
		return strconv.FormatFloat(value.Float, 'g', -1, 64)
	case inventory.Bool:
		return strconv.FormatBool(value.Bool)
	case inventory.List:
		return "a list"
	case inventory.Dict:
		return "a dict"
	case inventory.Null:
		return "null"
	default:
		return "an unknown value"
	}
}

var (
	jinjaPart  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\{[{%].*?[%}]\}`) })
	identifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z_]\w*`) })
)

// secretIndex knows which of an inventory's values are secrets: those that were
// decrypted, those under a name such as "password", and those that such a value
// refers to.
type secretIndex struct {
	inv *inventory.Inventory
	// byName memoises the verdict on a name.
	byName map[string]bool
	// leaves are the secret parts of each definition as it was written.
	leaves map[*inventory.Definition][]*inventory.Value
	texts  []string
}

func findSecrets(inv *inventory.Inventory) *secretIndex {
	index := &secretIndex{inv: inv, byName: map[string]bool{}}
	for index.collectWritten() {
	}
	resolved := map[string]bool{}
	for _, definition := range inv.Definitions() {
		for _, leaf := range index.leaves[definition] {
			index.add(leaf)
			if strings.Contains(leaf.Text, "{{") && !resolved[definition.Name] {
				resolved[definition.Name] = true
				for _, setting := range inv.Settings(definition.Name) {
					index.walk(setting.Value, index.isSecret(definition.Name), index.add)
				}
			}
		}
	}
	return index
}

func (s *secretIndex) isSecret(name string) bool {
	secret, ok := s.byName[name]
	if !ok {
		secret = mask.IsSecretName(name)
		s.byName[name] = secret
	}
	return secret
}

// collectWritten reports whether it learnt of more secret variables, so that it must run again.
func (s *secretIndex) collectWritten() (learnt bool) {
	s.leaves = map[*inventory.Definition][]*inventory.Value{}
	for _, definition := range s.inv.Definitions() {
		s.walk(definition.Value, s.isSecret(definition.Name), func(leaf *inventory.Value) {
			s.leaves[definition] = append(s.leaves[definition], leaf)
			for _, name := range identifier().FindAllString(strings.Join(jinjaPart().FindAllString(leaf.Text, -1), " "), -1) {
				if !s.isSecret(name) && !strings.HasPrefix(name, "openshift_") && !strings.HasPrefix(name, "inventory_") {
					s.byName[name], learnt = true, true
				}
			}
		})
	}
	return learnt
}

func (s *secretIndex) walk(value *inventory.Value, secret bool, visit func(leaf *inventory.Value)) {
	if value == nil {
		return
	}
	secret = secret || value.Secret
	if secret && value.Text != "" {
		visit(value)
	}
	for _, item := range value.Items {
		s.walk(item, secret, visit)
	}
	for _, entry := range value.Entries {
		name := entry.Key
		if named := value.Get("name"); name == "value" && named != nil {
			name = named.Text
		}
		s.walk(entry.Value, secret || s.isSecret(name), visit)
	}
}

func (s *secretIndex) add(leaf *inventory.Value) {
	// A switch such as openshift_master_manage_htpasswd=false is no secret.
	if lower := strings.ToLower(leaf.Text); lower != "true" && lower != "false" && lower != "yes" && lower != "no" {
		s.texts = append(s.texts, leaf.Text)
	}
}

// line returns the source line at a position with its secrets hidden.
func (s *secretIndex) line(pos inventory.Position, lines []string) string {
	if pos.Line < 1 || pos.Line > len(lines) {
		return ""
	}
	var known []string
	for definition, leaves := range s.leaves {
		if definition.Pos.File == pos.File && definition.Pos.Line <= pos.Line && pos.Line <= definition.End.Line {
			for _, leaf := range leaves {
				known = append(known, leaf.Text)
			}
		}
	}
	return mask.Line(lines[pos.Line-1], s.isSecret, known...)
}
