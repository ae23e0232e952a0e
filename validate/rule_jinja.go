package validate

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"stocktake/inventory"
)

func jinjaFamily() family {
	undefined := &Rule{
		Name:    "undefined-reference",
		Summary: "Jinja refers to a variable, key or group that does not exist.",
		Why: "Ansible evaluates a value only when a task uses it, so the run stops halfway. It is an error in a variable that " +
			"every installation uses, and a warning in others. Facts, and names that the installer or `--playbooks` may define, are not reported.",
		Fix: "Define the name, pass it with `-e` here as you do to Ansible, or add `| default(...)`.",
	}
	broken := &Rule{
		Name:    "jinja-error",
		Summary: "Jinja cannot be evaluated: it is not valid, refers to itself, or is past a limit.",
		Why:     "Ansible takes every value with `{{`, `{%` or `{#` for a template, passwords included, and fails where a task uses it.",
		Fix:     "Correct the template. Put text that only looks like Jinja between `{% raw %}` and `{% endraw %}`, or tag it `!unsafe` in YAML.",
	}
	return family{title: "Jinja", rules: []*Rule{undefined, broken}, check: func(p *pass) {
		c := jinjaCheck{
			pass: p, helps: map[string]string{},
			setNames: sync.OnceValue(func() []string { return namesOf(p.inv.Definitions()) }),
		}
		for _, failure := range jinjaFailures(p.inv) {
			if failure.Why.Cause == inventory.Invalid {
				c.reportFailure(broken, failure, "correct it; text that only looks like Jinja goes between {% raw %} and {% endraw %}")
			} else if !c.isSupplied(failure) {
				c.reportFailure(undefined, failure, c.undefinedHelp(failure.Why.Name))
			}
		}
	}}
}

type jinjaCheck struct {
	*pass
	setNames func() []string
	helps    map[string]string
}

func namesOf(definitions []*inventory.Definition) []string {
	names := map[string]bool{}
	for _, definition := range definitions {
		names[definition.Name] = true
	}
	return slices.Sorted(maps.Keys(names))
}

// isSupplied reports whether what a template lacks may come to exist while the playbooks run.
func (c jinjaCheck) isSupplied(failure *jinjaFailure) bool {
	name, isGroup := strings.CutPrefix(failure.Why.Name, "groups.")
	switch {
	case c.Cluster == nil:
	case isGroup && strings.HasPrefix(name, "oo_"), !isGroup && c.supplies(name):
		return true
	case name == "replicas" && failure.spoils["openshift_hosted_routers"] != nil:
		return true
	}
	tree := c.playbookTree()
	return tree != nil && tree.Supplies(name)
}

func (c jinjaCheck) undefinedHelp(name string) string {
	if c.helps[name] != "" {
		return c.helps[name]
	}
	help, candidates := "set "+name+", pass it with -e, or add `| default(...)`", slices.Concat(c.setNames(), []string{
		"groups", "group_names", "hostvars", "inventory_hostname", "inventory_hostname_short", "inventory_dir", "playbook_dir",
	})
	if strings.Contains(name, ".") {
		help, candidates = "check the name or index, or add `| default(...)`", nil
		for _, group := range c.inv.Groups() {
			candidates = append(candidates, "groups."+group.Name)
		}
	}
	if _, isSet := slices.BinarySearch(c.setNames(), name); isSet {
		help = name + " is set only for other hosts; set it for these too, or add `| default(...)`"
	} else if near := nearestWord(name, candidates); near != "" {
		help = "did you mean " + near + "?"
	}
	c.helps[name] = help
	return help
}

func (c jinjaCheck) reportFailure(rule *Rule, failure *jinjaFailure, help string) {
	name := failure.definition.Name
	isUsed, isSure := c.Cluster == nil, false
	for variable, hosts := range failure.spoils {
		if c.Cluster != nil && slices.ContainsFunc(hosts, func(host *inventory.Host) bool { return c.readsOn(host, variable) }) {
			isUsed, isSure = true, isSure || c.alwaysReads(variable)
		}
	}
	// A value for the whole cluster need only make sense on the hosts that use it.
	if failure.definition.Misread || !failure.everywhere() && !isUsed {
		return
	}
	message := name + " cannot be evaluated: " + failure.Why.Message
	if failure.Secret {
		help = "open the vault and check the value's Jinja"
	}
	c.report(rule, Finding{
		Severity: errorIf(isSure || failure.Why.Cause == inventory.Invalid && failure.everywhere()),
		Pos:      failure.Pos, Variable: name, Hosts: hostNames(failure.spoils[name]), Message: message, Help: help,
	})
}

// readsOn reports whether the installer may evaluate a variable for a host.
func (c *Cluster) readsOn(host *inventory.Host, name string) bool {
	if hasAnyPrefix(name, "openshift_master_", "osm_", "openshift_hosted_") {
		return c.reads(name) && host.In("masters")
	}
	return (c.reads(name) || isAnsibleVariable(name)) && (host.In("masters") || host.In("nodes"))
}

// alwaysReads reports whether no installation gets by without a variable's value,
// unlike those of components that may be turned off.
func (c *Cluster) alwaysReads(name string) bool {
	if strings.HasPrefix(name, "openshift_hosted_router") {
		return !isOff(c.shared("openshift_hosted_manage_router"))
	}
	return hasAnyPrefix(name, "openshift_master_", "osm_", "oreg_", "openshift_node_group") || slices.Contains([]string{
		"ansible_host", "ansible_ssh_host", "ansible_user", "ansible_ssh_user", "deployment_type", "openshift_deployment_type",
		"openshift_release", "openshift_image_tag", "openshift_pkg_version", "openshift_portal_net", "os_sdn_network_plugin_name",
		"openshift_hostname", "openshift_public_hostname", "openshift_ip", "openshift_public_ip", "openshift_node_labels",
	}, name)
}
