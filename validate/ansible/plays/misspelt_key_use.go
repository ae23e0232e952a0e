package plays

import (
	"maps"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

// A keySet is the keys that something may have, at any depth.
type keySet map[string]bool

func (k keySet) add(value *inventory.Value) {
	if value == nil || value.Secret {
		return
	}
	for _, item := range value.Items {
		k.add(item)
	}
	for _, entry := range value.Entries {
		k[entry.Key] = true
		k.add(entry.Value)
	}
}

// resultKeys are those that the results of the usual modules have.
var resultKeys = strings.Fields("changed content exists failed files results skipped stderr stderr_lines stdout stdout_lines")

// knownKeys answers for the keys of one variable, or of the items of one loop.
type knownKeys struct {
	all        keySet
	vocabulary *spelling.Vocabulary
}

func (k *knownKeys) clearlyMeant(key string) string {
	if len(k.all) == 0 {
		return ""
	}
	if k.vocabulary == nil {
		k.vocabulary = new(spelling.NewVocabulary(slices.Sorted(maps.Keys(k.all))))
	}
	return k.vocabulary.ClearlyMeant(key)
}

var keysByVariable = check.Share(func(*check.Subject) map[string]*knownKeys { return map[string]*knownKeys{} })

func keysOfVariable(s *check.Subject, name string) *knownKeys {
	known := keysByVariable.Of(s)
	if known[name] == nil {
		keys := keySet{}
		for _, definition := range allDefinitions(s, name) {
			keys.add(definition.Value)
		}
		if slices.ContainsFunc(s.Plays.Assignments(name), func(a playbooks.Assignment) bool { return a.By == "register" }) {
			for _, key := range resultKeys {
				keys[key] = true
			}
		}
		known[name] = &knownKeys{all: keys}
	}
	return known[name]
}

var keysByLoop = check.Share(func(*check.Subject) map[*inventory.Value][]*knownKeys { return map[*inventory.Value][]*knownKeys{} })

// keysOfUse lists where the keys of a variable are known from. For item, that is the task's loop and the variables in it.
func keysOfUse(s *check.Subject, use playbooks.Use) []*knownKeys {
	if use.Name != "item" {
		return []*knownKeys{keysOfVariable(s, use.Name)}
	}
	if use.Expression.Task == nil || use.Expression.Task.Loop() == nil {
		return nil
	}
	known, loop := keysByLoop.Of(s), use.Expression.Task.Loop()
	if known[loop] == nil {
		written := keySet{"value": true} // As with_dict and dict2items give it.
		written.add(loop)
		known[loop] = []*knownKeys{{all: written}}
		for _, template := range loop.Templates() {
			for _, name := range jinja.Parse(template.Text).Names() {
				known[loop] = append(known[loop], keysOfVariable(s, name))
			}
		}
	}
	return known[loop]
}

// findMisspeltKeyUses reports each key that no value of a variable has, and that is a clear typo for one that some value has.
func findMisspeltKeyUses(pass *check.Pass, uses []playbooks.Use) {
	reported := map[string]bool{}
	for _, use := range uses {
		if len(use.Path) == 0 || use.Expression.Value.Secret {
			continue
		}
		key, meant := mistypedKey(keysOfUse(pass.Subject, use), use.Path)
		if key != "" && !reported[key] && isEvaluated(pass.Subject, use.Expression) {
			reported[key] = true
			pass.Warn(atUse(use, nil), "no value of "+use.Name+" has the key "+key, "did you mean "+meant+"?")
		}
	}
}

// mistypedKey returns the first key of a path that is not known and is a clear typo, and the one that is meant.
func mistypedKey(sources []*knownKeys, path []string) (key, meant string) {
	for _, key := range path {
		if slices.ContainsFunc(sources, func(source *knownKeys) bool { return source.all[key] }) {
			continue
		}
		for _, source := range sources {
			if meant := source.clearlyMeant(key); meant != "" {
				return key, meant
			}
		}
	}
	return "", ""
}
