package check

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"stocktake/internal/base/files"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/schema"
)

// A Project is what was read of a user's project.
type Project struct {
	Inventory *inventory.Inventory
	// Files is what any further file is read through.
	Files files.FS
	// Playbooks may be nil.
	Playbooks *playbooks.Project
	// Schemas and Templates are the user's folders of CUE and of Jsonnet.
	Schemas, Templates []string
	// Others returns the project's other environments, which may need what this one does not. It may be nil.
	Others func() []*inventory.Inventory
	// IsForOthers reports whether a playbook is run only with those. It may be nil.
	IsForOthers func(playbook string) bool
	// Now is the time that certificates are judged at.
	Now time.Time

	packSchema  *schema.Schema
	userSchemas []*schema.Schema
}

// A Subject is a project as one release of one pack sees it. It is not safe for concurrent use.
type Subject struct {
	Project
	// Context ends when the result is no longer wanted.
	Context context.Context
	// Pack is nil if no pack claims the inventory. Installer and the releases are then zero.
	Pack      *Pack
	Installer Installer
	Releases
	// Plays are the playbooks as they apply to the inventory. It is never nil.
	Plays *playbooks.Binding

	// definitions holds every assignment by name, and names lists them in the order of reading.
	definitions map[string][]*inventory.Definition
	names       []string
	values      *schema.Values
	lines       map[string][]string
	shared      map[any]any
}

// Releases says which release a subject is checked for, and why.
type Releases struct {
	Release string
	// Installed is the release that the project itself is for. It differs from Release only if Forced is set.
	Installed string
	// Forced is set if the user chose Release, and Named if the project names Installed.
	Forced, Named bool
	// ReleaseInferred is set if neither does, so that it is a guess from the variables in use.
	ReleaseInferred bool
}

func newSubject(ctx context.Context, project Project, pack *Pack, releases Releases) (*Subject, error) {
	s := &Subject{
		Project: project, Context: ctx, Pack: pack, Releases: releases,
		definitions: map[string][]*inventory.Definition{}, lines: map[string][]string{}, shared: map[any]any{},
	}
	var err error
	if pack != nil {
		s.Installer = pack.Installer
		if pack.AddGroups != nil {
			if s.Inventory, err = pack.AddGroups(s.Inventory, s.Release); err != nil {
				return nil, err
			}
		}
	}
	if err := s.bindPlays(); err != nil {
		return nil, err
	}
	for _, definition := range s.Inventory.Definitions() {
		if s.definitions[definition.Name] == nil {
			s.names = append(s.names, definition.Name)
		}
		s.definitions[definition.Name] = append(s.definitions[definition.Name], definition)
	}
	s.values = project.packSchema.Bind(ctx, s.Inventory, schema.Options{Release: s.Release})
	if pack != nil {
		s.values.WorkAhead(pack.Ahead...)
	}
	return s, nil
}

// Upgrade lists the releases to pass through from the installed one, up to and with the one that is checked for.
func (s *Subject) Upgrade() []string {
	if s.Pack == nil {
		return nil
	}
	from, to := slices.Index(s.Pack.Releases, s.Installed), slices.Index(s.Pack.Releases, s.Release)
	return s.Pack.Releases[min(from, to)+1 : to+1]
}

// Names lists the variables that the inventory sets, in the order of reading.
func (s *Subject) Names() []string { return s.names }

// Definitions lists the assignments of a variable, those that lose included.
func (s *Subject) Definitions(name string) []*inventory.Definition { return s.definitions[name] }

// Sets reports whether the inventory assigns a variable anywhere.
func (s *Subject) Sets(name string) bool { return s.definitions[name] != nil }

// IsSample reports whether the names of the inventory's files, or of their folder, say that it is there to be copied and
// filled in. A pack's sample is checked in full.
func (s *Subject) IsSample() bool {
	sources := s.Inventory.Sources()
	isReal := func(path string) bool { return !inventory.NamesSample(filepath.Base(path)) }
	inFolder := slices.ContainsFunc(s.Inventory.VarsDirs(), func(dir inventory.VarsDir) bool {
		return dir.BesideInventory && inventory.NamesSample(filepath.Base(dir.Path))
	})
	return s.Pack == nil && (inFolder || len(sources) > 0 && !slices.ContainsFunc(sources, isReal))
}
