package validate

import "testing"

func TestNeverRead(t *testing.T) {
	site := map[string]string{"site/roles/web/defaults/main.yml": "web_port: 80\nweb_root: /srv\n"}
	for lines, want := range map[string][]string{
		"web_prot=1":                                           {"3:1 warning never-read: web_prot, web_port"},
		"colour=red\nansible_user=root":                        {"3 warning never-read: remove it"},
		"web_port={{ a }}\na={{ b }}\nb=1":                     nil,
		"ansible_host={{ ip }}\nip=10.0.0.1":                   nil,
		"web_port={{ vars['p_' ~ 1] }}\np_1=1":                 nil,
		"web_port={{ web_root | length }}":                     nil,
		"lone={{ lone_too }}\nlone_too=1":                      {"3 warning never-read", "4 warning never-read"},
		"web_port={{ vars[web_root] }}\nweb_root=mine\nmine=1": nil,
		"colour=red\n[web]\nh colour=blue":                     {"3 warning never-read: set in 2 places"},
		"web_port={{ gone }}":                                  {"3 warning undefined-reference"},
	} {
		t.Run(lines, func(t *testing.T) {
			wantFindings(t, runOn(t, "h\n[all:vars]\n"+lines+"\n", Options{NoPack: true, Playbooks: []string{"site"}}, site), want...)
		})
	}
}

func TestNeverReadLeavesKnownNamesToTheCatalogue(t *testing.T) {
	site := map[string]string{"site/site.yml": "- when: [openshift_deployment_type, openshift_release, openshift_master_default_subdomain, openshift_node_group_name]"}
	result := runOn(t, clusterINI("3.11", "osm_controller_lease_ttl=30", "colour=red"), Options{Playbooks: []string{"site"}}, site)
	wantFindings(t, result, "10 warning dead-variable", "11 warning never-read")
}
