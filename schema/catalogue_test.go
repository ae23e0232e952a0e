package schema

import (
	"strings"
	"testing"
)

func TestEveryEntryIsFoundAndWellFormed(t *testing.T) {
	last := ""
	for entry := range Entries() {
		if entry.Name <= last {
			t.Errorf("%s is out of order", entry.Name)
		}
		last = entry.Name
		if found, ok := Lookup(entry.Name); !ok || found.Name != entry.Name {
			t.Errorf("%s is not found", entry.Name)
		}
		if entry.Renamed && len(entry.Replacements) != 1 || entry.Droppable && entry.Replacements != nil {
			t.Errorf("%s has a repair that does not fit its replacements", entry.Name)
		}
		if entry.Advice != "" && !strings.HasSuffix(entry.Advice, ".") {
			t.Errorf("the advice on %s is not a sentence", entry.Name)
		}
		for _, name := range entry.Replacements {
			if next, _ := Lookup(name); next.Read == 0 {
				t.Errorf("%s is replaced by %s, which nothing reads", entry.Name, name)
			}
		}
	}
	for _, name := range []string{"", "#name", "A", "openshift_", "zzzz", "oreg_url\t3.2"} {
		if _, ok := Lookup(name); ok {
			t.Errorf("found %q", name)
		}
	}
}

func TestReleaseSets(t *testing.T) {
	for text, want := range map[string]string{"": "", "3.9": "3.9", "3.2-3.7,3.11": "3.2 to 3.7, 3.11", "3.7-3.10": "3.7 to 3.10"} {
		if got := parseSet(text).String(); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestParseRelease(t *testing.T) {
	for version, want := range map[string]Release{
		"3.11": 11, "v3.10.0": 10, "-3.7.23": 7, "1.5": 5, "3.2": 2, "3.1": 0, "3.8": 0, "1.6": 0, "4.2": 0, "3.110": 0, "latest": 0, "": 0,
	} {
		if got, err := ParseRelease(version); got != want || (err == nil) != (want != 0) {
			t.Errorf("%q: got %d, %v", version, got, err)
		}
	}
}
