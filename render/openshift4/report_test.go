package openshift4

import (
	"path"
	"slices"
	"strings"
	"testing"

	schema3 "stocktake/schema/openshift3"
)

func TestRanges(t *testing.T) {
	if got := ranges([]int{30, 3, 4, 4, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19}); got != "3,4,10-19,30" {
		t.Errorf("got %s", got)
	}
}

func TestAdviceIsForVariablesOfTheInstaller(t *testing.T) {
	var names []string
	for entry := range schema3.Catalogue().Entries() {
		names = append(names, entry.Name)
	}
	for _, advised := range allAdvice() {
		if !slices.Contains([]kind{manual, changed, dropped}, advised.Kind) || advised.Text == "" {
			t.Errorf("the advice for %s is incomplete", advised.For)
		}
		for pattern := range strings.FieldsSeq(advised.For) {
			if !slices.ContainsFunc(names, func(name string) bool { matches, _ := path.Match(pattern, name); return matches }) {
				t.Errorf("%s matches no variable", pattern)
			}
		}
	}
}
