package validate

import (
	"stocktake/inventory"
)

func componentFamily() family {
	return familyOf("Components", wholeCluster, []finder[*Cluster]{
		{(*Cluster).managementWithoutNFS, Rule{
			Name:    "component-settings",
			Summary: "A component that is to be installed lacks a setting, or has one that its role refuses.",
			Why:     "Roles check their settings only when they run, which for brokers, provisioners and the like is at the very end of an installation.",
			Fix:     "Set the variable as the message says, or turn the component off.",
		}},
		{nil, Rule{
			Name:    "logging-settings",
			Summary: "Logging lacks a setting, or has one that its roles refuse.",
			Why:     "The logging roles stop after the rest of the cluster is installed.",
			Fix:     "Set the variable as the message says.",
		}},
		{(*Cluster).metricsWithoutSubdomain, Rule{
			Name:    "metrics-settings",
			Summary: "Metrics lack a setting, or have one that their role refuses.",
			Why:     "Hawkular needs a host name and Cassandra a kind of storage that it knows, or the installer stops.",
			Fix:     "Set the variable as the message says.",
		}},
		{nil, Rule{
			Name:    "registry-storage",
			Summary: "The registry's object store lacks a setting.",
			Why:     "The installer stops when it comes to the registry.",
			Fix:     "Name the provider and, for S3, the bucket and its region.",
		}},
		{(*Cluster).faultyVolumes, Rule{
			Name:    "volume-storage",
			Summary: "The installer cannot make a component's persistent volume.",
			Why:     "It stops at a kind of storage that it does not know, and at an NFS volume with no server.",
			Fix:     "Correct the kind, or name the server in an `[nfs]` group or in the component's `_storage_host` variable.",
		}},
		{(*Cluster).faultyGluster, Rule{
			Name:    "glusterfs-settings",
			Summary: "A GlusterFS cluster has too few hosts, no disks, or images without a fixed version.",
			Why:     "Volumes are kept in three copies, on the disks that each host lists, by pods that run on those hosts.",
			Fix:     "List three or more nodes, each with `glusterfs_devices`. For the enterprise product, give all three images the same version tag.",
		}},
	})
}

func (c *Cluster) managementWithoutNFS() []Finding {
	const install, class, server = "openshift_management_install_management", "openshift_management_storage_class", "openshift_management_storage_nfs_local_hostname"
	if c.defined[install] == nil || !isOn(c.shared(install)) || !isText(c.shared(class), "nfs") || len(c.hostsIn("nfs")) > 0 || !c.lacks(server) {
		return nil
	}
	return []Finding{c.atShared(class, install).saying(Error,
		"the management application's storage class is nfs, but there is no NFS server",
		"add an [nfs] group, set "+server+", or choose another "+class)}
}

func (c *Cluster) metricsWithoutSubdomain() []Finding {
	const deploy, subdomain = "openshift_hosted_metrics_deploy", "openshift_master_default_subdomain"
	if c.defined[deploy] == nil || c.Release < 3 || !isOn(c.shared(deploy)) || c.FirstMaster().UnreadVault() {
		return nil
	}
	// From 3.7 the subdomain has a default, which only an empty value removes.
	value := c.FirstMaster().Var(subdomain)
	if unset := value == nil && c.FirstMaster().Var("osm_default_subdomain") == nil; !isText(value, "") && (!unset || c.Release >= 7) {
		return nil
	}
	at := c.atShared(deploy)
	if value.Is(inventory.String) {
		at = atSetting(inventory.Setting{Definition: c.FirstMaster().Definition(subdomain), Value: value, Hosts: c.Masters()[:1]})
	}
	return []Finding{at.saying(Error, deploy+" is true, but "+subdomain+" has no value", "set it to the domain of the cluster's routes; Hawkular's host name is made from it")}
}
