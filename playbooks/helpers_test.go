package playbooks

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"stocktake/internal/testing/testenv"
	"stocktake/inventory"
)

// write makes a project the working folder, and returns the options that read it.
func write(t *testing.T, files map[string]string) Options {
	t.Helper()
	t.Chdir(testenv.Files(t, files))
	config, err := inventory.LoadConfig(nil, ".", nil)
	if err != nil {
		t.Fatal(err)
	}
	return Options{Dir: ".", Config: config}
}

func writeArchive(t *testing.T, archive string) Options {
	t.Helper()
	return write(t, filesOf(archive))
}

func filesOf(archive string) map[string]string {
	files := map[string]string{}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

func load(t *testing.T, options Options) *Project {
	t.Helper()
	project, err := Load(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return project
}

// bind binds a project to its inventory, which is the file hosts unless ansible.cfg names another.
func bind(t *testing.T, options Options) *Binding {
	t.Helper()
	reading := inventory.Options{Config: options.Config, Ansible: inventory.Newest}
	if options.Config.Entry("defaults", "inventory") == nil {
		reading.Paths = []string{"hosts"}
	}
	inv, err := inventory.Load(reading)
	if err != nil {
		t.Fatal(err)
	}
	binding, err := load(t, options).Bind(inv, nil)
	if err != nil {
		t.Fatal(err)
	}
	return binding
}

// stepNamed returns the first step whose task has some name.
func stepNamed(t *testing.T, project *Project, name string) Step {
	t.Helper()
	for _, play := range project.Plays {
		for _, scope := range play.Scopes {
			for _, task := range scope.Tasks {
				if task.Value.Get("name").IsText(name) {
					return Step{scope, task}
				}
			}
		}
	}
	t.Fatalf("no play runs the task %s", name)
	return Step{}
}

func joined[Item any](items []Item, word func(Item) string) string {
	var words []string
	for _, item := range items {
		words = append(words, filepath.ToSlash(word(item)))
	}
	return strings.Join(words, " ")
}

func hostNames(hosts []*inventory.Host) string {
	return joined(hosts, func(host *inventory.Host) string { return host.Name })
}

func expect[Value comparable](t *testing.T, what string, got, want Value) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}
