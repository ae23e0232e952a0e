package validate

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/inventory"
)

func (c *Cluster) faultyGluster() []Finding {
	if c.Release < 6 || c.FirstMaster() == nil {
		return nil
	}
	var findings []Finding
	for _, group := range []string{"glusterfs", "glusterfs_registry"} {
		if hosts := c.hostsIn(group); len(hosts) > 0 {
			prefix := "openshift_storage_" + group + "_"
			findings = slices.Concat(findings, c.glusterHosts(group, prefix, hosts), c.glusterImages(group, prefix))
		}
	}
	return findings
}

func (c *Cluster) glusterHosts(group, prefix string, hosts []*inventory.Host) []Finding {
	var findings []Finding
	if isOn(c.shared(prefix+"is_native")) && !c.FirstMaster().UnreadVault() {
		if len(hosts) < 3 {
			findings = append(findings, c.atMember(group, hosts).saying(Error,
				fmt.Sprintf("GlusterFS needs at least three hosts, but [%s] has %d", group, len(hosts)), "add hosts to the group; each volume is kept in 3 copies"))
		}
		if outside := hostsWhere(hosts, func(host *inventory.Host) bool { return !isNode(host) }); len(outside) > 0 && len(c.Nodes()) > 0 {
			findings = append(findings, c.atMember(group, outside).saying(Error,
				fmt.Sprintf("%s in [%s] but not in [nodes], so GlusterFS's pods cannot run there", isOrAre(hostNames(outside)), group),
				"add each to [nodes] or, for GlusterFS outside the cluster, set "+prefix+"is_native=false"))
		}
	}
	bare := hostsWhere(hosts, func(host *inventory.Host) bool { return host.Var("glusterfs_devices") == nil && !host.UnreadVault() })
	if len(bare) > 0 && isOn(c.shared(prefix+"heketi_topology_load")) {
		at := c.atMember(group, bare)
		at.Variable = "glusterfs_devices"
		findings = append(findings, at.saying(Error, "glusterfs_devices is not set for "+inWords(at.Hosts), `list each host's empty disks, as in glusterfs_devices='["/dev/sdb"]'`))
	}
	return findings
}

// glusterImages reports enterprise images that do not share a fixed version.
// The installer looks at the same three variables for either group.
func (c *Cluster) glusterImages(group, prefix string) []Finding {
	if c.Release < 10 || !isText(c.shared("openshift_deployment_type"), "openshift-enterprise") || c.FirstMaster().UnreadVault() {
		return nil
	}
	var names, floating, versions []string
	for _, image := range []struct{ name, inUse string }{{"image", "is_native"}, {"heketi_image", "heketi_is_native"}, {"block_image", "block_deploy"}} {
		name, version := "openshift_storage_glusterfs_"+image.name, "latest"
		if value := c.shared(name); value != nil {
			if !value.Is(inventory.String) {
				return nil
			}
			_, tag, _ := strings.Cut(value.Text[strings.LastIndexByte(value.Text, '/')+1:], ":")
			version, _, _ = strings.Cut(tag, "-")
		}
		if version == "latest" && isOn(c.shared(prefix+image.inUse)) {
			floating = append(floating, name)
		}
		names, versions = append(names, name), append(versions, version)
	}
	const help = "give the GlusterFS, Heketi and block images the same version tag, as in registry.redhat.io/rhgs3/rhgs-server-rhel7:v3.11"
	switch {
	case len(floating) > 0:
		at := c.atShared(floating...)
		if len(at.Hosts) == 0 {
			at.Pos = c.groupPos(group)
		}
		return []Finding{at.saying(Error, isOrAre(floating)+" tagged latest, as by default, which the installer refuses", help)}
	case c.Release >= 11 && len(slices.Compact(versions)) > 1:
		return []Finding{c.atShared(names...).saying(Error, inWords(names)+" do not have the same version tag", help)}
	}
	return nil
}
