package validate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"stocktake/inventory"
)

const registryStorageKind = "openshift_hosted_registry_storage_kind"

// storageKindVariables lists the inventory's variables that choose a component's storage.
func (c *Cluster) storageKindVariables() []string {
	var names []string
	for _, name := range c.names {
		if strings.HasPrefix(name, "openshift_") && strings.HasSuffix(name, "_storage_kind") && c.reads(name) && knownText(c.shared(name)) != "" {
			if source := c.origin(c.FirstMaster(), name); source != nil && source.Name == name && !source.Misread {
				names = append(names, name)
			}
		}
	}
	return names
}

// unsupportedStorage reports the storage that the installer takes only when told to.
func (c *Cluster) unsupportedStorage() []Finding {
	const override = "openshift_enable_unsupported_configurations"
	names := c.storageKindVariables()
	if len(names) == 0 || c.Release < 6 || !isOff(c.shared(override)) || c.FirstMaster().UnreadVault() {
		return nil
	}
	var findings []Finding
	for _, name := range names {
		switch kind := c.shared(name).Text; {
		case kind == "nfs" && c.refusesNFS(name):
			findings = append(findings, c.atShared(name).saying(Error,
				fmt.Sprintf("%s is nfs, which is unsupported in %s", name, c.Release), "choose other storage, or set "+override+"=true"))
		case kind == "dynamic" && c.lacksProvisioner():
			findings = append(findings, c.atShared(name).saying(Error,
				name+" is dynamic, but there is no cloud provider and dynamic provisioning is not enabled",
				"set openshift_cloudprovider_kind, or openshift_master_dynamic_provisioning_enabled=true if something else provisions volumes"))
		case kind == "glusterfs" && name == registryStorageKind:
			findings = append(findings, c.registryOnGluster()...)
		}
	}
	return findings
}

func (c *Cluster) refusesNFS(kindVariable string) bool {
	component := strings.TrimPrefix(strings.TrimPrefix(strings.TrimSuffix(kindVariable, "_storage_kind"), "openshift_"), "hosted_")
	return c.checksSanity() && (slices.Contains([]string{"logging", "loggingops", "metrics"}, component) ||
		c.Release <= 10 && (component == "registry" || strings.HasPrefix(component, "prometheus")))
}

func (c *Cluster) lacksProvisioner() bool {
	const enabled = "openshift_master_dynamic_provisioning_enabled"
	// The check takes it to be off unless it is set, though the master does not.
	return c.Release >= 7 && isOn(c.shared("dynamic_volumes_check")) && c.FirstMaster().Var("openshift_cloudprovider_kind") == nil &&
		(!c.IsSet(c.FirstMaster(), enabled) || isOff(c.shared(enabled)))
}

func (c *Cluster) registryOnGluster() []Finding {
	const addresses = "openshift_hosted_registry_storage_glusterfs_ips"
	given := c.shared(addresses)
	switch ownGroup := c.Inventory.Group("glusterfs_registry") != nil; {
	case ownGroup && isTruthy(given) && !given.Is(inventory.Unknown):
		return []Finding{c.atShared(addresses).saying(Error,
			addresses+" names an existing GlusterFS cluster, but [glusterfs_registry] asks for a new one", "remove one of them")}
	case !ownGroup && given == nil && c.Inventory.Group("glusterfs") == nil:
		return []Finding{c.atShared(registryStorageKind).saying(Error,
			"the registry's storage kind is glusterfs, but there is no GlusterFS cluster", "add a [glusterfs_registry] or [glusterfs] group, or set "+addresses)}
	}
	return nil
}

// faultyVolumes reports the components whose persistent volume cannot be made.
func (c *Cluster) faultyVolumes() []Finding {
	var findings []Finding
	for _, name := range c.storageKindVariables() {
		prefix, kind := strings.TrimSuffix(name, "kind"), c.shared(name)
		// A volume is made by default, except for the router. The switch is not converted.
		create := c.FirstMaster().Var(prefix + "create_pv")
		if create.Is(inventory.Unknown) || !isTruthy(create) && (create != nil || strings.Contains(name, "router")) || c.FirstMaster().UnreadVault() {
			continue
		}
		var kinds []string
		for _, known := range c.Value(nil, "_storage_kinds").Items {
			kinds = append(kinds, known.Text)
		}
		switch {
		case !slices.Contains(kinds, kind.Text):
			findings = append(findings, c.atShared(name).saying(Error,
				fmt.Sprintf("%s is %s, which is not a kind of storage that %s knows", name, shown(kind), c.Release), "the kinds are "+strings.Join(kinds, ", ")))
		case kind.Text == "nfs" && c.lacksNFSServer(prefix+"host"):
			findings = append(findings, c.atShared(name).saying(Error,
				name+" is nfs, but there is no NFS server", "add an [nfs] group with one host, or name an existing server in "+prefix+"host"))
		case kind.Text != "object":
			findings = append(findings, c.faultyClaim(prefix, kind.Text)...)
		}
	}
	return findings
}

var quantityPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\+?[0-9.]+([KMGTPE]i|[mkMGTPE]|[eE][-+]?\d+)?$`) })

// faultyClaim reports a size or an access mode that a volume cannot have.
func (c *Cluster) faultyClaim(prefix, kind string) []Finding {
	var findings []Finding
	size, modes := prefix+"volume_size", prefix+"access_modes"
	if value := c.shared(size); value.Is(inventory.String) && !quantityPattern().MatchString(value.Text) && !c.FirstMaster().Definition(size).Misread {
		findings = append(findings, c.atShared(size).saying(Error, size+" must be a quantity such as 10Gi, not "+shown(value), "write the unit as Mi, Gi or Ti, with no space and no B"))
	}
	allowed := []string{"ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany"}
	if kind == "hostpath" {
		allowed = allowed[:1]
	}
	if list := c.shared(modes); slices.Contains(allowed, knownText(list)) {
		findings = append(findings, c.atShared(modes).saying(Error, modes+" must be a list, not text", "write ['"+list.Text+"']"))
	} else if list != nil {
		for _, mode := range list.Items {
			if mode.Is(inventory.String) && !slices.Contains(allowed, mode.Text) {
				findings = append(findings, c.atPart(modes, mode).saying(Error,
					fmt.Sprintf("%s is not an access mode for storage of the kind %s", shown(mode), kind), "use "+strings.Join(allowed, " or ")))
			}
		}
	}
	return findings
}

func (c *Cluster) lacksNFSServer(hostVariable string) bool {
	// Logging and metrics have two sets of names, and the installer copies one to the other.
	current := strings.Replace(hostVariable, "_hosted_", "_", 1)
	spellings := []string{current, strings.Replace(current, "openshift_", "openshift_hosted_", 1)}
	return len(c.hostsIn("nfs")) == 0 && c.misspeltAs("nfs") == nil &&
		!slices.ContainsFunc(spellings, func(name string) bool { return c.FirstMaster().Var(name) != nil })
}
