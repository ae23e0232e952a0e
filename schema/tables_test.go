package schema

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"stocktake/inventory"
)

func TestOnlyLiteralsAreCompiledAhead(t *testing.T) {
	s, err := Load(fstest.MapFS{"a.cue": {Data: []byte(`
release: int @release()
port: int | *80
kind: string | *_kinds[0]
_kinds: ["a", "b"]
_owners: a: "x"
_owners: b: "y"
_broken: 1
_broken: 2
_ports: [port]
_new: release > 1
`)}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := slices.Sorted(maps.Keys(s.tables)), []string{"_broken", "_kinds", "_owners"}; !slices.Equal(got, want) {
		t.Errorf("the tables are %v, want %v", got, want)
	}
	values := s.Bind(t.Context(), &inventory.Inventory{}, Options{Release: "1.2"})
	for name, want := range map[string]any{
		"kind": "a", "_owners": map[string]any{"a": "x", "b": "y"}, "_broken": nil, "_ports": []any{int64(80)}, "_new": true,
	} {
		if diff := cmp.Diff(want, values.Value(nil, name).Data()); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
