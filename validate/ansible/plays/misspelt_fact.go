package plays

import (
	"slices"

	"stocktake/internal/base/spelling"
	catalogue "stocktake/schema/ansible"
	"stocktake/validate/check"
)

// findMisspeltFacts looks at the keys of ansible_facts.
func findMisspeltFacts(pass *check.Pass) {
	known := catalogue.FactNames()
	for _, use := range pass.Plays.Uses("ansible_facts") {
		if len(use.Path) == 0 || use.Expression.Value.Secret || pass.Plays.SetsAtRunTime(use.Path[0]) {
			continue
		}
		i := slices.IndexFunc(known, func(fact string) bool { return spelling.IsClearTypo(use.Path[0], fact) })
		if i >= 0 && isEvaluated(pass.Subject, use.Expression) {
			pass.Warn(atUse(use, nil), "there is no fact named "+use.Path[0], "did you mean "+known[i]+"?")
		}
	}
}
