package pack

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stocktake/inventory"
	"stocktake/schema"
)

// inputsOfEveryKind gives each variable its default, or now and then nothing or another value.
func inputsOfEveryKind(t *testing.T, p *Pack, seed uint64) func(string) *inventory.Value {
	random := rand.New(rand.NewPCG(seed, 0))
	chosen := map[string]*inventory.Value{}
	return func(name string) *inventory.Value {
		if value, known := chosen[name]; known {
			return value
		}
		value := defaultOf(t, p, name)
		switch {
		case random.IntN(2) == 0:
		case value.Is(inventory.Bool):
			value = boolean(!value.Bool)
		case value.Is(inventory.Int):
			value = &inventory.Value{Kind: inventory.Int, Int: value.Int + 1}
		case value == nil || value.Is(inventory.String):
			texts := []string{"", "origin", "openshift-enterprise", "aws", "dockerhub", "latest"}
			value = &inventory.Value{Kind: inventory.String, Text: texts[random.IntN(len(texts))]}
		}
		chosen[name] = value
		return value
	}
}

func TestShortcutsAgreeWithCUE(t *testing.T) {
	for _, release := range schema.Releases() {
		quick, thorough := mustPack(t, release), mustPack(t, release)
		thorough.thorough = true
		for seed := range uint64(2) {
			valueOf := inputsOfEveryKind(t, thorough, seed+uint64(release)*10)
			for _, name := range valueNames(quick) {
				var inputs []*inventory.Value
				for _, input := range quick.Variable(name).Inputs() {
					inputs = append(inputs, valueOf(input))
				}
				if diff := cmp.Diff(thorough.Variable(name).Default(inputs).Data(), quick.Variable(name).Default(inputs).Data()); diff != "" {
					t.Errorf("%s: the default of %s: %s", release, name, diff)
				}
			}
			for i, rule := range quick.rules {
				if got, want := len(rule.Check(valueOf)), len(thorough.rules[i].Check(valueOf)); got != want {
					t.Errorf("%s: the rule at %s has %d violations, not %d", release, rule.declaration.place(), got, want)
				}
			}
		}
	}
}

func mustPack(t *testing.T, release schema.Release) *Pack {
	t.Helper()
	p, err := New(schema.Files(), int(release))
	if err != nil {
		t.Fatal(err)
	}
	return p
}
