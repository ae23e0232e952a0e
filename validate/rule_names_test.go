package validate

import (
	"slices"
	"strings"
	"testing"

	"stocktake/inventory"
	"stocktake/schema"
)

// only keeps the findings of some families.
func only(result *Result, families ...family) *Result {
	rules := rulesOf(families)
	result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool {
		return !slices.ContainsFunc(rules, func(rule Rule) bool { return rule.Name == f.Rule })
	})
	return result
}

func TestNames(t *testing.T) {
	for _, c := range []struct{ release, lines, want string }{
		{"3.11", "orge_url=x", "10:1 warning misspelt-variable: did you mean oreg_url?"},
		{"3.11", "opensift_master_api_port=1", "10 warning misspelt-variable: openshift_master_api_port"},
		{"3.11", "OPENSHIFT_MASTER_API_PORT=1", "10 warning misspelt-variable: openshift_master_api_port"},
		{"3.11", "glusterfs_device=x", "10 warning misspelt-variable: glusterfs_devices"},
		{"3.11", "openshift_master_router_certificates=x", "10 warning misspelt-variable: openshift_hosted_router_certificate"},
		{"3.11", "master_cluster_hostname=x", "10 warning misspelt-variable: openshift_master_cluster_hostname"},
		{"3.11", "openshift_osm_default_node_selector=a=b", "10 warning misspelt-variable: osm_default_node_selector"},
		{"3.11", "openshift_node_lables=x", "10 warning misspelt-variable: does not read either, openshift_node_groups"},
		{"3.6", "osm_controller_lease_ttl=10", ""},
		{"3.7", "osm_controller_lease_ttl=10", "10 warning dead-variable: the last release to read it was 3.6"},
		{"3.11", "osm_default_subdomain=x.example.com", "10 warning dead-variable: use openshift_master_default_subdomain"},
		{"3.10", "openshift_metrics_cassanda_pvc_storage_class_name=x", "10 warning dead-variable: openshift_metrics_cassandra_pvc"},
		{"3.7", "openshift_cluster_monitoring_operator_install=false", "10 warning future-variable: 3.10"},
		{"3.4", "openshift_metrics_install_metrics=false", "10 warning future-variable: openshift_hosted_metrics_deploy"},
		{"3.9", "openshift_hosted_metrics_deploy=false", "10 warning deprecated-variable: openshift_metrics_install_metrics"},
		{"3.11", "openshift_hosted_metrics_deploy=false", "10 error refused-variable: openshift_metrics_install_metrics"},
		{"3.11", "openshift_hosted_metrics_deploy=false\nskip_sanity_checks=True", "10 warning dead-variable"},
		{"3.9", "openshift_master_extensions=[]\nskip_sanity_checks=True", "10 error refused-variable"},
		{"3.11", "openshift_hostname=x\ny={{ openshift_hostname }}", "10 error refused-variable"},
		{"3.11", "[bastion]\nb openshift_hostname=x", ""},
		{"3.11", "openshift_ip=192.0.2.1", ""},
		{"3.11", "ansible_usr=x\nl_thing=1\nopenshift_acme_team=x\ncluster_ids=1\netcd_ip1=x\nvcenter_user=x\npublic_ip=x", ""},
		{"3.11", "openshift_master_api_prot=1\ny={{ openshift_master_api_prot }}", ""},
		{"3.10", "openshift_loggingops_storage_glusterfs_readOnly=false", ""},
	} {
		t.Run(c.release+" "+c.lines, func(t *testing.T) {
			want := slices.DeleteFunc([]string{c.want}, func(text string) bool { return text == "" })
			wantFindings(t, only(runOn(t, clusterINI(c.release, c.lines), Options{}), nameFamily()), want...)
		})
	}
}

func TestUpgradeListsAllThatMustChange(t *testing.T) {
	ini := clusterINI("3.9", "openshift_image_tag=v3.9.0", "openshift_hosted_metrics_deploy=false", "openshift_ip=192.0.2.1", "openshift_dns_ip=192.0.2.2")
	wantFindings(t, only(runOn(t, ini, Options{Release: 11}), nameFamily(), releaseFamily()),
		"8 error version-mismatch: 3.9, 3.11", "10 error version-mismatch", "11 error refused-variable",
		"12 warning dead-variable: early builds", "13 warning dead-variable", "23 error refused-variable: openshift_node_groups")
}

func TestAMisspeltVariableThatIsNeededIsOneError(t *testing.T) {
	ini := strings.Replace(clusterINI("3.11"), "deployment_type", "deployement_type", 1)
	wantFindings(t, runOn(t, ini, Options{}), "7 error misspelt-variable: openshift_deployment_type is not set")
	ini = clusterINI("3.11", "oreg_auth_user=u", "oreg_auth_pasword=NEVER-PRINT-ME")
	wantFindings(t, runOn(t, ini, Options{}), "11 error misspelt-variable: oreg_auth_password")
}

// repaired returns a file with the repairs of all findings in it made.
func repaired(t *testing.T, result *Result, file, text string) string {
	t.Helper()
	var edits []inventory.Edit
	for _, f := range result.Findings {
		if f.Repair != nil && strings.HasSuffix(f.Repair.Start.File, file) {
			edits = append(edits, inventory.Edit{Start: f.Repair.Start, End: f.Repair.End, Text: f.Repair.Text})
		}
	}
	edited, err := inventory.ApplyEdits([]byte(text), edits)
	if err != nil {
		t.Fatal(err)
	}
	return string(edited)
}

// In the cases, DEAD is dropped and SLIP becomes RIGHT. No "after" means no repair.
func spellOut(text string) string {
	return strings.NewReplacer("DEAD", "osm_controller_lease_ttl", "SLIP", "openshift_master_api_prot", "RIGHT", "openshift_master_api_port").Replace(text)
}

func TestNameRepairsInINI(t *testing.T) {
	for before, after := range map[string]string{
		"a=1\n  DEAD = 10  \nb=2":                "a=1\nb=2",
		"SLIP = 443":                             "RIGHT = 443",
		"[nodes]\nn a=é  DEAD=\"1 2\" SLIP=1 #c": "[nodes]\nn a=é RIGHT=1 #c",
		"[nodes]\nn[1:3]\tDEAD=1":                "[nodes]\nn[1:3]",
		"openshift_hosted_metrics_deploy=false":  "openshift_metrics_install_metrics=false",
		"SLIP=443\nRIGHT=8443":                   "",
		"SLIP=[1]":                               "",
		"SLIP=1\nopenshift_master_api_pot=2":     "RIGHT=1\nopenshift_master_api_pot=2",
		"[nodes]\nn \"DEAD=1\"":                  "[nodes]\nn",
	} {
		if after == "" {
			after = before
		}
		for _, end := range []string{"\n", "\r\n"} {
			file := func(lines string) string { return strings.ReplaceAll(clusterINI("3.11", spellOut(lines)), "\n", end) }
			if got := repaired(t, runOn(t, file(before), Options{}), "hosts.ini", file(before)); got != file(after) {
				t.Errorf("%q: got\n%s", before, got)
			}
		}
	}
}

func TestNameRepairsInYAML(t *testing.T) {
	for before, after := range map[string]string{
		"a: 1\nDEAD: 10 # why\n# next\nb: 2":      "a: 1\n# next\nb: 2",
		"a: 1\nDEAD: 10":                          "a: 1\n",
		"DEAD:\n  - 1\n  - {a: 2}\n\nb: 2\n":      "\nb: 2\n",
		"DEAD: |\n  one\n  two\nb: 2\n":           "b: 2\n",
		"DEAD:\nb: 2\n":                           "b: 2\n",
		"'SLIP': 443\n":                           "'RIGHT': 443\n",
		"{\n \"DEAD\": 1,\n \"SLIP\": 443\n}\n":   "{\n \"RIGHT\": 443\n}\n",
		"{\n \"a\": 1,\n\n \"DEAD\": 443\n}\n":    "",
		"{a: 1, DEAD: 2}\n":                       "",
		"DEAD: &ttl 10\nb: *ttl\n":                "",
		"DEAD: [&ttl 10]\nb: *ttl\n":              "",
		"a: &ttl 10\nc: 1\nDEAD: *ttl\nb: *ttl\n": "a: &ttl 10\nc: 1\nb: *ttl\n",
	} {
		if after == "" {
			after = before
		}
		result := runOn(t, clusterINI("3.11"), Options{}, map[string]string{"group_vars/OSEv3.yml": spellOut(before)})
		if got := repaired(t, result, "OSEv3.yml", spellOut(before)); got != spellOut(after) || len(result.Findings) == 0 {
			t.Errorf("%q: got %q", before, got)
		}
	}
}

func TestARenameLeadsToANameThatNeedsNoRepair(t *testing.T) {
	for entry := range schema.Entries() {
		if !entry.Renamed {
			continue
		}
		if next, _ := schema.Lookup(entry.Replacements[0]); next.Renamed && next.Deprecated != 0 {
			t.Errorf("%s is renamed to %s, which is renamed in turn", entry.Name, next.Name)
		}
	}
}
