package render

import (
	"slices"
	"strings"

	"stocktake/inventory"
)

// noProxy lists what a master's builds reach without the proxy, or is nil where
// no proxy is set. It may name every host, which is too much work for a template.
func (r *renderer) noProxy(master *inventory.Host, serviceIP *inventory.Value) *inventory.Value {
	cluster, release := r.cluster, r.cluster.Release
	own := cluster.Value(master, "openshift_no_proxy")
	proxied := cluster.IsSet(master, "openshift_http_proxy") || cluster.IsSet(master, "openshift_https_proxy")
	if !proxied && (own == nil || release < 6) {
		return nil
	}
	parts := []*inventory.Value{own, cluster.Identity(master).Hostname}
	names := []string{".cluster.local"}
	if release >= 6 {
		parts, names = append(parts, serviceIP), append(names, ".svc")
	}
	if release >= 10 {
		const cloudMetadata = "169.254.169.254"
		parts, names = append(parts, cluster.Value(master, "openshift_master_cluster_hostname")), append(names, cloudMetadata)
	}
	switch generate := cluster.Value(master, "openshift_generate_no_proxy_hosts"); {
	case generate.Kind == inventory.Unknown:
		return generate
	case generate.Bool && (proxied || release == 6):
		parts = append(parts, r.clusterHosts()...)
	}

	for _, part := range parts {
		switch {
		case part == nil:
		case part.FirstUnknown() != nil:
			return part.FirstUnknown()
		case part.Kind == inventory.List:
			for _, item := range part.Items {
				names = append(names, item.Text)
			}
		default:
			names = slices.AppendSeq(names, strings.SplitSeq(part.Text, ","))
		}
	}
	slices.Sort(names)
	return textValue(strings.Join(slices.Compact(names), ","), inventory.Position{})
}

// clusterHosts lists every host's name and, from 3.10, the masters' addresses.
func (r *renderer) clusterHosts() []*inventory.Value {
	var hosts []*inventory.Value
	for _, host := range r.hostsIn("masters", "new_masters", "nodes", "new_nodes", "etcd") {
		identity := r.cluster.Identity(host)
		hosts = append(hosts, identity.Hostname)
		if r.cluster.Release >= 10 && (host.In("masters") || host.In("new_masters")) {
			hosts = append(hosts, r.address(host, identity.IP))
		}
	}
	return hosts
}
