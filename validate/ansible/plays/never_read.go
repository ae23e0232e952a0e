package plays

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/playbooks"
	catalogue "stocktake/schema/ansible"
	"stocktake/validate/check"
)

var neverRead = &check.Rule{
	Name:    "never-read",
	Summary: "No play, role or template reads a variable.",
	Why: "Ansible accepts any name. One that is misspelt, or that the roles have dropped, has no effect and gets no warning. " +
		"For hosts that no play reaches, or that get a role which is not installed, only a misspelling is reported. " +
		"The same holds if the plays read hardly any of an inventory's variables: its own playbooks then lie elsewhere.",
	Fix: "Use the name that the message suggests, or remove the variable. If other playbooks read it, add their folder with `--playbooks`.",
	Run: check.Infallible(func(pass *check.Pass) {
		if len(pass.Plays.Plays) == 0 && len(pass.Plays.Roles) == 0 && !pass.Plays.HasTrees() {
			pass.Skip()
			return
		}
		if isForOtherPlays.Of(pass.Subject) {
			pass.Note("the plays that were found read hardly any of the inventory's variables; name those that it is for with --playbooks")
		}
		for _, definitions := range unreadVariables.Of(pass.Subject) {
			reportUnread(pass, definitions)
		}
		findMisspeltInPlays(pass)
	}),
}

// unreadVariables holds the assignments that neither the plays nor Ansible read, not even through another variable.
var unreadVariables = check.Share(func(s *check.Subject) map[string][]*inventory.Definition {
	unread := maps.Clone(definitionsByName.Of(s))
	var read []string
	for name := range unread {
		if isReadElsewhere(s, name) || s.ReadNames().Reads(name) {
			read = append(read, name)
		}
	}
	for ; len(read) > 0; read = read[1:] {
		for _, definition := range unread[read[0]] {
			read = append(read, s.References(definition)...)
		}
		delete(unread, read[0])
	}
	return unread
})

// isReadElsewhere reports whether Ansible, a pack's installer, or a schema or template of the user's may read a name.
func isReadElsewhere(s *check.Subject, name string) bool {
	// A name that starts with an underscore or x- is there to hold a YAML anchor.
	return spelling.HasPrefix(name, "ansible_", "_", "x-") || catalogue.IsMagic(name) || s.Mentioned(name) || isCatalogued(s, name)
}

func reportUnread(pass *check.Pass, definitions []*inventory.Definition) {
	first, name := definitions[0], definitions[0].Name
	hosts := hostsThatGet(pass.Subject, name)
	meant := meantBy(pass.Subject, name)
	if meant == "" {
		meant = usualSpelling(pass.Subject, name)
	}
	if !allReadersAreKnown(pass.Subject, definitions, hosts) && !isSurelyMisspelt(pass.Subject, name, meant) {
		return
	}
	message, help := "the playbooks never read "+name, "remove it, or add the playbooks that read it with --playbooks"
	if len(definitions) > 1 {
		message += fmt.Sprintf(", which is set in %d places", len(definitions))
	}
	if meant != "" {
		help = "did you mean " + meant + "?"
	} else if similar := readWords.Of(pass.Subject).Nearest(name); similar != "" {
		help += "; the nearest name that they read is " + similar
	}
	finding := pass.Warn(check.AtName(first, hosts), message, help)
	finding.Mistake, finding.Meant, finding.Fallback = name, meant, true
	if meant != "" && len(definitions) == 1 && isDeclared(pass.Subject, meant) {
		finding.Repair = pass.Rename(first, meant)
	}
}

func hostsThatGet(s *check.Subject, name string) []*inventory.Host {
	for _, inv := range s.Plays.Inventories() {
		winners := inv.Winners(name)
		if len(winners) == 0 {
			continue
		}
		hosts := winners[0].Hosts // It is shared and full, so appending copies it.
		for _, winner := range winners[1:] {
			hosts = append(hosts, winner.Hosts...)
		}
		return hosts
	}
	return nil
}

var readVariables = check.Share(func(s *check.Subject) []string { return s.ReadNames().Variables() })

var readWords = check.Share(func(s *check.Subject) *spelling.WordIndex {
	return spelling.NewWordIndex(readVariables.Of(s), s.Installer.CommonPrefix())
})

var readVocabulary = check.Share(func(s *check.Subject) spelling.Vocabulary { return spelling.NewVocabulary(readVariables.Of(s)) })

// shortestMisspelt keeps short words, which are all close to each other, from being taken for misspellings.
const shortestMisspelt = 5

// meantBy returns the variable that an unread one is a misspelling of, or "".
func meantBy(s *check.Subject, name string) string {
	if len(name) < shortestMisspelt {
		return ""
	}
	if meant := readVocabulary.Of(s).Nearest(name); !areSetTogether(s, name, meant) {
		return meant
	}
	return ""
}

// areSetTogether reports whether one file sets two names for the same group or host, so that each is meant.
func areSetTogether(s *check.Subject, a, b string) bool {
	others := allDefinitions(s, b)
	return slices.ContainsFunc(allDefinitions(s, a), func(definition *inventory.Definition) bool {
		return slices.ContainsFunc(others, func(other *inventory.Definition) bool {
			return other.Pos.File == definition.Pos.File && other.Group == definition.Group && other.Host == definition.Host
		})
	})
}

// isSurelyMisspelt reports whether a name is so like a known variable that no unread role is likely to have it.
func isSurelyMisspelt(s *check.Subject, name, meant string) bool {
	prefix := prefixOf(name)
	// Several names with one prefix are another role's, however like a known role's it is.
	return meant != "" && !isPlural(name, meant) && (!hasPrefixOfMissingRole(s, name) || spelling.IsClearTypo(name, meant)) &&
		(prefix == prefixOf(meant) || namesByPrefix.Of(s)[prefix] < 2)
}

func prefixOf(name string) string {
	prefix, _, _ := strings.Cut(name, "_")
	return prefix
}

// namesByPrefix counts the variables that the inventory and the plays set, by their first word.
var namesByPrefix = check.Share(func(s *check.Subject) map[string]int {
	counts := map[string]int{}
	for _, name := range definedNames.Of(s) {
		counts[prefixOf(name)]++
	}
	return counts
})

// isPlural reports whether one name is the other with an s, as two variables of a role often are.
func isPlural(a, b string) bool { return a == b+"s" || b == a+"s" }

// isDeclared reports whether a role has a variable among its defaults or arguments.
func isDeclared(s *check.Subject, name string) bool { return declaredNames.Of(s)[name] }

var declaredNames = check.Share(func(s *check.Subject) map[string]bool {
	names := map[string]bool{}
	for _, role := range s.Plays.Roles {
		for _, name := range role.Declared() {
			names[name] = true
		}
	}
	return names
})

// findMisspeltInPlays looks at what plays give to roles. What else a play sets and never reads is a matter of taste.
func findMisspeltInPlays(pass *check.Pass) {
	seenVars, seenNames := map[*playbooks.Vars]bool{}, map[string]bool{}
	for _, play := range pass.Plays.Plays {
		for _, source := range play.AllSources() {
			if source.Level == playbooks.RoleDefaults || source.Level == playbooks.RoleVars || seenVars[source.Vars] {
				continue
			}
			seenVars[source.Vars] = true
			for _, definition := range source.Vars.Definitions {
				name := definition.Name
				if seenNames[name] || isReadInPlays(pass.Subject, name) {
					continue
				}
				seenNames[name] = true
				meant := meantBy(pass.Subject, name)
				isSure := !hasGap(play.Gaps, playbooks.MissingRole) || isSurelyMisspelt(pass.Subject, name, meant)
				if isSure && isDeclared(pass.Subject, meant) {
					finding := pass.Warn(check.AtName(definition, nil), "the playbooks never read "+name, "did you mean "+meant+"?")
					finding.Meant, finding.Fallback = meant, true
				}
			}
		}
	}
}

// isReadInPlays goes by Jinja alone, since the name of a role's parameter is a mention of itself.
func isReadInPlays(s *check.Subject, name string) bool {
	return s.ReadNames().ReadsPlainly(name) || s.Plays.Uses(name) != nil || s.Sets(name) || s.Referenced(name) || isReadElsewhere(s, name)
}

// isCatalogued reports whether a pack's installer, which need not be among the playbooks, knows a name.
// Playbooks that the user has named are taken to be the installer itself.
func isCatalogued(s *check.Subject, name string) bool {
	_, known := s.Lookup(name)
	return known && !s.Plays.HasTrees()
}
