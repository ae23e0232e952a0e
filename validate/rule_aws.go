package validate

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"stocktake/inventory"
)

var ruleSecurityGroup = &Rule{
	Name:    "security-group",
	Summary: "A security group or one of its rules is not one that EC2 would take.",
	Why:     "Provisioning stops at that group, with the earlier ones already changed.",
	Fix:     "Give each group its own name and a desc. Give each rule a proto, its ports and a source.",
}

func securityGroupLists() []string {
	return []string{"openshift_aws_node_security_groups", "openshift_aws_node_security_groups_extra"}
}

func securityGroupVariables() []string {
	return append(securityGroupLists(), "openshift_aws_clusterid", "openshift_aws_region", "openshift_aws_vpc_name",
		"openshift_aws_create_security_groups", "openshift_aws_security_groups_tags", "openshift_aws_kube_tags")
}

// AWSHost returns the host whose variables describe the security groups, or nil
// if none do. An inventory for provisioning may list no host at all.
func (c *Cluster) AWSHost() *inventory.Host {
	names := slices.DeleteFunc(securityGroupVariables(), func(name string) bool { return c.defined[name] == nil || !c.reads(name) })
	if len(names) == 0 {
		return nil
	}
	for _, host := range []*inventory.Host{c.Inventory.Host("localhost"), c.FirstMaster(), c.Inventory.Localhost("OSEv3")} {
		if host != nil && slices.ContainsFunc(names, func(name string) bool { return host.Definition(name) != nil }) {
			return host
		}
	}
	return nil
}

func awsFamily() family {
	return family{title: "AWS", rules: []*Rule{ruleSecurityGroup}, check: func(p *pass) {
		host := p.AWSHost()
		if host == nil {
			return
		}
		for _, name := range securityGroupVariables() {
			// Types are otherwise checked only for the hosts that the inventory lists.
			if s := p.forChecks.slot(name); !host.Pos.IsValid() && s.assigned && host.Var(name) != nil {
				p.reportTypes(ruleSecurityGroup, s, inventory.Setting{Definition: host.Definition(name), Value: host.Var(name)})
			}
		}
		taken := map[string]bool{}
		for _, name := range securityGroupLists() {
			if groups := p.Value(host, name); groups != nil && groups.Pos.IsValid() {
				for _, entry := range groups.Entries {
					p.checkSecurityGroup(name, entry.Value, taken)
				}
			}
		}
	}}
}

func (p *pass) checkSecurityGroup(variable string, group *inventory.Value, taken map[string]bool) {
	report := func(at *inventory.Value, message, help string) {
		p.report(ruleSecurityGroup, Finding{Pos: at.Pos, Variable: variable, Message: message, Help: help})
	}
	if name := group.Get("name"); name.Is(inventory.String) {
		own, twin := strings.ToLower(name.Text), strings.ToLower(name.Text)+"_k8s"
		if taken[own] || taken[twin] {
			report(name, "the name "+shown(name)+" clashes with that of another security group", "rename one; EC2 ignores case, and each group has a twin named NAME_k8s")
		}
		taken[own], taken[twin] = true, true
	}
	for _, rule := range itemsOrSelf(group.Get("rules")) {
		if rule.Kind != inventory.Dict || rule.FirstUnknown() != nil {
			continue
		}
		if cmp.Or(rule.Get("cidr_ip"), rule.Get("cidr_ipv6"), rule.Get("group_name"), rule.Get("group_id"), rule.Get("ip_prefix")) == nil {
			report(rule, "the rule has no source", "add cidr_ip, cidr_ipv6, group_name or group_id")
		}
		for _, key := range []string{"cidr_ip", "cidr_ipv6"} {
			for _, source := range itemsOrSelf(rule.Get(key)) {
				if network, err := netip.ParsePrefix(source.Text); err != nil || network.Addr().Is4() != (key == "cidr_ip") {
					report(source, key+" is not a network of its kind: "+shown(source), "write cidr_ip as 10.0.0.0/16, and cidr_ipv6 as 2001:db8::/32")
				}
			}
		}
		if at := faultyPorts(rule); at != nil {
			report(at, "the rule needs a range of ports from 0 to 65535, with the lower one first", "set from_port and to_port, or ports")
		}
	}
}

// faultyPorts returns what is wrong with the ports of a TCP or UDP rule, or nil.
func faultyPorts(rule *inventory.Value) *inventory.Value {
	if !slices.Contains([]string{"tcp", "udp", "6", "17"}, strings.ToLower(rule.Get("proto").Text)) {
		return nil
	}
	if rule.Get("ports") == nil {
		if from, to := rule.Get("from_port"), rule.Get("to_port"); !from.Is(inventory.Int) || !to.Is(inventory.Int) || from.Int < 0 || from.Int > to.Int {
			return cmp.Or(to, rule)
		}
	}
	for _, span := range itemsOrSelf(rule.Get("ports")) {
		first, last, _ := strings.Cut(strings.ReplaceAll(span.Text, " ", ""), "-")
		from, _ := strconv.Atoi(first)
		if to, _ := strconv.Atoi(cmp.Or(last, first)); from > to || to > 65535 {
			return span
		}
	}
	return nil
}

// itemsOrSelf reads a value that may be one thing or a list of them.
func itemsOrSelf(value *inventory.Value) []*inventory.Value {
	switch {
	case value == nil:
		return nil
	case value.Kind == inventory.List:
		return value.Items
	}
	return []*inventory.Value{value}
}
