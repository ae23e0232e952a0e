package validate

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"stocktake/inventory"
)

func isOn(value *inventory.Value) bool  { return value.Is(inventory.Bool) && value.Bool }
func isOff(value *inventory.Value) bool { return value.Is(inventory.Bool) && !value.Bool }

func isText(value *inventory.Value, text string) bool {
	return value.Is(inventory.String) && value.Text == text
}

// knownText is the content of a String, and empty for anything else.
func knownText(value *inventory.Value) string {
	if value.Is(inventory.String) {
		return value.Text
	}
	return ""
}

// isTruthy is Python's test, which a `when` without the bool filter applies. An
// Unknown may pass it.
func isTruthy(value *inventory.Value) bool {
	if value == nil {
		return false
	}
	switch value.Kind {
	case inventory.Unknown:
		return true
	case inventory.String:
		return value.Text != ""
	default:
		return value.Bool || value.Int != 0 || value.Float != 0 || len(value.Items)+len(value.Entries) > 0
	}
}

// installerGroups are the groups that the installer takes its hosts from.
func installerGroups() []string {
	return []string{"masters", "nodes", "etcd", "lb", "nfs", "new_masters", "new_nodes", "new_etcd", "glusterfs", "glusterfs_registry"}
}

// hostsIn lists the hosts of some groups, once each.
func (c *Cluster) hostsIn(groups ...string) []*inventory.Host {
	var hosts []*inventory.Host
	for i, group := range groups {
		members := c.Inventory.Group(group).Hosts()
		hosts = slices.Grow(hosts, len(members))
		for _, host := range members {
			if !slices.ContainsFunc(groups[:i], host.In) {
				hosts = append(hosts, host)
			}
		}
	}
	return hosts
}

// shared returns the value of a variable that the whole cluster shares.
func (c *Cluster) shared(name string) *inventory.Value { return c.Value(c.FirstMaster(), name) }

// lacks reports whether a shared variable has no value, not even in an unread vault.
func (c *Cluster) lacks(name string) bool {
	master := c.FirstMaster()
	return master != nil && !master.UnreadVault() && c.Value(master, name) == nil
}

// textSettings yields a variable's distinct values that are text, and are read as they look.
func (c *Cluster) textSettings(name string) iter.Seq[inventory.Setting] {
	return func(yield func(inventory.Setting) bool) {
		if c.defined[name] == nil || !c.reads(name) {
			return
		}
		for _, setting := range c.Inventory.Settings(name) {
			if knownText(setting.Value) != "" && !setting.Definition.Misread && !yield(setting) {
				return
			}
		}
	}
}

// atSetting starts a finding about one value of a variable.
func atSetting(setting inventory.Setting) Finding {
	return Finding{Pos: placeOfValue(setting.Value, setting.Definition), Variable: setting.Definition.Name, Hosts: hostNames(setting.Hosts)}
}

func placeOfValue(value *inventory.Value, definition *inventory.Definition) inventory.Position {
	if value != nil && value.Pos.File == definition.Pos.File && value.Pos.Line >= definition.Pos.Line && value.Pos.Line <= definition.End.Line {
		return value.Pos
	}
	return definition.Pos
}

// atShared starts a finding about the first of some shared variables that the
// inventory sets. If it sets none, the finding is about the first, at [masters].
func (c *Cluster) atShared(names ...string) Finding {
	master := c.FirstMaster()
	for _, name := range names {
		if sources := c.Sources(master, name); len(sources) > 0 {
			return atSetting(inventory.Setting{Definition: sources[0], Value: master.Var(sources[0].Name), Hosts: []*inventory.Host{master}})
		}
	}
	return Finding{Pos: c.groupPos("masters"), Variable: names[0]}
}

// atMember starts a finding about hosts of a group, where it lists the first of them.
func (c *Cluster) atMember(group string, hosts []*inventory.Host) Finding {
	pos, _ := c.Inventory.Group(group).Member(hosts[0])
	return Finding{Pos: pos, Hosts: hostNames(hosts)}
}

// groupPos is where the first of some groups that exists is declared, or else
// the start of the inventory.
func (c *Cluster) groupPos(names ...string) inventory.Position {
	for _, name := range append(slices.Clip(names), "OSEv3") {
		if group := c.Inventory.Group(name); group != nil && group.Pos.IsValid() {
			return group.Pos
		}
	}
	if files := c.Inventory.Files(); len(files) > 0 {
		return inventory.Position{File: files[0], Line: 1, Column: 1}
	}
	return inventory.Position{}
}

// hostsWhere lists the hosts that pass a test.
func hostsWhere(hosts []*inventory.Host, test func(*inventory.Host) bool) []*inventory.Host {
	var passed []*inventory.Host
	for _, host := range hosts {
		if test(host) {
			passed = append(passed, host)
		}
	}
	return passed
}

// inWords lists a few names as prose, and counts the rest.
func inWords(names []string) string {
	const most = 3
	switch last := len(names) - 1; {
	case last < 1:
		return strings.Join(names, "")
	case last < most:
		return strings.Join(names[:last], ", ") + " and " + names[last]
	default:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
}

// isOrAre is the subject and verb of a sentence about some names.
func isOrAre(names []string) string {
	if len(names) == 1 {
		return names[0] + " is"
	}
	return inWords(names) + " are"
}
