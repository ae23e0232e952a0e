package report

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"stocktake/inventory"
	"stocktake/validate"
	"stocktake/validate/check"
)

// awkward holds text that each format could take for its own syntax.
func awkward() []check.Finding {
	return []check.Finding{{
		Rule: "unused-suppression", Severity: check.Warning, Message: "100% {0}\n::error::x \x1b[2J", Help: "do this",
		Pos: inventory.Position{File: "a b,c:d/é.ini", Line: 3, Column: 3}, Source: "é\tx",
	}}
}

func TestText(t *testing.T) {
	var out strings.Builder
	Style{}.Text(&out, awkward())
	const want = "a b,c:d/é.ini:3:3: warning: 100% {0} ::error::x \ufffd[2J [unused-suppression]\n" +
		"    3 | é x\n      |   ^\n   help: do this\n"
	if out.String() != want {
		t.Errorf("got\n%s", out.String())
	}
}

func TestCaretStaysUnderItsCharacterInALongLine(t *testing.T) {
	for _, before := range []int{0, 50, 500, 1000} {
		line, column := excerpt(strings.Repeat("é", before)+"X"+strings.Repeat("-", 1000-before), before+1)
		if runes := []rune(line); len(runes) != sourceWidth || runes[column-1] != 'X' {
			t.Errorf("column %d of %q", column, line)
		}
	}
}

func TestGitHub(t *testing.T) {
	var out strings.Builder
	GitHub(&out, awkward())
	const want = "::warning file=a b%2Cc%3Ad/é.ini,line=3,col=3,title=unused-suppression::" +
		"a b,c:d/é.ini:3:3: 100%25 {0} ::error::x \ufffd[2J%0Ahelp: do this\n"
	if out.String() != want {
		t.Errorf("got %q", out.String())
	}
}

func TestRanges(t *testing.T) {
	for _, c := range []struct {
		end           inventory.Position
		github, sarif string
	}{
		{inventory.Position{Line: 3, Column: 7}, ",line=3,col=3,endColumn=6,", `"endLine":3,"endColumn":7`},
		{inventory.Position{Line: 5, Column: 2}, ",line=3,endLine=5,", `"endLine":5,"endColumn":2`},
	} {
		findings := awkward()
		findings[0].End = c.end
		var github, log strings.Builder
		GitHub(&github, findings)
		err := SARIF(&log, findings, validate.Rules(), "v1")
		compact := strings.Join(strings.Fields(log.String()), "")
		if err != nil || !strings.Contains(github.String(), c.github) || !strings.Contains(compact, c.sarif) {
			t.Errorf("%v in\n%s%s", err, github.String(), log.String())
		}
	}
}

func TestNoFormatPrintsAControlCharacter(t *testing.T) {
	const text = "a\x00\x1b[2J\x7f\u0085\u009b\u2028\u202e\r::error::b"
	pos := inventory.Position{File: text, Line: 1, Column: 1}
	findings := []check.Finding{{
		Rule: text, Severity: check.Error, Message: text, Help: text, Pos: pos, Variable: text, Hosts: []string{text}, Source: text,
		Repair: &check.Repair{Summary: text},
	}}
	var out strings.Builder
	Style{}.Text(&out, findings)
	Style{}.Repairs(&out, findings, "--- "+text+"\n+"+text+"\n")
	GitHub(&out, findings)
	err := errors.Join(JSON(&out, findings), SARIF(&out, findings, []*check.Rule{{Name: text, Summary: text, Why: text, Fix: text}}, "v1"))
	if i := strings.IndexAny(out.String(), "\x00\x1b\x7f\u0085\u009b\u2028\u202e\r"); i >= 0 || err != nil {
		t.Errorf("%v in %q", err, out.String()[:i+1])
	}
}

func TestSARIFDoublesBracesInRuleTexts(t *testing.T) {
	var out strings.Builder
	err := SARIF(&out, awkward(), []*check.Rule{{Name: awkward()[0].Rule, Summary: "{a}", Why: "{a}", Fix: "{a}"}}, "v1")
	if err != nil || strings.Count(out.String(), `"{{a}}"`) != 3 {
		t.Errorf("%v in\n%s", err, out.String())
	}
}

// fillLists makes each missing list an empty one. The library would write it as null, and then blame the log for that.
func fillLists(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		fillLists(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			fillLists(v.Field(i))
		}
	case reflect.Slice:
		if v.IsNil() {
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		}
		for i := range v.Len() {
			fillLists(v.Index(i))
		}
	}
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	for _, findings := range [][]check.Finding{nil, awkward()} {
		var out strings.Builder
		var log sarif.Report
		if err := SARIF(&out, findings, validate.Rules(), "v1"); err != nil {
			t.Fatal(err)
		}
		// The library's types are generated from the schema.
		decoder := json.NewDecoder(strings.NewReader(out.String()))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&log); err != nil {
			t.Fatal(err)
		}
		// The library also writes these optional fields, which the log lacks, so they get the schema's defaults.
		run := log.Runs[0]
		run.Language, run.Tool.Driver.Language, run.NewlineSequences = "en-US", "en-US", []string{"\r\n", "\n"}
		fillLists(reflect.ValueOf(&log))
		if err := log.Validate(); err != nil {
			t.Errorf("%v in\n%s", err, out.String())
		}
		if log.Version != "2.1.0" || len(log.Runs[0].Results) != len(findings) || strings.Contains(out.String(), "null") {
			t.Errorf("want version 2.1.0, %d results and no null in\n%s", len(findings), out.String())
		}
		if findings != nil && !strings.Contains(out.String(), `"uri": "./a%20b,c:d/%C3%A9.ini"`) {
			t.Errorf("the file is not a relative URI in\n%s", out.String())
		}
	}
}
