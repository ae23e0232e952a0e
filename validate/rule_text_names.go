package validate

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"stocktake/inventory"
)

var (
	ruleMisplacedLine = &Rule{
		Name:    "misplaced-line",
		Summary: "A variable is read as a host, or a host as a variable.",
		Why: "Ansible takes any line under `[group]` for a host, and whatever precedes the first `=` under `[group:vars]` for a name. " +
			"The setting is lost, and the run may wait for a host that does not exist.",
		Fix: "Put hosts under `[group]` and `name=value` under `[group:vars]`.",
	}
	ruleTypographic = &Rule{
		Name:    "pasted-character",
		Summary: "A value has typographic quotes around it, or a name holds an invisible character.",
		Why:     "Word processors and web pages put them in. To Ansible they are letters like any other, so they stay in the value or the name.",
		Fix:     "Type the quotes or the name again.",
	}
)

func (c textCheck) checkVariableName(definition *inventory.Definition) {
	name := definition.Name
	if c.reportInvisible(definition, name, definition.Pos) || definition.Syntax != inventory.INIVars || !strings.ContainsAny(name, " \t:") {
		return
	}
	help := fmt.Sprintf("write name=value; a host and its variables go under [%s]", definition.Group)
	if strings.Contains(name, ":") {
		help = "write name=value; name: value is YAML"
	}
	f := c.warning(definition, definition.Pos, "Ansible takes all that precedes the first = for the variable's name, so nothing reads it", help)
	// The name may hold a part of the value, which may be a secret.
	f.Variable = strings.FieldsFunc(name+" .", func(r rune) bool { return r == ':' || unicode.IsSpace(r) })[0]
	c.report(ruleMisplacedLine, f)
}

func (c textCheck) checkHostAndGroupNames() {
	for _, group := range c.inv.Groups() {
		c.reportInvisible(nil, group.Name, group.Pos)
	}
	for _, host := range c.inv.Hosts() {
		switch name := host.Name; {
		case c.reportInvisible(nil, name, host.Pos):
		case hasPlaceholder("", name):
			f := c.warning(nil, host.Pos, "this host's name looks like a left-over placeholder", "write the host's real name")
			f.Hosts = []string{name}
			c.report(rulePlaceholder, f)
		case strings.ContainsAny(name, "= "):
			c.report(ruleMisplacedLine, c.warning(nil, host.Pos, "Ansible takes all of this for the name of one host",
				"in INI, variables go under [group:vars] or after a host's name; in YAML, each host is a key that ends in a colon"))
		}
	}
}

// reportInvisible reports a no-break or zero-width space in a name that starts at pos.
func (c textCheck) reportInvisible(definition *inventory.Definition, name string, pos inventory.Position) bool {
	i := strings.IndexFunc(name, func(r rune) bool { return r >= utf8.RuneSelf && unicode.In(r, unicode.Zs, unicode.Cf) })
	if i < 0 {
		return false
	}
	character, _ := utf8.DecodeRuneInString(name[i:])
	pos.Column += utf8.RuneCountInString(name[:i])
	c.report(ruleTypographic, c.warning(definition, pos,
		fmt.Sprintf("Ansible takes the invisible character %U for a part of this name", character), "remove it, or replace it with an ordinary space"))
	return true
}

func (c textCheck) checkTypographicQuotes(definition *inventory.Definition, value *inventory.Value) {
	const quotes = "‘’“”„"
	first, size := utf8.DecodeRuneInString(value.Text)
	if first < utf8.RuneSelf || !strings.ContainsRune(quotes, first) || value.Secret {
		return
	}
	if last, _ := utf8.DecodeLastRuneInString(value.Text[size:]); strings.ContainsRune(quotes+`'"`, last) {
		c.report(ruleTypographic, c.warning(definition, value.Pos,
			"these typographic quotes become part of the value of "+definition.Name, `replace them with ' or "`))
	}
}
