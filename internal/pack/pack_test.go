package pack

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"testing"

	"cuelang.org/go/cue/format"

	"stocktake/internal/constraint"
	"stocktake/inventory"
	"stocktake/schema"
)

// valueNames lists the variables and the computed values, whose names start with _.
func valueNames(p *Pack) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.declarations)), func(name string) bool { return p.declarations[name].isDefinition() })
}

// defaultOf works a default out from other defaults.
func defaultOf(t *testing.T, p *Pack, name string) *inventory.Value {
	v := p.Variable(name)
	if v == nil {
		if _, known := schema.Lookup(name); !known {
			t.Errorf("%s is neither declared nor in the catalogue", name)
		}
		return nil
	}
	var inputs []*inventory.Value
	for _, input := range v.Inputs() {
		inputs = append(inputs, defaultOf(t, p, input))
	}
	return v.Default(inputs)
}

func TestEveryPieceOfTheSchemaCompiles(t *testing.T) {
	for _, release := range schema.Releases() {
		p := mustPack(t, release)
		p.thorough = true
		for _, name := range valueNames(p) {
			v, value := p.Variable(name), defaultOf(t, p, name)
			if v.Computed() {
				continue
			}
			if v.Type().String() == "" {
				t.Errorf("%s: the type of %s accepts nothing", release, name)
			}
			if value != nil {
				if _, violations := v.Type().Check(value, constraint.Options{}); len(violations) > 0 && !v.Type().Ignores(value) {
					t.Errorf("%s: the default of %s must %s", release, name, violations[0].Want)
				}
			}
		}
		for _, rule := range p.rules {
			for _, violation := range rule.Check(func(name string) *inventory.Value { return defaultOf(t, p, name) }) {
				if !rule.SparesDefaults() {
					t.Errorf("%s: the defaults break the rule at %s: %v", release, rule.declaration.place(), violation.Path)
				}
			}
		}
	}
}

func TestEveryVariableIsDescribedAndCatalogued(t *testing.T) {
	p := mustPack(t, schema.Newest)
	for _, name := range valueNames(p) {
		if v := p.Variable(name); !v.Computed() {
			if _, known := schema.Lookup(name); !known {
				t.Logf("%s is not in the catalogue, so every release counts as reading it", name)
			}
			if v.Doc() == "" {
				t.Errorf("%s: %s has no comment", v.declaration.place(), name)
			}
		}
	}
}

// Cutting a file into declarations relies on its layout.
func TestFilesAreLaidOutAsCUEFormatsThem(t *testing.T) {
	names, err := fs.Glob(schema.Files(), "*.cue")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		text, err := fs.ReadFile(schema.Files(), name)
		if err != nil {
			t.Fatal(err)
		}
		formatted, err := format.Source(text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got, want := split(name, string(text)), split(name, string(formatted))
		if len(got) != len(want) {
			t.Errorf("%s: %d declarations start in column 1, but there are %d", name, len(got), len(want))
		}
		if bytes.Contains(text, []byte("\nlet ")) {
			t.Errorf("%s: use a hidden field in place of a top-level let", name)
		}
	}
}
