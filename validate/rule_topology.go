package validate

import (
	"fmt"

	"stocktake/inventory"
)

func topologyFamily() family {
	return familyOf("Topology", wholeCluster, []finder[*Cluster]{
		{(*Cluster).missingGroups, Rule{
			Name:    "missing-group",
			Summary: "A group that the installer needs is missing, empty or misspelt.",
			Why:     "The installer finds its hosts by the exact names of groups, and passes over the plays of a group that it does not find.",
			Fix:     "List the hosts in `[masters]`, `[nodes]` and `[etcd]`, and those groups in `[OSEv3:children]`.",
		}},
		{(*Cluster).outsideOSEv3, Rule{
			Name:    "outside-osev3",
			Summary: "The installer configures hosts that are not in OSEv3.",
			Why:     "They get none of `[OSEv3:vars]`: not the user to log in as, the deployment type or the release.",
			Fix:     "Add their group to `[OSEv3:children]`.",
		}},
		{(*Cluster).mastersOutsideNodes, Rule{
			Name:    "master-not-node",
			Summary: "A master is not also a node.",
			Why:     "Only nodes reach the pod network. From 3.9 the web console runs on the masters' nodes, and from 3.10 so does the master itself.",
			Fix:     "List every master in `[nodes]`, by the same name.",
		}},
		{(*Cluster).evenEtcd, Rule{
			Name:    "etcd-quorum",
			Summary: "etcd has an even number of members.",
			Why:     "etcd needs a majority. An even number survives no more failures than one member fewer would, and has one more host that can fail.",
			Fix:     "Use one, three or five hosts in `[etcd]`.",
		}},
		{(*Cluster).balancersOnMasters, Rule{
			Name:    "balancer-on-master",
			Summary: "A host is both a load balancer and a master.",
			Why:     "HAProxy and the API listen on the same port, so whichever starts second fails.",
			Fix:     "Give `[lb]` a host of its own, or remove the group if there is one master.",
		}},
		{(*Cluster).severalNFSServers, Rule{
			Name:    "nfs-hosts",
			Summary: "There is more than one host in [nfs].",
			Why:     "Volumes use only the first. From 3.7 the installer stops.",
			Fix:     "Keep one host in `[nfs]`.",
		}},
		{(*Cluster).severalMasters, Rule{
			Name:    "several-masters",
			Summary: "Several masters lack a shared host name or a cluster method.",
			Why:     "Without a shared name every node depends on the first master, and 3.11 stops. Up to 3.7 the installer also stops unless the method is native.",
			Fix:     "Set `openshift_master_cluster_hostname` to the load balancer's name and, up to 3.6, `openshift_master_cluster_method=native`.",
		}},
		{(*Cluster).scaleUpGroups, Rule{
			Name:    "scale-up",
			Summary: "The groups of hosts to add do not fit the scale-up playbooks.",
			Why:     "A new master must also be a new node, and etcd is scaled up in a run of its own. While `[new_nodes]` has hosts, the installer configures no other node.",
			Fix:     "List a new master in `[new_masters]` and `[new_nodes]`. After the run, move it to `[masters]` and `[nodes]`.",
		}},
		{(*Cluster).faultyHostNames, Rule{
			Name:    "host-name",
			Summary: "A host's name is too long, is not a host name, or is that of another node.",
			Why:     "Names become certificates' subjects, URLs and the names of nodes, which must be unique DNS names of at most 63 characters.",
			Fix:     "Give each host a short name of its own, with no scheme or port, on the host's line.",
		}},
	})
}

func isNode(host *inventory.Host) bool { return host.In("nodes") || host.In("new_nodes") }

func (c *Cluster) mastersOutsideNodes() []Finding {
	outside := hostsWhere(c.Masters(), func(host *inventory.Host) bool { return !isNode(host) })
	if len(outside) == 0 || len(c.Nodes()) == 0 {
		return nil
	}
	help := "list each master in [nodes] too, by the same name"
	if c.Release >= 10 {
		help += ", with openshift_node_group_name=node-config-master"
	}
	return []Finding{c.atMember("masters", outside).saying(errorIf(c.Release >= 9), isOrAre(hostNames(outside))+" in [masters] but not in [nodes]", help)}
}

func (c *Cluster) evenEtcd() []Finding {
	members := c.hostsIn("etcd", "new_etcd")
	if len(c.hostsIn("etcd")) == 0 || len(members)%2 == 1 {
		return nil
	}
	return []Finding{c.atMember("etcd", members).saying(Warning,
		fmt.Sprintf("etcd has %d members, an even number, and its quorum needs %d of them", len(members), len(members)/2+1),
		fmt.Sprintf("use an odd number of hosts in [etcd]: this survives no more failures than %d would", len(members)-1))}
}

func (c *Cluster) balancersOnMasters() []Finding {
	both := hostsWhere(c.hostsIn("lb"), func(host *inventory.Host) bool { return host.In("masters") || host.In("new_masters") })
	if len(both) == 0 {
		return nil
	}
	return []Finding{c.atMember("lb", both).saying(Error,
		fmt.Sprintf("%s in both [lb] and [masters], but the load balancer and the API both listen on port %s",
			isOrAre(hostNames(both)), shown(c.Value(both[0], "openshift_master_api_port"))),
		"run HAProxy on a host that is not a master, or remove [lb]")}
}

func (c *Cluster) severalNFSServers() []Finding {
	servers := c.hostsIn("nfs")
	if len(servers) < 2 {
		return nil
	}
	return []Finding{c.atMember("nfs", servers[1:]).saying(errorIf(c.Release >= 7),
		fmt.Sprintf("[nfs] has %d hosts, but the installer takes only one", len(servers)), "keep one host in the group")}
}

func (c *Cluster) severalMasters() []Finding {
	const name, method = "openshift_master_cluster_hostname", "openshift_master_cluster_method"
	count := len(c.hostsIn("masters", "new_masters"))
	if count < 2 {
		return nil
	}
	var findings []Finding
	if c.lacks(name) {
		at := c.atShared(name)
		if blank := c.FirstMaster().Definition(name); blank != nil {
			at.Pos = blank.Pos
		}
		findings = append(findings, at.saying(errorIf(c.Release >= 11 && len(c.Masters()) > 1),
			fmt.Sprintf("there are %d masters, but %s is not set", count, name), "set it to the name of the load balancer in front of the masters"))
	}
	switch value := c.shared(method); {
	case c.Release > 7:
	case c.lacks(method):
		findings = append(findings, c.atShared(method).saying(Error, fmt.Sprintf("there are %d masters, but %s is not set", count, method), "set "+method+"=native"))
	case value.Is(inventory.String) && value.Text != "native" && !c.origin(c.FirstMaster(), method).Misread:
		findings = append(findings, c.atShared(method).saying(Error, method+" must be native, not "+shown(value), "pacemaker, the only other method, is refused from 3.2 on"))
	}
	return findings
}

func (c *Cluster) scaleUpGroups() []Finding {
	var findings []Finding
	report := func(group string, test func(*inventory.Host) bool, severity Severity, problem, help string) {
		if hosts := hostsWhere(c.hostsIn(group), test); len(hosts) > 0 {
			findings = append(findings, c.atMember(group, hosts).saying(severity, isOrAre(hostNames(hosts))+" in ["+group+"] "+problem, help))
		}
	}
	report("new_masters", func(host *inventory.Host) bool { return !host.In("new_nodes") && (c.Release >= 9 || !host.In("nodes")) }, errorIf(c.Release >= 9),
		"but not in [new_nodes]", "list each new master in both groups")
	report("new_etcd", func(host *inventory.Host) bool {
		return c.Release >= 9 && (host.In("new_masters") || host.In("new_nodes"))
	}, Warning,
		"and also in [new_masters] or [new_nodes]", "scale up masters and nodes first, move them to [masters] and [nodes], and then scale up etcd")
	report("new_nodes", func(host *inventory.Host) bool { return host.In("nodes") }, Warning,
		"and already in [nodes]", "empty [new_nodes] after a scale-up: while it has hosts, the installer configures no other node")
	return findings
}
