package validate

import "testing"

func TestSecurityGroupRules(t *testing.T) {
	groups := func(dict string) string { return "openshift_aws_node_security_groups=" + dict }
	rule := func(keys string) string {
		return groups("{'a': {'name': 'a', 'desc': 'a', 'rules': [{" + keys + "}]}}")
	}
	const source = ", 'cidr_ip': '10.0.0.0/8'"
	runClusterCases(t, []clusterCase{
		{"defaults", "", "openshift_aws_clusterid=prod", nil},
		{"all", "", rule("'proto': 'all', 'from_port': 'all', 'to_port': 'all', 'group_name': 'a'"), nil},
		{"protocol by number", "", rule("'proto': 50" + source), nil},
		{"lists", "", rule("'proto': 'tcp', 'ports': [80, '8080-8090'], 'cidr_ipv6': ['::/0']"), nil},
		{"zone for a region", "", "openshift_aws_region=us-east-1a", []string{"10 error security-group: us-east-1"}},
		{"no desc", "", groups("{'a': {'name': 'a'}}"), []string{"10 error security-group: has no desc"}},
		{"name of a twin", "", groups("{'a': {'name': 'a', 'desc': 'a'}, 'b': {'name': 'A_k8s', 'desc': 'b'}}"), []string{"10 error security-group: clashes"}},
		{"no source", "", rule("'proto': 'all'"), []string{"10 error security-group: no source"}},
		{"no ports", "", rule("'proto': 'udp'" + source), []string{"10 error security-group: from_port"}},
		{"ports reversed", "", rule("'proto': 'tcp', 'from_port': 90, 'to_port': 80" + source), []string{"10 error security-group: lower one first"}},
		{"range too high", "", rule("'proto': 'tcp', 'ports': '80-70000'" + source), []string{"10 error security-group: 65535"}},
		{"address for a network", "", rule("'proto': 'all', 'cidr_ip': '10.0.0.1'"), []string{"10 error security-group: 10.0.0.1"}},
		{"stray key", "", rule("'proto': 'all', 'cidr': 'x'" + source), []string{"10 error security-group: takes no key cidr"}},
		{"description", "", rule("'proto': 'all', 'rule_desc': 'a > b'" + source), []string{"10 error security-group: rule_desc"}},
	})
}

func TestProvisioningInventoryHasNoHosts(t *testing.T) {
	const ini = "[OSEv3:children]\nmasters\nnodes\netcd\n[masters]\n[nodes]\n[etcd]\n[OSEv3:vars]\nopenshift_deployment_type=origin\nopenshift_release=v3.11\n"
	wantFindings(t, runOn(t, ini+"openshift_aws_clusterid=prod\n", Options{}))
	wantFindings(t, runOn(t, ini+"openshift_aws_region=Ohio\n", Options{}), "11 error security-group: region")
}
