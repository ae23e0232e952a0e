package inventory

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/jinja"
)

// An absence identifies a variable that a host lacks.
type absence struct{ behindVault bool }

// identify returns something comparable that is equal on two hosts only if a
// name has the same value on both. For most names that is the *Value itself.
func (h *Host) identify(name string) any {
	switch name {
	case "groups", "hostvars":
		return nil
	case "inventory_hostname", "inventory_hostname_short":
		return h
	case "group_names":
		return h.lineage
	case "inventory_file", "inventory_dir":
		return h.source
	}
	if v := h.Var(name); v != nil {
		return v
	}
	if isFactName(name) {
		return h
	}
	return absence{h.UnreadVault()}
}

// meaning returns the value of a name that identify has looked up.
func (h *Host) meaning(name string, identity any) *jinja.Value {
	w := h.inv.resolver.world
	if v, isSet := identity.(*Value); isSet {
		return w.convert(v)
	}
	switch name {
	case "groups":
		return w.groups
	case "hostvars":
		return w.hostvars
	case "inventory_hostname":
		return jinja.NewString(h.Name)
	case "inventory_hostname_short":
		short, _, _ := strings.Cut(h.Name, ".")
		return jinja.NewString(short)
	case "group_names":
		names := slices.DeleteFunc(groupNames(h.Groups()), func(name string) bool { return name == groupAll })
		slices.Sort(names)
		return jinja.NewStrings(names)
	case "inventory_file":
		return jinja.NewString(h.source)
	case "inventory_dir":
		if h.source == "" { // No file names the implicit localhost.
			return jinja.NewString(h.inv.Dir())
		}
		return jinja.NewString(filepath.Dir(h.source))
	case "ansible_facts":
		if h.facts() != nil {
			return jinja.NewMapping(factsVariable{h})
		}
	case "omit", "playbook_dir", "play_hosts", "role_path", "role_name", "role_names", "item", "environment":
		return unavailable(NeedsPlugin, name, "it needs "+name+", which has a meaning only in a play")
	}
	if isFactName(name) {
		return h.factOrConnection(name)
	}
	if h.UnreadVault() {
		return unavailable(NeedsVault, name, "it needs "+name+", which may be in a vault that was not opened")
	}
	return jinja.NewUndefined(name)
}

func isFactName(name string) bool {
	return strings.HasPrefix(name, "ansible_") && !strings.HasPrefix(name, "ansible_service_broker_") ||
		strings.HasPrefix(name, "facter_") || strings.HasPrefix(name, "ohai_") || name == "discovered_interpreter_python"
}

func (h *Host) factOrConnection(name string) *jinja.Value {
	w := h.inv.resolver.world
	// Ansible tells a task where it connects to, under both names.
	if (name == "ansible_host" || name == "ansible_ssh_host") && !h.UnreadVault() {
		return w.convert(cmp.Or(h.Var("ansible_host"), h.Var("ansible_ssh_host"), &Value{Kind: String, Text: h.Name}))
	}
	if fact := h.Fact(name); fact != nil {
		return w.convert(fact)
	}
	return unavailable(NeedsFact, name, "it needs the fact "+name)
}

func groupNames(groups []*Group) []string {
	names := make([]string, len(groups))
	for i, group := range groups {
		names[i] = group.Name
	}
	return names
}

func namesOfHosts(hosts []*Host) []string {
	names := make([]string, len(hosts))
	for i, host := range hosts {
		names[i] = host.Name
	}
	return names
}

type groupsVariable struct {
	inv     *Inventory
	members map[string]*jinja.Value
}

func (g *groupsVariable) Keys() []string { return groupNames(g.inv.Groups()) }

func (g *groupsVariable) Get(name string) *jinja.Value {
	group := g.inv.Group(name)
	if group == nil {
		return jinja.NewUndefined("groups." + name)
	}
	if g.members[name] == nil {
		g.members[name] = jinja.NewStrings(namesOfHosts(group.Hosts()))
		g.members[name].Shared = true
	}
	return g.members[name]
}

type hostvarsVariable struct{ inv *Inventory }

func (v hostvarsVariable) Keys() []string { return namesOfHosts(v.inv.Hosts()) }

func (v hostvarsVariable) Get(name string) *jinja.Value {
	host := v.inv.Host(name)
	switch {
	case host == nil && (name == "localhost" || name == "127.0.0.1"):
		return unavailable(NeedsFact, name, "it needs the variables of Ansible's own machine")
	case host == nil:
		return jinja.NewUndefined("hostvars." + name)
	case host.cache.variables == nil:
		host.cache.variables = jinja.NewMapping(hostVariables{host})
	}
	return host.cache.variables
}

// hostVariables is one entry of hostvars.
type hostVariables struct{ host *Host }

func (v hostVariables) Keys() []string { return v.host.Names() }

func (v hostVariables) Get(name string) *jinja.Value {
	identity := v.host.identify(name)
	// Only a task's own host gets connection variables that the inventory does not set.
	connection := []string{"ansible_host", "ansible_ssh_host", "ansible_port", "ansible_ssh_port", "ansible_user", "ansible_ssh_user"}
	if identity == v.host && slices.Contains(connection, name) && !v.host.UnreadVault() {
		return jinja.NewUndefined(name)
	}
	return v.host.meaning(name, identity)
}

// factsVariable is ansible_facts, whose keys lack the prefix of the facts' own names.
type factsVariable struct{ host *Host }

func (v factsVariable) Keys() []string {
	var keys []string
	for _, entry := range v.host.facts().Entries {
		keys = append(keys, strings.TrimPrefix(entry.Key, "ansible_"))
	}
	return keys
}

func (v factsVariable) Get(key string) *jinja.Value {
	return v.host.factOrConnection("ansible_" + strings.TrimPrefix(key, "ansible_"))
}
