package validate

import (
	"strings"
	"testing"
)

// A trial is an inventory with one fault or none. In lines, "old => new" edits the valid inventory.
type trial struct {
	release, lines string
	want           []string
}

func checkTrials(t *testing.T, rows []trial) {
	for _, row := range rows {
		t.Run(row.release+" "+row.lines, func(t *testing.T) {
			ini := clusterINI(row.release, row.lines)
			if old, edited, isEdit := strings.Cut(row.lines, " => "); isEdit {
				ini = strings.ReplaceAll(clusterINI(row.release, ""), old, edited)
			}
			wantFindings(t, runOn(t, ini, Options{}), row.want...)
		})
	}
}

func TestAMisspellingStandsForItsConsequences(t *testing.T) {
	checkTrials(t, []trial{
		{"3.7", "node_labels => node_lables", []string{"20 error misspelt-variable: region=infra, did you mean openshift_node_labels?"}},
		{"3.11", "group_name=node-config-compute => group=node-config-compute", []string{"21 error misspelt-variable: did you mean openshift_node_group_name?"}},
		{"3.11", "_name=node-config-i => _nam=node-config-i", []string{"20 error misspelt-variable: did you mean openshift_node_group_name?"}},
		{"3.9", "openshift_use_flannel=true\nopenshift_use_openshift_sdm=false", []string{"11 error misspelt-variable: both true"}},
		{"3.11", "openshift_hosted_registry_storage_kind=nfs\nopenshift_hosted_registry_storage_hots=nas", []string{"11 error misspelt-variable: no NFS server"}},
		{"3.11", "openshift_use_flannel=true\nopenshift_master_api_prot=443", []string{"10 error network-plugin", "11 warning misspelt-variable"}},
		{
			"3.11", "openshift_master_identity_providers=[{'name': 'l', 'kind': 'LDAPPasswordIdentityProvider', 'url': 'ldap://d', 'insecure': True, " +
				"'bindDN': 'cn=a', 'bindPasswort': 'x', 'attributes': {'id': ['dn']}}]", []string{"10 error identity-provider: did you mean bindPassword?"},
		},
	})
}

func TestMistakesInTheLayout(t *testing.T) {
	checkTrials(t, []trial{
		{"3.11", "[OSEv3:vars] => [masters:vars]", []string{"7 error deployment-type: i1.example.com and n1.example.com"}},
		{"3.11", "[OSEv3:vars] => [all:vars]", nil},
		{"3.11", "[OSEv3:vars] => [nodes:vars]", nil},
		{"3.11", "[OSEv3:children] => [OSEv3]", []string{"1 error outside-osev3: masters and nodes, [OSEv3:children]"}},
		{"3.11", "n1.example.com => N1.example.com", []string{"21 warning host-name: lower case"}},
		{"3.11", "n1.example.com => n1.example.com,", []string{"21 warning host-name"}},
		{"3.11", "n1.example.com => n_1.example.com ansible_host=10.0.0.9", nil},
	})
}

func TestWhatIsMissingTogetherIsOneFinding(t *testing.T) {
	checkTrials(t, []trial{
		{"3.11", "openshift_cloudprovider_kind=vsphere", []string{"10 error cloud-provider-settings: vsphere_username, vsphere_host, vsphere_datastore are not set"}},
		{"3.11", "openshift_cloudprovider_kind=openstack", []string{"10 warning cloud-provider-settings: auth_url, openstack.conf"}},
		{"3.11", "openshift_cloudprovider_kind=openstack\nopenshift_cloudprovider_openstack_conf_file=os.conf", []string{"11 warning file-unavailable"}},
		{"3.11", "openshift_hosted_router_certificate={'certfile': 'tls/apps.crt'}", []string{"10 error router-certificate: has no keyfile or cafile"}},
		{"3.11", "openshift_hosted_registry_routetermination=reencrypt", []string{"10 error registry-route: keyfile or cafile"}},
	})
}

func TestValuesThatTheInstallerPassesOn(t *testing.T) {
	const groups = "openshift_node_groups=[{'name': 'node-config-master', 'labels': ['node-role.kubernetes.io/master=true']}, " +
		"{'name': 'node-config-infra', 'labels': ['node-role.kubernetes.io/infra=true']}, " +
		"{'name': 'node-config-compute', 'labels': ['node-role.kubernetes.io/compute=true'], 'edits': [{'key': 'kubeletArguments.max-pods', 'value': "
	checkTrials(t, []trial{
		{"3.11", "openshift_metrics_install_metrics=true\nopenshift_metrics_cassandra_limits_memory=2GB", []string{"11 error variable-type: quantity, 2GB"}},
		{"3.11", "openshift_logging_es_memory_limit=8g", []string{"10 warning variable-type: quantity"}},
		{"3.11", "openshift_logging_es_cpu_limit=500m\nopenshift_logging_es_pvc_size=", nil},
		{"3.11", "openshift_hosted_registry_replicas=two", []string{"10 warning variable-type: whole number"}},
		{"3.11", "os_firewall_use_firewalld=Ture", []string{"10 warning variable-type: did you mean true?"}},
		{"3.11", "os_firewall_use_firewalld=TRUE", nil},
		{"3.11", "openshift_disable_check=disk_availability, memory_avalability", []string{"10 warning health-check: did you mean memory_availability?"}},
		{"3.11", "openshift_disable_check=disk_availability docker_storage", []string{"10 warning health-check: comma"}},
		{"3.11", "openshift_disable_check=['ovs_version', '*', 'our_own']", nil},
		{"3.9", "openshift_node_kubelet_args={'max-pods': '40'}", []string{"10 error kubelet-arguments: max-pods"}},
		{"3.9", "openshift_node_kubelet_args={'max-pods': ['40']}", nil},
		{"3.11", groups + "[40]}]}]", []string{"10 error kubelet-arguments: max-pods"}},
		{"3.11", groups + "['40']}]}]", nil},
		{"3.11", groups + "'40', 'action': 'append'}]}]", nil},
		{"3.11", "oreg_url=https://r.example.com/origin-${component}:${version}", []string{"10 error image-format: scheme"}},
		{"3.11", "oreg_url=r.example.com/origin-${component}:${release}", []string{"10 error image-format: nothing fills in"}},
		{"3.11", "openshift_master_audit_config={'enabled': true}", []string{"10:43 error invalid-json: as a string"}},
		{"3.7", "nuage_vport_mtu=1400", []string{"10 warning dead-variable: its own vars"}},
	})
}

func TestAWrongValueThatIsNotUsedIsOnlyAWarning(t *testing.T) {
	checkTrials(t, []trial{
		{"3.11", "openshift_registry_selector={'a': 'b'}", []string{"10 error node-selector"}},
		{"3.11", "openshift_registry_selector={'a': 'b'}\nopenshift_hosted_registry_selector=node-role.kubernetes.io/infra=true", []string{"10 warning node-selector"}},
		{"3.11", "openshift_hosted_router_certificate={'certfile': 'tls/apps.crt'}\nopenshift_hosted_manage_router=false", []string{"10 warning router-certificate"}},
	})
}

func TestAnInferredReleaseGivesNoErrorThatItsNeighbourLacks(t *testing.T) {
	const release, newer = "openshift_release=\"3.11\"", "openshift_console_install=false\n"
	checkTrials(t, []trial{
		{"3.9", "openshift_release=\"3.9\" => openshift_metrics_storage_kind=nfs\nopenshift_metrics_storage_host=nas", []string{"8 warning unsupported-configuration: not in 3.7"}},
		{"3.11", release + " => openshift_logging_install_logging=true", []string{"8 warning logging-settings: not in 3.10"}},
		{"3.11", release + " => " + newer + "openshift_logging_install_logging=true", []string{"9 error logging-settings"}},
		{"3.11", release + " => openshift_use_flannel=true", []string{"8 error network-plugin"}},
	})
}
