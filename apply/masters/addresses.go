package masters

import (
	"net"
	"net/url"
	"slices"
	"strings"

	"stocktake/apply/internal/hostnames"
	"stocktake/inventory"
)

// The installer may have known a host by another name than its facts give
// today, such as one from a cloud's metadata. That is no change of the inventory's.

// onlySetsLivePort reports whether two URLs differ in nothing but the host, and
// the variables decide only their other parts.
func onlySetsLivePort(variables []string, live, rendered string) bool {
	before, beforeErr := url.Parse(live)
	after, afterErr := url.Parse(rendered)
	if beforeErr != nil || afterErr != nil || before.Host == "" || after.Host == "" ||
		before.Scheme != after.Scheme || before.Port() != after.Port() || before.Path != after.Path {
		return false
	}
	return !slices.ContainsFunc(variables, func(name string) bool {
		return !strings.HasSuffix(name, "_port") && !strings.HasSuffix(name, "_use_ssl") && !strings.HasSuffix(name, "_path")
	})
}

// namesSameEtcd reports whether the live configuration has exactly the members
// of [etcd], each by one of its names or addresses, at the rendered port.
func (m *master) namesSameEtcd() bool {
	members := m.cluster.Inventory.Group("etcd").Hosts()
	var live []string
	for _, address := range listAt(m.live, "etcdClientInfo", "urls") {
		live = append(live, hostAndPort(textAt(address)))
	}
	_, port, _ := net.SplitHostPort(hostAndPort(textAt(m.config, "etcdClientInfo", "urls", "0")))
	isLive := func(name string) bool { return slices.Contains(live, net.JoinHostPort(strings.ToLower(name), port)) }
	return len(members) > 0 && len(live) == len(members) && !slices.ContainsFunc(members, func(member *inventory.Host) bool {
		return !slices.ContainsFunc(hostnames.Of(m.cluster, member), isLive)
	})
}
