package validate

import (
	"cmp"
	"fmt"
	"net/netip"

	"stocktake/internal/constraint"
	"stocktake/inventory"
)

// A hostAddress is where the cluster reaches one of its hosts.
type hostAddress struct {
	host    *inventory.Host
	value   *inventory.Value
	address netip.Addr
}

// hostAddresses lists the addresses that are known.
func (c *Cluster) hostAddresses() []hostAddress {
	hosts := c.hostsIn(installerGroups()...)
	addresses := make([]hostAddress, 0, len(hosts))
	for _, host := range hosts {
		if value := cmp.Or(c.Value(host, "openshift_ip"), defaultAddress(host)); value.Is(inventory.String) {
			if address, err := netip.ParseAddr(value.Text); err == nil {
				addresses = append(addresses, hostAddress{host, value, address})
			}
		}
	}
	return addresses
}

// at starts a finding about some hosts, where this address is given.
func (a hostAddress) at(hosts []*inventory.Host) Finding {
	for _, name := range []string{"openshift_ip", "ansible_host", "ansible_ssh_host"} {
		if value := a.host.Var(name); isText(value, a.value.Text) {
			return atSetting(inventory.Setting{Definition: a.host.Definition(name), Value: value, Hosts: hosts})
		}
	}
	return Finding{Pos: a.host.Pos, Hosts: hostNames(hosts)}
}

func (plan *addressPlan) malformedAddresses() []Finding {
	var findings []Finding
	for _, name := range []string{"openshift_ip", "openshift_public_ip"} {
		for setting := range plan.textSettings(name) {
			if !isAddress(setting.Value.Text) && !hasPlaceholder(name, setting.Value.Text) {
				// The public address only ends up among the names in certificates.
				findings = append(findings, atSetting(setting).saying(errorIf(name == "openshift_ip"),
					name+" must be an IP address, not "+shown(setting.Value), "write four numbers up to 255, with no prefix length"))
			}
		}
	}
	return findings
}

// hostsInside reports the hosts whose addresses lie in a network: at the
// network if the inventory chose it and it holds most hosts, or else at the first of them.
func (plan *addressPlan) hostsInside(network addressRange) []Finding {
	var first hostAddress
	var inside []*inventory.Host
	for _, a := range plan.hosts {
		if network.prefix.Contains(a.address) {
			first, inside = cmp.Or(first, a), append(inside, a.host)
		}
	}
	if len(inside) == 0 {
		return nil
	}
	at, help := first.at(inside), "choose a range that no host is in"
	switch {
	case network.chosen && 2*len(inside) >= len(plan.hosts):
		at = plan.atShared(network.variable)
		at.Hosts = hostNames(inside)
	case network == plan.bridge:
		help = "move docker0 to a free range with --bip in openshift_docker_options"
	case network == plan.pods:
		help += ", with osm_cluster_network_cidr"
	default:
		help += ", with " + network.variable
	}
	message := fmt.Sprintf("the address %s of %s lies in %s", shown(first.value), first.host.Name, network)
	if len(inside) > 1 {
		message += fmt.Sprintf(", like that of %s", inWords(at.Hosts[1:]))
	}
	return []Finding{at.saying(errorIf(network == plan.pods || network == plan.services), message, help)}
}

func (plan *addressPlan) sharedAddresses() []Finding {
	var findings []Finding
	for _, alike := range sameKey(plan.hosts, func(a hostAddress) netip.Addr { return a.address }) {
		var nodes []*inventory.Host
		var last hostAddress
		for _, a := range alike {
			if isNode(a.host) {
				nodes, last = append(nodes, a.host), a
			}
		}
		if len(nodes) < 2 {
			continue
		}
		// Hosts that Ansible reaches through one address differ in their forwarded ports.
		assigned := isText(last.host.Var("openshift_ip"), last.value.Text)
		if assigned || len(sameKey(nodes, sshPort)) > 0 {
			findings = append(findings, last.at(nodes).saying(errorIf(assigned && plan.reads("openshift_ip")),
				fmt.Sprintf("the nodes %s have the same address, %s", inWords(hostNames(nodes)), shown(last.value)), "give each node its own address, on its own line"))
		}
	}
	return findings
}

func sshPort(host *inventory.Host) string {
	if port := cmp.Or(host.Var("ansible_port"), host.Var("ansible_ssh_port")); port != nil {
		return constraint.Text(port)
	}
	return "22"
}
