package schema

import (
	"maps"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// definitions are #Host, #Group and #Inventory, compiled for one set of values
// of the top-level variables that they read.
type definitions struct {
	value  cue.Value
	source *constraint.Source
	parts  map[*inventory.Group]cue.Value
	// hostTypes holds the type of a host by the groups that have a say in it.
	hostTypes cache[*constraint.Type]
}

// definitionsPiece is empty, but leads to the host definitions.
func (s *Schema) definitionsPiece() piece {
	p := piece{syntax: &ast.StructLit{}, keepDocs: true}
	for _, name := range hostDefinitions() {
		if s.named[name] != nil {
			p.references = append(p.references, reference{ident: ast.NewIdent(name), name: name})
		}
	}
	return p
}

// compileDefinitions must run inside guard.
func (e *evaluator) compileDefinitions(inputs map[string]*inventory.Value) *definitions {
	p := e.definitionsPiece()
	p.inputs = inputs
	root, file := e.build(p)
	return &definitions{value: root, source: constraint.Scan(file), parts: map[*inventory.Group]cue.Value{}}
}

// definitionsFor returns nil if evaluation has stopped. A nil host gives them with the defaults.
func (c *check) definitionsFor(host *inventory.Host) *definitions {
	e := c.evaluator
	if c.definitions == nil {
		c.definitionInputs = e.inputs(e.definitionsPiece().references)
	}
	inputs, key := bindInputs(c.definitionInputs, func(name string) *inventory.Value { return c.Value(host, name) })
	if c.definitions[key] == nil {
		var compiled *definitions
		if !e.guard(0, func() { compiled = e.compileDefinitions(inputs) }) {
			return nil
		}
		c.definitions.put(key, compiled)
	}
	return c.definitions[key]
}

func (d *definitions) lookup(name string) cue.Value {
	return d.value.LookupPath(cue.MakePath(cue.Def(name)))
}

// batch is how many hosts share one allowance of work, so that a runaway is
// refused as quickly in a large inventory as in a small one.
const batch = 16

// checkHosts checks hosts against #Host and #Group, and fills in c.Variables.
func (c *check) checkHosts(hosts []*inventory.Host) {
	c.Variables = Variables{}
	maps.Copy(c.Variables, c.options.Earlier)
	common := c.definitionsFor(nil)
	if common == nil {
		return
	}
	mentioned := slices.DeleteFunc(common.source.Names(), func(name string) bool {
		return !c.strict.slot(name).assigned && !c.HasType(name)
	})
	declared := c.evaluator.declaredVariables()
	for hosts := range slices.Chunk(hosts, batch) {
		compiled, given := make([]*definitions, len(hosts)), make([]*inventory.Value, len(hosts))
		for i, host := range hosts {
			compiled[i], given[i] = c.definitionsFor(host), c.gather(host, mentioned)
		}
		violations := make([][]constraint.Violation, len(hosts))
		if !c.evaluator.guard(len(hosts), func() {
			for i, host := range hosts {
				if typ := compiled[i].hostType(host); typ != nil {
					given[i], violations[i] = typ.Check(given[i], c.checking)
				}
			}
		}) {
			return
		}
		for i, host := range hosts {
			c.Variables[host] = c.complete(host, given[i], declared)
			for _, violation := range violations[i] {
				if violation.Cause == constraint.UnknownKey && len(violation.Path) == 1 {
					// A closed host is not to blame for what no line of the inventory sets.
					if host.Definition(violation.Path[0].Key) == nil {
						continue
					}
					violation.Choices = slices.DeleteFunc(violation.Choices, isMagic)
				}
				c.Violations = append(c.Violations, c.ofHost(violation, host))
			}
		}
	}
}

// gather returns a host's values of the variables that the definitions may have a say on.
func (c *check) gather(host *inventory.Host, mentioned []string) *inventory.Value {
	earlier := c.options.Earlier[host]
	names := mentioned
	if c.evaluator.everyVariable {
		names = slices.Concat(names, host.Names())
		if earlier != nil {
			for _, entry := range earlier.Entries {
				names = append(names, entry.Key)
			}
		}
		slices.Sort(names)
		names = slices.Compact(names)
	}
	dict := &inventory.Value{Kind: inventory.Dict, Pos: host.Pos}
	for _, name := range names {
		value := earlier.Get(name)
		if value == nil || c.HasType(name) {
			value = c.Value(host, name)
		}
		if value == nil {
			continue
		}
		entry := inventory.Entry{Key: name, Pos: value.Pos, Value: value}
		if definition := host.Definition(name); definition != nil {
			entry.Pos = definition.Pos
		}
		dict.Entries = append(dict.Entries, entry)
	}
	return dict
}

// complete adds the top level's variables to a host's, and those of earlier schemas.
func (c *check) complete(host *inventory.Host, checked *inventory.Value, declared []string) *inventory.Value {
	all := *checked
	all.Entries = slices.Clip(all.Entries)
	for _, name := range declared {
		if value := c.Value(host, name); value != nil && checked.Get(name) == nil {
			all.Entries = append(all.Entries, inventory.Entry{Key: name, Pos: value.Pos, Value: value})
		}
	}
	if earlier := c.options.Earlier[host]; earlier != nil {
		for _, entry := range earlier.Entries {
			if all.Get(entry.Key) == nil {
				all.Entries = append(all.Entries, entry)
			}
		}
	}
	return &all
}

// hostType joins #Host with the parts of #Group that apply to a host. It is nil if there are none.
func (d *definitions) hostType(host *inventory.Host) *constraint.Type {
	var key string
	var parts []cue.Value
	for _, group := range host.Groups() {
		if _, known := d.parts[group]; !known {
			d.parts[group] = d.lookup(groupDefinition).LookupPath(cue.MakePath(cue.Str(group.Name).Optional()))
		}
		if d.parts[group].Exists() {
			key, parts = key+group.Name+"\n", append(parts, d.parts[group])
		}
	}
	if typ, known := d.hostTypes[key]; known {
		return typ
	}
	if common := d.lookup(hostDefinition); common.Exists() {
		parts = slices.Insert(parts, 0, common)
	}
	var typ *constraint.Type
	if len(parts) > 0 {
		for _, other := range parts[1:] {
			parts[0] = parts[0].Unify(other)
		}
		typ = constraint.New(parts[0], d.source)
	}
	d.hostTypes.put(key, typ)
	return typ
}

// variableSets lists #Host and each part of #Group.
func (d *definitions) variableSets() []*constraint.Type {
	var sets []*constraint.Type
	if common := d.lookup(hostDefinition); common.Exists() {
		sets = append(sets, constraint.New(common, d.source))
	}
	if groups := d.lookup(groupDefinition); groups.Exists() {
		for parts, _ := groups.Fields(cue.Optional(true), cue.Patterns(true)); parts.Next(); {
			sets = append(sets, constraint.New(parts.Value(), d.source))
		}
	}
	return sets
}
