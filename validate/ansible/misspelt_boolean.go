package ansible

import (
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/validate/check"
)

var misspeltBoolean = &check.Rule{
	Name:    "misspelt-boolean",
	Summary: "A value is a misspelling of `true` or `false`.",
	Why:     "It is text. A condition takes `flase` for true, and `| bool` takes `ture` for false.",
	Fix:     "Correct the word.",
	Run: check.Infallible(func(pass *check.Pass) {
		reported := map[inventory.Position]bool{}
		visit := func(definition *inventory.Definition, name string, value *inventory.Value) {
			meant := meantBoolean(value.KnownText())
			if meant == "" || value.Secret || reported[value.Pos] || namesSomeone(name) {
				return
			}
			// A pack's own variables are left to the rule variable-type.
			if _, isPacks := pass.Lookup(name); isPacks && value == definition.Value {
				return
			}
			reported[value.Pos] = true
			message := name + " is the text " + check.Quote(value) + ", and no boolean"
			pass.Warn(in(pass, definition, value.Pos), message, "did you mean "+meant+"?").Fallback = true
		}
		eachScalar(pass.Inventory.Definitions(), visit)
		eachScalar(playDefinitions.Of(pass.Subject), visit)
	}),
}

// booleanTypos leaves out those that are words, such as tue and tree.
var booleanTypos = map[string][]string{
	"true":  {"rtue", "treu", "trrue", "tru", "truee", "truue", "ttrue", "ture"},
	"false": {"afsle", "fakse", "fale", "fales", "fallse", "fals", "falsee", "falsse", "fasle", "ffalse", "flase", "flse"},
}

// meantBoolean returns the boolean that a word is a typo for, in the word's case, or "".
func meantBoolean(word string) string {
	if len(word) < len("tru") || len(word) > len("falsee") {
		return ""
	}
	lower := strings.ToLower(word)
	for meant, typos := range booleanTypos {
		switch {
		case !slices.Contains(typos, lower):
		case word[0] == lower[0]:
			return meant
		default:
			return strings.ToUpper(meant[:1]) + meant[1:]
		}
	}
	return ""
}

// namesSomeone reports whether a variable holds names, among which is Ture.
func namesSomeone(variable string) bool {
	return spelling.HasWord(variable[strings.LastIndexByte(variable, '_')+1:],
		"name", "names", "user", "users", "username", "owner", "members", "host", "hostname", "password")
}
