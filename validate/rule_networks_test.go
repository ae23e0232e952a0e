package validate

import "testing"

func TestNetworkRanges(t *testing.T) {
	const ingress = "openshift_master_ingress_ip_network_cidr="
	wantMistakes(t, []mistake{
		{"services in the default pods", "3.4 3.11", "openshift_portal_net=10.130.0.0/16", "10 error network-overlap: 10.130.0.0/16, default pod network 10.128.0.0/14"},
		{"services in an older default", "3.2", "openshift_portal_net=10.1.0.0/24", "10 error network-overlap: 10.1.0.0/16"},
		{"pods over the default services", "3.11", "osm_cluster_network_cidr=172.28.0.0/14", "10 error network-overlap: 172.30.0.0/16"},
		{"both chosen", "3.9", "osm_cluster_network_cidr=10.0.0.0/14; openshift_portal_net=10.2.0.0/16", "11 error network-overlap"},
		{"neighbours", "3.9", "osm_cluster_network_cidr=10.0.0.0/14; openshift_portal_net=10.4.0.0/16", ""},
		{"ingress", "3.7", ingress + "172.30.4.0/24", "10 error network-overlap: ingress, service"},
		{"ingress in a cloud", "3.7", ingress + "172.46.0.0/16; openshift_cloudprovider_kind=aws; openshift_clusterid=a", "10 warning network-address: cloud provider"},
		{"ingress turned off in a cloud", "3.7", ingress + "0.0.0.0/32; openshift_cloudprovider_kind=aws; openshift_clusterid=a", ""},
		{"Docker's bridge", "3.7 3.11", "openshift_portal_net=172.17.0.0/16", "10 warning network-overlap: 172.17.0.0/16, --bip"},
		{"Docker's bridge moved", "3.11", `openshift_portal_net=172.17.0.0/16; openshift_docker_options="--selinux-enabled --bip=192.168.9.1/24"`, ""},
		{"Docker's bridge moved into pods", "3.11", `openshift_docker_options="--bip 10.128.0.1/24"`, "10 warning network-overlap: 10.128.0.0/14"},
		{"another plugin's pods", "3.11", "openshift_use_openshift_sdn=false; openshift_use_nuage=true; openshift_portal_net=10.130.0.0/16", ""},
		{"no such network", "3.11", "openshift_portal_net=172.300.0.0/16", "10 error network-address: 172.300.0.0/16"},
		{"host bits", "3.11", "osm_cluster_network_cidr=10.129.0.0/14", "10 warning network-address: 10.128.0.0/14"},
		{"host bits behind a proxy", "3.6", "openshift_portal_net=172.31.4.0/20; openshift_http_proxy=http://proxy.example.com", "10 error network-address"},
		{"external address", "3.7", "openshift_master_external_ip_network_cidrs=['!192.0.2.0/24', '198.51.100.7']", "10 error variable-type: item 2"},
		{"port range", "3.7", "openshift_node_port_range=30000:32767", "10 error variable-type: 30000-32767"},

		{"a prefix for a length", "3.2 3.11", "osm_host_subnet_length=24", "10 error network-size: host bits"},
		{"one host bit", "3.11", "osm_host_subnet_length=1", "10 error network-size: at least 2"},
		{"smaller than a subnet", "3.11", "osm_cluster_network_cidr=10.1.0.0/24", "10 error network-size: too large"},
		{"room for two of three", "3.11", "osm_cluster_network_cidr=10.1.0.0/22", "10 error network-size: 3 nodes, only 2"},
		{"room for four", "3.11", "osm_cluster_network_cidr=10.1.0.0/22; osm_host_subnet_length=8", ""},
	})
}

func TestHostAddresses(t *testing.T) {
	wantMistakes(t, []mistake{
		{"in the pods", "3.9", "[nodes]; n2.example.com openshift_ip=10.129.7.20", "11:29 error network-overlap: n2.example.com, 10.128.0.0/14"},
		{"by name", "3.9", "[nodes]; 172.30.0.[1:9]", "11 error network-overlap: service network, 5 more"},
		{"by ansible_host", "3.9", "[nodes]; n2 ansible_host=172.17.0.9", "11 warning network-overlap: Docker"},
		{"under a chosen network", "3.9", "osm_cluster_network_cidr=192.168.0.0/16; [nodes]; 192.168.1.5; 192.168.1.6", "10 error network-overlap: 192.168.1.5"},
		{"a stray under a chosen network", "3.9", "osm_cluster_network_cidr=10.0.0.0/14; [nodes]; 192.0.2.[1:2]; 10.0.0.3", "13 error network-overlap"},
		{"not the cluster's host", "3.9", "[bastion]; 10.128.0.1", ""},
		{"reached through another address", "3.9", "[nodes]; n2 ansible_host=10.128.0.9 openshift_ip=192.0.2.1", ""},
		{"not an address", "3.9", "[nodes]; n2 openshift_ip=192.0.2.1/24", "11 error network-address"},
		{"twice", "3.9", "[nodes]; n2 openshift_ip=192.0.2.1; n3 openshift_ip=192.0.2.1", "12 error duplicate-address: n2 and n3"},
		{"for every host", "3.9", "openshift_ip=192.0.2.1", "10 error duplicate-address"},
		{"one machine twice", "3.9", "[nodes]; n2 ansible_host=192.0.2.1; n3 ansible_host=192.0.2.1", "12 warning duplicate-address"},
		{"forwarded ports", "3.9", "[nodes]; n2 ansible_host=192.0.2.1; n3 ansible_host=192.0.2.1 ansible_port=2201", ""},
	})
}
