package validate

import (
	"stocktake/inventory"
	"stocktake/schema"
)

// Cluster is an inventory seen as an OpenShift cluster of one release.
type Cluster struct {
	Inventory *inventory.Inventory
	Release   schema.Release
	// ReleaseInferred is set if nothing names the release, so that it was
	// inferred from the variables in use.
	ReleaseInferred bool
}

func newCluster(inv *inventory.Inventory, release schema.Release) (*Cluster, error) {
	panic("not built yet")
}

// Masters lists the masters in the installer's order.
func (c *Cluster) Masters() []*inventory.Host { return c.Inventory.Group("masters").Hosts() }

// Nodes lists the nodes in the installer's order.
func (c *Cluster) Nodes() []*inventory.Host { return c.Inventory.Group("nodes").Hosts() }

// FirstMaster is the host whose variables decide what the whole cluster
// shares, such as routers. It is nil if there is no master.
func (c *Cluster) FirstMaster() *inventory.Host { panic("not built yet") }

// Value returns a host's value of a variable in the schema's type: 'true' is a
// Bool, and JSON held in a string is a List or Dict. An unset variable gives
// its default, which has no position, or nil. A value that breaks the schema is
// Unknown, so that other checks pass over it. A name that the schema lacks
// gives the inventory's value, and a nil host gives defaults.
func (c *Cluster) Value(host *inventory.Host, name string) *inventory.Value { panic("not built yet") }

// IsSet reports whether the inventory decides a host's value, by that name or
// through a variable that its default is taken from.
func (c *Cluster) IsSet(host *inventory.Host, name string) bool { panic("not built yet") }
