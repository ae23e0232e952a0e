// Package ansible holds the rules for any Ansible project.
package ansible

import (
	"strings"

	"stocktake/internal/base/prose"
	"stocktake/inventory"
	"stocktake/validate/check"
)

// Rules lists the rules in the order of the manual.
var Rules = []*check.Rule{
	Syntax, readAsString, commentInValue, setTwice, readAsNumber, placeholder, pastedCharacter, misplacedLine,
	lostCharacters, readAsBoolean, misspeltBoolean, misspeltKey, vaultAsText, variableName, ansibleTrips, ansibleIgnores, fileNotRead,
	varsNotLoaded, varsFolder, neverWins, groupsDisagree, aliasWins, mixedEnvironments, idlePriority,
	hostOrGroup, misspeltGroup, sharedChild, misplacedKey, strayBrackets, hostAddress, sameMachine, ignoredPort,
	ansibleVariable, ansibleValue, reservedName, keywordAsVariable, connectionSettings, configKey, configValue, plainSecret,
	undefinedReference, jinjaError,
}

// winners finds the hosts that get their value from an assignment.
type winners struct {
	inv    *inventory.Inventory
	byName map[string]map[*inventory.Definition][]*inventory.Host
}

var assignmentWinners = check.Share(func(s *check.Subject) *winners {
	return &winners{s.Inventory, map[string]map[*inventory.Definition][]*inventory.Host{}}
})

func (w *winners) of(definition *inventory.Definition) []*inventory.Host {
	if w.byName[definition.Name] == nil {
		hosts := map[*inventory.Definition][]*inventory.Host{}
		for _, setting := range w.inv.Winners(definition.Name) {
			hosts[setting.Definition] = setting.Hosts
		}
		w.byName[definition.Name] = hosts
	}
	return w.byName[definition.Name][definition]
}

// in is a position in an assignment, which may be nil.
func in(pass *check.Pass, definition *inventory.Definition, pos inventory.Position) check.Place {
	if definition == nil {
		return check.Place{Pos: pos}
	}
	return check.Place{Pos: pos, Variable: definition.Name, Hosts: assignmentWinners.Of(pass.Subject).of(definition)}
}

// eachScalar visits every scalar that some assignments spell out. The name is that of the nearest key above it.
func eachScalar(definitions []*inventory.Definition, visit func(definition *inventory.Definition, name string, value *inventory.Value)) {
	var walk func(*inventory.Definition, string, *inventory.Value)
	walk = func(definition *inventory.Definition, name string, value *inventory.Value) {
		if value.Kind != inventory.List && value.Kind != inventory.Dict {
			visit(definition, name, value)
		}
		for _, item := range value.Items {
			walk(definition, name, item)
		}
		for _, entry := range value.Entries {
			walk(definition, entry.Key, entry.Value)
		}
	}
	for _, definition := range definitions {
		walk(definition, definition.Name, definition.Value)
	}
}

// inMorePlaces tells of the other assignments that one finding stands for.
func inMorePlaces(places int) string {
	if places < 2 {
		return ""
	}
	return " (and in " + prose.Count(places-1, "more place") + ")"
}

// isAncestor reports whether a group holds another, directly or not.
func isAncestor(group, of *inventory.Group) bool {
	seen := map[*inventory.Group]bool{}
	for pending := of.Parents(); len(pending) > 0 && !seen[group]; pending = pending[1:] {
		if next := pending[0]; !seen[next] {
			seen[next], pending = true, append(pending, next.Parents()...)
		}
	}
	return seen[group] || group.Name == "all" && of != group
}

func ownerOf(definition *inventory.Definition) string {
	if definition.Group != "" {
		return "the group " + definition.Group
	}
	return "the host " + definition.Host
}

func isBesidePlaybook(definition *inventory.Definition) bool {
	return definition.Level == inventory.PlaybookGroupVars || definition.Level == inventory.PlaybookHostVars
}

func isInInventoryFile(definition *inventory.Definition) bool {
	return definition.Level == inventory.InventoryGroup || definition.Level == inventory.InventoryHost
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
