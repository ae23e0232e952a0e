// Package userschema checks an inventory against a folder of a user's CUE files,
// in which #Host constrains every host's variables, #Group: NAME: those of one
// group's hosts, and #Inventory the whole.
package userschema

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stocktake/internal/constraint"
)

// The definitions that a schema is entered by.
const (
	hostDefinition      = "#Host"
	groupDefinition     = "#Group"
	inventoryDefinition = "#Inventory"
)

const maxFileBytes = 4 << 20

// Schema is one folder. It is not safe for concurrent use.
type Schema struct {
	files  []*ast.File
	source *constraint.Source
	root   cue.Value
	// suspect is blamed if an evaluation runs away.
	suspect token.Pos
	// everyVariable is set if the schema may have a say on variables that it does not name.
	everyVariable bool
	// hostTypes holds the type of a host by the groups that have a say in it.
	hostTypes map[string]*constraint.Type
}

// Load reads the CUE files at the top of a folder. An error names the place of
// each mistake in them.
func Load(dir string) (*Schema, error) {
	files, err := parseFolder(dir)
	if err != nil {
		return nil, err
	}
	s := &Schema{files: files, suspect: findSuspect(files), hostTypes: map[string]*constraint.Type{}}
	s.adapt()
	s.source = constraint.Scan(files...)
	// With no loader, an import can only be of CUE's own library.
	instance := build.NewContext().NewInstance(dir, nil)
	for _, file := range files {
		if err := instance.AddSyntax(file); err != nil {
			return nil, located(err, file.Pos())
		}
	}
	err = s.guarded(0, func() error {
		s.root = cuecontext.New().BuildInstance(instance)
		return s.mistakes()
	})
	return s, err
}

func parseFolder(dir string) ([]*ast.File, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot read the schema: %w", err)
	}
	var files []*ast.File
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == ".cue" && name[0] != '.' && name[0] != '_' && !entry.IsDir() {
			file, err := parseFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s: the folder of a schema must hold .cue files", dir)
	}
	return files, nil
}

func parseFile(path string) (*ast.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s: a schema must be an ordinary file of at most %d MiB", path, maxFileBytes>>20)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	file, err := parser.ParseFile(path, strings.ReplaceAll(string(text), "\r\n", "\n"), parser.ParseComments)
	if err != nil {
		return nil, located(err, file.Pos())
	}
	// The files of a folder refer to each other, whatever package they name, if any.
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool { _, clause := decl.(*ast.Package); return clause })
	file.Decls = slices.Insert(file.Decls, 0, ast.Decl(&ast.Package{Name: ast.NewIdent("schema")}))
	return file, refuseOutsideInput(file)
}

// refuseOutsideInput keeps a schema from reading other files or modules.
func refuseOutsideInput(file *ast.File) error {
	for spec := range file.ImportSpecs() {
		if first, _, _ := strings.Cut(spec.Path.Value, "/"); strings.Contains(first, ".") {
			return fmt.Errorf("%s: a schema can import only CUE's standard library, not %s", spec.Pos(), spec.Path.Value)
		}
	}
	for _, decl := range file.Decls {
		if attribute, ok := decl.(*ast.Attribute); ok && strings.HasPrefix(attribute.Text, "@extern(") {
			return fmt.Errorf("%s: a schema cannot embed other files", attribute.Pos())
		}
	}
	return nil
}

func (s *Schema) definition(name string) cue.Value {
	return s.root.LookupPath(cue.MakePath(cue.Def(name)))
}
