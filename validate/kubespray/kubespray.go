// Package kubespray is the pack for Kubespray. Its types, and the rules between settings, are CUE in schema/kubespray.
// The rules here are those that need arithmetic, a table, or several hosts at once.
package kubespray

import (
	"strconv"
	"strings"

	known "stocktake/schema/kubespray"
	"stocktake/validate/check"
)

// Pack checks inventories for Kubespray 2.24 to 2.31.
var Pack = &check.Pack{
	Name:  "kubespray",
	Title: "Kubespray",
	// Other installers have kube_node, k8s_cluster and kube-master too.
	Marks: check.Marks{
		Groups:       []string{controlPlane, "kube-control-plane", "k8s-cluster", reflectors, "calico-rr"},
		Prefixes:     []string{"kube_network_plugin", "kube_service_addresses", "kube_pods_subnet", "etcd_deployment_type"},
		CommonGroups: []string{"kube-master", "kube-node"},
	},
	// Each release pins a version from 2.16 to 2.18, and those read an inventory alike.
	Ansible:      16,
	Schema:       known.Files(),
	Catalogue:    known.Catalogue(),
	Releases:     known.Releases(),
	ParseRelease: known.ParseRelease,
	Release:      findRelease,
	Unconfirmed:  unconfirmedRelease,
	AddGroups:    addGroups,
	Installer:    installer,
	Rules: []*check.Rule{
		unknownReleaseRule, versionFormatRule, unsupportedVersionRule, featureGateRule, outdatedValueRule, switchAsTextRule,

		missingGroupRule, outsideClusterRule, etcdQuorumRule, etcdRuntimeRule, hostNameRule, settingMissesHostsRule,

		networkAddressRule, networkOverlapRule, networkSizeRule, duplicateAddressRule, addressPoolRule,
	},
}

var installer = check.Installer{
	Groups:            []string{controlPlane, workers, cluster, etcd},
	SettingsGroup:     controlPlane,
	Prefixes:          known.Prefixes(),
	Names:             known.Offered(),
	ComponentPrefixes: []string{"etcd_", "containerd_", "crio_", "docker_", "cert_manager_", "helm_", "dns_", "node_", "cinder_", "audit_"},
	InternalPrefixes:  []string{"_"},
	Defines:           defines,
	Uses:              uses,
	Idle:              isIdle,
	Overlooks:         overlooks,
}

// from reports whether the release is a given one or a later one: from(s, 28) holds from 2.28.
func from(s *check.Subject, minor int) bool { return minorOf(s.Release) >= minor }

func minorOf(release string) int {
	minor, _ := strconv.Atoi(strings.TrimPrefix(release, "2.")) // It is one of the pack's.
	return minor
}

// asserted is the severity of what an assertion stops, and would do little harm without it.
func asserted(s *check.Subject) check.Severity {
	return check.ErrorIf(s.Shared("ignore_assert_errors").IsOff())
}
