package validate

import (
	"strings"
	"testing"
)

// A mistake is lines for clusterINI, and the findings that they give in each of
// some releases. Releases are separated by spaces, and lines and findings by "; ".
type mistake struct{ name, releases, lines, want string }

func wantMistakes(t *testing.T, mistakes []mistake, files ...map[string]string) {
	t.Helper()
	for _, m := range mistakes {
		for release := range strings.FieldsSeq(m.releases) {
			t.Run(m.name+" in "+release, func(t *testing.T) {
				t.Parallel()
				wantFindings(t, runOn(t, clusterINI(release, strings.Split(m.lines, "; ")...), Options{}, files...), splitWants(m.want)...)
			})
		}
	}
}

func splitWants(wants string) []string {
	if wants == "" {
		return nil
	}
	return strings.Split(wants, "; ")
}

func TestInWords(t *testing.T) {
	for names, want := range map[string]string{"": "", "a": "a", "a b": "a and b", "a b c": "a, b and c", "a b c d e": "a, b, c and 2 more"} {
		if got := inWords(strings.Fields(names)); got != want {
			t.Errorf("inWords(%q) = %q, want %q", names, got, want)
		}
	}
}
