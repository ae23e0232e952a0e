package schema

import (
	"context"
	"fmt"
	"slices"

	"cuelang.org/go/cue/ast"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// Rule is a name that a schema reports violations under, with the words that #Rules gives it.
type Rule struct {
	Name string
	// Summary is one line that says what is found. It is empty for a rule that only @rule names.
	Summary string
	// Why says what goes wrong, and Fix what to do about it.
	Why, Fix string
}

// Rules lists the rules that #Rules describes, and then those that only @rule names.
func (s *Schema) Rules(ctx context.Context) ([]Rule, error) {
	rules, err := s.DescribedRules(ctx)
	if err != nil {
		return nil, err
	}
	s.walkAttributes(func(attribute *ast.Attribute) {
		if key, body := attribute.Split(); key == "rule" {
			name := constraint.Argument(body)
			if IsRuleName(name) && !slices.ContainsFunc(rules, func(rule Rule) bool { return rule.Name == name }) {
				rules = append(rules, Rule{Name: name})
			}
		}
	})
	return rules, nil
}

// IsRuleName reports whether a name can stand in --ignore and in a suppression.
func IsRuleName(name string) bool {
	return name != "" && !slices.ContainsFunc([]byte(name), func(c byte) bool {
		return c != '-' && c != '_' && (c < '0' || c > '9') && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z')
	})
}

// describesRules tells rules' words from a type of the same name, such as a firewall's.
func describesRules(d *declaration) bool {
	return d.field() != nil && slices.ContainsFunc(fieldsIn(d.field().Value), func(rule *ast.Field) bool {
		return slices.ContainsFunc(fieldsIn(rule.Value), func(word *ast.Field) bool {
			return slices.Contains([]string{"summary", "why", "fix"}, labelOf(word)) && !contains(word.Value, leavesChoice)
		})
	})
}

type describedRules struct {
	rules []Rule
	err   error
}

// DescribedRules lists the rules that #Rules describes.
func (s *Schema) DescribedRules(ctx context.Context) ([]Rule, error) {
	if !s.builtin { // Only a user's schema is stopped by its context.
		return s.readRules(ctx)
	}
	described := s.described.get(func() (d describedRules) {
		d.rules, d.err = s.readRules(ctx)
		return d
	})
	return slices.Clone(described.rules), described.err
}

func (s *Schema) readRules(ctx context.Context) ([]Rule, error) {
	declarations := s.named[rulesDefinition]
	if !slices.ContainsFunc(declarations, describesRules) {
		return nil, nil
	}
	var table *inventory.Value
	e, ident := s.newEvaluator(ctx, ""), ast.NewIdent(rulesDefinition)
	if !e.guard(0, func() {
		table = e.compileData(piece{syntax: ident, references: []reference{{ident: ident, name: ident.Name}}})
	}) {
		return nil, e.err
	}
	if table == nil {
		return nil, fmt.Errorf("%s: the words of %s must all be texts", declarations[0].syntax.Pos(), rulesDefinition)
	}
	rules := make([]Rule, len(table.Entries))
	for i, entry := range table.Entries {
		if problem := rules[i].read(entry); problem != "" {
			return nil, fmt.Errorf("%s: the rule %q %s", s.placeOfRule(entry.Key).Pos(), entry.Key, problem)
		}
	}
	return rules, nil
}

// read fills a rule in from an entry of #Rules, and says what is wrong with that.
func (r *Rule) read(entry inventory.Entry) (problem string) {
	r.Name = entry.Key
	words := map[string]*string{"summary": &r.Summary, "why": &r.Why, "fix": &r.Fix}
	for _, word := range entry.Value.Entries {
		if words[word.Key] == nil || !word.Value.Is(inventory.String) {
			return "can have only texts named summary, why and fix, not " + word.Key
		}
		*words[word.Key] = word.Value.Text
	}
	switch {
	case !IsRuleName(r.Name):
		return "must be named with letters, digits, - and _"
	case r.Summary == "":
		return "has no summary"
	}
	return ""
}

func (s *Schema) placeOfRule(name string) ast.Node {
	for _, d := range s.named[rulesDefinition] {
		if d.field() == nil {
			continue
		}
		for _, field := range fieldsIn(d.field().Value) {
			if labelOf(field) == name {
				return field
			}
		}
	}
	return s.named[rulesDefinition][0].syntax
}

func (s *Schema) walkAttributes(visit func(*ast.Attribute)) {
	for _, file := range s.files {
		ast.Walk(file.syntax, func(node ast.Node) bool {
			if attribute, ok := node.(*ast.Attribute); ok {
				visit(attribute)
			}
			return true
		}, nil)
	}
}
