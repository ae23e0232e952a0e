package openshift3

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/internal/base/prose"
	"stocktake/inventory"
	"stocktake/validate/ansible"
	"stocktake/validate/check"
	"stocktake/validate/topology"
)

// nodeNameVariables are those that can decide what a node is registered as.
func nodeNameVariables() []string {
	return []string{"openshift_hostname", "openshift_kubelet_name_override"}
}

var hostNameRule = &check.Rule{
	Name:    "host-name",
	Summary: "A host's name is too long, is not a host name, or is that of another node.",
	Why:     "Names become certificates' subjects, URLs and the names of nodes, which must be unique DNS names of at most 63 characters.",
	Fix:     "Give each host a short name of its own, with no scheme or port, on the host's line.",
	Run:     cluster.Run((*Cluster).faultyHostNames),
}

func (c *Cluster) faultyHostNames(pass *check.Pass) {
	for _, name := range append(nodeNameVariables(), "openshift_public_hostname", "openshift_master_cluster_hostname",
		"openshift_master_cluster_public_hostname") {
		for setting := range c.Settings(name) {
			if setting.Value.KnownText() == "" {
				continue
			}
			if severity, problem, help := c.hostNameProblem(setting.Setting); problem != "" && !ansible.HasPlaceholder(name, setting.Value.Text) {
				pass.Report(severity, setting.At(setting.Value), name+" "+problem, help)
			}
		}
	}
	c.oddNodeNames(pass)
	for _, name := range nodeNameVariables() {
		topology.ReportSharedNames(pass, c.HostsIn("nodes", "new_nodes"), name, "node")
	}
}

// oddNodeNames reports the first of the nodes that Ansible reaches by a full name that no node can have.
func (c *Cluster) oddNodeNames(pass *check.Pass) {
	odd := check.HostsWhere(c.Nodes(), func(host *inventory.Host) bool {
		name := host.Name
		// A short name may be an alias of SSH's, and what the text rules report is left to them.
		// From 3.7 the installer puts a name in lower case itself.
		return (strings.ContainsAny(name, "_,;") || c.Release <= 6 && name != strings.ToLower(name)) &&
			strings.Contains(name, ".") && !strings.ContainsAny(name, "=: {") && !ansible.HasPlaceholder("", name) &&
			!slices.ContainsFunc(append(nodeNameVariables(), "ansible_host", "ansible_ssh_host"),
				func(other string) bool { return host.Definition(other) != nil })
	})
	if len(odd) == 0 {
		return
	}
	pass.Warn(c.AtMember("nodes", odd), prose.IsOrAre(check.HostNames(odd))+" not valid as the name of a node",
		"a node's host name must be a DNS name in lower case: letters, digits, hyphens and dots")
}

func (c *Cluster) hostNameProblem(setting inventory.Setting) (severity check.Severity, problem, help string) {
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
		return check.Error, fmt.Sprintf("has %d characters, but the limit is %d", len(text), longest), "use a shorter host name"
	case strings.ContainsAny(text, ":/") && !isAddress(text):
		return check.Error, "must be a host name alone, not " + check.Quote(setting.Value),
			"leave out the scheme, port and path; the port is openshift_master_api_port"
	case !isAddress(text) && !isDNSName(text):
		// Resolvers accept an underscore, but Kubernetes does not.
		return check.ErrorIf(namesNode || !isDNSName(strings.ReplaceAll(text, "_", "x"))),
			"is " + check.Quote(setting.Value) + ", which is not a valid DNS name",
			"use only letters, digits and hyphens, in labels that dots separate"
	case namesNode && text != strings.ToLower(text):
		return check.Warning, "has upper-case letters, but the node registers in lower case",
			"write it in lower case, so that certificates and look-ups of the node agree"
	case name == "openshift_kubelet_name_override" && namesNode && !c.Value(setting.Hosts[0], "openshift_cloudprovider_kind").IsText("azure"):
		isNew := slices.ContainsFunc(setting.Hosts, func(host *inventory.Host) bool { return host.In("new_nodes") })
		return check.ErrorIf(isNew), "is only for upgrading existing nodes: prerequisites.yml and scale-up refuse it",
			"for a new host, remove it and set the host's own name"
	}
	return "", "", ""
}

func isAddress(text string) bool { return topology.ParseAddress(text).IsValid() }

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
