package inventory

import (
	"strings"
	"testing"
)

func TestGraphEscapesControlCharacters(t *testing.T) {
	inv := readFiles(t, tree{"hosts.yml": `"g\e[2J": {hosts: {"é\n::error::\u202e": {v: "a\rb", l: [1.0, null, "x"]}}}`},
		Options{Ansible: Newest})
	var graph strings.Builder
	if err := (Printer{Vars: true}).Graph(&graph, inv, inv.Groups()[2]); err != nil {
		t.Fatal(err)
	}
	want := `@g\x1b[2J:
  |--é\n::error::\u202e
  |  |--{l = [1.0, None, 'x']}
  |  |--{v = a\rb}
`
	if graph.String() != want {
		t.Errorf("the graph is\n%s", &graph)
	}
}

func TestYAMLOutputIsAnInventory(t *testing.T) {
	values := "a: [1.0, 1.0e+20, '1', 'no', '', null, !unsafe '{{ b }}', \"x\\ny\", {'<<': '2020-01-02'}]\n"
	// Text that ends in blank lines comes last in its host, and the library writes a long key in another way.
	values += `z: "x\n\n  y\n...\n\n"` + "\n"
	long := "[" + strings.Repeat("g", 200) + "]\n" + strings.Repeat("h", 200) + " a=1\n"
	inv := readFiles(t, tree{"hosts": siteINI + long, "group_vars/db": values + vaultValue("s", sampleVaults(t)["text"])},
		Options{Ansible: Oldest})
	var printed strings.Builder
	if err := (Printer{YAML: true}).List(&printed, inv); err != nil {
		t.Fatal(err)
	}
	again := readFiles(t, tree{"hosts.yml": printed.String()}, Options{Ansible: Oldest})
	wantProblems(t, again)
	wantJSON(t, listOf(t, again), listOf(t, inv))
}

func TestYAMLOutputWithoutHostsIsAnEmptyGroup(t *testing.T) {
	var printed strings.Builder
	err := Printer{YAML: true}.List(&printed, readFiles(t, tree{"hosts": "[web]\n"}, Options{}))
	if err != nil || printed.String() != "all: {}\n" {
		t.Errorf("got %q, %v", &printed, err)
	}
}
