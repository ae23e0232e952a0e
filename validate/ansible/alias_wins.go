package ansible

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"stocktake/inventory"
	catalogue "stocktake/schema/ansible"
	"stocktake/validate/check"
)

var aliasWins = &check.Rule{
	Name:    "alias-wins",
	Summary: "A connection variable loses, on every host, to another name for the same thing.",
	Why: "Precedence holds only between values of one name. `ansible_ssh_user` beats `ansible_user` even if it is set for all " +
		"or as a role's default, and the other for one host. " +
		"So it is with the host, port, password and key, and with `ansible_become_pass`.",
	Fix: "Use one of the names throughout the project.",
	Run: check.Infallible(func(pass *check.Pass) {
		inInventory, inPlays := entriesOf(pass.Subject, pass.Names()), setOnlyByPlays(pass.Subject)
		for _, name := range inInventory.Names() {
			entries := inInventory.Where(func(entry catalogue.Entry) bool { return entry.Name == name })
			findAliasInDefaults(pass, name, strongerAliases(entries, inPlays))
			stronger := strongerAliases(entries, inInventory)
			if len(stronger) == 0 {
				continue
			}
			var first *defeat
			places := 0
			for _, setting := range pass.Inventory.Winners(name) {
				if winner := aliasThatWins(pass.Subject, setting, stronger); winner != nil {
					// One alias for a group may beat a line of each of its hosts.
					if first != nil && winner != first.winner {
						reportAlias(pass, first, places)
						first, places = nil, 0
					}
					first = cmp.Or(first, &defeat{loser: setting.Definition, winner: winner})
					first.hosts, places = append(first.hosts, setting.Hosts...), places+1
				}
			}
			if first != nil {
				reportAlias(pass, first, places)
			}
		}
	}),
}

func reportAlias(pass *check.Pass, d *defeat, places int) {
	if !countsElsewhere(pass.Subject, d.loser) {
		pass.Warn(check.AtName(d.loser, d.hosts),
			fmt.Sprintf("%s has no effect here%s: %s, which %s sets at %s, is another name for it and wins",
				d.loser.Name, inMorePlaces(places), d.winner.Name, ownerOf(d.winner), d.winner.Pos),
			"use "+d.loser.Name+" in both places")
	}
}

// findAliasInDefaults reports a role's default that the inventory fails to override, since it uses a weaker name.
func findAliasInDefaults(pass *check.Pass, name string, stronger catalogue.Entries) {
	if len(stronger) == 0 {
		return
	}
	for _, setting := range pass.Inventory.Winners(name) {
		for _, hosts := range pass.Plays.ByPlays(setting.Hosts) {
			for _, alias := range stronger {
				winner := pass.Plays.WithDefaults(hosts[0]).Definition(alias.Name)
				if winner == nil || !usesPlugin(pass.Subject, hosts[0], alias.Plugin) || hosts[0].HasUnread() || winner.Value.IsBlank() ||
					len(winner.Templates())+len(setting.Definition.Templates()) > 0 || mayBeEqual(winner.Value, setting.Definition.Value) {
					continue
				}
				pass.Warn(check.AtName(winner, hosts),
					fmt.Sprintf("this default beats the inventory's %s at %s, since %s is another name for it and wins",
						name, setting.Definition.Pos, alias.Name),
					"use "+name+" in both places")
				return
			}
		}
	}
}

func usesPlugin(s *check.Subject, host *inventory.Host, plugin string) bool {
	return plugin == "connection/"+connectionOf(s, host) || plugin == "become/"+becomeMethodOf(s, host)
}

// entriesOf returns what the project's version of Ansible knows about some variables.
func entriesOf(s *check.Subject, names []string) (entries catalogue.Entries) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		entries = append(entries, catalogue.Lookup(catalogue.Variable, name).In(catalogue.Only(s.Inventory.Dialect().Version))...)
	}
	return entries
}

// setOnlyByPlays returns the entries of the variables that only plays and roles set, and that no task replaces.
func setOnlyByPlays(s *check.Subject) catalogue.Entries {
	var names []string
	for _, definition := range playDefinitions.Of(s) {
		names = append(names, definition.Name)
	}
	return entriesOf(s, names).Where(func(entry catalogue.Entry) bool { return !s.Sets(entry.Name) && !s.Plays.MayReplace(entry.Name) })
}

// strongerAliases lists, the strongest first, the candidates that some plugin prefers to a variable with some entries.
func strongerAliases(entries, candidates catalogue.Entries) (stronger catalogue.Entries) {
	for _, entry := range entries {
		stronger = append(stronger, candidates.Where(func(alias catalogue.Entry) bool {
			return alias.Rank > entry.Rank && alias.IsAliasOf(entry)
		})...)
	}
	slices.SortStableFunc(stronger, func(a, b catalogue.Entry) int { return b.Rank - a.Rank })
	return stronger
}

// aliasThatWins returns nil unless every host of a setting gets another value from an alias that is set no more narrowly.
func aliasThatWins(s *check.Subject, setting inventory.Setting, stronger catalogue.Entries) (first *inventory.Definition) {
	for _, host := range setting.Hosts {
		i := slices.IndexFunc(stronger, func(alias catalogue.Entry) bool {
			return host.Definition(alias.Name) != nil && usesPlugin(s, host, alias.Plugin)
		})
		if i < 0 {
			return nil
		}
		winner := host.Definition(stronger[i].Name)
		if narrowness(winner, host) > narrowness(setting.Definition, host) || winner.Value.Is(inventory.Null) ||
			mayAgree(host, winner, setting.Definition) {
			return nil
		}
		first = cmp.Or(first, winner)
	}
	return first
}

// mayAgree goes by what is written where a value comes from a vault or from the environment.
func mayAgree(host *inventory.Host, a, b *inventory.Definition) bool {
	if x, y := host.Var(a.Name), host.Var(b.Name); !isOpaque(x) && !isOpaque(y) {
		return mayBeEqual(x, y)
	}
	return mayBeEqual(a.Value, b.Value) || slices.Contains(a.References(), b.Name) || slices.Contains(b.References(), a.Name)
}

func isOpaque(value *inventory.Value) bool {
	return value.FirstUnknown() != nil || value.FirstUnsetEnv() != nil
}

// narrowness orders the places that give a host a variable, from the group all to the command line.
func narrowness(definition *inventory.Definition, host *inventory.Host) int {
	switch {
	case definition.Group != "":
		return slices.IndexFunc(host.Groups(), func(group *inventory.Group) bool { return group.Name == definition.Group })
	case definition.Host != "":
		return len(host.Groups())
	}
	return math.MaxInt
}
