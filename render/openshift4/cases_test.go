package openshift4_test

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"sigs.k8s.io/yaml"

	"stocktake/internal/base/freeform"
	"stocktake/inventory"
	"stocktake/render"
	"stocktake/render/openshift4"
	"stocktake/render/output"
)

// Each archive in testdata holds a project and what is wanted of it:
//
//	want/objects    the spec or data of objects by KIND/NAME, and all those of each kind that it names; <NAME> is a file of tls/
//	want/outcomes   lines of "KIND VARIABLE TEXT" that migration.md must have
//
// A secret in it has the word NEVER.
func TestCases(t *testing.T) {
	forEachArchive(t, "testdata/*.txtar", func(t *testing.T, files map[string]string) {
		p := load(t, files)
		rendered := p.render(t)
		checkObjects(t, p, rendered, files["want/objects"])
		checkOutcomes(t, rendered, files["want/outcomes"])
		checkSecrets(t, rendered)
		checkAccounts(t, p, rendered)
	})
}

func TestEveryVariableOfEveryReleaseIsAccountedFor(t *testing.T) {
	forEachArchive(t, "../openshift3/testdata/masters/3.*.txtar", func(t *testing.T, files map[string]string) {
		p := load(t, files)
		rendered := p.render(t)
		checkAccounts(t, p, rendered)
		for _, s := range statementsOf(t, rendered) {
			if strings.Contains(s.text, "no counterpart is known") || strings.Contains(s.text, "no variable of openshift-ansible") {
				t.Errorf("there is no advice for %s", s.text)
			}
		}
	})
}

func forEachArchive(t *testing.T, pattern string, test func(*testing.T, map[string]string)) {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			must(t, err)
			files := map[string]string{}
			for _, file := range archive.Files {
				files[file.Name] = string(file.Data)
			}
			test(t, files)
		})
	}
}

func checkObjects(t *testing.T, p project, rendered *render.Output, wanted string) {
	t.Helper()
	var want object
	must(t, yaml.Unmarshal([]byte(wanted), &want))
	got := object{}
	for _, patched := range output.Get[[]openshift4.Manifest](&rendered.Result) {
		kind := freeform.Text(patched.Document, "kind")
		if strings.Contains("\n"+wanted, "\n"+kind+"/") {
			got[kind+"/"+freeform.Text(patched.Document, "metadata", "name")] = contentOf(t, p, patched.Document)
		}
	}
	if want["install-config.yaml"] != nil {
		var config any
		must(t, yaml.Unmarshal(fileOf(t, rendered, "install-config.yaml").Content, &config))
		got["install-config.yaml"] = config
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// contentOf returns an object's spec, or else its data in the clear and with names for the files of tls/.
func contentOf(t *testing.T, p project, document object) (content any) {
	if document["spec"] != nil {
		encoded, err := json.Marshal(document["spec"])
		must(t, err)
		must(t, json.Unmarshal(encoded, &content))
		return content
	}
	pem := regexp.MustCompile(`(?s)-----BEGIN.*?-----END[A-Z ]*-----\n`)
	paths, _ := filepath.Glob(filepath.Join(p.dir, "tls", "*"))
	names := map[string]string{}
	for _, path := range paths {
		file, err := os.ReadFile(path)
		must(t, err)
		names[string(file)] = "<" + filepath.Base(path) + ">"
	}
	data := object{}
	for key, value := range freeform.Dict(document, "data") {
		text := freeform.Text(value)
		if document["kind"] == "Secret" {
			decoded, err := base64.StdEncoding.DecodeString(text)
			must(t, err)
			text = string(decoded)
		}
		data[key] = pem.ReplaceAllStringFunc(text, func(block string) string { return names[block] })
	}
	return data
}

func checkOutcomes(t *testing.T, rendered *render.Output, wanted string) {
	t.Helper()
	sections := map[string]string{
		"manual": "To do by hand", "changed": "Changed in meaning", "carried": "Carried over", "dropped": "Without a counterpart",
		"indirect": "Used by other variables",
	}
	statements := statementsOf(t, rendered)
	for line := range strings.Lines(wanted) {
		fields := strings.SplitN(strings.TrimSpace(line), " ", 3)
		kind, variable, text := fields[0], fields[1], fields[2]
		if !slices.ContainsFunc(statements, func(s statement) bool {
			return strings.HasPrefix(s.text, "`"+variable+"` ") && strings.Contains(s.text, text) &&
				(s.section == sections[kind] || kind == "warning" && strings.Contains(s.text, "**Warning.**"))
		}) {
			t.Errorf("migration.md lacks: %s", line)
		}
		printed := strings.ReplaceAll(strings.Join(rendered.Notes, "\n"), `"`, "")
		if kind == "warning" && !strings.Contains(printed, strings.ReplaceAll(text, "`", "")) {
			t.Errorf("the notes lack: %s", line)
		}
	}
}

func checkSecrets(t *testing.T, rendered *render.Output) {
	t.Helper()
	printed := string(fileOf(t, rendered, "migration.md").Content) + strings.Join(rendered.Notes, "\n") + string(rendered.MaskedStream())
	if found := regexp.MustCompile(`.*(NEVER|TkVWRVI|PRIVATE KEY).*`).FindString(printed); found != "" {
		t.Errorf("a secret is shown: %s", found)
	}
	for _, file := range rendered.Files {
		if regexp.MustCompile(`NEVER|kind: Secret|pullSecret:`).Match(file.Content) && !file.Secret {
			t.Errorf("anyone may read %s", file.Path)
		}
	}
}

// checkAccounts looks for each assignment of the inventory in migration.md, by name, file and line.
func checkAccounts(t *testing.T, p project, rendered *render.Output) {
	t.Helper()
	listed := map[string]bool{}
	heading, place := regexp.MustCompile("^`(\\w+)` \\((.*?)\\):"), regexp.MustCompile("`([^:`]+):([\\d,]+)`")
	for _, s := range statementsOf(t, rendered) {
		if found := heading.FindStringSubmatch(s.text); found != nil {
			for _, at := range place.FindAllStringSubmatch(found[2], -1) {
				for line := range strings.SplitSeq(at[2], ",") {
					listed[found[1]+" "+filepath.Join(p.dir, at[1])+" "+line] = true
				}
			}
		}
	}
	missing := slices.DeleteFunc(slices.Clone(p.result.Inventory.Definitions()), func(d *inventory.Definition) bool {
		return listed[d.Name+" "+d.Pos.File+" "+strconv.Itoa(d.Pos.Line)]
	})
	for _, definition := range missing {
		t.Errorf("migration.md lacks %s of %s", definition.Name, definition.Pos)
	}
}
