package validate

import (
	"strings"
	"testing"
)

func TestNetworkPlugins(t *testing.T) {
	const noSDN = "openshift_use_openshift_sdn=false; os_sdn_network_plugin_name=cni; "
	wantMistakes(t, []mistake{
		{"beside the default SDN", "3.2 3.7 3.11", "openshift_use_flannel=true", "10 error network-plugin: openshift_use_openshift_sdn=false"},
		{"two others", "3.6 3.11", noSDN + "openshift_use_flannel=yes; openshift_use_calico=True", "13 error network-plugin: openshift_use_flannel"},
		{"one other", "3.6 3.11", noSDN + "openshift_use_calico=true", ""},
		{"turned off", "3.11", "openshift_use_calico=false", ""},
		{"on one host", "3.9", "[nodes]; n2.example.com openshift_use_calico=true", "11 error network-plugin"},
		{"Nuage before the default counted", "3.2", "openshift_use_nuage=true", ""},
		{"Kuryr before it counted", "3.9", "openshift_use_kuryr=true", ""},
		{"Kuryr", "3.10", "openshift_use_kuryr=true", "10 error network-plugin"},
		{"misspelt name", "3.4 3.11", "os_sdn_network_plugin_name=redhat/openshift-ovs-multitennant", `10 error network-plugin: did you mean "redhat/openshift-ovs-multitenant"`},
		{"Calico without cni", "3.11", "openshift_use_openshift_sdn=false; openshift_use_calico=true", "10 warning network-plugin: cni"},
	})
}

func TestInstallerChecks(t *testing.T) {
	const allowed = "openshift_master_image_policy_allowed_registries_for_import=['docker.io', '*.example.com:5000']; "
	wantMistakes(t, []mistake{
		{"no login", "3.11", "oreg_url=registry.redhat.io/openshift3/ose-${component}:${version}", "10 error registry-credentials: oreg_auth_password"},
		{"a login", "3.11", "oreg_url=registry.redhat.io/openshift3/ose-${component}:${version}; oreg_auth_user=u; oreg_auth_password=hunter22", ""},
		{"a user alone", "3.9", "oreg_auth_user=u", "10 error registry-credentials: oreg_auth_password"},
		{"no dnsmasq", "3.6 3.10", "openshift_use_dnsmasq=false", "10 error unsupported-configuration"},
		{"no dnsmasq, allowed", "3.7", "openshift_use_dnsmasq=false; openshift_enable_unsupported_configurations=true", ""},
		{"no dnsmasq, early", "3.5", "openshift_use_dnsmasq=false", ""},
		{"old Prometheus", "3.11", "openshift_hosted_prometheus_deploy=true", "10 error unsupported-configuration"},
		{"aws without an id", "3.7 3.11", "openshift_cloudprovider_kind=aws", "10 error cloud-provider-settings: openshift_clusterid"},
		{"aws without an id, early", "3.6", "openshift_cloudprovider_kind=aws", ""},
		{"gce without a prefix", "3.9", "openshift_cloudprovider_kind=gce; openshift_gcp_project=p", "10 error cloud-provider-settings: openshift_gcp_prefix"},
		{"unknown cloud", "3.9", "openshift_cloudprovider_kind=gcp", `10 warning cloud-provider-settings: "gce"`},
		{"restart mode", "3.2 3.11", "openshift_rolling_restart_mode=service", "10 error variable-type: services"},

		{"console apart", "3.9 3.11", "openshift_master_console_port=9443", "10 error console-port: 9443, 8443"},
		{"console apart, early", "3.7", "openshift_master_console_port=9443", ""},
		{"console left behind", "3.11", "openshift_master_api_port=9443", "10 warning console-port"},
		{"both ports", "3.9 3.11", "openshift_master_api_port=9443; openshift_master_console_port=9443", ""},
		{"number against the default text", "3.10 3.11", "openshift_master_console_port=8443", "10 error console-port: number, text"},
		{"number against the default number", "3.9", "openshift_master_console_port=8443", ""},
		{"text against a number", "3.11", `openshift_master_api_port=9443; openshift_master_console_port="9443"`, "11 error console-port"},

		{"unlisted registry", "3.11", allowed + "openshift_docker_insecure_registries=['a.example.com', 'b.example.org']", "11:56 error registry-allow-list: b.example.org"},
		{"listed registry", "3.11", allowed + "openshift_docker_insecure_registries=https://A.example.com:443/x", ""},
		{"unlisted, unchecked", "3.11", allowed + "openshift_docker_insecure_registries=b.example.org; skip_sanity_checks=true", ""},
		{
			"unlisted in the policy", "3.11",
			`openshift_master_image_policy_config={"allowedRegistriesForImport": [{"domainName": "docker.io"}]}; openshift_docker_insecure_registries=b.example.org`,
			"11 error registry-allow-list: openshift_master_image_policy_config",
		},
	})
}

func TestEachCloudSettingIsAskedFor(t *testing.T) {
	for cloud, settings := range map[string][]string{
		"vsphere": {"username", "password", "host", "datacenter", "datastore"},
		"azure":   {"client_id", "client_secret", "tenant_id", "subscription_id", "resource_group", "location"},
	} {
		for _, missing := range settings {
			lines := []string{"openshift_cloudprovider_kind=" + cloud}
			for _, setting := range settings {
				if setting != missing {
					lines = append(lines, "openshift_cloudprovider_"+cloud+"_"+setting+"=q7"+strings.Repeat("z", 6))
				}
			}
			wantFindings(t, runOn(t, clusterINI("3.11", lines...), Options{}), "10 error cloud-provider-settings: "+cloud+"_"+missing)
		}
	}
}
