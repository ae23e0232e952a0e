package ansible

import (
	"slices"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/validate/check"
)

var misspeltKey = &check.Rule{
	Name:    "misspelt-key",
	Summary: "A key in a variable is a clear typo for one that its other items, or its other values, have.",
	Why: "Nothing reads the key. A task that wants the right one fails or, behind `default`, quietly does without. " +
		"The right key must occur at least twice, and the wrong one only once.",
	Fix: "Use the key that the message suggests.",
	Run: check.Infallible(func(pass *check.Pass) {
		levels := keyLevels{}
		for _, definition := range slices.Concat(pass.Inventory.Definitions(), playDefinitions.Of(pass.Subject)) {
			levels.add(definition, definition.Value, 0)
		}
		for _, keys := range levels {
			findMisspeltKeys(pass, keys)
		}
	}),
}

// keyLevels holds the keys of all the values of each variable. Dicts that lie equally deep in it are taken to be of a kind.
type keyLevels map[keyLevel]map[string]keyUse

type keyLevel struct {
	variable string
	depth    int
}

// A keyUse is the first place that has a key.
type keyUse struct {
	definition *inventory.Definition
	dict       *inventory.Value
	pos        inventory.Position
	isRepeated bool
}

func (l keyLevels) add(definition *inventory.Definition, value *inventory.Value, depth int) {
	for _, item := range value.Items {
		l.add(definition, item, depth+1)
	}
	if len(value.Entries) == 0 || value.Secret {
		return
	}
	level := keyLevel{definition.Name, depth}
	if l[level] == nil {
		l[level] = map[string]keyUse{}
	}
	keys := l[level]
	for _, entry := range value.Entries {
		use, isKnown := keys[entry.Key]
		switch {
		case !isKnown:
			keys[entry.Key] = keyUse{definition: definition, dict: value, pos: entry.Pos}
		case !use.isRepeated && use.pos != entry.Pos: // An alias repeats nothing.
			use.isRepeated = true
			keys[entry.Key] = use
		}
		l.add(definition, entry.Value, depth+1)
	}
}

func findMisspeltKeys(pass *check.Pass, keys map[string]keyUse) {
	usual := spelling.TypoIndex{}
	for key, use := range keys {
		if use.isRepeated {
			usual.Add(key)
		}
	}
	for key, use := range keys {
		if use.isRepeated {
			continue
		}
		if meant := usual.Meant(key); meant != "" && use.dict.Get(meant) == nil {
			message := "only this part of " + use.definition.Name + " has the key " + key
			pass.Warn(in(pass, use.definition, use.pos), message, "did you mean "+meant+"?").Fallback = true
		}
	}
}
