package inventory

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// The answers are those of Ansible 2.9, as testdata/jinja/record.py records them.
func TestJinjaAgreesWithAnsible(t *testing.T) {
	answers, err := os.ReadFile("testdata/jinja/answers.tsv")
	if err != nil {
		t.Fatal(err)
	}
	inv, err := Load(Options{Paths: []string{"testdata/jinja/hosts.yml"}})
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(answers)) {
		template, want, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		source := &Value{Kind: String, Text: strings.ReplaceAll(template, "⏎", "\n")}
		value := inv.Host("m1.example.com").valueOf(&Definition{Name: "subject", Value: source})
		if unknown := value.FirstUnknown(); unknown != nil {
			if want != "fails" || unknown.Why.Cause < Undefined {
				t.Errorf("%s: %s, want %s", template, unknown.Why.Message, want)
			}
			continue
		}
		var wanted any
		if json.Unmarshal([]byte(want), &wanted) != nil || asJSON(t, wanted) != asJSON(t, value.Data()) {
			t.Errorf("%s = %s, want %s", template, asJSON(t, value.Data()), want)
		}
	}
}

func asJSON(t *testing.T, data any) string {
	t.Helper()
	text, err := json.Marshal(data)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
