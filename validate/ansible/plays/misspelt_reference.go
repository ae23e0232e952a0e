package plays

import (
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	catalogue "stocktake/schema/ansible"
	"stocktake/validate/check"
)

var misspeltReference = &check.Rule{
	Name:    "misspelt-reference",
	Summary: "Jinja reads a variable that is set nowhere, and that is spelt almost like one that is.",
	Why: "The task fails or, behind `default`, quietly gets the fallback. A name that is set nowhere and is like no other is not " +
		"reported, since `-e` may give it. Ansible's own variables and its usual facts count as set.",
	Fix: "Use the name that the message suggests.",
	Run: check.Infallible(func(pass *check.Pass) {
		findMisspeltInTasks(pass)
		findMisspeltFacts(pass)
		findMisspeltInInventory(pass)
	}),
}

var setNames = check.Share(func(s *check.Subject) spelling.Vocabulary { return spelling.NewVocabulary(definedNames.Of(s)) })

// misspellingOf returns the variable that a name which is set nowhere is one edit away from, or "".
func misspellingOf(s *check.Subject, name string) string {
	if len(name) < shortestMisspelt || strings.HasPrefix(name, "ansible_") || isSetSomewhere(s, name) {
		return ""
	}
	// An underscore in front marks another variable, such as the vault's twin of one.
	if meant := setNames.Of(s).Nearest(name); strings.HasPrefix(meant, "_") == strings.HasPrefix(name, "_") {
		return meant
	}
	return ""
}

func findMisspeltInTasks(pass *check.Pass) {
	for name, uses := range pass.Plays.AllUses() {
		if uses[0].Expression.Value.Secret {
			continue
		}
		var meant string
		if !isAgreedOn(uses) {
			meant = meantByUse(pass.Subject, uses[0])
		}
		if meant != "" {
			pass.Warn(atUse(uses[0], nil), name+" is set nowhere", "did you mean "+meant+"?").Fallback = true
		} else {
			findMisspeltDefault(pass, uses[0])
		}
	}
}

// isAgreedOn reports whether several files read a name, or tasks do after another has demanded it of the user.
func isAgreedOn(uses []playbooks.Use) bool {
	return len(uses) > 1 && slices.ContainsFunc(uses, func(use playbooks.Use) bool {
		return use.Expression.File != uses[0].Expression.File || demandOf(use) == mustBeSet
	})
}

// meantByUse returns the variable that a use was meant for, or "".
func meantByUse(s *check.Subject, use playbooks.Use) string {
	if demandOf(use) == mustBeUnset {
		return ""
	}
	var meant string
	if s.Plays.IsUsed(use.Expression.File) {
		meant = misspellingOf(s, use.Name)
	}
	if meant == "" || !isLikelyMeant(s, use, meant) {
		meant = clearlyMeant(s, use.Name, use.Expression.Outline().Locals)
		if meant == "" || s.Referenced(use.Name) || !isEvaluated(s, use.Expression) {
			return ""
		}
	}
	// If nothing reads the other, the rule never-read tells of the pair. A variable may take its value from an older name.
	if unreadVariables.Of(s)[meant] != nil || use.Expression.Definition != nil && use.Expression.Definition.Name == meant {
		return ""
	}
	return meant
}

func findMisspeltInInventory(pass *check.Pass) {
	standsAlone := len(pass.Inventory.Unread())+len(pass.Plays.Plays)+len(pass.Plays.Roles) == 0
	meanings := map[string]string{}
	for _, definition := range pass.Inventory.Definitions() {
		references := pass.References(definition)
		for _, name := range references {
			// In an inventory that stands alone and was all read, the rule undefined-reference finds all but what may be a fact.
			if standsAlone && !strings.HasPrefix(name, "ansible_") {
				continue
			}
			meant, isKnown := meanings[name]
			if !isKnown {
				if meant = misspellingOf(pass.Subject, name); meant == "" {
					meant = clearlyMeant(pass.Subject, name, nil)
				}
				meanings[name] = meant
			}
			if meant == "" || meant == definition.Name || pass.ReadNames().Supplies(name) ||
				slices.Contains(references, meant) && !spelling.IsClearTypo(name, meant) {
				continue
			}
			for _, template := range definition.Value.Templates() {
				if !template.Secret && strings.Contains(template.Text, name) && (!isPlural(name, meant) || !isOptionalIn(template, name)) {
					at := check.AtValue(definition, template, nil)
					pass.Warn(at, name+" is set in no file that was read", "did you mean "+meant+"?").Fallback = true
				}
			}
		}
	}
}

// isOptionalIn reports whether Jinja does without a variable that is not set.
func isOptionalIn(template *inventory.Value, name string) bool {
	return !slices.ContainsFunc(jinja.Parse(template.Text).Outline().References, func(r jinja.Reference) bool {
		return r.Name == name && !r.Guarded
	})
}

func isSetSomewhere(s *check.Subject, name string) bool {
	return definitionsByName.Of(s)[name] != nil || playDefinitions.Of(s)[name] != nil || s.Plays.SetsAtRunTime(name) ||
		catalogue.IsMagic(name) || slices.Contains(setByModules, name) ||
		isDeclared(s, name) || isCatalogued(s, name) || s.ReadNames().IsSet(name)
}

// setByModules are variables that Ansible or one of its modules sets, beside the facts and the magic ones.
var setByModules = strings.Fields("ansible_managed inventory_dir inventory_file packages services template_host template_path")

// isLikelyMeant reports whether a variable that is spelt almost like a use is set where that is evaluated.
func isLikelyMeant(s *check.Subject, use playbooks.Use, meant string) bool {
	if use.Guarded && isPlural(use.Name, meant) { // An optional list beside one of its items.
		return false
	}
	// Jinja that reads both means both.
	if slices.ContainsFunc(s.Plays.Uses(meant), func(other playbooks.Use) bool { return other.Expression == use.Expression }) {
		return false
	}
	for _, step := range s.Plays.Steps(use.Expression) {
		for _, hosts := range inventory.ByDefinition(hostsOf(s, step), meant) {
			if s.Plays.View(step, hosts[0]).Definition(meant) != nil {
				return true
			}
		}
	}
	return false
}

// A demand is what a task that stops the run asks of a variable.
type demand uint8

const (
	noDemand demand = iota
	mustBeSet
	// mustBeUnset is what roles ask of the former spelling of a name.
	mustBeUnset
)

func demandOf(use playbooks.Use) demand {
	task, asksIfSet := use.Expression.Task, use.Operation.Is(jinja.Tested, "defined")
	if task == nil || task.Action != "assert" && task.Action != "fail" || !asksIfSet && !use.Operation.Is(jinja.Tested, "undefined") {
		return noDemand
	}
	if holdsIfSet := asksIfSet != use.Operation.Negated; holdsIfSet == (task.Action == "assert") {
		return mustBeSet
	}
	return mustBeUnset
}
