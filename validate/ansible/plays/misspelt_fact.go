package plays

import (
	"stocktake/internal/base/spelling"
	catalogue "stocktake/schema/ansible"
	"stocktake/validate/check"
)

// findMisspeltFacts looks at the keys of ansible_facts.
func findMisspeltFacts(pass *check.Pass) {
	uses := pass.Plays.Uses("ansible_facts")
	if uses == nil {
		return
	}
	facts := spelling.TypoIndex{}
	facts.Add(catalogue.FactNames()...)
	for _, use := range uses {
		if len(use.Path) == 0 || use.Expression.Value.Secret || pass.Plays.SetsAtRunTime(use.Path[0]) {
			continue
		}
		if meant := facts.Meant(use.Path[0]); meant != "" && isEvaluated(pass.Subject, use.Expression) {
			pass.Warn(atUse(use, nil), "there is no fact named "+use.Path[0], "did you mean "+meant+"?")
		}
	}
}
