package plays

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var textAsBoolean = &check.Rule{
	Name:    "text-as-boolean",
	Summary: "A condition takes text such as `false` or `yes` for a boolean.",
	Why: "In INI files only `True` and `False` are booleans, and in YAML nothing between quotes is. Any text but the empty one counts " +
		"as true, and no text equals a boolean. From ansible-core 2.19 on, a `when` that comes to text fails.",
	Fix: "Write `True` or `False` without quotes, or read the variable through `| bool`.",
	Run: check.Infallible(func(pass *check.Pass) {
		reported := map[inventory.Position]bool{}
		for name, uses := range pass.Plays.AllUses() {
			for _, use := range uses {
				isTest := !use.OfHost && (use.Truth || comparedWith(use) != nil)
				if isTest && slices.ContainsFunc(allDefinitions(pass.Subject, name), misleads(use)) {
					findTextAsBoolean(pass, use, reported)
				}
			}
		}
		findTextTestedByInventory(pass, reported)
	}),
}

// findTextTestedByInventory looks at the conditions in the inventory's own Jinja.
func findTextTestedByInventory(pass *check.Pass, reported map[inventory.Position]bool) {
	isFalseText := func(value *inventory.Value) bool {
		meant, spells := spelledBoolean(value)
		return spells && !meant
	}
	for _, name := range pass.Names() {
		if !slices.ContainsFunc(pass.Definitions(name), func(d *inventory.Definition) bool { return isFalseText(d.Value) }) ||
			!pass.Referenced(name) || pass.Plays.MayReplace(name) {
			continue
		}
		for _, tester := range testersOf.Of(pass.Subject)[name] {
			for _, setting := range pass.Inventory.Winners(name) {
				definition := setting.Definition
				getsTester := func(host *inventory.Host) bool { return host.Definition(tester.Name) == tester }
				if isFalseText(definition.Value) && !reported[definition.Value.Pos] && slices.ContainsFunc(setting.Hosts, getsTester) {
					reported[definition.Value.Pos] = true
					reportTextAsBoolean(pass, check.Warning, nil, definition, setting.Hosts, tester.Name+" takes it for true")
				}
			}
		}
	}
}

// testersOf holds, for each variable, the inventory's definitions whose Jinja takes its truth.
var testersOf = check.Share(func(s *check.Subject) map[string][]*inventory.Definition {
	testers := map[string][]*inventory.Definition{}
	for _, definition := range s.Inventory.Definitions() {
		for _, template := range definition.Value.Templates() {
			references := jinja.Parse(template.Text).Outline().References
			for _, r := range references {
				if r.Truth && !r.OfHost && len(r.Path) == 0 && !isWrittenOut(r, references) {
					testers[r.Name] = append(testers[r.Name], definition)
				}
			}
		}
	}
	return testers
})

// isWrittenOut reports whether Jinja also uses the text that it tests. In `{% if mode %}gzip {{ mode }};{% endif %}`
// the text is meant, and the test is for its being empty.
func isWrittenOut(tested jinja.Reference, all []jinja.Reference) bool {
	return slices.ContainsFunc(all, func(other jinja.Reference) bool {
		return other.Name == tested.Name && slices.Equal(other.Path, tested.Path) && !other.Truth && !other.Guarded
	})
}

// spelledBoolean reports whether a value is text that spells a boolean, and which.
func spelledBoolean(value *inventory.Value) (meant, spells bool) {
	word := strings.ToLower(value.KnownText())
	meant = slices.Contains([]string{"true", "yes", "on"}, word)
	return meant, meant || slices.Contains([]string{"false", "no", "off"}, word)
}

// comparedWith returns the boolean, or the text that spells one, that a variable is compared with, or nil.
func comparedWith(use playbooks.Use) *inventory.Value {
	if use.Operation.Kind != jinja.Compared {
		return nil
	}
	operand := use.Operation.Operand
	if operand.Kind == jinja.Bool {
		return &inventory.Value{Kind: inventory.Bool, Bool: operand.Int != 0}
	}
	text := &inventory.Value{Kind: inventory.String, Text: operand.Text}
	if _, spells := spelledBoolean(text); !spells {
		return nil
	}
	return text
}

// misleads returns a test for definitions whose value is of another type than a use takes it for.
func misleads(use playbooks.Use) func(*inventory.Definition) bool {
	other := comparedWith(use)
	return func(definition *inventory.Definition) bool {
		value := valueAt(definition.Value, use.Path)
		if other.Is(inventory.String) {
			meant, _ := spelledBoolean(other)
			return value.Is(inventory.Bool) && value.Bool == meant && !asksForType(use)
		}
		_, spells := spelledBoolean(value)
		return spells
	}
}

// asksForType reports whether a use's Jinja tells text from booleans, as one does that also serves the text which -e gives.
func asksForType(use playbooks.Use) bool {
	outline := use.Expression.Outline()
	return outline.Applies(jinja.Filter, "type_debug") || outline.Applies(jinja.Test, "boolean", "string")
}

func findTextAsBoolean(pass *check.Pass, use playbooks.Use, reported map[inventory.Position]bool) {
	for _, step := range pass.Plays.Steps(use.Expression) {
		if pass.Plays.MayChange(step.Scope.Play, use.Name) {
			continue
		}
		for _, set := range setsOf(pass.Subject, hostsOf(pass.Subject, step), use.Name) {
			view := pass.Plays.View(step, set.hosts[0])
			definition := view.Definition(use.Name)
			if definition == nil || !misleads(use)(definition) || reported[valueAt(definition.Value, use.Path).Pos] {
				continue
			}
			likelihood := pass.Plays.Reaches(step, set.hosts[0], use.Expression.Value)
			effect, breaks := effectOf(pass.Subject, use, valueAt(definition.Value, use.Path), view)
			if likelihood != playbooks.Never && effect != "" {
				reported[valueAt(definition.Value, use.Path).Pos] = true
				reportTextAsBoolean(pass, check.ErrorIf(breaks && likelihood == playbooks.Always), use.Path, definition, set.hosts, effect)
			}
		}
	}
}

// effectOf says what a use makes of a value, or returns "" if that is what was meant.
func effectOf(s *check.Subject, use playbooks.Use, value *inventory.Value, view inventory.View) (effect string, breaks bool) {
	meant, _ := spelledBoolean(value)
	switch other := comparedWith(use); {
	case other.Is(inventory.String):
		return fmt.Sprintf("it never equals the '%s' at %s", other.Text, use.Pos()), false
	case other != nil && other.Bool == meant:
		return fmt.Sprintf("it never equals the %t at %s", other.Bool, use.Pos()), false
	case other != nil:
		return "", false
	}
	if use.Expression.Condition && refusesText(s.Inventory) && use.Expression.Evaluate(view).Is(inventory.String) {
		return fmt.Sprintf("the condition at %s fails on it", use.Pos()), true
	}
	if meant || isWrittenOut(use.Reference, use.Expression.Outline().References) {
		return "", false
	}
	return fmt.Sprintf("%s takes it for true", use.Pos()), false
}

// refusesText reports whether a condition must come to a boolean.
func refusesText(inv *inventory.Inventory) bool {
	allows := inv.Config().Entry("defaults", "allow_broken_conditionals")
	if allows != nil {
		if isOn, _ := spelledBoolean(&inventory.Value{Kind: inventory.String, Text: allows.Value}); isOn || allows.Value == "1" {
			return false
		}
	}
	return inv.Dialect().BooleanConditions
}

func reportTextAsBoolean(
	pass *check.Pass, severity check.Severity, path []string, definition *inventory.Definition, hosts []*inventory.Host, effect string,
) {
	name, value := strings.Join(append([]string{definition.Name}, path...), "."), valueAt(definition.Value, path)
	at := check.AtValue(definition, value, hosts)
	if value.Is(inventory.Bool) {
		pass.Warn(at, name+" is a boolean, so "+effect, "test the variable itself there, or read it through `| bool`")
		return
	}
	meant, _ := spelledBoolean(value)
	spelling := map[bool]string{true: "True", false: "False"}[meant]
	if definition.Syntax != inventory.INIVars && definition.Syntax != inventory.INIHostLine {
		spelling = strings.ToLower(spelling)
	}
	finding := pass.Report(severity, at, name+" is text and not a boolean, so "+effect,
		"write "+spelling+" without quotes, or read it through `| bool`")
	// Where the text is also written out, a boolean would be spelt otherwise.
	isOnlyTested := !pass.Referenced(definition.Name) && !slices.ContainsFunc(pass.Plays.Uses(definition.Name), isUntested)
	isOnOneLine := definition.Syntax != inventory.CommandLine && value.Pos.Line == definition.End.Line
	if isOnlyTested && isOnOneLine && len(path) == 0 && !value.Secret {
		finding.Repair = &check.Repair{Start: value.Pos, End: definition.End, Text: spelling, Summary: "write " + spelling}
	}
}

// isUntested reports whether a use takes more of a variable than its truth.
func isUntested(use playbooks.Use) bool {
	return !use.Truth && (len(use.Path) > 0 || !use.Operation.Is(jinja.Filtered, "bool"))
}
