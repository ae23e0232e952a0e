package schemas_test

import (
	"slices"
	"testing"

	"stocktake/validate"
	"stocktake/validate/check"
	"stocktake/validate/schemas"
)

func TestEveryRuleThatAPacksSchemaNamesHasItsWords(t *testing.T) {
	for _, pack := range validate.Packs {
		loaded, err := pack.LoadSchema()
		if err != nil {
			t.Fatal(err)
		}
		described, err := loaded.DescribedRules(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		named, err := loaded.Rules(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		known := check.WithStated(slices.Concat(schemas.PackRules, pack.Rules), described)
		for _, rule := range check.WithStated(known, named)[len(known):] {
			t.Errorf("%s: @rule(%s) is neither in #Rules nor in Go", pack.Name, rule.Name)
		}
	}
}

func TestAPackWorksAheadOnlyOnNamesOfItsSchema(t *testing.T) {
	for _, pack := range validate.Packs {
		loaded, err := pack.LoadSchema()
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pack.Ahead {
			if !slices.Contains(loaded.Names(), name) {
				t.Errorf("%s has no %s", pack.Name, name)
			}
		}
	}
}
