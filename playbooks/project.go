// Package playbooks models a project's plays and roles, with positions, without
// running any of them. Load reads a Project, which is the same for every
// inventory. Bind then says which hosts each play reaches, and what they see.
package playbooks

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"stocktake/internal/base/files"
	"stocktake/inventory"
)

// Options says what to read.
type Options struct {
	// Dir is the project's root. It may be empty, or hold nothing of Ansible's.
	Dir string
	// Trees are further folders of playbooks and roles, or single playbooks. They must exist.
	Trees []string
	// Config gives the folders of installed roles, collections and plugins. It may be nil.
	Config *inventory.Config
	// Reader holds the vault passwords. Without one, vaults stay locked.
	Reader *inventory.Reader
	FS     files.FS
	// Cache spares a later Load the files that have not changed. It may be nil.
	Cache *Cache
}

// Project is a set of playbooks and roles. It is safe for concurrent use.
type Project struct {
	// Plays are in order of file and line. Those of tests, examples and other
	// projects inside this one are left out, since they have their own inventories.
	Plays []*Play
	// Roles are the project's own, and the installed ones that a play uses.
	Roles []*Role
	// Files are all that were read, in order of path.
	Files []*File
	// Gaps lists what the plays use but could not be read, each thing once.
	Gaps []Gap
	// MisspeltRoles and MisspeltFiles list the names that lead nowhere, although they almost do.
	MisspeltRoles, MisspeltFiles []Misspelling

	byPath  map[string]*File
	playsOf map[*File][]*Play
	// scopes holds the places where each list of tasks runs, by its first task.
	scopes map[*Task][]*Scope
	// renderers holds the tasks that name each template.
	renderers map[*File][]Step
	// owners holds the role that each file lies in.
	owners  map[*File]*Role
	runTime runTime
	// loaded holds the files that vars_files or include_vars may name.
	loaded    map[string]bool
	used      map[*File]bool
	varsFiles []varsFile
	uses      map[string][]Use
	usedNames []string
	hasTrees  bool

	// tree answers for paths from its listings. It adds to them, hence the lock.
	tree       *tree
	finding    sync.Mutex
	workingDir string
	realPaths  map[string]string
}

// A Gap is something that a play uses and that could not be read. It may set or read any variable.
type Gap struct {
	Kind GapKind
	// Name is the role or file, as it is written.
	Name string
	Pos  inventory.Position
}

// GapKind classifies a Gap.
type GapKind uint8

// The kinds of Gap.
const (
	// MissingRole is a role that is not installed.
	MissingRole GapKind = iota
	// MissingPlaybook is a playbook that another imports, and that is not there.
	MissingPlaybook
	// MissingFile is a file of tasks or variables that is not there, or any that does not parse.
	MissingFile
	// LockedFile is a vault without its password.
	LockedFile
	// RoleChosenAtRunTime is a role whose name is computed.
	RoleChosenAtRunTime
	// FileChosenAtRunTime is a file whose name is computed, and which none of the project's fits.
	FileChosenAtRunTime
	// TooManyFiles means that the project's folder was not searched.
	TooManyFiles
)

// Load reads a project. What is wrong with a file's text is in its Problems.
func Load(ctx context.Context, options Options) (*Project, error) {
	t, err := newTree(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("playbooks: %w", err)
	}
	p := &Project{
		byPath: map[string]*File{}, playsOf: map[*File][]*Play{}, scopes: map[*Task][]*Scope{}, renderers: map[*File][]Step{},
		owners: map[*File]*Role{}, loaded: map[string]bool{}, used: map[*File]bool{}, Gaps: t.gaps, hasTrees: len(options.Trees) > 0,
		tree: t, workingDir: absolute("."), realPaths: map[string]string{},
	}
	newLinker(p, t, options.Config).link()
	p.Files = t.readFiles()
	for _, file := range p.Files {
		p.byPath[file.Path] = file
		p.runTime.learn(file)
	}
	for _, play := range p.Plays {
		p.playsOf[play.File] = append(p.playsOf[play.File], play)
	}
	p.varsFiles = t.varsFiles()
	if p.findUses(ctx); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	options.Cache.keep(p, options.Dir)
	return p, nil
}

// HasTrees reports whether the user has named folders of playbooks, and so vouches for them.
func (p *Project) HasTrees() bool { return p.hasTrees }

// File returns a file by its name in positions, or nil.
func (p *Project) File(path string) *File { return p.byPath[path] }

// Loads reports whether vars_files or include_vars may read a file.
func (p *Project) Loads(path string) bool { return len(p.loaded) > 0 && p.loaded[p.realPath(path)] }

func (p *Project) realPath(path string) string {
	p.finding.Lock()
	defer p.finding.Unlock()
	if _, known := p.realPaths[path]; !known {
		p.realPaths[path] = p.tree.find(p.workingDir, path).path
	}
	return p.realPaths[path]
}

// IsUsed reports whether a file is one of the project's playbooks, or a play names it.
func (p *Project) IsUsed(file *File) bool { return p.used[file] }

// RoleOf returns the role that a file lies in, or nil.
func (p *Project) RoleOf(file *File) *Role { return p.owners[file] }

// IsAmongRoleTests reports whether a file lies in a role's folder of tests, which may hold further roles.
func (p *Project) IsAmongRoleTests(file *File) bool {
	dir := filepath.Dir(file.Path)
	return slices.ContainsFunc(p.Roles, func(role *Role) bool { return isWithin(dir, filepath.Join(role.Dir, "tests")) })
}

// MayHavePlugin reports whether one of the Python files may define a filter or test of some name.
func (p *Project) MayHavePlugin(name string) bool {
	return slices.ContainsFunc(p.Files, func(file *File) bool { return file.kind == pythonFile && file.words.Mentions(name) })
}
