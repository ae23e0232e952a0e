package validate

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"stocktake/inventory"
)

// nodeNameVariables are those that can decide what a node is registered as.
func nodeNameVariables() []string {
	return []string{"openshift_hostname", "openshift_kubelet_name_override"}
}

func (c *Cluster) faultyHostNames() []Finding {
	var findings []Finding
	for _, name := range append(nodeNameVariables(), "openshift_public_hostname", "openshift_master_cluster_hostname", "openshift_master_cluster_public_hostname") {
		for setting := range c.textSettings(name) {
			if severity, problem, help := c.hostNameFault(setting); problem != "" && !hasPlaceholder(name, setting.Value.Text) {
				findings = append(findings, atSetting(setting).saying(severity, name+" "+problem, help))
			}
		}
	}
	return slices.Concat(findings, c.oddNodeNames(), c.sharedNodeNames())
}

// oddNodeNames reports the first of the nodes that Ansible reaches by a full name that no node can have.
func (c *Cluster) oddNodeNames() []Finding {
	odd := hostsWhere(c.Nodes(), func(host *inventory.Host) bool {
		name := host.Name
		// A short name may be an alias of SSH's, and what the text rules report is left to them.
		return strings.ContainsFunc(name, func(r rune) bool { return r >= 'A' && r <= 'Z' || r == '_' || r == ',' || r == ';' }) &&
			strings.Contains(name, ".") && !strings.ContainsAny(name, "=: {") && !hasPlaceholder("", name) &&
			!slices.ContainsFunc(append(nodeNameVariables(), "ansible_host", "ansible_ssh_host"), func(other string) bool { return host.Definition(other) != nil })
	})
	if len(odd) == 0 {
		return nil
	}
	return []Finding{c.atMember("nodes", odd).saying(Warning, isOrAre(hostNames(odd))+" not valid as the name of a node",
		"a node's host name must be a DNS name in lower case: letters, digits, hyphens and dots")}
}

func (c *Cluster) hostNameFault(setting inventory.Setting) (severity Severity, problem, help string) {
	name, text := setting.Definition.Name, setting.Value.Text
	namesNode := slices.Contains(nodeNameVariables(), name) && slices.ContainsFunc(setting.Hosts, isNode)
	longest := 253
	switch {
	case c.Release >= 7 && !strings.Contains(name, "cluster"):
		longest = 63
	case name == "openshift_hostname":
		longest = 64
	}
	switch {
	case len(text) > longest:
		return Error, fmt.Sprintf("has %d characters, but the limit is %d", len(text), longest), "use a shorter host name"
	case strings.ContainsAny(text, ":/") && !isAddress(text):
		return Error, "must be a host name alone, not " + shown(setting.Value), "leave out the scheme, port and path; the port is openshift_master_api_port"
	case !isAddress(text) && !isDNSName(text):
		// Resolvers accept an underscore, but Kubernetes does not.
		return errorIf(namesNode || !isDNSName(strings.ReplaceAll(text, "_", "x"))), "is " + shown(setting.Value) + ", which is not a valid DNS name",
			"use only letters, digits and hyphens, in labels that dots separate"
	case namesNode && text != strings.ToLower(text):
		return Warning, "has upper-case letters, but the node registers in lower case", "write it in lower case, so that certificates and look-ups of the node agree"
	case name == "openshift_kubelet_name_override" && namesNode && !isText(c.Value(setting.Hosts[0], "openshift_cloudprovider_kind"), "azure"):
		isNew := slices.ContainsFunc(setting.Hosts, func(host *inventory.Host) bool { return host.In("new_nodes") })
		return errorIf(isNew), "is only for upgrading existing nodes: prerequisites.yml and scale-up refuse it", "for a new host, remove it and set the host's own name"
	}
	return "", "", ""
}

func isAddress(text string) bool {
	if text == "" || text[0] > '9' && !strings.Contains(text, ":") {
		return false // the parser's error is costly, and most texts are names
	}
	_, err := netip.ParseAddr(text)
	return err == nil
}

func isDNSName(text string) bool {
	for label := range strings.SplitSeq(strings.TrimSuffix(text, "."), ".") {
		foreign := strings.ContainsFunc(label, func(r rune) bool {
			return r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
		})
		if label == "" || len(label) > 63 || foreign || label[0] == '-' || label[len(label)-1] == '-' {
			return false
		}
	}
	return true
}

// sharedNodeNames reports nodes that a variable gives the name of another.
func (c *Cluster) sharedNodeNames() []Finding {
	var findings []Finding
	for _, name := range nodeNameVariables() {
		if c.defined[name] == nil || !c.reads(name) {
			continue
		}
		for _, alike := range sameKey(c.hostsIn("nodes", "new_nodes"), func(host *inventory.Host) string { return strings.ToLower(knownText(c.Value(host, name))) }) {
			last := alike[len(alike)-1]
			at := atSetting(inventory.Setting{Definition: last.Definition(name), Value: last.Var(name), Hosts: alike})
			findings = append(findings, at.saying(Error,
				fmt.Sprintf("%s have the same %s, %s, so they would be one node", inWords(at.Hosts), name, shown(last.Var(name))), "give each host its own name, on its own line"))
		}
	}
	return findings
}

// sameKey lists the sets of two or more items that have the same key, unless that is zero.
func sameKey[Item any, Key comparable](items []Item, keyOf func(Item) Key) [][]Item {
	var sets [][]Item
	var none Key
	first, setOf := make(map[Key]int, len(items)), map[Key]int{}
	for i, item := range items {
		key := keyOf(item)
		if key == none {
			continue
		}
		if set, repeated := setOf[key]; repeated {
			sets[set] = append(sets[set], item)
		} else if j, seen := first[key]; seen {
			setOf[key], sets = len(sets), append(sets, []Item{items[j], item})
		} else {
			first[key] = i
		}
	}
	return sets
}
