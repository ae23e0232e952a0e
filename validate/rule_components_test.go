package validate

import (
	"strings"
	"testing"
)

func TestVolumes(t *testing.T) {
	const (
		registry = "openshift_hosted_registry_storage_"
		server   = "; [OSEv3:children]; nfs; [nfs]; store.example.com"
	)
	wantMistakes(t, []mistake{
		{"logging on NFS", "3.9 3.11", "openshift_logging_storage_kind=nfs" + server, "10 error unsupported-configuration: openshift_enable_unsupported_configurations"},
		{"logging on NFS, early", "3.7", "openshift_logging_storage_kind=nfs" + server, ""},
		{"logging on NFS, allowed", "3.11", "openshift_logging_storage_kind=nfs; openshift_enable_unsupported_configurations=True" + server, ""},
		{"registry on NFS, refused", "3.9 3.10", registry + "kind=nfs" + server, "10 error unsupported-configuration"},
		{"registry on NFS", "3.2 3.7 3.11", registry + "kind=nfs" + server, ""},
		{"no NFS server", "3.2 3.11", registry + "kind=nfs", "10 error volume-storage: [nfs], " + registry + "host"},
		{"an outside NFS server", "3.11", registry + "kind=nfs; " + registry + "host=filer.example.com", ""},
		{"no volume wanted", "3.11", registry + "kind=nfs; " + registry + "create_pv=False", ""},
		{"unknown kind", "3.2 3.11", registry + "kind=s3", `10 error volume-storage: "s3", object`},
		{"kind of a later release", "3.9", registry + "kind=hostpath", "10 error volume-storage"},
		{"shared hostpath", "3.11", registry + "kind=hostpath; " + registry + "access_modes=['ReadWriteMany']", "11 error volume-storage: ReadWriteOnce"},
		{"one mode as text", "3.11", registry + "kind=nfs; " + registry + "access_modes=ReadWriteMany" + server, "11 error volume-storage: list"},
		{"gigabytes", "3.11", registry + "kind=nfs; " + registry + "volume_size=10GB" + server, "11 error volume-storage: 10Gi"},
		{"gibibytes", "3.11", registry + "kind=nfs; " + registry + "volume_size=1.5Gi" + server, ""},
		{"nothing provisions", "3.7 3.11", "openshift_metrics_storage_kind=dynamic", "10 error unsupported-configuration: openshift_master_dynamic_provisioning_enabled"},
		{"something provisions", "3.11", "openshift_metrics_storage_kind=dynamic; openshift_master_dynamic_provisioning_enabled=true", ""},
		{"a cloud provisions", "3.11", "openshift_metrics_storage_kind=dynamic; openshift_cloudprovider_kind=aws; openshift_clusterid=a", ""},
		{"no object store", "3.11", registry + "kind=object", "10 error registry-storage: provider"},
		{"no bucket", "3.7 3.11", registry + "kind=object; " + registry + "provider=s3; " + registry + "s3_region=eu-west-1", "11 error registry-storage: s3_bucket"},
		{"only S3", "3.4", registry + "kind=object; " + registry + "provider=swift", "11 error registry-storage: s3"},
	})
}

func TestGluster(t *testing.T) {
	const (
		registry = "openshift_hosted_registry_storage_kind=glusterfs; "
		disks    = ` glusterfs_devices='["/dev/sdb"]'`
		three    = "m1.example.com" + disks + "; i1.example.com" + disks + "; n1.example.com" + disks
	)
	wantMistakes(t, []mistake{
		{"three nodes", "3.6 3.11", registry + "[glusterfs]; " + three, ""},
		{"no cluster", "3.6 3.11", registry, "10 error unsupported-configuration: glusterfs_registry"},
		{"two clusters", "3.11", registry + "openshift_hosted_registry_storage_glusterfs_ips=['192.0.2.1']; [glusterfs_registry]; " + three, "11 error unsupported-configuration"},
		{"one host", "3.6 3.11", "[glusterfs]; n1.example.com" + disks, "11 error glusterfs-settings: three"},
		{"one host outside the cluster", "3.11", "openshift_storage_glusterfs_is_native=false; [glusterfs]; n1.example.com" + disks, ""},
		{"no disks", "3.11", "[glusterfs]; " + strings.TrimSuffix(three, disks), "13 error glusterfs-settings: glusterfs_devices, n1.example.com"},
		{"not a node", "3.11", "[OSEv3:children]; glusterfs; [glusterfs]; " + three + "; g1.example.com" + disks, "16 error glusterfs-settings: g1.example.com, [nodes]"},
	})
	images := func(tags ...string) string {
		lines := []string{"oreg_auth_user=u", "oreg_auth_password=hunter22", "[glusterfs]", strings.ReplaceAll(three, "; ", "\n"), "[OSEv3:vars]"}
		for i, tag := range tags {
			lines = append(lines, "openshift_storage_glusterfs_"+[]string{"", "heketi_", "block_"}[i]+"image=mirror.example.com:5000/rhgs3/image:"+tag)
		}
		return strings.Replace(clusterINI("3.11", lines...), "=origin", "=openshift-enterprise", 1)
	}
	wantFindings(t, runOn(t, images(), Options{}), "12 error glusterfs-settings: latest")
	wantFindings(t, runOn(t, images("v3.11", "latest", "v3.11"), Options{}), "18 error glusterfs-settings: heketi_image is")
	wantFindings(t, runOn(t, images("v3.11", "v3.10", "v3.11"), Options{}), "17 error glusterfs-settings: same version")
	wantFindings(t, runOn(t, images("v3.11-1", "v3.11-2", "v3.11"), Options{}))
}

func TestLoggingAndMetrics(t *testing.T) {
	const (
		logging = "openshift_logging_install_logging=true; "
		placed  = logging + "openshift_logging_es_nodeselector={'node-role.kubernetes.io/infra': 'true'}; "
		metrics = "openshift_metrics_install_metrics=true; "
	)
	wantMistakes(t, []mistake{
		{"Elasticsearch anywhere", "3.11", logging, "10 error logging-settings: openshift_logging_es_nodeselector"},
		{"Elasticsearch anywhere, early", "3.10", logging, ""},
		{"selector on the masters alone", "3.11", logging + "[masters:vars]; openshift_logging_es_nodeselector={'node-role.kubernetes.io/infra': 'true'}", ""},
		{"operations anywhere", "3.11", placed + "openshift_logging_use_ops=true", "12 error logging-settings: es_ops_nodeselector"},
		{"hostmount nowhere", "3.11", placed + "openshift_logging_elasticsearch_storage_type=hostmount", "12 error logging-settings: hostmount_path"},
		{"negative timeout", "3.11", placed + "openshift_logging_kibana_session_timeout_seconds=-1", "12 error logging-settings"},
		{"Fluentd's type", "3.6", logging + "openshift_logging_fluentd_deployment_type=hostd", `11 error logging-settings: "hosted"`},
		{"not installed", "3.6", "openshift_logging_fluentd_deployment_type=hostd", ""},
		{"no appenders", "3.9", logging + "openshift_logging_es_log_appenders=[]", "11 error logging-settings: empty"},
		{"index mode", "3.9", logging + "openshift_logging_elasticsearch_kibana_index_mode=shared", "11 error logging-settings"},
		{"event sink", "3.9", logging + "openshift_logging_install_eventrouter=true; openshift_logging_eventrouter_sink=file", "12 error logging-settings: glog"},
		{"Cassandra's storage", "3.5 3.11", metrics + "openshift_metrics_cassandra_storage_type=pvc", `11 error metrics-settings: "pv"`},
		{"one claim for two", "3.11", metrics + "openshift_metrics_cassandra_replicas=2; openshift_metrics_cassandra_pvc_name=data", "12 error metrics-settings"},
	})
	noSubdomain := func(release string) string {
		return strings.Replace(clusterINI(release, "openshift_hosted_metrics_deploy=true"), "openshift_master_default_subdomain=apps.example.com", "", 1)
	}
	wantFindings(t, runOn(t, noSubdomain("3.4"), Options{}), "10 error metrics-settings: openshift_master_default_subdomain")
}

func TestOtherComponents(t *testing.T) {
	const (
		management = "openshift_management_install_management=true; "
		calico     = "openshift_use_openshift_sdn=false; os_sdn_network_plugin_name=cni; openshift_use_calico=true; "
		rule       = " error component-settings"
	)
	wantMistakes(t, []mistake{
		{"removed and installed", "3.7 3.11", "template_service_broker_remove=true", "10" + rule + ": template_service_broker_install=false"},
		{"only removed", "3.11", "ansible_service_broker_remove=true; ansible_service_broker_install=false", ""},
		{"broker registry", "3.9", "ansible_service_broker_registry_type=rhcc", "10" + rule + ": registry_url"},
		{"old Docker", "3.11", `docker_version="1.12.6"`, "10" + rule + ": 1.13"},
		{"older Docker", "3.4", `docker_version="1.8.2"`, "10" + rule + ": 1.9.1"},
		{"Docker", "3.9", `docker_version="1.12.6"`, ""},
		{"etcd without a tag", "3.11", "osm_etcd_image=mirror.example.com/etcd", "10" + rule + ": tag"},
		{"management without NFS", "3.7 3.11", management, "10" + rule + ": [nfs]"},
		{"management's class", "3.11", management + "openshift_management_storage_class=local", "11" + rule},
		{"management's server", "3.11", management + "openshift_management_storage_class=nfs_external", "11" + rule + ": external_hostname"},
		{"management's cloud", "3.11", management + "openshift_management_storage_class=cloudprovider", "11" + rule + ": openshift_cloudprovider_kind"},
		{
			"EFS", "3.11",
			"openshift_provisioners_efs=true; openshift_provisioners_efs_fsid=fs-1; openshift_provisioners_efs_region=eu-west-1; openshift_provisioners_efs_aws_access_key_id=AKIA0000",
			"10" + rule + ": secret_access_key",
		},
		{
			"Calico's etcd", "3.11", calico + "calico_etcd_endpoints=https://e:2379; calico_etcd_cert_file=/c; calico_etcd_key_file=/k",
			"12" + rule + ": calico_etcd_ca_cert_file",
		},
		{"ACI", "3.11", "openshift_use_openshift_sdn=false; openshift_use_aci=true", "11" + rule + ": aci_deployment_yaml_file"},
		{"Contrail on CRI-O", "3.11", "openshift_use_contrail=true; openshift_use_crio_only=true; openshift_use_crio=true", "11" + rule},
		{"no runtime", "3.9 3.11", "openshift_use_crio_only=true", "10" + rule + ": openshift_use_crio=true"},
		{"autoscaler", "3.11", "openshift_cluster_autoscaler_install=true; openshift_cluster_autoscaler_aws_key=AKIA0000", "10" + rule + ": secret_key"},
		{"pull policy", "3.11", "openshift_node_problem_detector_install=true; openshift_node_problem_detector_image_pull_policy=always", "11" + rule + ": Always"},
		{"two balancers", "3.11", "openshift_openstack_use_lbaas_load_balancer=true; openshift_openstack_use_vm_load_balancer=true", "11" + rule},
		{"DNS zone", "3.11", "openshift_openstack_full_dns_domain=a.example.com; openshift_openstack_nsupdate_zone=example.org", "11" + rule},
	})
}
