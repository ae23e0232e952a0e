package validate

import (
	"strings"
	"testing"
)

func TestJinjaInACluster(t *testing.T) {
	for lines, want := range map[string][]string{
		"oreg_auth_user={{ puller }}\noreg_auth_password=x":                 {"10:16 error undefined-reference: puller"},
		"domain=example.com\nosm_custom_cors_origins=['a', '{{ domian }}']": {"11:31 error undefined-reference: did you mean domain?"},
		"mine=['{{ gone.a }}', '{{ gone.b }}', '{{ lost }}']":               {"10 warning undefined-reference: gone", "10 warning undefined-reference: lost"},
		"mine={{ gone }}": {"10 warning undefined-reference: gone"},
		"openshift_metrics_hawkular_hostname={{ gone }}":                                             {"10 warning undefined-reference"},
		"mine={{ gone }}\nosm_custom_cors_origins=['{{ mine }}', '{{ mine }}']":                      {"10 error undefined-reference: mine, gone"},
		"mine={{ groups.master[0] }}":                                                                {"10 warning undefined-reference: did you mean groups.masters?"},
		"mine={{ groups.masters[1] }}":                                                               {"10 warning undefined-reference: has no item 1"},
		"mine={{ gone | default(1) }} {{ ansible_fqdn }} {{ lookup('pipe', 'id') }}":                 nil,
		"mine=['{{ openshift.common.ip }}', '{{ debug_level }}', '{{ groups.oo_first_master[0] }}']": nil,
		"osm_custom_cors_origins=['{{ origin }}']\n[masters:vars]\norigin=a":                         nil,
		"openshift_public_hostname={{ public }}\n[masters:vars]\npublic=a.example.com":               {"10 error undefined-reference: only for other hosts"},
		"a={{ b }}\nb={{ c }}\nc={{ a }}\nd={{ b }}":                                                 {"10 error jinja-error: through b"},
		"mine=pass{#word":                         {"10 error jinja-error: #}, raw"},
		"mine={{ inventory_hostname + 1 }}":       {"10 error jinja-error: a string and a number"},
		"mine={{ range(10 ** 9) | list | last }}": {"10 error jinja-error: limit"},
	} {
		t.Run(lines, func(t *testing.T) { wantFindings(t, runOn(t, clusterINI("3.11", lines), Options{}), want...) })
	}
}

func TestUndefinedNamesItsHosts(t *testing.T) {
	result := runOn(t, "a ip=10.0.0.1\nb\nc\n[all:vars]\nurl=http://{{ ip }}/{{ inventory_hostname }}\n", Options{NoPack: true})
	wantFindings(t, result, "5 warning undefined-reference")
	if f := result.Findings[0]; f.Variable != "url" || strings.Join(f.Hosts, " ") != "b c" {
		t.Errorf("got %s on %v", f.Variable, f.Hosts)
	}
}
