package workspace

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stocktake/internal/base/files"
	"stocktake/internal/workflow/project"
)

// unsaved returns the options for a project that is not on the disk, in a folder that the process does not stand in.
func unsaved(t *testing.T, texts map[string]string) Options {
	dir, contents := t.TempDir(), map[string][]byte{}
	for name, text := range texts {
		contents[filepath.Join(dir, name)] = []byte(text)
	}
	return Options{Dir: dir, FS: files.Overlay(nil, contents), Environ: []string{}}
}

func checkAll(t *testing.T, options Options) Results {
	t.Helper()
	w, err := Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	var results Results
	for _, env := range w.Environments {
		result, err := env.Validate(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, Result{result, env})
	}
	return results
}

func TestAllIsReadThroughTheFileSystemValue(t *testing.T) {
	options := unsaved(t, map[string]string{
		".git/HEAD":          "",
		project.FileName:     "environments: [live, trial]\n",
		"ansible.cfg":        "[defaults]\nplaybook_dir = plays\n",
		"live":               "[web]\nw1\n",
		"trial":              "[web]\nw2\n",
		"plays/host_vars/w2": "a: [\n",
	})
	results := checkAll(t, options)
	findings := results.FromTop()
	if len(results) != 2 || results[0].Failed(true) || len(findings) != 1 || findings[0].Pos.File != "plays/host_vars/w2" {
		t.Errorf("got %v in %d environments", findings, len(results))
	}
}

func TestASharedFindingStandsOnceWithAllItsHosts(t *testing.T) {
	findings := checkAll(t, unsaved(t, map[string]string{
		"live": "[web]\nw1\n", "trial": "[web]\nw2\n", "group_vars/web.yml": "url: \"{{ domian }}\"\ndomain: example.com\n",
	})).Findings()
	if len(findings) != 1 || !slices.Equal(findings[0].Hosts, []string{"w1", "w2"}) {
		t.Errorf("got %v", findings)
	}
}

func TestASharedFindingStandsOnceWhateverFollowsFromIt(t *testing.T) {
	results := checkAll(t, unsaved(t, map[string]string{
		"live": "[web]\nw1\n", "trial": "[web]\n[db]\nd1\n", "site.yml": "- hosts: web:cache\n  tasks: []\n",
	}))
	if len(results[0].Findings) != 1 || len(results[1].Findings) != 1 || results[0].Findings[0].Message == results[1].Findings[0].Message {
		t.Fatalf("want two wordings, got %v and %v", results[0].Findings, results[1].Findings)
	}
	if findings := results.Findings(); len(findings) != 1 {
		t.Errorf("got %v", findings)
	}
}

func TestAPlaybookThatIsNamedForAnEnvironmentIsCheckedWithThatOne(t *testing.T) {
	const play = "- hosts: web\n  tasks: [debug: {msg: \"{{ hostvars['d1'].address }}\"}]\n"
	for playbook, want := range map[string]string{
		"site.yml": "production", "site-dev.yml": "", "site-prod.yml": "production", "qa.yml": "production",
		"eu.yml": "", "hosts-file.yml": "production",
	} {
		var failed string
		for _, result := range checkAll(t, unsaved(t, map[string]string{
			"development-eu": "[web]\nd1 address=a\n", "production": "[web]\np1 address=b\n", playbook: play,
		})) {
			if result.Failed(true) {
				failed += result.Environment.Name
			}
		}
		if failed != want {
			t.Errorf("%s fails in %q, want %q", playbook, failed, want)
		}
	}
}

func TestAnEmptyInventoryIsEnoughOnlyForPlaysOnLocalhost(t *testing.T) {
	const local = "- {hosts: localhost, tasks: [ping: ]}\n"
	for plays, enough := range map[string]bool{local: true, local + "- {hosts: all, tasks: [ping: ]}\n": false, "": false} {
		err := checkAll(t, unsaved(t, map[string]string{"hosts": "# None.\n", "site.yml": plays})).RequireInput()
		if (err == nil) != enough {
			t.Errorf("with %q: %v", plays, err)
		}
	}
}

func TestFindingsAtOnePlaceComeInTheOrderOfTheTasks(t *testing.T) {
	names := strings.Fields("pear fig plum lime date kiwi")
	hosts, plays := "w1\nw2", "- hosts: all\n  tasks:\n"
	for _, name := range names {
		hosts, plays = hosts+" "+name+"=1", plays+"  - command: echo {{ "+name+" }}\n"
	}
	var got []string
	for _, f := range checkAll(t, unsaved(t, map[string]string{"hosts": hosts, "site.yml": plays})).Findings() {
		got = append(got, f.Variable)
	}
	if !slices.Equal(got, names) {
		t.Errorf("got %v", got)
	}
}

func TestNamesDoNotDependOnTheFolder(t *testing.T) {
	w, err := Open(t.Context(), unsaved(t, map[string]string{
		"a/ansible.cfg": "[defaults]\ninventory = hosts\n", "a/hosts": "w1\n",
		"b/site.yml": "- hosts: all\n", "b/hosts": "w1\n", "c/hosts": "[web]\nw1\n",
	}))
	if err != nil {
		t.Fatal(err)
	}
	if got := names(w.Environments); !slices.Equal(got, []string{"a/hosts", "b/hosts", "c/hosts"}) {
		t.Errorf("got %v", got)
	}
}

func TestAnInventoryKeepsItsRootBelowTheProjectFile(t *testing.T) {
	results := checkAll(t, unsaved(t, map[string]string{
		project.FileName: "inventory: ops/inventory/live\n", "ops/inventory/live": "[web]\nw1\n",
		"ops/site.yml": "- hosts: web\n", "ops/group_vars/web.yml": "port: 80\n",
	}))
	if results[0].Inventory.Host("w1").Var("port") == nil {
		t.Errorf("the variables beside the playbook are not read from %s", results[0].Environment.Root)
	}
}

func TestAnEndedContextStopsARun(t *testing.T) {
	options := unsaved(t, map[string]string{"hosts": "w1\n"})
	ctx, cancel := context.WithCancel(t.Context())
	w, err := Open(ctx, options)
	if cancel(); err != nil {
		t.Fatal(err)
	}
	if _, err := w.Environments[0].Validate(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
