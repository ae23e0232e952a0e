// Package pack evaluates the built-in CUE schema, a piece at a time.
//
// Compiling all of it would take many times longer than checking a usual
// inventory. So the files are cut into their top-level declarations, and a type,
// a default or a rule is compiled when it is first needed, together with only
// the declarations that it refers to.
package pack

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"

	"stocktake/internal/constraint"
	"stocktake/inventory"
)

// releaseField is the schema's one input that is not a variable.
const releaseField = "release"

// Pack is a schema for one release. It is not safe for concurrent use.
//
// The files are part of the program, and a test compiles every piece for every
// release. So a piece that does not compile is a bug, and panics.
type Pack struct {
	context      *cue.Context
	release      int
	declarations map[string]*declaration
	// imports holds import paths by the name that they are used by.
	imports map[string]string
	rules   []*Rule
	// types holds the compiled types by their text, which many variables share.
	types map[string]*constraint.Type
	// thorough leaves everything to CUE, so that a test can compare.
	thorough bool
}

// New reads the CUE files at the top of a file system.
func New(files fs.FS, release int) (*Pack, error) {
	p := &Pack{
		context: cuecontext.New(), release: release, declarations: make(map[string]*declaration, 1024),
		imports: map[string]string{}, types: map[string]*constraint.Type{},
	}
	names, err := fs.Glob(files, "*.cue")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		for _, d := range split(name, string(text)) {
			if err := p.add(d); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

func (p *Pack) add(d *declaration) error {
	switch d.name {
	case "package", releaseField:
	case "import":
		for _, word := range strings.Fields(d.text) {
			if path, err := strconv.Unquote(word); err == nil {
				p.imports[path[strings.LastIndexByte(path, '/')+1:]] = path
			}
		}
	case "if":
		p.rules = append(p.rules, &Rule{pack: p, declaration: d})
	default:
		if first := p.declarations[d.name]; first != nil {
			return fmt.Errorf("%s: %s is already declared at %s", d.place(), d.name, first.place())
		}
		p.declarations[d.name] = d
	}
	return nil
}

// Rules lists the rules between variables that may depend on one of the
// variables that are set. Defaults alone break no rule.
func (p *Pack) Rules(isSet func(name string) bool) []*Rule {
	var rules []*Rule
	verdicts := map[*declaration]bool{}
	for _, rule := range p.rules {
		if p.reaches(rule.declaration, verdicts, isSet) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// reaches reports whether a name that passes a test is in the text of a
// declaration, or of one that it names.
func (p *Pack) reaches(d *declaration, verdicts map[*declaration]bool, test func(name string) bool) bool {
	if verdict, known := verdicts[d]; known {
		return verdict
	}
	verdicts[d] = false
	for word := range d.words() {
		if named := p.declarations[word]; test(word) || named != nil && p.reaches(named, verdicts, test) {
			verdicts[d] = true
			return true
		}
	}
	return false
}

// isInput reports whether a name's value depends on the inventory.
func (p *Pack) isInput(name string) bool {
	d := p.declarations[name]
	if d == nil {
		// A variable need not have a type. None of CUE's own names has an underscore.
		return strings.IndexByte(name, '_') > 0 && name[0] != '#'
	}
	if d.isDefinition() {
		return false
	}
	return !d.isHidden() || slices.ContainsFunc(d.parse().references, func(r *ast.Ident) bool { return p.isInput(r.Name) })
}

// inputs lists the variables and computed values among some references, once each.
func (p *Pack) inputs(references []*ast.Ident) []string {
	var names []string
	for _, reference := range references {
		if p.isInput(reference.Name) && !slices.Contains(names, reference.Name) {
			names = append(names, reference.Name)
		}
	}
	return names
}

// pieceField is the field that holds the piece being compiled.
const pieceField = "piece"

// compile evaluates the text of a field's value. Of what it refers to, inputs
// are given as data, with nil for no value, and the rest is taken from the files.
func (p *Pack) compile(from *declaration, text string, references []*ast.Ident, inputs map[string]*inventory.Value) (cue.Value, *ast.File) {
	var imports, body strings.Builder
	body.WriteString(pieceField + ": " + text + "\n")
	seen := map[string]bool{}
	for queue := slices.Clone(references); len(queue) > 0; queue = queue[1:] {
		name := queue[0].Name
		if seen[name] {
			continue
		}
		seen[name] = true
		value, given := inputs[name]
		switch d := p.declarations[name]; {
		case value != nil:
			data, err := format.Node(constraint.Syntax(value))
			from.must(err)
			body.WriteString(name + ": " + string(data) + "\n")
		case given && strings.HasPrefix(name, "_"):
			// A hidden field cannot be optional.
			body.WriteString(name + ": {}.none\n")
		case given:
			body.WriteString(name + "?: _\n")
		case name == releaseField:
			body.WriteString(releaseField + ": " + strconv.Itoa(p.release) + "\n")
		case d != nil && p.isInput(name):
			panic(fmt.Sprintf("%s: a type cannot refer to the variable %s", from.place(), name))
		case d != nil:
			body.WriteString(d.text)
			queue = append(queue, d.parse().references...)
		case p.imports[name] != "":
			imports.WriteString("import " + strconv.Quote(p.imports[name]) + "\n")
		}
	}
	file, err := parser.ParseFile(from.file, imports.String()+body.String(), parser.ParseComments)
	from.must(err)
	root := p.context.BuildFile(file)
	piece := root.LookupPath(cue.MakePath(cue.Str(pieceField)))
	if !piece.Exists() {
		from.must(root.Err())
	}
	return piece, file
}
