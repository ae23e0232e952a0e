package validate

import (
	"slices"
	"strings"

	"stocktake/schema"
)

func hasAnyPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// isAnsibleVariable reports whether Ansible itself reads a name.
func isAnsibleVariable(name string) bool {
	return strings.HasPrefix(name, "ansible_") && !strings.HasPrefix(name, "ansible_service_broker_")
}

// hasInstallerPrefix reports whether a name starts as only the installer's do.
func hasInstallerPrefix(name string) bool {
	return hasAnyPrefix(name, "openshift_", "osm_", "osn_", "oreg_", "os_sdn_", "os_firewall_",
		"ansible_service_broker_", "template_service_broker_", "container_runtime_")
}

// isDistinctive reports whether whoever sets a name must mean the installer's
// variable. The catalogue also has names such as cluster_id, which anyone's
// playbooks may use.
func isDistinctive(entry schema.Entry) bool {
	return hasInstallerPrefix(entry.Name) || entry.Refused != 0 || entry.Replacements != nil ||
		slices.Contains([]string{"deployment_type", "deployment_subtype", "containerized", "debug_level", "docker_version", "etcd_version"}, entry.Name)
}

// supplies reports whether the installer may define a name itself, as a role's
// default or a fact, so that a reference to it is not undefined.
func (c *Cluster) supplies(name string) bool {
	entry, _ := schema.Lookup(name)
	return entry.Read.Has(c.Release) || name == "openshift" || hasAnyPrefix(name, "l_", "r_", "g_")
}
