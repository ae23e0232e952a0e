package ansible

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/internal/base/mask"
	"stocktake/internal/base/spelling"
	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
	"stocktake/validate/check"
)

var readAsNumber = &check.Rule{
	Name:    "read-as-number",
	Summary: "Text that looks like a number loses its spelling.",
	Why: "Without quotes the version 1.10 is the number 1.1, and a long address that starts with 0x is a number too. " +
		"In YAML, 0123 is also octal and 22:22 is a number in base 60. Playbooks get the number, and print it their own way.",
	Fix: "Put quotes around it. A host line drops one pair of quotes, so there it takes two: `tag=\"'1.10'\"`.",
	Run: check.Infallible(func(pass *check.Pass) {
		eachScalar(pass.Inventory.Definitions(), func(definition *inventory.Definition, name string, value *inventory.Value) {
			isNumber := value.Kind == inventory.Int || value.Kind == inventory.Float
			if !isNumber || value.Text == "" || value.Text == constraint.Text(value) || !isMeantAsText(definition, name, value) {
				return
			}
			// A pack has its own words for the variables that name its release.
			if value != definition.Value || !slices.Contains(pass.Installer.VersionVariables, name) {
				reportNumber(pass, definition, name, value)
			}
		})
	}),
}

func reportNumber(pass *check.Pass, definition *inventory.Definition, name string, value *inventory.Value) {
	message := fmt.Sprintf("Ansible reads %s as the number %s", value.Text, constraint.Text(value))
	help := "put quotes around it, to keep it as written"
	if value.Secret || isLongHex(value) || mask.IsSecretName(name) || mask.IsSecretName(definition.Name) {
		message = "Ansible reads this value as a number, which changes its spelling"
	}
	if definition.Syntax == inventory.INIHostLine {
		help = `put two pairs of quotes around it, as in name="'text'", since a host line drops one`
	}
	f := pass.Warn(in(pass, definition, value.Pos), message, help)
	if f.Explains = true; value == definition.Value {
		f.Repair = check.AddQuotes(definition)
	}
}

// isLongHex reports whether a number has more hex digits than any count, as a wallet's address or key does.
func isLongHex(value *inventory.Value) bool {
	const digitsOf64Bits = 16
	digits, isHex := strings.CutPrefix(value.Text, "0x")
	return isHex && len(strings.ReplaceAll(digits, "_", "")) > digitsOf64Bits
}

// isMeantAsText tells a version or a password from a number such as 0.50 or the mode 0644.
func isMeantAsText(definition *inventory.Definition, name string, value *inventory.Value) bool {
	isOctal := value.Kind == inventory.Int && value.Int > 7 && strings.Trim(value.Text, "01234567") == "" &&
		definition.Syntax == inventory.YAML
	return isLongHex(value) || strings.Contains(value.Text, ":") || mask.IsSecretName(name) ||
		isOctal && !spelling.HasWord(name, "mode", "umask", "mask", "perm", "perms", "permissions", "chmod") ||
		spelling.HasWord(name, "version", "versions", "ver", "release", "tag", "branch", "commit", "revision")
}
