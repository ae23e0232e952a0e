// networkConfig: the pod and service networks.
local util = import 'util.libsonnet';

function(release, master)
  local v = master.vars;
  local pods = { cidr: v.openshift_cluster_network_cidr, hostSubnetLength: v.openshift_host_subnet_length };
  local plugin = v.os_sdn_network_plugin_name;
  local external = v.openshift_master_external_ip_network_cidrs;

  {
    // 3.7 and 3.9 state the pod network in both the old form and the new.
    clusterNetworkCIDR: if release <= 9 then pods.cidr,
    hostSubnetLength: if release <= 9 then pods.hostSubnetLength,
    clusterNetworks: if release >= 7 then [pods],
    serviceNetworkCIDR: v.openshift_portal_net,
    networkPluginName:
      if plugin != '' && (
        v.openshift_use_openshift_sdn || v.openshift_use_nuage || v.openshift_use_contiv || v.openshift_use_kuryr ||
        release >= 4 && plugin == 'cni'
      ) then plugin,
    externalIPNetworkCIDRs: if release >= 11 then util.unlessEmpty(external) else if release >= 3 then external,
    ingressIPNetworkCIDR: v.openshift_master_ingress_ip_network_cidr,
    vxlanPort: v.openshift_sdn_vxlan_port,
  }
