package validate

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"stocktake/inventory"
)

var (
	ruleSyntax = &Rule{
		Name:    syntaxRuleName,
		Summary: "Ansible cannot read the file.",
		Why: "Ansible prints a warning, drops the file or the rest of it, and may go on with the hosts that it has. " +
			"What was read is incomplete, so no other rule runs until the syntax is right.",
		Fix: "Correct the line as the message says.",
	}
	ruleReadAsString = &Rule{
		Name:    "read-as-string",
		Summary: "A list or dict in an INI file is read as a string.",
		Why: "An INI value is a list or dict only if all of it is a Python literal. After one slip Ansible keeps the text, " +
			"and a task fails much later, or loops over its characters.",
		Fix: "Correct the character that the finding points at. A long value is easier to keep right as YAML in group_vars.",
	}
	ruleCommentInValue = &Rule{
		Name:    "comment-in-value",
		Summary: "A comment at the end of a line becomes part of the value.",
		Why:     "In a `:vars` section only a whole line is a comment. Text without quotes runs to the end of the line.",
		Fix:     "Move the comment to a line of its own.",
	}
	ruleSetTwice = &Rule{
		Name:    "set-twice",
		Summary: "A variable or a key of a dict is set twice in one place, to different values.",
		Why:     "The later value wins without a word, so whoever edits the earlier one changes nothing.",
		Fix:     "Keep the one that you mean.",
	}
	ruleUnportable = &Rule{
		Name:    "ansible-trips",
		Summary: "The file is read here, but Ansible refuses or misreads it.",
		Why:     "Ansible knows no byte-order mark in INI, no UTF-16, no tab in a YAML indent, and no blanks around `=` on a host line.",
		Fix:     "Save the file as plain UTF-8, or correct the line as the message says.",
	}
	ruleUnread = &Rule{
		Name:    "file-not-read",
		Summary: "A part of the inventory was not checked.",
		Why: "A vault cannot be read without its password, and inventory programs and plugins are never run. " +
			"The warning is about this run and not about the inventory, so `--strict` does not count it.",
		Fix: "Give the vault password, or the output of `ansible-inventory --list` in place of a program.",
	}
	ruleIgnored = &Rule{
		Name:    "ansible-ignores",
		Summary: "Ansible passes over a key or a file.",
		Why:     "What stands there has no effect, and Ansible says so at most in a warning that scrolls by.",
		Fix:     "Move it to where Ansible looks, as the message says.",
	}
)

func textFamily() family {
	return family{
		title: "Reading",
		rules: []*Rule{
			ruleSyntax, ruleReadAsString, ruleCommentInValue, ruleSetTwice, ruleReadAsNumber, rulePlaceholder, ruleTypographic, ruleMisplacedLine,
			ruleUnportable, ruleIgnored, ruleUnread,
		},
		check: func(p *pass) {
			c := textCheck{pass: p, winners: map[string]map[*inventory.Definition][]*inventory.Host{}}
			for _, problem := range p.inv.Problems() {
				if !p.result.Incomplete || problem.Kind == inventory.SyntaxError {
					c.reportProblem(problem)
				}
			}
			if p.result.Incomplete {
				return
			}
			for _, definition := range p.inv.Definitions() {
				if c.checkVariableName(definition); !definition.Misread {
					c.checkScalars(definition, definition.Name, definition.Value)
				}
			}
			c.checkHostAndGroupNames()
		},
	}
}

type textCheck struct {
	*pass
	// winners holds the hosts that get their value from each definition, by its name.
	winners map[string]map[*inventory.Definition][]*inventory.Host
}

// warning starts a finding in a definition, which may be nil.
func (c textCheck) warning(definition *inventory.Definition, pos inventory.Position, message, help string) Finding {
	f := Finding{Severity: Warning, Pos: pos, Message: message, Help: help}
	if definition == nil || c.result.Incomplete {
		return f
	}
	if c.winners[definition.Name] == nil {
		hosts := map[*inventory.Definition][]*inventory.Host{}
		for _, setting := range c.inv.Settings(definition.Name) {
			hosts[setting.Definition] = append(hosts[setting.Definition], setting.Hosts...)
		}
		c.winners[definition.Name] = hosts
	}
	f.Variable, f.Hosts = definition.Name, hostNames(c.winners[definition.Name][definition])
	return f
}

func (c textCheck) reportProblem(problem inventory.Problem) {
	f := c.warning(problem.Definition, problem.Pos, problem.Message, problem.Help)
	if edit := problem.Edit; edit != nil {
		f.Repair = &Repair{Start: edit.Start, End: edit.End, Text: edit.Text, Summary: problem.Help}
	}
	switch problem.Kind {
	case inventory.SyntaxError:
		f.Severity = Error
		c.report(ruleSyntax, f)
	case inventory.ReadAsString:
		if c.decodedLater(problem) {
			return
		}
		if len(f.Hosts) > 0 && (c.unusable(problem.Definition) || c.garbled(problem)) {
			f.Severity = Error
		}
		c.report(ruleReadAsString, f)
	case inventory.CommentInValue:
		if len(f.Hosts) > 0 && c.unusable(problem.Definition) {
			f.Severity = Error
		}
		c.report(ruleCommentInValue, f)
	case inventory.SetTwice:
		c.report(ruleSetTwice, f)
	case inventory.Unportable:
		c.report(ruleUnportable, f)
	case inventory.Ignored:
		c.report(ruleIgnored, f)
	case inventory.Unread:
		f.Advisory = true
		c.report(ruleUnread, f)
	}
}

// unusable reports whether the installer's type for a variable refuses the value as a whole.
func (c textCheck) unusable(definition *inventory.Definition) bool {
	return c.Cluster != nil && c.rejects(definition)
}

// decodedLater reports whether a string does its job all the same. Ansible turns
// JSON back into a list or dict whenever a task passes it on as "{{ name }}",
// and the schema knows which variables go that way.
func (c textCheck) decodedLater(problem inventory.Problem) bool {
	definition := problem.Definition
	if c.Cluster == nil || c.pack.Variable(definition.Name) == nil {
		return problem.JSON
	}
	value := c.checked(definition.Name, definition.Value)
	return value.Is(inventory.List) || value.Is(inventory.Dict) || problem.JSON && !c.rejects(definition)
}

// garbled reports whether the installer reads a variable of unknown type whose
// text would not even do if a template pasted it into a YAML file.
func (c textCheck) garbled(problem inventory.Problem) bool {
	name := problem.Definition.Name
	return c.Cluster != nil && c.pack.Variable(name) == nil && hasInstallerPrefix(name) && c.reads(name) &&
		yaml.Unmarshal([]byte(problem.Definition.Value.Text), new(yaml.Node)) != nil
}

// checkScalars visits every scalar of a value. The name is that of the nearest key above it.
func (c textCheck) checkScalars(definition *inventory.Definition, name string, value *inventory.Value) {
	switch value.Kind {
	case inventory.String:
		c.checkPlaceholder(definition, name, value)
		c.checkTypographicQuotes(definition, value)
	case inventory.Int, inventory.Float:
		c.checkNumber(definition, name, value)
	default:
		for _, item := range value.Items {
			c.checkScalars(definition, name, item)
		}
		for _, entry := range value.Entries {
			c.checkScalars(definition, entry.Key, entry.Value)
		}
	}
}

// hasWord reports whether one of the words is a part of a name such as image_tag or imageTag.
func hasWord(name string, words ...string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' || r == '.' || r == '/' })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.ContainsFunc(parts, func(part string) bool {
			return strings.EqualFold(part, word) || strings.HasSuffix(part, strings.ToUpper(word[:1])+word[1:])
		})
	})
}
