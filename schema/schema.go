// Package schema loads CUE that describes an inventory's variables, and checks
// inventories against it. A pack's schema and a user's are in one dialect, which
// docs/schemas.md describes. The package knows no pack.
//
// Evaluating a pack's whole schema would take longer than checking a usual
// inventory. So a type, a default or a rule is compiled when it is first needed,
// together with only the declarations that it refers to.
package schema

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"cuelang.org/go/cue/token"

	"stocktake/internal/base/files"
)

// The definitions that have a meaning of their own.
const (
	hostDefinition      = "#Host"
	groupDefinition     = "#Group"
	inventoryDefinition = "#Inventory"
	rulesDefinition     = "#Rules"
)

// hostDefinitions are those that hosts are checked against.
func hostDefinitions() []string {
	return []string{hostDefinition, groupDefinition, inventoryDefinition}
}

// Schema is one package of CUE files. It is safe for concurrent use, and what
// is made from it is not. The zero value is a schema that says nothing.
type Schema struct {
	files     []*file
	catalogue *Catalogue
	// builtin is set for a pack's schema. Its tests have shown that it is sound,
	// that its evaluation ends, and that its defaults alone break no rule.
	builtin bool
	// lenient is set by the attribute @lenient().
	lenient bool

	index
	// everyVariable is set if the host definitions may have a say on variables that they do not name.
	everyVariable bool
	// costliest is where a runaway evaluation is reported.
	costliest lazy[token.Pos]
	allRules  lazy[[]*rule]
	described lazy[describedRules]
}

// A lazy value is worked out on first use.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(work func() T) T {
	l.once.Do(func() { l.value = work() })
	return l.value
}

// Load reads a pack's schema: the CUE files at the top of a file system. The catalogue may be nil.
func Load(fsys fs.FS, catalogue *Catalogue) (*Schema, error) {
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, err
	}
	s, err := load(cueFiles(entries), func(name string) ([]byte, error) { return fs.ReadFile(fsys, name) })
	if err != nil {
		return nil, err
	}
	s.builtin, s.catalogue = true, catalogue
	return s, nil
}

// LoadFolder reads a user's schema: the CUE files at the top of a folder. An
// error names the place of each mistake in them.
func LoadFolder(ctx context.Context, fsys files.FS, dir string) (*Schema, error) {
	fsys = files.OrDisk(fsys)
	entries, err := fsys.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot read the schema: %w", err)
	}
	paths := cueFiles(entries)
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: the folder of a schema must hold .cue files", dir)
	}
	for i, name := range paths {
		paths[i] = filepath.Join(dir, name)
	}
	s, err := load(paths, fsys.ReadFile)
	if err != nil {
		return nil, err
	}
	if err := s.Verify(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func load(paths []string, read func(path string) ([]byte, error)) (*Schema, error) {
	parsed, err := parseFiles(paths, read)
	if err != nil {
		return nil, err
	}
	s := &Schema{files: parsed}
	s.buildIndex()
	if s.hasHostDefinitions() {
		s.adaptHostDefinitions()
		s.findConstants()
	}
	return s, nil
}

// Catalogue returns the pack's catalogue. Without one it is nil, which knows no name.
func (s *Schema) Catalogue() *Catalogue { return s.catalogue }

// Names lists the variables and computed values that the top level declares, sorted.
func (s *Schema) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.named)), func(name string) bool {
		return !s.isVariable(name) && !s.isComputed(name)
	})
}

// Declares reports whether the top level declares a variable that an inventory can set.
func (s *Schema) Declares(name string) bool { return s.isVariable(name) }

func (s *Schema) hasHostDefinitions() bool {
	return slices.ContainsFunc(hostDefinitions(), func(name string) bool { return s.named[name] != nil })
}
