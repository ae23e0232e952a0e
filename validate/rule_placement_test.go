package validate

import (
	"strings"
	"testing"

	"stocktake/inventory"
)

func TestNodeGroups(t *testing.T) {
	const (
		master  = "{'name': 'node-config-master', 'labels': ['node-role.kubernetes.io/master=true']}, "
		infra   = "{'name': 'node-config-infra', 'labels': ['node-role.kubernetes.io/infra=true']}, "
		compute = "{'name': 'node-config-compute', 'labels': ['node-role.kubernetes.io/compute=true', 'a=b,c=d'], 'edits': []}"
	)
	groups := func(list string) string { return nodeGroupsVariable + "=[" + list + "]" }
	runClusterCases(t, []clusterCase{
		{"own groups", "", groups(master+infra+compute) + "\nosm_default_node_selector=c=d", nil},
		{"CRI-O twin", "3.10", "openshift_hosted_router_selector=runtime=cri-o\n[nodes]\nn2 openshift_node_group_name=node-config-infra-crio", nil},
		{"empty", "", groups(""), []string{"10 error node-group: master=true or node-role.kubernetes.io/infra=true"}},
		{"no infra group", "", groups(master + compute), []string{"10 error node-group: infra=true"}},
		{"twice", "", groups(master + infra + infra + compute), []string{"10 error node-group: two node groups"}},
		{"labels as a dict", "", groups(master + "{'name': 'node-config-infra', 'labels': {'a': 'b'}}, " + compute), []string{"10 error node-group: labels, list"}},
		{"no labels", "", groups(master + "{'name': 'node-config-infra'}, " + compute), []string{"10 error node-group: has no labels"}},
		{"default group replaced", "", groups(master + infra), []string{"21 error node-group: node-config-compute, replaces all"}},
		{"slip", "", "[nodes]\nn[2:9] openshift_node_group_name=node-config-comput", []string{"11 error node-group: did you mean node-config-compute?"}},
		{"range without a group", "", "[nodes]\nn[2:9]", []string{"11 error node-group: has no openshift_node_group_name"}},
		{"misspelt variable", "", "[nodes]\nn2 openshift_node_group_nam=node-config-compute", []string{"11 error misspelt-variable: the node has no"}},
		{"only new nodes count", "", "[OSEv3:children]\nnew_nodes\n[nodes]\nn2\n[new_nodes]\nn3 openshift_node_group_name=node-config-compute", nil},
		{"group before 3.10", "3.9", "[nodes]\nn2 openshift_node_group_name=node-config-infra", []string{"11 warning node-group: openshift_node_labels"}},
	})
	ini := clusterINI("3.11")
	wantFindings(t, runOn(t, strings.Replace(ini, "node-config-master", "node-config-compute", 1), Options{}), "19 error node-group: a master")
	wantFindings(t, runOn(t, strings.ReplaceAll(ini, " openshift_node_group_name=", " # "), Options{}), "19 error node-group: no node has")
}

func TestSelectors(t *testing.T) {
	const logging = "openshift_logging_install_logging=true\n"
	runClusterCases(t, []clusterCase{
		{"router", "", routerSelectorVariable + "=region=infra", []string{"10 error no-matching-node: region=infra, the router, node group"}},
		{"router not managed", "", routerSelectorVariable + "=region=infra\nopenshift_hosted_manage_router=false", nil},
		{"one finding for all who share it", "", "openshift_hosted_infra_selector=a=b", []string{"10 error no-matching-node: the router, the registry, monitoring"}},
		{"near value", "3.6", "openshift_registry_selector=region=infr", []string{"10 error no-matching-node: the registry, nodes have region=infra"}},
		{"infra selector outranks up to 3.6", "3.6", "openshift_router_selector=a=b\nopenshift_hosted_infra_selector=region=infra", nil},
		{"and not later", "3.9", "openshift_router_selector=a=b\nopenshift_hosted_infra_selector=region=infra", []string{"10 error no-matching-node: a=b"}},
		{"every label counts", "3.9", routerSelectorVariable + "=region=infra,zone=east", []string{"10 error no-matching-node: region=infra,zone=east"}},
		{"spaces", "3.9", routerSelectorVariable + "=region=infra, zone=east", []string{"10 error node-selector: no spaces"}},
		{"dict where text", "", routerSelectorVariable + "={'region': 'infra'}", []string{"10 error node-selector: key=value"}},
		{"text where dict", "", "openshift_web_console_nodeselector=a=b", []string{"10 error node-selector: dict"}},
		{"console", "3.9", "openshift_web_console_nodeselector={'a': 'b'}", []string{"10 error no-matching-node: the web console"}},
		{"True is not true", "", logging + "openshift_logging_es_nodeselector={'node-role.kubernetes.io/infra': True}", []string{"11 error no-matching-node: infra=True, infra=true"}},
		{"component not installed", "", "openshift_metrics_hawkular_nodeselector={'a': 'b'}", nil},
		{"Fluentd labels its nodes", "3.9", logging + "openshift_logging_fluentd_nodeselector={'a': 'b'}", nil},
		{"but with one label", "3.9", logging + "openshift_logging_fluentd_nodeselector={'a': 'b', 'c': 'd'}", []string{"11 error node-selector: only one key"}},
		{"projects", "3.7", "osm_default_node_selector=region=primary", []string{"10 warning no-matching-node: projects"}},
		{"projects without a value", "", "osm_default_node_selector=compute", []string{"10 error node-selector: key=value"}},
		{"label of the cluster's", "", routerSelectorVariable + "=kubernetes.io/hostname=i1.example.com", nil},
		{"unknown labels", "3.7", routerSelectorVariable + "=a=b\n[nodes]\nn2 openshift_node_labels=\"{{ lookup('pipe', 'true') }}\"", nil},
		{"kubelet's labels", "3.7", routerSelectorVariable + "=a=b\n[nodes]\nn2 openshift_node_kubelet_args=\"{'node-labels': ['a=b']}\"", nil},
		{"cordoned", "", routerSelectorVariable + "=runtime=cri-o\n[nodes]\nn2 openshift_node_group_name=node-config-infra-crio openshift_schedulable=false",
			[]string{"10 error no-matching-node: openshift_schedulable=true on n2"}},
		{"cordoned master", "3.9", "[masters:vars]\nopenshift_schedulable=false", []string{"11 error master-unschedulable"}},
		{"cordoned master up to 3.7", "3.7", "[masters:vars]\nopenshift_schedulable=false", nil},
	})
}

func TestRouterRoom(t *testing.T) {
	const secondNode = "\n[nodes]\ni2 openshift_node_group_name=node-config-infra"
	const moved = "['8080:8080', '8443:8443']"
	public := []string{"ROUTER_SERVICE_HTTP_PORT=8080", "ROUTER_SERVICE_HTTPS_PORT=8443"}
	all := envEdits(append(public, "ROUTER_SERVICE_SNI_PORT=11444", "ROUTER_SERVICE_NO_SNI_PORT=11443")...)
	const ownNetwork = "[{'action': 'put', 'key': 'spec.template.spec.hostNetwork', 'value': False}]"
	runClusterCases(t, []clusterCase{
		{"replicas", "", routerReplicasVariable + "=2", []string{"10 warning router-replicas: 2 replicas, 1 schedulable node"}},
		{"replicas that fit", "", routerReplicasVariable + "=2" + secondNode, nil},
		{"replicas by an edit", "", routerEditsVariable + "=[{'action': 'put', 'key': 'spec.replicas', 'value': 3}]", []string{"10 warning router-replicas: 3 replicas"}},
		{"selector by an edit", "", routerEditsVariable + "=[{'action': 'put', 'key': 'spec.template.spec.nodeSelector.a', 'value': 'b'}]", []string{"10 error no-matching-node: a=b,node-role"}},
		{"off the node's network", "", shards(shard("a"), shard("b", "replicas", "5", "edits", ownNetwork)), nil},
		{"moved", "", shards(shard("a"), shard("b", "ports", moved, "stats_port", "1937", "edits", all)), nil},
		{"scaled to nothing", "", shards(shard("a"), shard("b", "replicas", "0")), nil},
		{"same ports", "", shards(shard("a"), shard("b")), []string{"10 error router-port: a and b, port 80"}},
		{"same ports with a node each", "", shards(shard("a"), shard("b")) + secondNode, []string{"10 warning router-port: chance"}},
		{"only ports moved", "", shards(shard("a"), shard("b", "ports", moved, "stats_port", "1937")) + secondNode, []string{"10 error router-port: port 80, ROUTER_SERVICE_HTTP_PORT"}},
		{"stats port left", "", shards(shard("a"), shard("b", "ports", moved, "edits", all)), []string{"10 error router-port: port 1936"}},
		{"SNI ports left", "", shards(shard("a"), shard("b", "ports", moved, "stats_port", "1937", "edits", envEdits(public...))), []string{"10 warning router-port: 10444 and 10443"}},
		{"alone, with only ports moved", "", shards(shard("a", "ports", moved)), []string{"10 warning router-port: listens on 80 and 443"}},
		{"the API's port", "", "openshift_master_api_port=443\nopenshift_master_console_port=443\n" + routerSelectorVariable + "=node-role.kubernetes.io/master=true",
			[]string{"10 error router-port: on m1.example.com, 443"}},
		{"the balancer's port", "", "openshift_master_api_port=443\nopenshift_master_console_port=443\n[OSEv3:children]\nlb\n[lb]\ni1.example.com",
			[]string{"10 error router-port: on i1.example.com, 443"}},
	})
}

func TestDefaultRouterReplicas(t *testing.T) {
	const infra = ` openshift_node_labels="{'region': 'infra'}"`
	for _, test := range []struct {
		release, lines string
		// want is 0 if the number is not known.
		want int64
	}{
		{"3.11", "[nodes]\ni[2:4] openshift_node_group_name=node-config-infra", 4},
		{"3.11", "[new_nodes]\ni2 openshift_node_group_name=node-config-master-infra", 2},
		{"3.11", routerSelectorVariable + "=", 3},
		{"3.11", routerSelectorVariable + "=a=b", 1},
		{"3.11", routerSelectorVariable + "=kubernetes.io/hostname=i1", 1},
		{"3.11", routerSelectorVariable + "=failure-domain.beta.kubernetes.io/zone=a", 0},
		{"3.11", "[nodes]\ni2", 0},
		{"3.9", "[nodes]\nm1.example.com" + infra, 2},
		{"3.9", routerSelectorVariable + "=node-role.kubernetes.io/compute=true\n[nodes]\nn[2:3]", 3},
		{"3.7", "[nodes]\nm1.example.com" + infra, 1},
		{"3.7", "[nodes]\nm1.example.com openshift_scheduleable=true" + infra, 2},
		{"3.7", routerSelectorVariable + "=", 1},
		{"3.2", "[nodes]\ni2 openshift_schedulable=False" + infra, 1},
	} {
		got := runOn(t, clusterINI(test.release, test.lines), Options{}).Cluster.DefaultRouterReplicas()
		if got.Int != test.want || got.Is(inventory.Unknown) != (test.want == 0) {
			t.Errorf("%s with %q: got %s, want %d", test.release, test.lines, shown(got), test.want)
		}
	}
}
