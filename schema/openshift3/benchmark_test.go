package openshift3

import (
	"path/filepath"
	"testing"

	"stocktake/inventory"
	"stocktake/schema"
)

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := schema.Load(Files(), Catalogue()); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkLoadAndCheck is the schema's share of every run.
func BenchmarkLoadAndCheck(b *testing.B) {
	inv, err := inventory.Load(inventory.Options{Paths: []string{filepath.FromSlash("../../examples/high-availability/hosts.ini")}})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		s, err := schema.Load(Files(), Catalogue())
		if err == nil {
			_, err = s.Bind(b.Context(), inv, schema.Options{Release: Newest.String()}).Check(inv.Hosts())
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
