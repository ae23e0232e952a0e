package validate

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"stocktake/inventory"
)

func networkFamily() family {
	return familyOf("Networks", newAddressPlan, []finder[*addressPlan]{
		{(*addressPlan).malformed, Rule{
			Name:    "network-address",
			Summary: "A network or an address is not valid, or cannot be used here.",
			Why:     "The installer copies it unchecked, and the master or node then refuses to start.",
			Fix:     "Write a network as its first address and a prefix length, such as 10.128.0.0/14.",
		}},
		{(*addressPlan).overlaps, Rule{
			Name:    "network-overlap",
			Summary: "The pod, service, ingress or Docker network overlaps another, or holds a host's address.",
			Why: "The master refuses networks that overlap, and a node one that holds its address. Traffic to Docker's bridge never leaves the host. " +
				"The pod and service networks cannot be changed after the installation.",
			Fix: "Choose ranges that nothing else uses, with `osm_cluster_network_cidr`, `openshift_portal_net`, or `--bip` in `openshift_docker_options`.",
		}},
		{(*addressPlan).tooSmall, Rule{
			Name:    "network-size",
			Summary: "The pod network has no room for every node's subnet.",
			Why:     "Each node takes a subnet with `osm_host_subnet_length` host bits. A node that gets none never becomes ready.",
			Fix:     "Widen `osm_cluster_network_cidr`, or lower `osm_host_subnet_length`.",
		}},
		{(*addressPlan).sharedAddresses, Rule{
			Name:    "duplicate-address",
			Summary: "Two nodes have the same address.",
			Why:     "Traffic for the pods of both goes to one of them.",
			Fix:     "Give each host its own `openshift_ip` or `ansible_host`, on its own line.",
		}},
	})
}

const (
	podNetworkVariable   = "openshift_cluster_network_cidr"
	subnetLengthVariable = "openshift_host_subnet_length"
)

// An addressPlan is the cluster's networks, and its hosts' addresses.
type addressPlan struct {
	*Cluster
	pods, services, ingress, bridge addressRange
	hosts                           []hostAddress
}

// An addressRange is one of the networks. Its prefix is not valid where the
// network is unused, unknown or malformed.
type addressRange struct {
	title, variable string
	prefix          netip.Prefix
	// text is what the prefix is parsed from, and chosen is false for a default.
	text   *inventory.Value
	chosen bool
}

func (r addressRange) String() string {
	switch {
	case r.text.Secret:
		return "the " + r.title
	case r.chosen:
		return fmt.Sprintf("the %s %s", r.title, r.text.Text)
	default:
		return fmt.Sprintf("the default %s %s", r.title, r.text.Text)
	}
}

func newAddressPlan(c *Cluster, _ Options) *addressPlan {
	plan := &addressPlan{Cluster: c}
	master := c.FirstMaster()
	if master == nil {
		return plan
	}
	read := func(title, variable string, text *inventory.Value, chosen bool) addressRange {
		if !text.Is(inventory.String) || !chosen && master.UnreadVault() {
			return addressRange{}
		}
		prefix, _ := netip.ParsePrefix(text.Text)
		return addressRange{title: title, variable: variable, prefix: prefix, text: text, chosen: chosen}
	}
	from := func(title, variable string) addressRange {
		return read(title, variable, c.shared(variable), c.IsSet(master, variable))
	}
	// The other plugins take their addresses from settings of their own.
	if isOn(c.shared("openshift_use_openshift_sdn")) || isOn(c.shared("openshift_use_flannel")) || c.Release >= 7 && isOn(c.shared("openshift_use_calico")) {
		plan.pods = from("pod network", podNetworkVariable)
	}
	plan.services = from("service network", "openshift_portal_net")
	// The master's own default for ingress gives way to the other networks.
	plan.ingress = from("ingress network", "openshift_master_ingress_ip_network_cidr")
	if options := c.shared("openshift_docker_options"); !options.Is(inventory.Unknown) && isOff(c.shared("openshift_use_crio_only")) {
		bridge, chosen := dockerBridge(options)
		plan.bridge = read("Docker bridge network", "openshift_docker_options", bridge, chosen)
	}
	plan.hosts = c.hostAddresses()
	return plan
}

// dockerBridge returns the network of docker0 under some options, or nil if Docker makes no bridge.
func dockerBridge(options *inventory.Value) (network *inventory.Value, chosen bool) {
	words := strings.FieldsFunc(knownText(options), func(r rune) bool { return strings.ContainsRune(" \t\n='\"", r) })
	for i := 1; i < len(words); i++ {
		switch words[i-1] {
		case "--bip":
			return &inventory.Value{Kind: inventory.String, Text: words[i], Secret: options.Secret}, true
		case "--bridge", "-b":
			return nil, true
		}
	}
	return &inventory.Value{Kind: inventory.String, Text: "172.17.0.0/16"}, false
}

func (plan *addressPlan) malformed() []Finding {
	var findings []Finding
	for _, r := range []addressRange{plan.pods, plan.services, plan.ingress, plan.bridge} {
		switch {
		case !r.chosen:
		case !r.prefix.IsValid() || !r.prefix.Addr().Is4():
			findings = append(findings, plan.atShared(r.variable).saying(Error,
				r.String()+" is not a valid IPv4 network (CIDR)", "write four numbers up to 255, a slash, and a length up to 32"))
		case r != plan.bridge && r.prefix != r.prefix.Masked() && !r.text.Secret:
			// The installer parses the service network strictly when it works out no_proxy.
			crashes := r == plan.services && plan.Release >= 6 && slices.ContainsFunc([]string{"openshift_http_proxy", "openshift_https_proxy", "openshift_no_proxy"},
				func(name string) bool { return plan.shared(name) != nil })
			findings = append(findings, plan.atShared(r.variable).saying(errorIf(crashes),
				fmt.Sprintf("%s has host bits set, so it stands for %s", r, r.prefix.Masked()), "write the network's first address, or a longer prefix"))
		case r == plan.ingress && !r.prefix.Addr().IsUnspecified() && knownText(plan.shared("openshift_cloudprovider_kind")) != "":
			findings = append(findings, plan.atShared(r.variable).saying(Warning,
				"an ingress network is not used where there is a cloud provider, and the master may refuse it", "remove "+r.variable+"; the cloud's load balancers give out those addresses"))
		}
	}
	return append(findings, plan.malformedAddresses()...)
}

func (plan *addressPlan) overlaps() []Finding {
	var findings []Finding
	ranges := []addressRange{plan.pods, plan.services, plan.ingress, plan.bridge}
	for i, later := range ranges {
		for _, earlier := range ranges[:i] {
			if !later.prefix.Overlaps(earlier.prefix) {
				continue
			}
			blamed, other := later, earlier
			if !later.chosen {
				blamed, other = earlier, later
			}
			help := "choose ranges that do not overlap"
			if later == plan.bridge {
				help += ", or move docker0 with --bip in openshift_docker_options"
			}
			findings = append(findings, plan.atShared(blamed.variable).saying(errorIf(later != plan.bridge), fmt.Sprintf("%s overlaps %s", blamed, other), help))
		}
		findings = append(findings, plan.hostsInside(later)...)
	}
	return findings
}

func (plan *addressPlan) tooSmall() []Finding {
	length := plan.shared(subnetLengthVariable)
	if !plan.pods.prefix.Addr().Is4() || !length.Is(inventory.Int) || !isOn(plan.shared("openshift_use_openshift_sdn")) || plan.FirstMaster().UnreadVault() {
		return nil
	}
	const meaning = "osm_host_subnet_length is the number of host bits in each node's subnet: 9 gives a /23"
	spare, nodes := int64(32-plan.pods.prefix.Bits())-length.Int, len(plan.hostsIn("nodes", "new_nodes"))
	switch {
	case length.Int < 2:
		return []Finding{plan.atShared(subnetLengthVariable).saying(Error, "the host subnet length must be at least 2, not "+shown(length), meaning)}
	case spare < 0:
		return []Finding{plan.atShared(subnetLengthVariable, podNetworkVariable).saying(Error,
			fmt.Sprintf("the host subnet length %s is too large for %s", shown(length), plan.pods), meaning+"; lower it, or widen osm_cluster_network_cidr")}
	case int64(nodes) > 1<<spare:
		return []Finding{plan.atShared(podNetworkVariable, subnetLengthVariable).saying(Error,
			fmt.Sprintf("there are %d nodes, but %s has room for the subnets of only %d", nodes, plan.pods, 1<<spare),
			fmt.Sprintf("widen osm_cluster_network_cidr, or lower osm_host_subnet_length from %s", shown(length)))}
	}
	return nil
}
