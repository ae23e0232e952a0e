// Package openshift3 is the pack for openshift-ansible, the installer of OpenShift 3: its model of a cluster, and its rules.
package openshift3

import (
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	schema3 "stocktake/schema/openshift3"
	"stocktake/validate/check"
)

// Pack checks inventories for OpenShift 3.2 to 3.11.
var Pack = &check.Pack{
	Name:  "openshift",
	Title: "OpenShift 3",
	Marks: check.Marks{
		Groups: []string{"OSEv3"},
		// Playbooks for OpenShift 4 have names that start with openshift_ too.
		Prefixes: []string{
			"openshift_deployment_type", "openshift_master_identity_providers", "openshift_master_default_subdomain",
			"openshift_master_cluster_", "openshift_hosted_", "openshift_node_group", "openshift_aws_clusterid",
			"openshift_aws_node_security_groups", "osm_cluster_network_cidr", "osm_default_", "oreg_url",
		},
		CommonGroups: []string{"masters", "nodes"},
	},
	Ansible:   9,
	Schema:    schema3.Files(),
	Catalogue: schema3.Catalogue(),
	Ahead: []string{
		"_working_variables", "_default_router", "_router_variables", "openshift_hosted_router_selector", nodeGroupsVariable,
		"_workloads", "openshift_hosted_registry_selector", "_infra_selector",
	},
	Releases:     schema3.ReleaseNames(),
	ParseRelease: parseRelease,
	Release:      findRelease,
	Installer:    installer,
	Rules: []*check.Rule{
		deploymentTypeRule, versionFormatRule, versionMismatchRule, unknownReleaseRule, imageFormatRule,

		missingGroupRule, outsideOSEv3Rule, masterNotNodeRule, etcdQuorumRule, balancerOnMasterRule, nfsHostsRule,
		severalMastersRule, scaleUpRule, hostNameRule,

		networkPluginRule, networkAddressRule, networkOverlapRule, networkSizeRule, duplicateAddressRule,

		unsupportedConfigurationRule, consolePortRule, healthCheckRule, registryAllowListRule, becomeOnLocalhostRule,

		sessionSecretsRule, masterSettingRule, invalidJSONRule, masterPathRule, masterSettingIgnoredRule, masterSettingUnsupportedRule,
		encryptionKeyRule,

		identityProviderRule, providerSettingsRule, providerCARule, htpasswdFileRule, htpasswdUsersRule,

		routerSettingsRule, routerEditRule, routerSettingUnusedRule, routerReplicasRule, routerPortRule,

		fileUnavailableRule, certificateFileRule, certificateKeyRule, certificateChainRule, certificateExpiryRule, certificateNamesRule,
		certificateInternalNameRule, certificateCollisionRule, namedCertificateRule, customCARule,

		nodeGroupRule, kubeletArgumentsRule, masterUnschedulableRule, nodeSelectorRule, noMatchingNodeRule,

		componentSettingsRule, metricsSettingsRule, volumeStorageRule, glusterfsSettingsRule,

		securityGroupRule,
	},
}

// installerGroups are the groups that the installer takes its hosts from.
var installerGroups = []string{
	"masters", "nodes", "etcd", "lb", "nfs", "new_masters", "new_nodes", "new_etcd", "glusterfs", "glusterfs_registry",
}

var installer = check.Installer{
	Groups:        installerGroups,
	SettingsGroup: "masters",
	Prefixes: []string{
		"openshift_", "osm_", "osn_", "oreg_", "os_sdn_", "os_firewall",
		"ansible_service_broker_", "template_service_broker_", "container_runtime_",
	},
	Names: []string{"deployment_type", "deployment_subtype", "containerized", "debug_level", "docker_version", "etcd_version"},
	ComponentPrefixes: []string{
		"etcd_", "glusterfs_", "docker_", "calico_", "contiv_", "flannel_", "kuryr_", "nsx_", "nuage_", "rhsub_",
	},
	InternalPrefixes: []string{"_", "l_", "l2_", "r_", "g_", "t_"},
	VersionVariables: versionVariables,
	Defines:          defines,
	Uses:             uses,
	Idle:             isIdle,
	Overlooks:        overlooks,
}

func defines(name, variable string) bool {
	return name == "openshift" || strings.HasPrefix(name, "groups.oo_") || name == "replicas" && variable == routersVariable
}

// uses tells the variables that no installation gets by without from those of components that may be turned off.
func uses(s *check.Subject, host *inventory.Host, name string) check.Use {
	onMastersAlone := spelling.HasPrefix(name, "openshift_master_", "osm_", "openshift_hosted_")
	switch {
	case !host.In("masters") && (onMastersAlone || !host.In("nodes")):
		return check.Never
	case strings.HasPrefix(name, "openshift_hosted_router") && !s.Shared("openshift_hosted_manage_router").IsOff(),
		spelling.HasPrefix(name, "openshift_master_", "osm_", "oreg_", "openshift_node_group"),
		slices.Contains(essentialVariables, name):
		return check.Always
	default:
		return check.Sometimes
	}
}

var essentialVariables = []string{
	"ansible_host", "ansible_ssh_host", "ansible_user", "ansible_ssh_user", "deployment_type", "openshift_deployment_type",
	"openshift_release", "openshift_image_tag", "openshift_pkg_version", "openshift_portal_net", "os_sdn_network_plugin_name",
	"openshift_hostname", "openshift_public_hostname", "openshift_ip", "openshift_public_ip", "openshift_node_labels",
}

func isIdle(s *check.Subject, name string) bool {
	isSet := func(other string) bool { return s.SettingsHost() != nil && s.SettingsHost().Definition(other) != nil }
	switch {
	case name == "openshift_registry_selector" && isSet("openshift_hosted_registry_selector"),
		name == "openshift_router_selector" && isSet(routerSelectorVariable):
		return true
	case spelling.HasPrefix(name, "openshift_hosted_router", "openshift_router_"):
		return s.Shared("openshift_hosted_manage_router").IsOff()
	case spelling.HasPrefix(name, "openshift_hosted_registry_selector", "openshift_registry_selector", "openshift_hosted_registry_route"):
		return s.Shared("openshift_hosted_manage_registry").IsOff()
	}
	return false
}

// overlooks knows that what 3.9 refuses is no part of the checks that can be skipped.
func overlooks(s *check.Subject, name string) bool {
	entry, _ := s.Lookup(name)
	return s.Shared("_sanity_checks").IsOff() && !entry.Refused.Has("3.9")
}
