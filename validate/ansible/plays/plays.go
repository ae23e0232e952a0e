// Package plays has the rules that hold an inventory against its project's plays and roles.
package plays

import (
	"slices"

	"stocktake/internal/base/prose"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

// Rules lists the rules, in the order of the manual.
var Rules = []*check.Rule{
	playbookSyntax, unknownFilter, unmatchedPattern, missingGroup, hostLacksVariable, missingKey, textAsBoolean,
	overriddenByPlay, keywordOverridden, neverRead, misspeltReference, misspeltRole, misspeltFile, misspeltHandler,
	roleArgument, argumentSpec,
}

// hasGap reports whether there is a gap of one of some kinds.
func hasGap(gaps []playbooks.Gap, kinds ...playbooks.GapKind) bool {
	return slices.ContainsFunc(gaps, func(gap playbooks.Gap) bool { return slices.Contains(kinds, gap.Kind) })
}

// mayHaveGroup reports whether a group that the inventory lacks may exist when a play runs.
func mayHaveGroup(s *check.Subject, name string) bool {
	return s.Inventory.MissingHosts() || s.Plays.MayMakeGroup(name) || hasGap(s.Plays.Gaps, playbooks.MissingPlaybook) ||
		s.Installer.Defines != nil && s.Installer.Defines("groups."+name, "")
}

// isOfRunTimeGroup reports whether a definition reaches no host until a play makes its group.
func isOfRunTimeGroup(s *check.Subject, definition *inventory.Definition) bool {
	return definition.Group != "" && len(s.Inventory.Group(definition.Group).Hosts()) == 0 && s.Plays.MayMakeGroup(definition.Group)
}

// noteGaps says once what the rules keep silent about.
func noteGaps(pass *check.Pass) {
	names := map[playbooks.GapKind][]string{}
	for _, gap := range pass.Plays.Gaps {
		names[gap.Kind] = append(names[gap.Kind], gap.Name)
	}
	const silence = "; nothing is reported that they could explain"
	if roles := names[playbooks.MissingRole]; roles != nil {
		pass.Note("roles that are not installed: " + prose.List(roles) + silence)
	}
	if files := slices.Concat(names[playbooks.MissingPlaybook], names[playbooks.MissingFile]); files != nil {
		pass.Note("files that the plays name and that could not be read: " + prose.List(files) + silence)
	}
	if files := names[playbooks.LockedFile]; files != nil && !pass.Inventory.UnreadVault() {
		pass.Note("vaults that the plays read and that were not opened: " + prose.List(files) + silence)
	}
	if dirs := names[playbooks.TooManyFiles]; dirs != nil {
		pass.Note(dirs[0] + " has too many files to search for playbooks; name their folder with --playbooks")
	}
}
