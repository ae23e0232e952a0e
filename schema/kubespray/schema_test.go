package kubespray

import (
	"slices"
	"testing"

	"stocktake/internal/base/version"
	"stocktake/internal/testing/schematest"
	"stocktake/inventory"
	"stocktake/schema"
)

func TestSchemaAgreesWithCUE(t *testing.T) {
	schematest.Run(t, Files(), Catalogue(), Releases(),
		`{kube_network_plugin: cilium, kube_owner: root, enable_dual_stack_networks: true, cluster_name: a.example, cloud_provider: external}`)
}

func TestEveryVariableIsDescribedAndCatalogued(t *testing.T) {
	schematest.EveryVariableIsDescribedAndCatalogued(t, Files(), Catalogue(), Releases())
}

func TestTheSchemaAndTheTablesAgreeOnKubernetes(t *testing.T) {
	loaded, err := schema.Load(Files(), Catalogue())
	if err != nil {
		t.Fatal(err)
	}
	for _, release := range Releases() {
		stated := loaded.Bind(t.Context(), &inventory.Inventory{}, schema.Options{Release: release}).Value(nil, "kube_version").KnownText()
		if want := List(release, DefaultKubernetes)[0]; stated != want || !slices.Contains(List(release, "kubelet_checksums"), stated) {
			t.Errorf("%s: the default kube_version is %q, want %q with a checksum", release, stated, want)
		}
		if version.Numbers(stated)[1] > NewestMinor || version.Numbers(List(release, OldestKubernetes)[0])[1] < OldestMinor {
			t.Errorf("%s installs a Kubernetes whose feature gates are not known", release)
		}
	}
}

func TestParseRelease(t *testing.T) {
	for version, want := range map[string]string{
		"2.31": "2.31", "v2.28.1": "2.28", "release-2.24": "2.24", "2.23": "", "2.3": "", "3.11": "", "master": "", "": "",
	} {
		if got, err := ParseRelease(version); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", version, got, err)
		}
	}
}
