package plays

import (
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

// knownKeys are those that one variable, or the items of one loop, may have at any depth.
type knownKeys struct {
	has   map[string]bool
	typos spelling.TypoIndex
}

func newKnownKeys() knownKeys { return knownKeys{map[string]bool{}, spelling.TypoIndex{}} }

func (k knownKeys) add(keys ...string) {
	for _, key := range keys {
		if !k.has[key] {
			k.has[key] = true
			k.typos.Add(key)
		}
	}
}

func (k knownKeys) addFrom(value *inventory.Value) {
	if value.Secret {
		return
	}
	for _, item := range value.Items {
		k.addFrom(item)
	}
	for _, entry := range value.Entries {
		k.add(entry.Key)
		k.addFrom(entry.Value)
	}
}

// resultKeys are those that the results of the usual modules have.
var resultKeys = strings.Fields("changed content exists failed files results skipped stderr stderr_lines stdout stdout_lines")

var keysByVariable = check.Share(func(*check.Subject) map[string]knownKeys { return map[string]knownKeys{} })

func keysOfVariable(s *check.Subject, name string) knownKeys {
	keys, isKnown := keysByVariable.Of(s)[name]
	if isKnown {
		return keys
	}
	keys = newKnownKeys()
	for _, definition := range allDefinitions(s, name) {
		keys.addFrom(definition.Value)
	}
	if slices.ContainsFunc(s.Plays.Assignments(name), func(a playbooks.Assignment) bool { return a.By == "register" }) {
		keys.add(resultKeys...)
	}
	keysByVariable.Of(s)[name] = keys
	return keys
}

var keysByLoop = check.Share(func(*check.Subject) map[*inventory.Value][]knownKeys { return map[*inventory.Value][]knownKeys{} })

// keysOfUse lists where the keys of a variable are known from. For item, that is the task's loop and the variables in it.
func keysOfUse(s *check.Subject, use playbooks.Use) []knownKeys {
	if use.Name != "item" {
		return []knownKeys{keysOfVariable(s, use.Name)}
	}
	if use.Expression.Task == nil || use.Expression.Task.Loop() == nil {
		return nil
	}
	known, loop := keysByLoop.Of(s), use.Expression.Task.Loop()
	if known[loop] == nil {
		written := newKnownKeys()
		written.add("value") // As with_dict and dict2items give it.
		written.addFrom(loop)
		known[loop] = []knownKeys{written}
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
func mistypedKey(sources []knownKeys, path []string) (key, meant string) {
	for _, key := range path {
		if slices.ContainsFunc(sources, func(source knownKeys) bool { return source.has[key] }) {
			continue
		}
		for _, source := range sources {
			if meant := source.typos.Meant(key); meant != "" {
				return key, meant
			}
		}
	}
	return "", ""
}
