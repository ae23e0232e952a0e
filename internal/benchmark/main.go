//go:build linux

// Command benchmark times render beside Ansible's own tools and on projects of
// growing size, and prints the tables of docs/performance.md. Its arguments are
// the folders of real projects to time as well.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/pflag"
)

type benchmark struct {
	render, ansibleInventory, ansibleLint string
	// work is the folder that the generated projects are written to.
	work string
	// projects are the folders of real ones.
	projects []string
	rounds   int
	only     *regexp.Regexp
}

func main() {
	var b benchmark
	pflag.StringVar(&b.render, "render", "", "time this `PROGRAM` (default: build it)")
	pflag.StringVar(&b.ansibleInventory, "ansible-inventory", "ansible-inventory", "the `PROGRAM` to compare with")
	pflag.StringVar(&b.ansibleLint, "ansible-lint", "ansible-lint", "the `PROGRAM` to compare with")
	pflag.StringVar(&b.work, "keep", "", "write the generated projects to `DIR` and leave them there, for profiling")
	pflag.IntVar(&b.rounds, "rounds", 3, "how often to take turns between the commands")
	only := pflag.String("only", "", "run only the rows whose TABLE/ROW matches `REGEXP`, such as growth/many-roles")
	pflag.Parse()
	b.projects = pflag.Args()
	var err error
	if b.only, err = regexp.Compile(*only); err == nil {
		err = b.run()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b *benchmark) run() (err error) {
	if b.work == "" {
		if b.work, err = os.MkdirTemp("", "stocktake-benchmark"); err != nil {
			return err
		}
		defer os.RemoveAll(b.work)
	}
	if b.work, err = filepath.Abs(b.work); err != nil {
		return err
	}
	if b.render == "" {
		b.render = filepath.Join(b.work, "render")
		// As scripts/release builds it.
		build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w", "-o", b.render, "stocktake/cmd/render")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
	}
	// Linux counts this process's own peak into that of each command, so the largest projects are made last.
	for _, table := range []func() error{
		b.openShiftTable, b.projectsTable, b.lintTable, b.kubesprayTable, b.changesTable, b.editorTable, b.growthTable,
	} {
		if err := table(); err != nil {
			return err
		}
	}
	return nil
}

// write puts a generated project into an empty folder, and returns that.
func (b *benchmark) write(name string, files tree) (string, error) {
	dir := filepath.Join(b.work, name)
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	return dir, writeFiles(dir, files)
}

// timeRender returns a timer for render with some arguments, which must find no error.
func (b *benchmark) timeRender(dir, arguments string) *timer {
	return &timer{dir: dir, command: append([]string{b.render}, strings.Fields(arguments)...), repeats: 5}
}

// A table prints Markdown. It prints nothing if it gets no row.
type table struct {
	columns []string
	started bool
}

func newTable(columns ...string) *table { return &table{columns: columns} }

func (t *table) row(cells ...any) {
	if !t.started {
		fmt.Printf("\n| %s |\n|%s\n", strings.Join(t.columns, " | "), strings.Repeat("---|", len(t.columns)))
		t.started = true
	}
	fmt.Printf(strings.Repeat("| %v ", len(cells))+"|\n", cells...)
}
