package validate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"stocktake/inventory"
)

func installerFamily() family {
	return familyOf("The installer's own checks", wholeCluster, []finder[*Cluster]{
		{(*Cluster).rivalNetworkPlugins, Rule{
			Name:    "network-plugin",
			Summary: "Two network plugins are on, or the plugin's name does not fit the one that is.",
			Why:     "The installer stops if two plugins are on, and OpenShift's own SDN is on unless it is turned off. With the wrong name, nodes never become ready.",
			Fix:     "Set `openshift_use_openshift_sdn=false` and `os_sdn_network_plugin_name=cni` beside the other plugin's switch.",
		}},
		{nil, Rule{
			Name:    "registry-credentials",
			Summary: "The registry of OpenShift's images needs a login that the inventory does not give.",
			Why:     "registry.redhat.io, the default for the enterprise product in 3.11, refuses anonymous pulls.",
			Fix:     "Set both `oreg_auth_user` and `oreg_auth_password`, or name another registry in `oreg_url`.",
		}},
		{(*Cluster).unsupportedStorage, Rule{
			Name:    "unsupported-configuration",
			Summary: "The installer refuses a setting unless unsupported configurations are enabled.",
			Why:     "It knows that some settings, such as logging on NFS or nodes without dnsmasq, give a cluster that works only in part.",
			Fix:     "Change the setting, or set `openshift_enable_unsupported_configurations=true`.",
		}},
		{nil, Rule{
			Name:    "cloud-provider-settings",
			Summary: "A cloud provider is unknown, or lacks a setting that it needs.",
			Why:     "The installer stops without the provider's required settings, and ignores a provider that it does not know.",
			Fix:     "Set the variable that the message names.",
		}},
		{(*Cluster).consolePort, Rule{
			Name:    "console-port",
			Summary: "The web console's port is not the API's.",
			Why: "From 3.9 the console is served through the API's port. The installer compares the two without converting them, " +
				"so a number differs from the same number in quotes.",
			Fix: "Set `openshift_master_api_port` and `openshift_master_console_port` to the same value, written the same way, or set neither.",
		}},
		{(*Cluster).misspeltHealthChecks, Rule{
			Name:    "health-check",
			Summary: "A name in `openshift_disable_check` is a slip for that of a health check.",
			Why:     "The installer passes over a name that it does not know, so the check still runs and may stop the installation.",
			Fix:     "Spell the names as the help says, with commas between them.",
		}},
		{(*Cluster).unlistedRegistries, Rule{
			Name:    "registry-allow-list",
			Summary: "The inventory uses a registry that its own image policy does not allow.",
			Why:     "The installer of 3.11 stops, since the cluster could not import those images.",
			Fix:     "Add the registry's host to the allowed registries.",
		}},
	})
}

// rivalNetworkPlugins reports a switch that turns on a second plugin.
func (c *Cluster) rivalNetworkPlugins() []Finding {
	const sdn = "openshift_use_openshift_sdn"
	switches := []string{sdn, "openshift_use_flannel", "openshift_use_nuage", "openshift_use_contiv", "openshift_use_calico"}
	if c.Release >= 10 {
		switches = append(switches, "openshift_use_kuryr", "openshift_use_nsx")
	}
	var findings []Finding
	for i, name := range switches {
		if i == 0 || c.defined[name] == nil {
			continue
		}
		for _, setting := range c.Inventory.Settings(name) {
			rival := ""
			setting.Hosts = hostsWhere(setting.Hosts, func(host *inventory.Host) bool {
				j := slices.IndexFunc(switches[:i], func(other string) bool {
					// Release 3.2 takes an unset SDN to be off for Nuage.
					byDefault := !c.IsSet(host, other) && (host.UnreadVault() || c.Release == 2 && name == "openshift_use_nuage")
					return isOn(c.Value(host, other)) && !byDefault
				})
				if j < 0 || !isOn(c.Value(host, name)) || !slices.ContainsFunc(installerGroups(), host.In) {
					return false
				}
				rival = switches[j]
				return true
			})
			help := "turn one of them off"
			if rival == sdn {
				help = "set " + sdn + "=false: it is true by default"
			}
			if rival != "" {
				findings = append(findings, atSetting(setting).saying(Error, name+" and "+rival+" are both true, but a cluster has one network plugin", help))
			}
		}
	}
	return findings
}

func (c *Cluster) consolePort() []Finding {
	const console, api = "openshift_master_console_port", "openshift_master_api_port"
	master := c.FirstMaster()
	consolePort, apiPort := c.shared(console), c.shared(api)
	if c.Release < 9 || master == nil || master.UnreadVault() || !consolePort.Is(inventory.Int) || !apiPort.Is(inventory.Int) {
		return nil
	}
	help := fmt.Sprintf("set both %s and %s to the same port, written the same way", api, console)
	if consolePort.Int != apiPort.Int {
		return []Finding{c.atShared(console, api).saying(errorIf(c.IsSet(master, console)),
			fmt.Sprintf("the console's port is %s and the API's is %s, but from 3.9 on they must be the same", shown(consolePort), shown(apiPort)), help)}
	}
	// The installer's default for the API's port is a number in 3.9, and text later.
	apiIsText := master.Var(api).Is(inventory.String) || !c.IsSet(master, api) && c.Release >= 10
	if !c.IsSet(master, console) || master.Var(console).Is(inventory.String) == apiIsText {
		return nil
	}
	kinds := "is text and the API's port is a number"
	if apiIsText {
		kinds = "is a number and the API's port is text"
	}
	return []Finding{c.atShared(console).saying(Error,
		fmt.Sprintf("%s %s, so the installer finds that %s is not %s", console, kinds, shown(consolePort), shown(apiPort)), help+", or set neither")}
}

// checksSanity reports whether the installer checks each host's variables before it starts.
func (c *Cluster) checksSanity() bool {
	return c.Release >= 9 && !isTruthy(c.shared("skip_sanity_checks"))
}

func (c *Cluster) unlistedRegistries() []Finding {
	if c.Release < 11 || !c.checksSanity() {
		return nil
	}
	allowedBy, patterns := c.allowedRegistries()
	if allowedBy == "" {
		return nil
	}
	var findings []Finding
	for _, name := range []string{"openshift_metrics_image_prefix", "openshift_logging_image_prefix", "openshift_service_catalog_image_prefix", "openshift_docker_insecure_registries"} {
		value := c.FirstMaster().Var(name)
		if value == nil {
			continue
		}
		for _, registry := range append([]*inventory.Value{value}, value.Items...) {
			allows := func(pattern string) bool {
				matched, _ := path.Match(pattern, registryHost(registry.Text))
				return matched
			}
			if knownText(registry) != "" && !slices.ContainsFunc(patterns, allows) {
				at := atSetting(inventory.Setting{Definition: c.FirstMaster().Definition(name), Value: registry, Hosts: c.Masters()[:1]})
				findings = append(findings, at.saying(Error, fmt.Sprintf("the registry %s in %s is not among the allowed registries", shown(registry), name), "add its host to "+allowedBy))
			}
		}
	}
	return findings
}

// allowedRegistries returns the variable that limits imports, if one is known to, and its patterns without ports.
func (c *Cluster) allowedRegistries() (variable string, patterns []string) {
	variable = "openshift_master_image_policy_allowed_registries_for_import"
	list := c.shared(variable)
	if !c.IsSet(c.FirstMaster(), variable) {
		variable = "openshift_master_image_policy_config"
		list = c.shared(variable).Get("allowedRegistriesForImport")
	}
	if !c.IsSet(c.FirstMaster(), variable) || !list.Is(inventory.List) || list.FirstUnknown() != nil {
		return "", nil
	}
	for _, item := range list.Items {
		pattern := knownText(item) + knownText(item.Get("domainName"))
		if colon := strings.LastIndexByte(pattern, ':'); colon >= 0 {
			pattern = pattern[:colon]
		}
		patterns = append(patterns, pattern)
	}
	return variable, patterns
}

// registryHost is the host in the name of an image or a registry.
func registryHost(name string) string {
	if _, rest, found := strings.Cut(name, "://"); found {
		name = rest
	}
	if end := strings.IndexAny(name, ":/"); end >= 0 {
		name = name[:end]
	}
	return strings.ToLower(name)
}
