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

// isInternal reports whether a name is of the kind that the installer gives its
// own working values. The catalogue leaves most of those out.
func isInternal(name string) bool { return hasAnyPrefix(name, "_", "l_", "l2_", "r_", "g_", "t_") }

// hasInstallerPrefix reports whether a name starts as only the installer's do.
func hasInstallerPrefix(name string) bool {
	return hasAnyPrefix(name, "openshift_", "osm_", "osn_", "oreg_", "os_sdn_", "os_firewall",
		"ansible_service_broker_", "template_service_broker_", "container_runtime_")
}

// hasComponentPrefix reports whether a name starts with that of a program that
// the installer sets up. Other playbooks may have names like it.
func hasComponentPrefix(name string) bool {
	return hasAnyPrefix(name, "etcd_", "glusterfs_", "docker_", "calico_", "contiv_", "flannel_", "kuryr_", "nsx_", "nuage_", "rhsub_")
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
	return entry.Read.Has(c.Release) || name == "openshift" || isInternal(name)
}

// A vocabulary is the installer's names that another may be mistaken for.
type vocabulary struct {
	// live are the distinctive names that a release reads, and idle the others.
	live, idle []string
	// common are live names that are not distinctive.
	common []string
}

func newVocabulary(release schema.Release) *vocabulary {
	v := &vocabulary{}
	for entry := range schema.Entries() {
		switch distinctive := isDistinctive(entry); {
		case distinctive && entry.Live(release):
			v.live = append(v.live, entry.Name)
		case distinctive:
			v.idle = append(v.idle, entry.Name)
		case entry.Live(release) && hasComponentPrefix(entry.Name):
			v.common = append(v.common, entry.Name)
		}
	}
	return v
}

// meant returns the name that an unknown one most likely stands for, or "". It
// is a slip if the two are spelt almost alike, and otherwise only a guess.
func (v *vocabulary) meant(name string) (meant string, slip bool) {
	// The allowance is small where other playbooks may have a name of their own.
	if near := nearestWord(name, v.common); near != "" && slips(name, near, 2) < 2 && strings.TrimRight(name, "0123456789") != near {
		return near, true
	}
	if near := nearestWord(name, slices.Concat(v.live, v.idle)); near != "" {
		return near, true
	}
	bare, prefixed := strings.CutPrefix(name, "openshift_")
	switch {
	case prefixed && (slices.Contains(v.live, bare) || slices.Contains(v.common, bare)):
		return bare, false
	case hasInstallerPrefix(name):
		return nearestByParts(name, v.live), false
	case strings.Count(name, "_") >= 2 && hasAnyPrefix(name, "master_", "hosted_") && slices.Contains(v.live, "openshift_"+name):
		return "openshift_" + name, false
	}
	return "", false
}
