// Package schematest holds the tests that every pack's schema must pass. The loader
// trusts a pack's schema and compiles it a piece at a time, and these justify both.
package schematest

import (
	"io/fs"
	"slices"
	"testing"

	"stocktake/internal/testing/testenv"
	"stocktake/inventory"
	"stocktake/schema"
)

// Run checks a pack's schema and catalogue in each of its releases. Each scenario
// is variables in YAML, under which the defaults are compared once more.
func Run(t *testing.T, files fs.FS, catalogue *schema.Catalogue, releases []string, scenarios ...string) {
	t.Helper()
	s, err := schema.Load(files, catalogue)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Verify(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := catalogue.Verify(); err != nil {
		t.Error(err)
	}
	if _, err := s.Rules(t.Context()); err != nil {
		t.Error(err)
	}
	for _, release := range releases {
		t.Run(release, func(t *testing.T) {
			whole := evaluateWhole(t, files, release)
			compareTypes(t, s, release, whole)
			for _, scenario := range slices.Concat([]string{"{}"}, scenarios) {
				compareDefaults(t, s, files, release, whole, oneHost(t, scenario))
			}
			checkDefaults(t, s, release)
		})
	}
}

// EveryVariableIsDescribedAndCatalogued asks for a comment on each variable and, if there is a catalogue, for a line in it.
func EveryVariableIsDescribedAndCatalogued(t *testing.T, files fs.FS, catalogue *schema.Catalogue, releases []string) {
	t.Helper()
	s, err := schema.Load(files, catalogue)
	if err != nil {
		t.Fatal(err)
	}
	newest := releases[len(releases)-1]
	names, err := s.Variables(t.Context(), newest)
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d variables: %v", len(names), err)
	}
	for _, name := range names {
		described, err := s.Describe(t.Context(), newest, name)
		if err != nil {
			t.Fatal(err)
		}
		if described.Doc == "" {
			t.Errorf("%s: %s has no comment", described.Pos, name)
		}
		if _, known := s.Catalogue().Lookup(name); !known && s.Catalogue() != nil {
			t.Errorf("%s: %s is not in the catalogue, so every release would count as reading it", described.Pos, name)
		}
	}
}

// checkDefaults holds the defaults to their own types, and to the rules, which a run passes over while nothing is set.
func checkDefaults(t *testing.T, s *schema.Schema, release string) {
	inv := oneHost(t, "{}")
	values := s.Bind(t.Context(), inv, schema.Options{Release: release, EveryRule: true})
	for _, name := range variablesOf(s) {
		for _, violation := range values.CheckValue(name, values.Value(nil, name)) {
			t.Errorf("the default of %s must %s", name, violation.Want)
		}
	}
	all, err := values.Check(inv.Hosts())
	if err != nil {
		t.Fatal(err)
	}
	usual, err := s.Bind(t.Context(), inv, schema.Options{Release: release}).Check(inv.Hosts())
	if err != nil {
		t.Fatal(err)
	}
	for _, violation := range all.Violations {
		if !slices.ContainsFunc(usual.Violations, func(v schema.Violation) bool { return slices.Equal(v.Path, violation.Path) }) {
			t.Errorf("the defaults break a rule on %s, which a run would not report", violation.Variable())
		}
	}
}

func oneHost(t *testing.T, variables string) *inventory.Inventory {
	t.Helper()
	dir := testenv.Files(t, map[string]string{"hosts.ini": "host\n", "host_vars/host.yml": variables})
	inv, err := inventory.Load(inventory.Options{Paths: []string{dir + "/hosts.ini"}})
	if err != nil {
		t.Fatal(err)
	}
	return inv
}
