package validate

import (
	"strings"
	"testing"
)

// A mistake is lines for clusterINI, and the findings that they give in each of
// some releases. Releases are separated by spaces, and lines and findings by "; ".
type mistake struct{ name, releases, lines, want string }

func wantMistakes(t *testing.T, mistakes []mistake, files ...map[string]string) {
	t.Helper()
	for _, m := range mistakes {
		for release := range strings.FieldsSeq(m.releases) {
			t.Run(m.name+" in "+release, func(t *testing.T) {
				t.Parallel()
				wantFindings(t, runOn(t, clusterINI(release, strings.Split(m.lines, "; ")...), Options{}, files...), splitWants(m.want)...)
			})
		}
	}
}

func splitWants(wants string) []string {
	if wants == "" {
		return nil
	}
	return strings.Split(wants, "; ")
}

// Whatever a variable holds, and with or without a master, each finding has a place.
func TestOddValuesGetLocatedFindings(t *testing.T) {
	names := strings.Fields(`openshift_master_named_certificates openshift_master_ca_certificate openshift_hosted_registry_routecertificates
		openshift_hosted_router_certificate openshift_additional_ca openshift_console_cert openshift_docker_options openshift_portal_net
		osm_cluster_network_cidr osm_host_subnet_length openshift_ip openshift_hostname openshift_master_cluster_hostname openshift_master_cluster_method
		openshift_master_console_port openshift_use_calico openshift_hosted_metrics_deploy openshift_hosted_registry_storage_access_modes
		openshift_hosted_registry_storage_volume_size openshift_master_image_policy_allowed_registries_for_import openshift_docker_insecure_registries
		openshift_management_install_management openshift_storage_glusterfs_image`)
	for _, value := range []string{"", "None", "true", "-7", "x", "[]", "[None, 1, {}, {'names': 2, 'certfile': []}]", "{'certfile': 1}", "{{ ansible_fqdn }}"} {
		lines := []string{"openshift_hosted_registry_storage_kind=nfs", "openshift_hosted_registry_storage_host=filer"}
		for _, name := range names {
			lines = append(lines, name+"="+value)
		}
		lines = append(lines, "[glusterfs]", "n1.example.com")
		for _, ini := range []string{clusterINI("3.6", lines...), clusterINI("3.11", lines...), strings.ReplaceAll(clusterINI("3.11", lines...), "masters", "web")} {
			for _, f := range runOn(t, ini, Options{}).Findings {
				if f.Pos.Line == 0 {
					t.Errorf("with %q, this has no line: %s", value, f.Message)
				}
			}
		}
	}
}

func TestFindingsPointIntoYAML(t *testing.T) {
	wantFindings(t, runOn(t, clusterINI("3.9"), Options{}, map[string]string{
		"group_vars/OSEv3.yml":         "openshift_portal_net: 10.130.0.0/16\nopenshift_master_named_certificates:\n- certfile: a.crt\n  keyfile: ''\n",
		"host_vars/n1.example.com.yml": "openshift_use_flannel: yes\n",
	}), "1:23 error network-overlap", "3:13 warning file-unavailable", "4:12 error named-certificate", "1:24 error network-plugin")
}

func TestInWords(t *testing.T) {
	for names, want := range map[string]string{"": "", "a": "a", "a b": "a and b", "a b c": "a, b and c", "a b c d e": "a, b, c and 2 more"} {
		if got := inWords(strings.Fields(names)); got != want {
			t.Errorf("inWords(%q) = %q, want %q", names, got, want)
		}
	}
}
