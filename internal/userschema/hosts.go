package userschema

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"stocktake/internal/constraint"
	"stocktake/inventory"
)

// Violation is one way in which an inventory breaks a schema.
type Violation struct {
	constraint.Violation
	// Host is set if the path starts with one of its variables, or is empty and
	// stands for it. Otherwise the path starts at the inventory.
	Host *inventory.Host
}

// Variables holds a Dict for each host: the variables that schemas have a say
// on, in their types, with defaults filled in and faulty parts made Unknown.
type Variables map[*inventory.Host]*inventory.Value

// batch is how many hosts share one allowance of time, so that a runaway is
// refused as quickly in a large inventory as in a small one.
const batch = 16

// Check lists the violations, and adds what the schema makes of each host's
// variables to those of earlier schemas. Nearest is as in constraint.Options.
func (s *Schema) Check(inv *inventory.Inventory, variables Variables, nearest func(string, []string) string) ([]Violation, error) {
	c := &check{Schema: s, inv: inv, variables: variables, options: constraint.Options{Variables: true, Exact: writtenInYAML(inv), Nearest: nearest}}
	if err := c.checkHosts(); err != nil {
		return nil, err
	}
	err := c.checkInventory()
	return c.violations, err
}

type check struct {
	*Schema
	inv        *inventory.Inventory
	variables  Variables
	options    constraint.Options
	violations []Violation
}

func (c *check) checkHosts() error {
	names := c.namedVariables()
	parts := map[*inventory.Group]cue.Value{}
	for hosts := range slices.Chunk(c.inv.Hosts(), batch) {
		// Jinja has limits of its own, and must not use up the schema's.
		for _, host := range hosts {
			c.variables[host] = c.gather(host, names)
		}
		err := c.guarded(len(hosts), func() error {
			for _, host := range hosts {
				t := c.hostType(host, parts)
				checked, violations := t.Check(c.variables[host], c.options)
				c.variables[host] = checked
				for _, violation := range violations {
					c.violations = append(c.violations, Violation{Violation: violation, Host: host})
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// namedVariables lists the inventory's variables that the schema has a word for.
func (c *check) namedVariables() []string {
	var names []string
	seen := map[string]bool{}
	for _, definition := range c.inv.Definitions() {
		if name := definition.Name; c.source.Mentions(name) && !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names
}

// gather adds a host's values of some variables to what earlier schemas left.
func (c *check) gather(host *inventory.Host, names []string) *inventory.Value {
	if c.everyVariable {
		names = host.Names()
	}
	earlier := c.variables[host]
	dict := &inventory.Value{Kind: inventory.Dict, Pos: host.Pos}
	if earlier != nil {
		dict.Entries = slices.Clone(earlier.Entries)
	}
	for _, name := range names {
		if definition := host.Definition(name); definition != nil && earlier.Get(name) == nil {
			dict.Entries = append(dict.Entries, inventory.Entry{Key: name, Pos: definition.Pos, Value: host.Var(name)})
		}
	}
	return dict
}

// hostType joins #Host with the parts of #Group that apply to a host.
func (s *Schema) hostType(host *inventory.Host, parts map[*inventory.Group]cue.Value) *constraint.Type {
	key := ""
	for _, group := range host.Groups() {
		if _, known := parts[group]; !known {
			parts[group] = s.definition(groupDefinition).LookupPath(cue.MakePath(cue.Str(group.Name).Optional()))
		}
		if parts[group].Exists() {
			key += group.Name + "\n"
		}
	}
	if s.hostTypes[key] == nil {
		var values []cue.Value
		if common := s.definition(hostDefinition); common.Exists() {
			values = append(values, common)
		}
		for _, group := range host.Groups() {
			if parts[group].Exists() {
				values = append(values, parts[group])
			}
		}
		if len(values) == 0 {
			values = append(values, cuecontext.New().CompileString("{...}"))
		}
		for _, other := range values[1:] {
			values[0] = values[0].Unify(other)
		}
		s.hostTypes[key] = constraint.New(values[0], s.source)
	}
	return s.hostTypes[key]
}

// writtenInYAML returns a test for scalars whose kind their author chose. In INI
// and from Jinja, true and 80 are often text through no fault of the author's.
func writtenInYAML(inv *inventory.Inventory) func(*inventory.Value) bool {
	var written map[*inventory.Value]bool
	var add func(*inventory.Value)
	add = func(value *inventory.Value) {
		// Whatever is decrypted inline is text.
		written[value] = !value.Secret
		for _, item := range value.Items {
			add(item)
		}
		for _, entry := range value.Entries {
			add(entry.Value)
		}
	}
	return func(value *inventory.Value) bool {
		if written == nil {
			written = map[*inventory.Value]bool{}
			for _, definition := range inv.Definitions() {
				if definition.Syntax == inventory.YAML {
					add(definition.Value)
				}
			}
		}
		return written[value]
	}
}

// Describe returns the first declaration of a variable in #Host or in a part of #Group.
func (s *Schema) Describe(name string) (declared constraint.Declared, names []string, err error) {
	err = s.guarded(0, func() error {
		values := []cue.Value{s.definition(hostDefinition)}
		for groups, _ := s.definition(groupDefinition).Fields(cue.Optional(true)); groups.Next(); {
			values = append(values, groups.Value())
		}
		for _, value := range values {
			if value.Exists() && declared.Type == "" {
				t := constraint.New(value, s.source)
				declared, names = t.Declared(name), append(names, t.Keys()...)
			}
		}
		return nil
	})
	if err != nil {
		return constraint.Declared{}, nil, err
	}
	return declared, names, nil
}
