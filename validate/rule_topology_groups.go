package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stocktake/inventory"
)

// missingGroups reports the groups that a cluster cannot do without, and any
// other of the installer's that seems to be there under another name.
func (c *Cluster) missingGroups() []Finding {
	provisions := func(name string) bool {
		return hasAnyPrefix(name, "openshift_aws_", "openshift_openstack_", "openshift_gcp_", "openshift_ovirt_")
	}
	if c.FirstMaster() == nil && slices.ContainsFunc(c.names, provisions) {
		return nil // the playbooks create the hosts
	}
	if len(c.Inventory.Hosts()) == 0 {
		// Variables alone make sense beside a dynamic inventory.
		return []Finding{Finding{Pos: c.groupPos()}.saying(Warning, "the inventory has no hosts", "list them in [masters], [nodes] and [etcd]")}
	}
	var findings []Finding
	for _, name := range append(installerGroups(), "OSEv3") {
		if len(c.Inventory.Group(name).Hosts()) > 0 {
			continue
		}
		severity, consequence := c.withoutGroup(name)
		// With no masters, whatever else is missing is no news.
		if c.FirstMaster() == nil && name != "masters" {
			severity = ""
		}
		if meant := c.misspeltAs(name); meant != nil {
			findings = append(findings, Finding{Pos: meant.Pos}.saying(cmp.Or(severity, Warning),
				fmt.Sprintf("the installer does not read [%s], and [%s] has no hosts", meant.Name, name), "did you mean "+name+"?"))
		} else if severity != "" {
			findings = append(findings, Finding{Pos: c.groupPos(name)}.saying(severity, fmt.Sprintf("there are no hosts in [%s]", name), consequence))
		}
	}
	return findings
}

// withoutGroup says how much an empty group matters, if at all, and what to do.
func (c *Cluster) withoutGroup(name string) (Severity, string) {
	switch name {
	case "masters":
		return Error, "list at least one host in a group named masters"
	case "nodes":
		return Error, "list every host that runs pods in a group named nodes, the masters included"
	case "OSEv3":
		return Warning, "the uninstall playbook finds its hosts by that name; list masters, nodes and etcd in [OSEv3:children]"
	case "etcd":
		const help = "list one, three or five hosts in a group named etcd; they may be the masters"
		excused := func(name string) bool { return c.reads(name) && isTruthy(c.shared(name)) }
		switch {
		case slices.ContainsFunc([]string{"openshift_node_bootstrap", "openshift_master_unsupported_embedded_etcd"}, excused):
		case c.Release >= 7:
			return Error, "from 3.7 on a master does not embed etcd; " + help
		case len(c.Masters()) > 1 && !slices.ContainsFunc([]string{"openshift_master_etcd_urls", "openshift_master_etcd_hosts"}, excused):
			return Error, "each master would keep its own data in an embedded etcd; " + help
		}
	}
	return "", ""
}

// misspeltAs returns a group with hosts whose name is a slip for one of the installer's, or nil.
func (c *Cluster) misspeltAs(name string) *inventory.Group {
	for _, group := range c.Inventory.Groups() {
		spelling := strings.ToLower(group.Name)
		near := spelling == name+"s" || strings.EqualFold(spelling, name) ||
			// One slip turns a short name into another word, as lb into db.
			len(name) > 3 && slips(spelling, name, 2) < 2 ||
			name == "lb" && slices.Contains([]string{"loadbalancer", "loadbalancers", "load_balancer"}, spelling) && slices.Contains(c.Inventory.Group("OSEv3").Children(), group) ||
			name == "glusterfs" && spelling == "gluster"
		if near && group.Name != name && len(group.Hosts()) > 0 {
			return group
		}
	}
	return nil
}

func (c *Cluster) outsideOSEv3() []Finding {
	parent := c.Inventory.Group("OSEv3")
	if len(parent.Hosts()) == 0 {
		return nil
	}
	if strays := hostsWhere(hostsNamed(c.Inventory, "masters", "nodes"), func(host *inventory.Host) bool { return host.In("OSEv3") }); len(strays) > 0 {
		return []Finding{Finding{Pos: parent.Pos, Hosts: hostNames(strays)}.saying(Error,
			"Ansible takes "+inWords(hostNames(strays))+" in OSEv3 for hosts, not for groups", "list groups under [OSEv3:children], or under children in YAML")}
	}
	hasType := func(host *inventory.Host) bool {
		return host.Definition("openshift_deployment_type") != nil || host.Definition("deployment_type") != nil || host.UnreadVault()
	}
	var findings []Finding
	groups := installerGroups()
	for i, group := range groups {
		outside := hostsWhere(c.Inventory.Group(group).Hosts(), func(host *inventory.Host) bool {
			return !host.In("OSEv3") && !slices.ContainsFunc(groups[:i], host.In)
		})
		if len(outside) == 0 {
			continue
		}
		// The installer asks every host for its deployment type, but for those of GlusterFS alone.
		fails := !strings.HasPrefix(group, "glusterfs") && !hasType(outside[0]) && hasType(parent.Hosts()[0])
		at := Finding{Pos: c.groupPos(group), Hosts: hostNames(outside)}
		findings = append(findings, at.saying(errorIf(fails),
			fmt.Sprintf("[%s] is not a child of OSEv3, so [OSEv3:vars] does not reach %s", group, inWords(at.Hosts)), "add "+group+" to [OSEv3:children]"))
	}
	return findings
}

// hostsNamed lists the hosts that have the names of groups, and are in none of the installer's.
func hostsNamed(inv *inventory.Inventory, groups ...string) []*inventory.Host {
	var hosts []*inventory.Host
	for _, name := range groups {
		if host := inv.Host(name); host != nil && !slices.ContainsFunc(installerGroups(), host.In) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}
