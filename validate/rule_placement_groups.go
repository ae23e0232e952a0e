package validate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"stocktake/inventory"
)

const (
	nodeGroupsVariable    = "openshift_node_groups"
	nodeGroupNameVariable = "openshift_node_group_name"
)

// checkNodeGroups reports whether the groups are free of errors.
func (p *pass) checkNodeGroups() bool {
	if p.Release <= 9 {
		p.checkEarlyNodeGroups()
		return true
	}
	before := len(p.findings)
	list := p.shared(nodeGroupsVariable)
	groups := p.readNodeGroups(list)
	// A vault may hold a list that replaces the default one.
	if list.FirstUnknown() != nil || !list.Pos.IsValid() && p.FirstMaster().UnreadVault() {
		groups = nil
	}
	if groups != nil {
		p.checkGroupRoles(list)
	}
	if len(p.findings) > before {
		groups = nil
	}
	p.checkGroupNames(groups, list)
	if groups != nil {
		p.checkMasterGroups(groups)
	}
	return !slices.ContainsFunc(p.findings[before:], func(f Finding) bool { return f.Severity == Error })
}

// checkEarlyNodeGroups finds groups in a release that uses them only for nodes that bootstrap themselves.
func (p *pass) checkEarlyNodeGroups() {
	if p.defined["openshift_node_bootstrap"] != nil || isOn(p.shared("openshift_master_bootstrap_enabled")) {
		return
	}
	// A node that has both is ready for an upgrade.
	hosts := hostsWhere(p.Nodes(), func(host *inventory.Host) bool {
		return p.Value(host, nodeGroupNameVariable) != nil && host.Definition("openshift_node_labels") == nil
	})
	if len(hosts) > 0 {
		p.report(ruleNodeGroup, Finding{
			Severity: Warning, Pos: hosts[0].Definition(nodeGroupNameVariable).Pos, Variable: nodeGroupNameVariable, Hosts: hostNames(hosts),
			Message: fmt.Sprintf("%s gives a node no labels in %s", nodeGroupNameVariable, p.Release),
			Help:    `up to 3.9 a node's labels are in openshift_node_labels, as in "{'region': 'infra'}"`,
		})
	}
}

// readNodeGroups returns each group's labels by its name.
func (p *pass) readNodeGroups(list *inventory.Value) map[string]labels {
	groups := map[string]labels{}
	for _, group := range list.Items {
		name := group.Get("name")
		if !name.Is(inventory.String) {
			continue
		}
		if groups[name.Text] != nil {
			p.report(ruleNodeGroup, Finding{
				Pos: name.Pos, Variable: nodeGroupsVariable, Message: "two node groups are named " + shown(name), Help: "rename one, or join them",
			})
		}
		groups[name.Text] = readLabels(group.Get("labels"))
	}
	return groups
}

// checkGroupRoles looks for each label as an item of its own, as the installer does.
func (p *pass) checkGroupRoles(list *inventory.Value) {
	missing := []string{masterLabel + "=true", infraLabel + "=true"}
	for _, group := range list.Items {
		for _, label := range group.Get("labels").Items {
			missing = slices.DeleteFunc(missing, func(wanted string) bool { return wanted == label.Text })
		}
	}
	if len(missing) > 0 {
		p.report(ruleNodeGroup, Finding{
			Pos: list.Pos, Variable: nodeGroupsVariable, Message: "no node group has the label " + strings.Join(missing, " or "),
			Help: nodeGroupsVariable + " replaces all the default groups; add one with that label, even if no node is in it",
		})
	}
}

// checkGroupNames checks the nodes that the next run configures. With nil groups, any name passes.
func (p *pass) checkGroupNames(groups map[string]labels, list *inventory.Value) {
	section := p.inv.Group("new_nodes")
	if len(section.Hosts()) == 0 {
		section = p.inv.Group("nodes")
	}
	names := slices.Sorted(maps.Keys(groups))
	var without []*inventory.Host
	strays := map[*inventory.Value][]*inventory.Host{}
	for _, host := range section.Hosts() {
		switch name := p.Value(host, nodeGroupNameVariable); {
		case name == nil && !host.UnreadVault():
			without = append(without, host)
		case name.Is(inventory.String) && groups != nil && groups[name.Text] == nil && !host.Definition(nodeGroupNameVariable).Misread:
			strays[name] = append(strays[name], host)
		}
	}
	for name, hosts := range strays {
		help := "the groups are " + strings.Join(names[:min(len(names), 10)], ", ")
		if near := nearestWord(name.Text, names); near != "" {
			help = "did you mean " + near + "?"
		} else if list.Pos.IsValid() {
			help = "add it to " + nodeGroupsVariable + ", which replaces all the default groups; " + help
		}
		p.report(ruleNodeGroup, Finding{
			Pos: name.Pos, Variable: nodeGroupNameVariable, Hosts: hostNames(hosts), Message: "there is no node group " + shown(name), Help: help,
		})
	}
	p.reportUngrouped(section, without)
}

func (p *pass) reportUngrouped(section *inventory.Group, hosts []*inventory.Host) {
	finding := func(subject string, hosts ...*inventory.Host) Finding {
		f := p.atMember(section.Name, hosts)
		f.Variable = nodeGroupNameVariable
		return f.saying(Error, subject+" "+nodeGroupNameVariable+", which each needs from 3.10",
			"set it to a group such as node-config-master, node-config-infra or node-config-compute")
	}
	if len(hosts) > 1 && len(hosts) == len(section.Hosts()) {
		p.reportUnset(ruleNodeGroup, finding("no node has an", hosts...))
		return
	}
	slipOf := map[string]*Finding{}
	for _, slip := range p.slipsFor(nodeGroupNameVariable) {
		for _, host := range slip.Hosts {
			slipOf[host] = slip
		}
	}
	var unexplained []Finding
	for _, host := range hosts {
		if f := finding("the node has no", host); slipOf[host.Name] != nil {
			slipOf[host.Name].blame(nodeGroupNameVariable, f)
		} else {
			unexplained = append(unexplained, f)
		}
	}
	for _, f := range unexplained {
		p.report(ruleNodeGroup, f)
	}
}

// checkMasterGroups finds masters that would not be labelled as such.
func (p *pass) checkMasterGroups(groups map[string]labels) {
	unlabelled := hostsWhere(p.Masters(), func(master *inventory.Host) bool {
		group := groups[knownText(p.Value(master, nodeGroupNameVariable))]
		return group != nil && group[masterLabel] != "true" && master.In("nodes")
	})
	for _, master := range unlabelled {
		name := p.Value(master, nodeGroupNameVariable)
		f := Finding{
			Pos: name.Pos, Variable: nodeGroupNameVariable, Hosts: []string{master.Name},
			Message: fmt.Sprintf("a master is in the node group %s, which lacks the label %s=true", shown(name), masterLabel),
			Help:    "the console and the service catalog run only on nodes with that label; use a group such as node-config-master",
		}
		if len(unlabelled) < len(p.Masters()) {
			f.Severity = Warning
		}
		p.report(ruleNodeGroup, f)
	}
}
