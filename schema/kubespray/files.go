// Package kubespray holds what is known of Kubespray's variables: their types and rules in CUE,
// and the tables that ./generate writes from its history and from that of Kubernetes.
package kubespray

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"stocktake/schema"
)

var (
	//go:embed *.cue
	files embed.FS
	//go:embed catalogue.tsv
	catalogue string
	//go:embed offered.txt
	offered string
)

// Files returns the CUE files, for schema.Load.
func Files() fs.FS { return files }

// Catalogue says which release reads which name.
var Catalogue = sync.OnceValue(func() *schema.Catalogue {
	// Only the heading is read here, and the tests verify the whole file.
	opened, _ := schema.OpenCatalogue(catalogue, Releases())
	return opened
})

// Offered lists the variables that Kubespray offers its users under none of the Prefixes.
func Offered() []string { return strings.Fields(offered) }

// Prefixes start the names that are Kubespray's alone, the commonest first.
func Prefixes() []string {
	return []string{
		"kube_", "kubelet_", "kubeadm_", "calico_", "cilium_", "flannel_", "weave_", "metallb_", "nodelocaldns_", "coredns_",
		"loadbalancer_apiserver", "download_", "ingress_nginx_", "netchecker_", "cephfs_provisioner_", "rbd_provisioner_", "krew_",
		"local_path_provisioner_", "local_volume_provisioner_", "metrics_server_", "external_openstack_", "external_vsphere_",
	}
}

// Releases lists the supported releases, oldest first.
func Releases() []string {
	return []string{"2.24", "2.25", "2.26", "2.27", "2.28", "2.29", "2.30", "2.31"}
}

var releaseInVersion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:v|release-)?(2\.\d+)(?:\.\d+)?$`)
})

// ParseRelease returns the release of a version, a tag or a branch, such as v2.28.1 or release-2.28.
func ParseRelease(version string) (string, error) {
	releases := Releases()
	if match := releaseInVersion().FindStringSubmatch(version); match != nil && slices.Contains(releases, match[1]) {
		return match[1], nil
	}
	return "", fmt.Errorf("%q is not a release of Kubespray from %s to %s", version, releases[0], releases[len(releases)-1])
}
