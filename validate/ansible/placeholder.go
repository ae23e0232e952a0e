package ansible

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/validate/check"
)

var placeholder = &check.Rule{
	Name:    "placeholder",
	Summary: "A value still holds a placeholder, such as `<domain>`, `CHANGEME` or `${DOMAIN}`.",
	Why: "It was copied from an example, or a script should have filled it in. Ansible uses it as it stands. " +
		"Without a pack, an inventory is passed over if its name or its folder's has a word such as `sample`, `example` or `template`.",
	Fix: "Write the real value. Ansible reads the environment only through `{{ lookup('env', 'NAME') }}`.",
	Run: check.Infallible(func(pass *check.Pass) {
		if pass.IsSample() {
			pass.Skip()
			return
		}
		// Several variables may share a value through a YAML anchor.
		reported := map[inventory.Position]bool{}
		eachScalar(pass.Inventory.Definitions(), func(definition *inventory.Definition, name string, value *inventory.Value) {
			if value.Secret || !HasPlaceholder(name, value.KnownText()) || reported[value.Pos] {
				return
			}
			// A default that every host overrides is meant to stay a placeholder.
			if at := in(pass, definition, value.Pos); len(at.Hosts) > 0 {
				reported[value.Pos] = true
				message := "the value of " + definition.Name + " looks like a left-over placeholder"
				pass.Warn(at, message, "write the real value, or remove the variable").Explains = true
			}
		})
		for _, host := range pass.Inventory.Hosts() {
			if HasPlaceholder("", host.Name) {
				at := check.Place{Pos: host.Pos, Hosts: []*inventory.Host{host}}
				pass.Warn(at, "this host's name looks like a left-over placeholder", "write the host's real name").Explains = true
			}
		}
	}),
}

var (
	// A name between angle brackets, unless it names a group of a regular expression.
	angledName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^?P\\])<[A-Za-z][\w .-]+>`) })
	// A person with an address that is spelt out against spam, as in "Ann <ann at example.org>".
	mailbox = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\pL[\pL .-]* <([\w.-]+ (?i:at) [\w .-]+|\w+\.[\w.-]+ [\w .-]+)>$`)
	})
	// The installer's own ${component} and ${version} are in lower case.
	shellVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{[A-Z][A-Z0-9_]+\}`) })
	marker        = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(^|[^A-Za-z0-9+/])` +
			`((CHANGE|REPLACE)[_-]?(ME|THIS|WITH)|(YOUR|INSERT)[_-][A-Z]+|(?i:x{3}(\.x{1,3}){3}))($|[^A-Za-z0-9+/])` +
			`|^(TODO|FIXME|TBD|X{3,}|x{4,}|(?i:(change|replace)[_-]?(me|this))|__[A-Z][A-Z_]+__|@@\w+@@|%[A-Z][A-Z_]+%)$`)
	})
)

// A longer value is a key, a script or a document.
const longestPlaceholderValue = 300

// HasPlaceholder looks for the usual marks in the value of a name. Plain searches come
// first, so that most inventories never pay for the regular expressions.
func HasPlaceholder(name, text string) bool {
	if len(text) > longestPlaceholderValue || strings.Contains(text, "\n") {
		return false
	}
	has := func(part string) bool { return strings.Contains(text, part) }
	// Markup, formats, commands and prose have brackets and dollars of their own.
	if (has("<") || has("${")) && !has("</") && !has("{{") && !has("{%") &&
		!spelling.HasWord(name, "args", "options", "opts", "cmd", "command", "script", "env",
			"format", "template", "pattern", "regex", "html", "banner", "motd", "comment", "description", "help", "usage") {
		if angledName().MatchString(text) && !has("<br>") && !has("<none>") && !mailbox().MatchString(text) ||
			shellVariable().MatchString(text) && !has("${HOME}") && !spelling.HasWord(name, "file", "path", "dir") {
			return true
		}
	}
	return (slices.ContainsFunc([]string{"CHANGE", "REPLACE", "YOUR", "INSERT", "XXX", "xxx"}, has) ||
		spelling.HasPrefix(text, "TODO", "FIXME", "TBD", "change", "Change", "replace", "Replace", "__", "@@", "%")) &&
		marker().MatchString(text)
}
