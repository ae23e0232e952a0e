package validate

import (
	"slices"

	"stocktake/internal/constraint"
	"stocktake/internal/pack"
	"stocktake/inventory"
	"stocktake/schema"
)

// Cluster is an inventory seen as an OpenShift cluster of one release. It is
// not safe for concurrent use.
type Cluster struct {
	Inventory *inventory.Inventory
	Release   schema.Release
	// ReleaseInferred is set if nothing names the release, so that it was
	// inferred from the variables in use.
	ReleaseInferred bool

	pack *pack.Pack
	// defined holds every assignment by name, and names lists them in the order of reading.
	defined map[string][]*inventory.Definition
	names   []string
	// forChecks makes faulty values Unknown, and forTemplates keeps them.
	forChecks, forTemplates *resolver
}

func newCluster(inv *inventory.Inventory, release schema.Release) (*Cluster, error) {
	c := &Cluster{Inventory: inv, Release: release, defined: map[string][]*inventory.Definition{}}
	for _, definition := range inv.Definitions() {
		if c.defined[definition.Name] == nil {
			c.names = append(c.names, definition.Name)
		}
		c.defined[definition.Name] = append(c.defined[definition.Name], definition)
	}
	if c.Release == 0 {
		c.Release = c.namedRelease()
	}
	if c.Release == 0 {
		c.Release, c.ReleaseInferred = c.inferredRelease(), true
	}
	c.forChecks = &resolver{cluster: c, slots: map[string]*slot{}, options: constraint.Options{Nearest: nearestWord}}
	c.forTemplates = &resolver{cluster: c, slots: map[string]*slot{}, options: constraint.Options{KeepFaulty: true}}
	var err error
	c.pack, err = pack.New(schema.Files(), int(c.Release))
	return c, err
}

// Masters lists the masters in the installer's order.
func (c *Cluster) Masters() []*inventory.Host { return c.Inventory.Group("masters").Hosts() }

// Nodes lists the nodes in the installer's order.
func (c *Cluster) Nodes() []*inventory.Host { return c.Inventory.Group("nodes").Hosts() }

// FirstMaster is the host whose variables decide what the whole cluster
// shares, such as routers. It is nil if there is no master.
func (c *Cluster) FirstMaster() *inventory.Host {
	if masters := c.Masters(); len(masters) > 0 {
		return masters[0]
	}
	return nil
}

// Value returns a host's value of a variable in the schema's type: 'true' is a
// Bool, and JSON held in a string is a List or Dict. A variable that is unset,
// or that the release does not read, gives its default, which has no position,
// or nil. Whatever part of a value breaks the schema is Unknown, so that other
// checks pass over it. A name that the schema lacks gives the inventory's
// value, and a nil host gives defaults.
func (c *Cluster) Value(host *inventory.Host, name string) *inventory.Value {
	return c.forChecks.slot(name).value(host)
}

// Values returns those of some variables that have a value on the host. They are
// as Value gives them, except that what breaks the schema is kept as written.
func (c *Cluster) Values(host *inventory.Host, names ...string) map[string]*inventory.Value {
	values := make(map[string]*inventory.Value, len(names))
	for _, name := range names {
		if value := c.forTemplates.slot(name).value(host); value != nil {
			values[name] = value
		}
	}
	return values
}

// IsSet reports whether the inventory decides a host's value, by that name or
// through a variable that its default is taken from.
func (c *Cluster) IsSet(host *inventory.Host, name string) bool {
	return c.origin(host, name) != nil
}

// origin returns the assignment that a host's value is taken from, or nil.
func (c *Cluster) origin(host *inventory.Host, name string) *inventory.Definition {
	return c.forChecks.slot(name).origin(host)
}

// Sources lists the assignments that decide a host's value: its own, or else
// those that its default is worked out from.
func (c *Cluster) Sources(host *inventory.Host, name string) []*inventory.Definition {
	if origin := c.origin(host, name); origin != nil {
		return []*inventory.Definition{origin}
	}
	var sources []*inventory.Definition
	for _, input := range c.forChecks.slot(name).inputs {
		for _, source := range c.Sources(host, input.name) {
			if !slices.Contains(sources, source) {
				sources = append(sources, source)
			}
		}
	}
	return sources
}

// reads reports whether setting a variable has an effect in the release. A name
// that the catalogue lacks is read only if the schema has it.
func (c *Cluster) reads(name string) bool {
	if entry, known := schema.Lookup(name); known {
		return entry.Live(c.Release)
	}
	variable := c.pack.Variable(name)
	return variable != nil && !variable.Computed()
}

// checked returns a value that was worked out elsewhere as Value would, had the
// inventory set the variable to it.
func (c *Cluster) checked(name string, value *inventory.Value) *inventory.Value {
	return c.forChecks.slot(name).check(value).value
}
