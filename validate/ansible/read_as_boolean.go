package ansible

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var readAsBoolean = &check.Rule{
	Name:    "read-as-boolean",
	Summary: "YAML reads a word such as `no` or `on` as a boolean, where text is meant.",
	Why: "Without quotes the country `NO` is false, and a template prints `no` as `False`, which few programs accept. " +
		"Text is taken to be meant by the variable's name, by the other items of a list, or if the plays only print the variable.",
	Fix: "Put quotes around it.",
	Run: check.Infallible(func(pass *check.Pass) {
		eachScalar(pass.Inventory.Definitions(), func(definition *inventory.Definition, name string, value *inventory.Value) {
			if value.Kind != inventory.Bool || definition.Syntax != inventory.YAML {
				return
			}
			_, text, _ := pass.Around(value.Pos)
			word := text[:len(text)-len(strings.TrimLeft(text, "yesnofYESNOF"))]
			if !slices.Contains([]string{"yes", "no", "on", "off"}, strings.ToLower(word)) {
				return
			}
			if isCode(name, word) || isAmongText(definition.Value, value) || value == definition.Value && isPrintedAsText(pass.Subject, name, word) {
				end := value.Pos
				end.Column += len(word)
				f := pass.Warn(in(pass, definition, value.Pos),
					fmt.Sprintf("YAML reads this %s as the boolean %t, but %s holds text", word, value.Bool, name), "put quotes around it")
				f.Repair = &check.Repair{Start: value.Pos, End: end, Text: `"` + word + `"`, Summary: "quote the value"}
			}
		})
	}),
}

// isCode reports whether a word is Norway, its language or Ontario, going by the name that it stands under.
func isCode(name, word string) bool {
	last := name[strings.LastIndexByte(strings.TrimSuffix(name, "_code"), '_')+1:]
	return len(word) == 2 && !spelling.HasWord(name, "use", "set", "enable", "manage", "install", "configure", "show", "is", "has") &&
		spelling.HasWord(last, "country", "countries", "lang", "language", "languages", "keymap", "province")
}

// isAmongText reports whether an item is the only one of its list that is no text. The list lies somewhere in a value.
func isAmongText(value, item *inventory.Value) bool {
	if slices.Contains(value.Items, item) {
		return len(value.Items) > 1 && !slices.ContainsFunc(value.Items, func(other *inventory.Value) bool {
			return other != item && other.Kind != inventory.String
		})
	}
	return slices.ContainsFunc(value.Entries, func(entry inventory.Entry) bool { return isAmongText(entry.Value, item) })
}

// isPrintedAsText reports whether the plays do nothing with a variable but print it, and something shows that the word is meant.
func isPrintedAsText(s *check.Subject, name, word string) bool {
	uses := s.Plays.Uses(name)
	if uses == nil || slices.ContainsFunc(uses, func(use playbooks.Use) bool { return !isPrinted(use) }) {
		return false
	}
	definitions := slices.Clone(s.Definitions(name))
	for _, link := range s.Plays.Links(name) {
		definitions = append(definitions, link.Definition)
	}
	// Of the switches of sshd, only this one refuses True and False.
	return strings.EqualFold(word, "on") || strings.EqualFold(word, "off") || strings.Contains(spelling.Letters(name), "permitrootlogin") ||
		slices.ContainsFunc(definitions, func(definition *inventory.Definition) bool {
			text := definition.Value.KnownText()
			return text != "" && !strings.Contains(text, "{") && !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false")
		})
}

// isPrinted reports whether a use puts a variable into other text as it is. Alone in a task's argument, or in YAML, a boolean stays one.
func isPrinted(use playbooks.Use) bool {
	text, path := strings.TrimSpace(use.Expression.Value.Text), use.Expression.File.Path
	makesYAML := strings.HasSuffix(path, ".yml.j2") || strings.HasSuffix(path, ".yaml.j2")
	isAlone := len(use.Expression.Outline().References) == 1 && strings.HasPrefix(text, "{{") && strings.HasSuffix(text, "}}")
	return use.Operation.Kind == jinja.Printed && len(use.Path) == 0 && !isAlone && !makesYAML
}
