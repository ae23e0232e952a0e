package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"stocktake/internal/base/files"
	"stocktake/internal/workflow/discover"
	"stocktake/internal/workflow/project"
)

// A layout says where one project's inventories are.
type layout struct {
	*search
	root *root
	file project.File
	// chosen are the environments that are read unless the user picks another.
	chosen []*Environment
	// all returns those and every other one that a search finds.
	all func() []*Environment
	// usual returns the chosen ones and the others in the usual places, which takes no long search.
	usual func() []*Environment
	notes []string
}

// An origin says how an inventory came to be read.
type origin string

const (
	fromFlag     origin = ""
	fromVariable origin = "ANSIBLE_INVENTORY"
	fromSearch   origin = "a search"
)

// layoutFrom returns the layout of the project that a user in dir means.
func (s *search) layoutFrom(dir string) (*layout, error) {
	path := project.Find(s.FS, dir)
	if len(s.Inventory) > 0 {
		if path = cmp.Or(project.Find(s.FS, s.folderOf(s.Inventory[0])), path); path != "" && !s.hasConfig(dir) {
			dir = filepath.Dir(path)
		}
		return s.layoutAt(dir, path)
	}
	nearest := cmp.Or(s.nearestRoot(dir), dir)
	l, err := s.layoutAt(nearest, path)
	if err != nil || nearest == dir || l.namesInventories() || len(discover.Usual(s.FS, dir)) == 0 ||
		slices.ContainsFunc(l.chosen, func(e *Environment) bool { return e.readsFrom(dir) }) {
		return l, err
	}
	// The user stands beside an inventory that the project above would pass over.
	return s.newLayout(l.root, l.file, func(l *layout) error { return l.chooseFound(discover.Usual(s.FS, dir)) })
}

// layoutAt returns the layout for a root and a project file, which may be "".
func (s *search) layoutAt(dir, path string) (*layout, error) {
	key := [2]string{dir, path}
	if l := s.layouts[key]; l != nil {
		return l, nil
	}
	var file project.File
	var err error
	if path != "" {
		if file, err = project.Read(s.FS, path); err != nil {
			return nil, err
		}
		if len(s.Inventory) == 0 && len(file.Inventory)+len(file.Environments) > 0 && dir != filepath.Dir(path) {
			return s.layoutAt(filepath.Dir(path), path)
		}
	}
	r, err := s.rootAt(dir)
	if err != nil {
		return nil, err
	}
	s.layouts[key], err = s.newLayout(r, file, (*layout).choose)
	return s.layouts[key], err
}

func (s *search) newLayout(r *root, file project.File, choose func(*layout) error) (*layout, error) {
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	l := &layout{search: s, root: r, file: file}
	l.all = sync.OnceValue(l.findAll)
	l.usual = sync.OnceValue(func() []*Environment {
		return slices.Concat(l.chosen, l.besides(l.chosen, discover.Usual(l.FS, l.root.dir)))
	})
	if err := choose(l); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *layout) namesInventories() bool { return len(l.file.Inventory)+len(l.file.Environments) > 0 }

// choose takes the inventories from the first place that has any.
func (l *layout) choose() error {
	switch {
	case len(l.Inventory) > 0:
		return l.chooseGiven()
	case l.namesInventories():
		var err error
		l.chosen, err = l.declared()
		return err
	}
	if err := l.chooseConfigured(); err != nil || len(l.chosen) > 0 {
		return err
	}
	if err := l.chooseFound(discover.Usual(l.FS, l.root.dir)); err != nil || len(l.chosen) > 0 || l.Exact {
		return err
	}
	return l.chooseBelow()
}

// chooseGiven takes -i. If that is one of the project file's environments, its settings hold.
func (l *layout) chooseGiven() error {
	own := project.Environment{Name: strings.Join(l.Inventory, ", ")}
	for _, declared := range l.file.Environments {
		if slices.EqualFunc(slices.Concat(l.file.Inventory, declared.Inventory), l.Inventory, l.sameFile) {
			own = declared
		}
	}
	own.Inventory = l.Inventory
	return l.add(own, fromFlag)
}

// declared returns the environments that the project file names.
func (l *layout) declared() ([]*Environment, error) {
	list := l.file.Environments
	if len(list) == 0 && len(l.file.Inventory) > 0 {
		list = []project.Environment{{Name: l.nameOf(l.file.Inventory...)}}
	}
	var environments []*Environment
	for _, own := range list {
		own.Inventory = slices.Concat(l.file.Inventory, own.Inventory)
		r, err := l.rootOfSource(l.root, own.Inventory[len(own.Inventory)-1])
		if err != nil {
			return nil, err
		}
		env, err := l.newEnvironment(r, own, origin(l.file.Path))
		if err != nil {
			return nil, err
		}
		environments = append(environments, env)
	}
	return environments, nil
}

// chooseConfigured takes Ansible's own default. A source that ansible.cfg names is often
// kept out of the repository, so like Ansible it goes on without a missing one.
func (l *layout) chooseConfigured() error {
	from := origin(l.root.config.Path)
	for _, pair := range l.Environ {
		if name, value, _ := strings.Cut(pair, "="); name == string(fromVariable) && value != "" {
			from = fromVariable
		}
	}
	var sources []string
	for _, source := range l.root.config.Inventory {
		if _, err := l.FS.Stat(source); !errors.Is(err, fs.ErrNotExist) {
			sources = append(sources, source)
			continue
		}
		missing := fmt.Sprintf("%s names the inventory %s, which does not exist", from, source)
		if l.Environment == "" && (l.Exact || from == fromVariable) {
			return errors.New(missing)
		}
		l.notes = append(l.notes, missing)
	}
	if len(sources) == 0 {
		return nil
	}
	return l.add(project.Environment{Name: l.nameOf(sources...), Settings: project.Settings{Inventory: sources}}, from)
}

func (l *layout) chooseFound(found []discover.Inventory) error {
	for _, inventory := range found {
		if err := l.add(l.describe(inventory), fromSearch); err != nil {
			return err
		}
	}
	return nil
}

// chooseBelow takes the inventories, and the whole projects, in the folders below the root.
func (l *layout) chooseBelow() error {
	projects, loose := discover.Below(l.FS, l.root.dir, l.isMarked)
	for _, dir := range projects {
		inner, err := l.layoutAt(dir, cmp.Or(project.In(l.FS, dir), l.file.Path))
		if err != nil {
			return err
		}
		l.notes = append(l.notes, inner.notes...)
		for _, env := range inner.chosen {
			renamed := *env
			renamed.Name = l.nameOf(filepath.Join(dir, env.Name))
			l.chosen = append(l.chosen, &renamed)
		}
	}
	return l.chooseFound(loose)
}

func (l *layout) add(own project.Environment, from origin) error {
	env, err := l.newEnvironment(l.root, own, from)
	if err == nil {
		l.chosen = append(l.chosen, env)
	}
	return err
}

func (l *layout) describe(found discover.Inventory) project.Environment {
	name := l.nameOf(found.Path)
	if name == "." {
		name = l.nameOf(found.Sources...)
	}
	return project.Environment{Name: name, Settings: project.Settings{Inventory: found.Sources}}
}

// nameOf names an environment by its paths from the root.
func (l *layout) nameOf(paths ...string) string {
	parts := make([]string, len(paths))
	for i, path := range paths {
		if relative, inside := files.Relative(l.root.dir, path); inside {
			path = relative
		}
		parts[i] = filepath.ToSlash(path)
	}
	return strings.Join(parts, ", ")
}

func (s *search) sameFile(a, b string) bool { return files.Resolve(s.FS, a) == files.Resolve(s.FS, b) }

func (l *layout) passedOver() []*Environment {
	if len(l.Inventory) > 0 || l.namesInventories() || len(l.root.config.Inventory) == 0 {
		return nil
	}
	return l.usual()[len(l.chosen):]
}

func (l *layout) findAll() []*Environment {
	all := slices.Clone(l.chosen)
	if len(l.Inventory) > 0 {
		declared, _ := l.declared() // Settings that cannot be used are reported when their environment is checked.
		all = append(all, slices.DeleteFunc(declared, func(e *Environment) bool { return l.chosen[0].covers(e.Sources.Paths) })...)
	}
	// Without a sign of a project the root is just where the user stands, and what lies around is unrelated.
	if len(l.Inventory) > 0 && !l.isMarked(l.root.dir) && !discover.HasPlaybooks(l.FS, l.root.dir) {
		return append(all, l.besides(all, discover.In(l.FS, l.folderOf(l.Inventory[0])))...)
	}
	_, loose := discover.Below(l.FS, l.root.dir, l.isMarked)
	return append(all, l.besides(all, append(discover.Usual(l.FS, l.root.dir), loose...))...)
}

// besides returns an environment for each found inventory that no known one covers.
func (l *layout) besides(known []*Environment, found []discover.Inventory) []*Environment {
	// Most are known by the very same paths, which saves comparing each with each.
	same := map[string]bool{}
	for _, e := range known {
		same[strings.Join(e.Sources.Paths, "\n")] = true
	}
	var more []*Environment
	for _, inventory := range found {
		covers := func(e *Environment) bool { return e.covers(inventory.Sources) }
		if same[strings.Join(inventory.Sources, "\n")] || slices.ContainsFunc(known, covers) {
			continue
		}
		if env, err := l.newEnvironment(l.root, l.describe(inventory), fromSearch); err == nil {
			more = append(more, env)
		}
	}
	return more
}
