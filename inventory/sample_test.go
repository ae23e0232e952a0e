package inventory

import "testing"

func TestNamesSample(t *testing.T) {
	for name, want := range map[string]bool{
		"hosts.sample": true, "example_inventory.yml": true, "hosts.Example.ini": true, "template": true, "hosts.ini.dist": true,
		"example.com": false, "shop.example.org.yml": false, "samples": false, "district": false, "hosts": false,
	} {
		if got := NamesSample(name); got != want {
			t.Errorf("NamesSample(%q) = %v", name, got)
		}
	}
}
