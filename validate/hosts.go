package validate

import "stocktake/inventory"

// Identity is what a host is called and where it is reached. Each value is a
// String, or an Unknown that says what is missing. It has the position of the
// variable or host line that it comes from, or none if it comes from facts.
type Identity struct {
	IP, PublicIP             *inventory.Value
	Hostname, PublicHostname *inventory.Value
}

// Identity works out a host's addresses and names as the installer does, from
// its variables and facts. Without facts, the address is one that ansible_host
// or the host's name spells out. No name is resolved.
func (c *Cluster) Identity(host *inventory.Host) Identity { panic("not built yet") }
