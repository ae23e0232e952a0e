package inventory

import (
	"io"
	"slices"
	"strings"
)

// Printer writes an inventory as ansible-inventory does. The output includes secrets.
type Printer struct {
	// Resolve evaluates Jinja and decrypts inline vault values. A value that cannot
	// be worked out becomes {"__unknown": "the reason"}.
	Resolve bool
	// YAML makes List and Host write YAML, and not JSON.
	YAML bool
	// Vars adds the variables to a Graph.
	Vars bool
	// Limit, unless it is nil, leaves out all other hosts.
	Limit []*Host
}

// unknownKey marks a value in the output that cannot be worked out here.
const unknownKey = "__unknown"

// List writes all groups, and the variables of all hosts.
func (p Printer) List(w io.Writer, inv *Inventory) error {
	if p.YAML {
		return p.selection(inv).writeYAMLList(w)
	}
	out := newJSONWriter(w, p.Resolve)
	out.inventory(p.selection(inv))
	return out.finish()
}

// Host writes the variables of one host.
func (p Printer) Host(w io.Writer, host *Host) error {
	variables := p.selection(host.inv).variables(host)
	if p.YAML {
		return writeYAML(w, yamlNode(variables, p.Resolve))
	}
	out := newJSONWriter(w, p.Resolve)
	out.value(variables)
	return out.finish()
}

// A selection is what a Printer prints of an inventory, in its order.
type selection struct {
	Printer
	inv *Inventory
	// limited is nil without a limit.
	limited map[*Host]bool
}

func (p Printer) selection(inv *Inventory) selection {
	s := selection{Printer: p, inv: inv}
	if p.Limit != nil {
		s.limited = make(map[*Host]bool, len(p.Limit))
	}
	for _, host := range p.Limit {
		s.limited[host] = true
	}
	return s
}

func (s selection) children(group *Group) []*Group {
	if s.inv.dialect.DeclaredOrder {
		return group.children
	}
	return slices.SortedFunc(slices.Values(group.children), func(a, b *Group) int { return strings.Compare(a.Name, b.Name) })
}

// members lists the hosts that stand directly beneath a group.
func (s selection) members(group *Group) []*Host {
	if group.Name == groupAll {
		return nil
	}
	hosts := s.within(group.members)
	if !s.inv.dialect.DeclaredOrder {
		slices.SortFunc(hosts, func(a, b *Host) int { return strings.Compare(a.Name, b.Name) })
	}
	return hosts
}

// within returns a new list of the hosts that the limit leaves.
func (s selection) within(hosts []*Host) []*Host {
	return slices.DeleteFunc(slices.Clone(hosts), func(host *Host) bool { return s.limited != nil && !s.limited[host] })
}

// variables returns a host's variables as a dict, sorted by name.
func (s selection) variables(host *Host) *Value {
	names := slices.DeleteFunc(host.Names(), s.isSetByAnsible)
	dict := &Value{Kind: Dict, Entries: make([]Entry, len(names))}
	for i, name := range names {
		if dict.Entries[i].Key = name; s.Resolve {
			dict.Entries[i].Value = host.Var(name)
		} else {
			dict.Entries[i].Value = host.Definition(name).Value
		}
	}
	return dict
}

// isSetByAnsible reports whether Ansible replaces an inventory's value of a
// variable with its own, and so leaves it out of its output.
func (s selection) isSetByAnsible(name string) bool {
	switch name {
	case "ansible_config_file", "ansible_diff_mode", "ansible_facts", "ansible_forks", "ansible_inventory_sources", "ansible_limit",
		"ansible_playbook_python", "ansible_run_tags", "ansible_skip_tags", "ansible_verbosity", "ansible_version",
		"inventory_dir", "inventory_file", "inventory_hostname", "inventory_hostname_short", "groups", "group_names", "playbook_dir":
		return true
	case "omit":
		return !s.inv.dialect.NativeTypes
	case "ansible_async_path", "ansible_collection_name", "ansible_dependent_role_names", "ansible_play_batch", "ansible_play_hosts",
		"ansible_play_hosts_all", "ansible_play_role_names", "ansible_role_name", "ansible_role_names",
		"hostvars", "play_hosts", "role_name", "role_names", "role_path", "role_uuid":
		return s.inv.dialect.HidesPlayVariables
	}
	return false
}
