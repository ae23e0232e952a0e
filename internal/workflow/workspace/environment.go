package workspace

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"stocktake/internal/base/files"
	"stocktake/internal/base/prose"
	"stocktake/internal/workflow/discover"
	"stocktake/internal/workflow/project"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/render"
	"stocktake/validate"
)

// An Environment is one inventory of a project, such as staging, with all that is
// needed to read, check and render it. Each run reads the inventory again. Copy
// it to change an option for one run.
type Environment struct {
	// Name is the same wherever the project lies, and differs from the other environments' names.
	Name string
	// Root is the folder that Ansible is run in.
	Root string
	// Baseline is the file of the findings that are accepted for now. It need not exist.
	Baseline string
	Sources  inventory.Options
	Checks   validate.Options
	Outputs  render.Options

	layout   *layout
	from     origin
	settings project.Settings
	plays    *kept[playbooks.Project]
	// forOthers is the inventory as the checks of other environments see it.
	forOthers *kept[inventory.Inventory]
}

// A kept value is made on first use. A failure is not kept, since its cause may be a context that has ended.
type kept[T any] struct {
	mu    sync.Mutex
	value *T
}

func (k *kept[T]) get(produce func() (*T, error)) (*T, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	var err error
	if k.value == nil {
		k.value, err = produce()
	}
	return k.value, err
}

// On returns the environment as another file system holds it, such as one with repairs. It reads the playbooks again.
func (e *Environment) On(fsys files.FS) *Environment {
	moved := *e
	moved.Sources.FS, moved.plays = fsys, &kept[playbooks.Project]{}
	return &moved
}

// Load reads the inventory.
func (e *Environment) Load(ctx context.Context) (*inventory.Inventory, error) {
	return inventory.LoadContext(ctx, e.Sources)
}

// Check checks an inventory that Load returned. The result's first notes say what was read.
func (e *Environment) Check(ctx context.Context, inv *inventory.Inventory) (*validate.Result, error) {
	inv, err := e.AsItsPlaybooksSee(inv)
	if err != nil {
		return nil, err
	}
	options := e.Checks
	if options.Playbooks, err = e.Playbooks(ctx); err != nil {
		return nil, err
	}
	options.Others = sync.OnceValue(func() []*inventory.Inventory { return e.others(ctx) })
	options.IsForOthers = e.isForOthers
	result, err := validate.RunContext(ctx, inv, options)
	if err != nil {
		return nil, err
	}
	read := slices.DeleteFunc([]string{e.Describe(result.Inventory), e.describePlaybooks(options.Playbooks)}, func(note string) bool {
		return note == ""
	})
	result.Notes = append(read, result.Notes...)
	return result, nil
}

// AsItsPlaybooksSee leaves the root's variables out for a pack's installer, whose playbooks lie elsewhere.
func (e *Environment) AsItsPlaybooksSee(inv *inventory.Inventory) (*inventory.Inventory, error) {
	fsys, dir := e.Sources.FS, e.Sources.PlaybookDir
	hasVars := files.IsDir(fsys, filepath.Join(dir, "group_vars")) || files.IsDir(fsys, filepath.Join(dir, "host_vars"))
	if e.settings.PlaybookDir != "" || inv.Config().PlaybookDir != "" || !hasVars || e.readsVarsIn(dir) {
		return inv, nil
	}
	if pack, err := validate.PackFor(inv, e.Checks); pack == nil || discover.HoldsPlaybook(fsys, dir) {
		return inv, err
	}
	return inv.WithPlaybookDir("")
}

// others reads the project's other environments. One that cannot be read is left to its own check.
func (e *Environment) others(ctx context.Context) []*inventory.Inventory {
	var others []*inventory.Inventory
	for _, other := range e.layout.all() {
		if e.covers(other.Sources.Paths) {
			continue
		}
		if inv, err := other.forOthers.get(func() (*inventory.Inventory, error) { return other.Load(ctx) }); err == nil {
			others = append(others, inv)
		}
	}
	return others
}

// Validate reads the inventory and, meanwhile, the playbooks, and checks them.
func (e *Environment) Validate(ctx context.Context) (*validate.Result, error) {
	e, err := e.withReader()
	if err != nil {
		return nil, err
	}
	ahead, stop := context.WithCancel(ctx)
	var reading sync.WaitGroup
	defer reading.Wait()
	defer stop()
	reading.Go(func() { _, _ = e.Playbooks(ahead) }) // Check asks again, and gets the error.
	inv, err := e.Load(ctx)
	if err != nil {
		return nil, err
	}
	return e.Check(ctx, inv)
}

// Describe says what was read. It returns "" if flags named all of it.
func (e *Environment) Describe(inv *inventory.Inventory) string {
	config := inv.Config().Path
	if e.from == fromFlag && config == "" {
		return ""
	}
	text := "read " + prose.List(e.Sources.Paths)
	if e.from != fromFlag && e.from != fromSearch {
		text += fmt.Sprintf(" (named in %s)", e.from)
	}
	if config != "" && config != string(e.from) {
		text += " with " + config
	}
	counts := []string{prose.Count(len(inv.Hosts()), "host"), prose.Count(len(inv.Files()), "file")}
	return fmt.Sprintf("%s as Ansible %s: %s", text, inv.Dialect().Version, strings.Join(counts, " in "))
}

// InAnsibleConfig reports whether an ansible.cfg in the root names the environment.
func (e *Environment) InAnsibleConfig() bool {
	return string(e.from) == filepath.Join(e.Root, configName)
}

// covers reports whether the environment reads all of some sources.
func (e *Environment) covers(sources []string) bool {
	return !slices.ContainsFunc(sources, func(source string) bool { return !e.reads(source) })
}

// reads reports whether a path is one of the sources, or lies in one.
func (e *Environment) reads(path string) bool {
	return slices.ContainsFunc(e.Sources.Paths, func(source string) bool { return files.Within(source, path) })
}

// readsVarsIn reports whether a folder's group_vars and host_vars are those of one of the sources.
func (e *Environment) readsVarsIn(dir string) bool {
	return slices.ContainsFunc(e.Sources.Paths, func(source string) bool { return samePath(e.layout.folderOf(source), dir) })
}

// readsFrom reports whether one of the sources lies in a folder, or holds it.
func (e *Environment) readsFrom(dir string) bool {
	return e.reads(dir) || slices.ContainsFunc(e.Sources.Paths, func(source string) bool { return files.Within(dir, source) })
}
