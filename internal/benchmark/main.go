//go:build linux

// Command benchmark times render beside ansible-inventory, which only parses,
// and prints the tables of docs/performance.md.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/pflag"
)

type benchmark struct {
	render, ansible, work string
	rounds                int
}

func main() {
	var b benchmark
	pflag.StringVar(&b.ansible, "ansible-inventory", "ansible-inventory", "the program to compare with")
	pflag.IntVar(&b.rounds, "rounds", 3, "how often to run it on each inventory")
	pflag.Parse()
	if err := b.run(); err != nil {
		log.Fatal(err)
	}
}

func (b *benchmark) run() (err error) {
	if b.work, err = os.MkdirTemp("", "stocktake-benchmark"); err != nil {
		return err
	}
	defer os.RemoveAll(b.work)
	b.render = filepath.Join(b.work, "render")
	if output, err := exec.Command("go", "build", "-o", b.render, "stocktake/cmd/render").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	if err := b.compare(); err != nil {
		return err
	}
	return b.scale()
}

func (b *benchmark) compare() error {
	fmt.Println("| Nodes | `ansible-inventory --list` | `render validate` | `render --output-dir` |\n|---|---|---|---|")
	for _, nodes := range []int{10, 2000, 20000} {
		timers, err := b.measure(hostLines(nodes), true)
		if err != nil {
			return err
		}
		validate, render, ansible := timers[0], timers[1], timers[2]
		fmt.Printf("| %d | %s | %s, %.0f× | %s, %.0f× |\n", nodes, ansible, validate, ansible.median()/validate.median(), render, ansible.median()/render.median())
	}
	return nil
}

func (b *benchmark) scale() error {
	fmt.Println("\n| Inventory | Size | `render validate` | `render --output-dir` |\n|---|---|---|---|")
	for _, c := range []struct {
		name  string
		shape shape
		size  int
	}{
		{"a `host_vars` file per node", hostVarsFiles, 2000},
		{"a loop over `hostvars` on every node", hostvarsLoop, 2000},
		{"router shards", routerShards, 20},
	} {
		for _, size := range []int{c.size, 10 * c.size} {
			timers, err := b.measure(c.shape(size), false)
			if err != nil {
				return err
			}
			fmt.Printf("| %s | %d | %s | %s |\n", c.name, size, timers[0], timers[1])
		}
	}
	return nil
}

// measure takes turns between the commands, so that a busy moment slows all alike.
func (b *benchmark) measure(files map[string]string, withAnsible bool) ([]*timer, error) {
	dir, err := os.MkdirTemp(b.work, "")
	if err != nil {
		return nil, err
	}
	if err := writeFiles(dir, files); err != nil {
		return nil, err
	}
	// Short runs are noisier, so they are repeated more.
	timers := []*timer{
		{command: []string{b.render, "validate", "-i", "hosts.ini"}, repeats: 5},
		{command: []string{b.render, "-i", "hosts.ini", "--output-dir", "out"}, repeats: 5},
	}
	if withAnsible {
		timers = append(timers, &timer{command: []string{b.ansible, "-i", "hosts.ini", "--list"}, repeats: 1})
	}
	for range b.rounds {
		for _, t := range timers {
			if err := t.run(dir); err != nil {
				return nil, err
			}
		}
	}
	return timers, nil
}
