package plays

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var missingKey = &check.Rule{
	Name:    "missing-key",
	Summary: "A dict lacks a key that a task reads, because it replaces another dict or misspells the key.",
	Why: "Ansible does not merge dicts: the one that wins replaces a role's default or a wider group's value whole. " +
		"It is a warning where a plain run may not get to the task, or a locked vault may replace the role's default.",
	Fix: "Repeat the key, or keep the changes in a variable of their own and join the two with the `combine` filter.",
	Run: check.Infallible(func(pass *check.Pass) {
		reported := map[keyOfDict]*check.Finding{}
		for name, uses := range pass.Plays.AllUses() {
			before := len(reported)
			for _, use := range uses {
				if len(use.Path) > 0 && !use.Guarded && !use.OfHost && disagreeOn(allDefinitions(pass.Subject, name), use.Path) {
					findMissingKey(pass, use, reported)
				}
			}
			if len(reported) == before { // Otherwise the same typo has most likely been traced to its dict.
				findMisspeltKeyUses(pass, uses)
			}
		}
	}),
}

// lacking returns the dict inside a value at which a path of keys breaks off, and how many keys it got through.
// It returns nil if the path leads to a value, or to something other than a dict.
func lacking(value *inventory.Value, path []string) (dict *inventory.Value, depth int) {
	for depth, key := range path {
		if value.Is(inventory.Dict) && value.Get(key) == nil {
			return value, depth
		}
		value = value.Get(key)
	}
	return nil, 0
}

func valueAt(value *inventory.Value, path []string) *inventory.Value {
	for _, key := range path {
		value = value.Get(key)
	}
	return value
}

// misspeltKey returns the key of a definition's that is spelt almost like the one that it lacks on a path, or "".
func misspeltKey(definition *inventory.Definition, path []string) string {
	dict, depth := lacking(definition.Value, path)
	if dict == nil || dict.Secret {
		return ""
	}
	keys := make([]string, len(dict.Entries))
	for i, entry := range dict.Entries {
		keys[i] = entry.Key
	}
	return spelling.NewVocabulary(keys).Nearest(path[depth])
}

// disagreeOn reports whether one definition lacks a key on a path, and has a near miss of it or another has it.
func disagreeOn(definitions []*inventory.Definition, path []string) bool {
	return slices.ContainsFunc(definitions, func(d *inventory.Definition) bool {
		return replacedBy(d, definitions, path) != nil || misspeltKey(d, path) != ""
	})
}

// replacedBy returns the last of some definitions that has the key on a path which the winner lacks, or nil.
func replacedBy(winner *inventory.Definition, definitions []*inventory.Definition, path []string) *inventory.Definition {
	if dict, depth := lacking(winner.Value, path); dict != nil {
		for _, other := range slices.Backward(definitions) {
			if valueAt(other.Value, path[:depth+1]) != nil {
				return other
			}
		}
	}
	return nil
}

func findMissingKey(pass *check.Pass, use playbooks.Use, reported map[keyOfDict]*check.Finding) {
	forEachTask(pass.Subject, use, func(expression *playbooks.Expression, step playbooks.Step) {
		for _, set := range setsOf(pass.Subject, hostsOf(pass.Subject, step), use.Name) {
			definitions := pass.Plays.View(step, set.hosts[0]).Definitions(use.Name)
			if len(definitions) == 0 {
				continue
			}
			winner := definitions[len(definitions)-1]
			var help string
			if near := misspeltKey(winner, use.Path); near != "" {
				help = "it has " + near + "; use one spelling for both"
			} else if replaced := replacedBy(winner, definitions, use.Path); replaced != nil {
				help = fmt.Sprintf("this dict replaces the one at %s whole; repeat the key here", replaced.Pos)
			} else {
				continue
			}
			dict, depth := lacking(winner.Value, use.Path)
			f := fail(pass.Subject, expression, step, set.hosts, func(why *inventory.Reason) bool { return why.Dict == dict.Pos })
			if f == nil {
				continue
			}
			// Secrets are what a role's defaults most often leave to a vault.
			if set.definition == nil && isRoleDefault(step, winner) && !slices.ContainsFunc(f.hosts, wasAllRead) {
				f.isCertain = false
			}
			key := keyOfDict{winner.Pos, strings.Join(use.Path[:depth+1], ".")}
			if earlier := reported[key]; earlier == nil {
				reported[key] = pass.Report(check.ErrorIf(f.isCertain), check.AtName(winner, f.hosts),
					fmt.Sprintf("%s lacks the key %s, which %s reads", use.Name, key.path, use.Pos()), help)
			} else if f.isCertain {
				earlier.Severity = check.Error
			}
		}
	})
}

func wasAllRead(host *inventory.Host) bool { return !host.HasUnread() }

func isRoleDefault(step playbooks.Step, definition *inventory.Definition) bool {
	defaults, _ := step.Sources()
	return slices.ContainsFunc(defaults, func(source playbooks.Source) bool { return source.Vars.Get(definition.Name) == definition })
}

type keyOfDict struct {
	dict inventory.Position
	path string
}
