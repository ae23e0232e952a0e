package plays

import (
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var unknownFilter = &check.Rule{
	Name:    "unknown-filter",
	Summary: "Jinja names a filter or test that neither Ansible nor the project has.",
	Why: "The task that evaluates it fails. Names with a collection, and those in the project's plugins, are taken on trust. " +
		"It is a warning where a plain run may not get there, or where a plugin from elsewhere could have the name.",
	Fix: "Use the name that the message suggests. A test follows `is`, as in `name is match('web')`. " +
		"Give a collection's plugin its full name.",
	Run: check.Infallible(func(pass *check.Pass) {
		for expression := range pass.Plays.Expressions() {
			for _, use := range expression.Outline().Uses {
				if isUnknownPlugin(pass.Subject, use) && !expression.Value.Secret && isEvaluated(pass.Subject, expression) {
					reportPlugin(pass, use, check.Place{Pos: expression.Pos(use.Offset)}, isAlwaysEvaluated(pass.Subject, expression))
				}
			}
		}
		for _, definitions := range definitionsByName.Of(pass.Subject) {
			for _, definition := range definitions {
				findPluginsIn(pass, definition)
			}
		}
	}),
}

func findPluginsIn(pass *check.Pass, definition *inventory.Definition) {
	for _, template := range definition.Value.Templates() {
		if template.Secret || !strings.Contains(template.Text, "|") && !strings.Contains(template.Text, " is ") {
			continue
		}
		for _, use := range jinja.Parse(template.Text).Outline().Uses {
			if isUnknownPlugin(pass.Subject, use) {
				at := check.AtValue(definition, template, nil)
				at.Pos = wordAfter(pass.Subject, at.Pos, definition.End, use.Name, strings.Count(template.Text[:use.Offset], use.Name))
				reportPlugin(pass, use, at, true)
			}
		}
	}
}

// wordAfter returns where a word stands between two places once some of its like are passed, or else the first place.
func wordAfter(s *check.Subject, from, end inventory.Position, word string, passed int) inventory.Position {
	for pos := from; pos.Line <= end.Line; pos.Line, pos.Column = pos.Line+1, 1 {
		_, rest, _ := s.Around(pos)
		for before, after, found := strings.Cut(rest, word); found; before, after, found = strings.Cut(after, word) {
			if pos.Column += len([]rune(before)); passed == 0 {
				return pos
			}
			pos.Column, passed = pos.Column+len(word), passed-1
		}
	}
	return from
}

// isEvaluated reports whether Jinja is Ansible's, unlike that in another program's YAML or in a template that nothing names.
func isEvaluated(s *check.Subject, expression *playbooks.Expression) bool {
	file := expression.File
	switch {
	case s.Plays.IsInventory(file):
		return false
	case s.Plays.IsUsed(file):
		return true
	}
	isJinja := expression.Keyword != "" || strings.HasSuffix(file.Path, ".j2")
	// A role's own tests are run with other plugins and variables.
	return isJinja && s.Plays.RoleOf(file) != nil && !s.Plays.IsAmongRoleTests(file)
}

func shortName(use jinja.Use) string { return strings.TrimPrefix(use.Name, "ansible.builtin.") }

func isUnknownPlugin(s *check.Subject, use jinja.Use) bool {
	name := shortName(use)
	isUnknown := use.Kind == jinja.Filter && !jinja.IsFilter(name) || use.Kind == jinja.Test && !jinja.IsTest(name)
	return isUnknown && !s.Plays.MayHavePlugin(name)
}

func reportPlugin(pass *check.Pass, use jinja.Use, at check.Place, isReached bool) {
	name, kind, candidates := shortName(use), "filter", jinja.FilterNames()
	if use.Kind == jinja.Test {
		kind, candidates = "test", jinja.TestNames()
	}
	message, severity := "there is no "+kind+" named "+use.Name, check.ErrorIf(isReached && !use.Conditional)
	switch meant := spelling.Nearest(name, candidates); {
	case use.Kind == jinja.Filter && jinja.IsTest(name):
		if pass.Pack == nil || pass.Inventory.Dialect().Version > inventory.Oldest { // An installer of that time ran on older versions too.
			pass.Report(severity, at, message+", which is a test", "write `is "+name+"` in place of `| "+name+"`")
		}
	case use.Kind == jinja.Test && jinja.IsFilter(name):
		pass.Report(severity, at, message+", which is a filter", "write `| "+name+"` in place of `is "+name+"`")
	case meant != "":
		finding := pass.Report(severity, at, message, "did you mean "+meant+"?")
		others := slices.DeleteFunc(slices.Clone(candidates), func(candidate string) bool { return candidate == meant })
		if spelling.Nearest(name, others) == "" {
			finding.Repair = replace(pass.Subject, at.Pos, use.Name, strings.TrimSuffix(use.Name, name)+meant)
		}
	case pass.Pack == nil && len(pass.Plays.Plays) > 0 && !hasGap(pass.Plays.Gaps, playbooks.MissingRole, playbooks.MissingPlaybook):
		pass.Warn(at, message, "if a collection has it, use its full name; if a plugin has it, put that into "+kind+"_plugins")
	}
}

// replace returns the repair that puts one text for another, or nil if the file does not have that one there.
func replace(s *check.Subject, pos inventory.Position, old, text string) *check.Repair {
	if _, after, _ := s.Around(pos); !strings.HasPrefix(after, old) {
		return nil
	}
	end := pos
	end.Column += len([]rune(old))
	return &check.Repair{Start: pos, End: end, Text: text, Summary: "write " + text + " for " + old}
}
