package validate

import (
	"strings"
	"testing"
)

func TestRoles(t *testing.T) {
	const (
		named  = "openshift_master_cluster_hostname=api.example.com; "
		second = "[masters]; m2.example.com; [nodes]; m2.example.com"
		newOld = "[OSEv3:children]; new_masters; new_nodes; new_etcd; [new_masters]; [new_nodes]; [new_etcd]; "
	)
	wantMistakes(t, []mistake{
		{"outside OSEv3", "3.2 3.11", "[nfs]; store.example.com", "10 error outside-osev3: nfs, [OSEv3:children], store.example.com"},
		{"inside through another group", "3.11", "[nfs]; m1.example.com", ""},
		{"misspelt", "3.11", "[new_node]; n2.example.com", "10 warning missing-group: new_nodes"},
		{"one's own groups", "3.11", "[db]; d1; [master]; m1.example.com; [dns]; d2", ""},
		{"two etcd members", "3.2 3.11", "[etcd]; n1.example.com", "11 warning etcd-quorum: 2 members"},
		{"three etcd members", "3.11", "[etcd]; n1.example.com; i1.example.com", ""},
		{"balancer", "3.2 3.11", "[lb]; m1.example.com", "11 error balancer-on-master: 8443"},
		{"two NFS servers", "3.7", "[nfs]; m1.example.com; n1.example.com", "12 error nfs-hosts"},
		{"two NFS servers, early", "3.6", "[nfs]; m1.example.com; n1.example.com", "12 warning nfs-hosts"},
		{"not a node", "3.9 3.11", named + "[masters]; m2.example.com", "12 error master-not-node: m2.example.com"},
		{"not a node, early", "3.7", named + "[masters]; m2.example.com", "12 warning master-not-node"},
		{"no shared name", "3.11", second + " openshift_node_group_name=node-config-master", "10 error several-masters: openshift_master_cluster_hostname"},
		{"no shared name, early", "3.9", second, "10 warning several-masters"},
		{"a misspelt shared name", "3.11", "openshift_master_cluster_hostnme=api.example.com; " + second + " openshift_node_group_name=node-config-master", "10 error misspelt-variable: 2 masters"},
		{"no method", "3.2 3.6", named + second, "11 error several-masters: openshift_master_cluster_method=native"},
		{"the default method", "3.7", named + second, ""},
		{"pacemaker", "3.2 3.7", named + "openshift_master_cluster_method=pacemaker; " + second, "11 error several-masters: native"},
		{"a new master alone", "3.9", named + newOld + "[new_masters]; m2.example.com", "19 error scale-up: [new_nodes]"},
		{"a new master and node", "3.9", named + newOld + "[new_masters]; m2.example.com; [new_nodes]; m2.example.com", ""},
		{"new etcd on a new node", "3.9", newOld + "[new_nodes]; n2; [new_etcd]; n2; e3", "20 warning scale-up: n2"},
		{"left over", "3.9", newOld + "[new_nodes]; n1.example.com", "18 warning scale-up: already"},
	})
}

func TestMissingGroups(t *testing.T) {
	const noEtcd = "[etcd]\nm1.example.com"
	for _, test := range []struct{ name, release, old, replacement, want string }{
		{"no etcd", "3.7", noEtcd, "[etcd]", "15 error missing-group: [etcd]"},
		{"no etcd for a static pod", "3.11", noEtcd, "[etcd]", "15 error missing-group: [etcd]"},
		{"embedded etcd", "3.6", noEtcd, "[etcd]", ""},
		{"singular", "3.11", "masters", "master", "12 error missing-group: [master], did you mean masters"},
		{"another case", "3.11", "OSEv3", "OSEV3", "1 warning missing-group: OSEv3"},
	} {
		t.Run(test.name, func(t *testing.T) {
			wantFindings(t, runOn(t, strings.ReplaceAll(clusterINI(test.release), test.old, test.replacement), Options{}), splitWants(test.want)...)
		})
	}
}

func TestHostNames(t *testing.T) {
	long := strings.Repeat("a", 52) + ".example.com"
	wantMistakes(t, []mistake{
		{"64 characters", "3.7 3.9", "[nodes]; n2 openshift_hostname=" + long, "11 error host-name: 64, 63"},
		{"64 characters, early", "3.6", "[nodes]; n2 openshift_hostname=" + long, ""},
		{"long in public", "3.7 3.11", "openshift_public_hostname=" + long, "10 error host-name: openshift_public_hostname"},
		{"a URL", "3.11", "openshift_master_cluster_public_hostname=https://console.example.com:8443", "10 error host-name: scheme"},
		{"an address", "3.9", "openshift_master_cluster_hostname=192.0.2.1", ""},
		{"underscore", "3.9", "[nodes]; n2 openshift_hostname=n_2.example.com", "11 error host-name: DNS"},
		{"underscore in an alias", "3.9", "[nodes]; n_2 ansible_host=192.0.2.1", ""},
		{"upper case", "3.9", "[nodes]; n2 openshift_hostname=N2.example.com", "11 warning host-name: lower case"},
		{"twice", "3.9", "[nodes]; n2 openshift_hostname=n.example.com; n3 openshift_hostname=n.example.com", "12 error host-name: n2 and n3"},
		{"for every host", "3.9", "openshift_hostname=m1.example.com", "10 error host-name: same"},
		{"each host's own", "3.9", "openshift_hostname={{ inventory_hostname }}", ""},
		{"override", "3.11", "[nodes]; n1.example.com openshift_kubelet_name_override=n1", "11 warning host-name: prerequisites.yml"},
		{
			"override on a new node", "3.11", "[OSEv3:children]; new_nodes; [new_nodes]; n2 openshift_node_group_name=node-config-compute openshift_kubelet_name_override=n2",
			"13 error host-name",
		},
	})
}
