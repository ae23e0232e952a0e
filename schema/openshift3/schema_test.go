package openshift3

import (
	"testing"

	"stocktake/internal/testing/schematest"
)

func TestSchemaAgreesWithCUE(t *testing.T) {
	schematest.Run(t, Files(), Catalogue(), ReleaseNames(),
		`{deployment_type: origin, openshift_use_openshift_sdn: false, openshift_use_dnsmasq: false, openshift_pkg_version: -3.9.1}`,
		`{openshift_deployment_type: openshift-enterprise, deployment_subtype: registry, osm_default_subdomain: apps.example.com,
  openshift_hosted_metrics_deploy: true, openshift_http_proxy: "http://proxy", openshift_router_selector: a=b, skip_sanity_checks: true}`,
	)
}

func TestEveryVariableIsDescribedAndCatalogued(t *testing.T) {
	schematest.EveryVariableIsDescribedAndCatalogued(t, Files(), Catalogue(), ReleaseNames())
}

func TestParseRelease(t *testing.T) {
	for version, want := range map[string]Release{
		"3.11": 11, "v3.10.0": 10, "-3.7.23": 7, "1.5": 5, "3.2": 2, "3.1": 0, "3.8": 0, "1.6": 0, "4.2": 0, "3.110": 0, "latest": 0, "": 0,
	} {
		if got, err := ParseRelease(version); got != want || (err == nil) != (want != 0) {
			t.Errorf("%q: got %d, %v", version, got, err)
		}
	}
}
