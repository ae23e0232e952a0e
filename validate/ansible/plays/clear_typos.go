package plays

import (
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	catalogue "stocktake/schema/ansible"
	"stocktake/validate/check"
)

// A clear typo needs no proof that the variable which is meant reaches the task, so it is held against every name there is.
var knownNames = check.Share(func(s *check.Subject) spelling.TypoIndex {
	names := spelling.TypoIndex{}
	names.Add(slices.Concat(s.Plays.AssignedNames(), catalogue.MagicNames(), setByModules,
		catalogue.Names(catalogue.Variable, s.Inventory.Dialect().Version), definedNames.Of(s))...)
	for _, fact := range catalogue.FactNames() {
		names.Add("ansible_" + fact)
	}
	// What Jinja reads again and again comes from somewhere, such as a vault.
	for name, uses := range s.Plays.AllUses() {
		if len(uses) > 1 {
			names.Add(name)
		}
	}
	return names
})

// clearlyMeant returns the variable that a name is a clear typo for, if it is set nowhere and read only once. Otherwise it returns "".
// The locals are the names that its template sets.
func clearlyMeant(s *check.Subject, name string, locals []string) string {
	if len(s.Plays.Uses(name)) > 1 || isSetSomewhere(s, name) || isAnsibles(name) {
		return ""
	}
	if i := slices.IndexFunc(locals, func(local string) bool { return spelling.IsClearTypo(name, local) }); i >= 0 {
		return locals[i]
	}
	if meant := knownNames.Of(s).Meant(name); meant != "" && !isOwnWord(s, name, meant) {
		return meant
	}
	return ""
}

// isOwnWord reports whether what looks like a typo is a word in the names of the project's variables, as readarr may be beside radarr.
func isOwnWord(s *check.Subject, name, meant string) bool {
	return spelling.IsClearTypo(name, meant) && wordsOfNames.Of(s)[spelling.MistypedWord(name, meant)]
}

var wordsOfNames = check.Share(func(s *check.Subject) map[string]bool {
	words := map[string]bool{}
	for _, name := range definedNames.Of(s) {
		for word := range strings.SplitSeq(name, "_") {
			words[word] = true
		}
	}
	return words
})

// setRepeatedly holds the names that the inventories and the plays set in several places.
var setRepeatedly = check.Share(func(s *check.Subject) spelling.TypoIndex {
	names := spelling.TypoIndex{}
	for name, definitions := range definitionsByName.Of(s) {
		if len(definitions)+len(playDefinitions.Of(s)[name]) > 1 {
			names.Add(name)
		}
	}
	return names
})

// usualSpelling returns the name that others set, if one that is set only once is a clear typo for it. Otherwise it returns "".
// This tells a misspelling even where the role that reads the variable is not installed.
func usualSpelling(s *check.Subject, name string) string {
	if len(allDefinitions(s, name)) > 1 {
		return ""
	}
	if usual := setRepeatedly.Of(s).Meant(name); usual != "" && !areSetTogether(s, name, usual) {
		return usual
	}
	return ""
}

func isAnsibles(name string) bool {
	fact, hasPrefix := strings.CutPrefix(name, "ansible_")
	return hasPrefix && (catalogue.IsFact(fact) || len(catalogue.Lookup(catalogue.Variable, name)) > 0)
}
