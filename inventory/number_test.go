package inventory

import (
	"strings"
	"testing"
)

func TestAHugeNumberKeepsItsDigitsInAnyBase(t *testing.T) {
	const want = "910789541895335401488384"
	inv := readFiles(t, tree{
		"hosts":              "w1 in_ini=0xc0de0000000000000000\n",
		"group_vars/all.yml": "hex: 0xC0DE_0000_0000_0000_0000\nspaced: 910_789_541_895_335_401_488_384\ncopied: 'n{{ hex }}'\n",
	}, Options{})
	if got := strings.Count(string(listOf(t, inv)), ": "+want); got != 3 {
		t.Errorf("%d of 3 numbers are whole in %s", got, listOf(t, inv))
	}
	if got := inv.Host("w1").Var("copied"); !got.IsText("n" + want) {
		t.Errorf("Jinja makes %+v of it", got)
	}
}
