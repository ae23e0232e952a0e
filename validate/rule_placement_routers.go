package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"stocktake/inventory"
)

// A placedRouter is a router with pods, and the nodes that they may run on.
type placedRouter struct {
	*Router
	selector, replicas *inventory.Value
	nodes              match
	// bindsNode is set if it is known to use its node's network, on the ports of listens.
	bindsNode bool
	listens   routerListeners
}

func (r placedRouter) title() string {
	if r.Pos.IsValid() && r.Name != "" {
		return "the router " + r.Name
	}
	return "the router"
}

func (p *pass) placeRouters(nodes []*nodeSet) []placedRouter {
	counted := sync.OnceValue(func() *inventory.Value { return p.countRouterNodes(nodes) })
	var placed []placedRouter
	for _, router := range p.Routers() {
		if router.Unknown != nil {
			continue
		}
		pod := router.pod()
		r := placedRouter{
			Router:    router,
			selector:  cmp.Or(pod.selector, router.Settings["selector"], &inventory.Value{Kind: inventory.Dict}),
			replicas:  cmp.Or(pod.replicas, router.Settings["replicas"], counted()),
			bindsNode: pod.known && pod.hostNetwork, listens: router.listeners(pod),
		}
		if r.selector.FirstUnknown() == nil {
			r.nodes = matchNodes(nodes, readLabels(r.selector))
		}
		if r.replicas.Data() != int64(0) {
			placed = append(placed, r)
		}
	}
	return placed
}

// checkRouterRoom checks that each router's pods have nodes with free ports.
func (p *pass) checkRouterRoom(routers []placedRouter) {
	type socket struct {
		nodes *nodeSet
		port  int
	}
	taken := map[socket]int{}
	for i, r := range routers {
		if !r.bindsNode || r.nodes.count == 0 {
			continue
		}
		p.checkRouterReplicas(r)
		p.checkAPIPort(r)
		rival := i
		for _, set := range r.nodes.sets {
			for _, port := range r.listens.all() {
				if first, ok := taken[socket{set, port}]; ok {
					rival = min(rival, first)
				} else {
					taken[socket{set, port}] = i
				}
			}
		}
		if rival == i {
			p.checkListedPorts(r)
		} else if r.Name != routers[rival].Name { // a repeated entry is reported as such
			p.reportSharedPorts(r, routers[rival])
		}
	}
}

func (p *pass) checkRouterReplicas(r placedRouter) {
	if r.nodes.doubt != nil || r.replicas.Int <= int64(r.nodes.count) {
		return
	}
	nodes := fmt.Sprint(r.nodes.count, " schedulable nodes match")
	if r.nodes.count == 1 {
		nodes = "1 schedulable node matches"
	}
	p.report(ruleRouterReplicas, Finding{
		Severity: Warning, Pos: cmp.Or(r.replicas.Pos, r.selector.Pos), Variable: r.Variable("replicas"),
		Message: fmt.Sprintf("%s has %d replicas, but only %s %s", r.title(), r.replicas.Int, nodes, cmp.Or(readLabels(r.selector).String(), "its empty selector")),
		Help:    fmt.Sprintf("a node runs only one of them; lower replicas to %d, or label more nodes", r.nodes.count),
	})
}

func (p *pass) checkAPIPort(r placedRouter) {
	const name = "openshift_master_api_port"
	port := p.shared(name)
	if !slices.Contains(r.listens.public(), int(port.Int)) {
		return
	}
	var servers []*inventory.Host
	for _, set := range r.nodes.sets {
		servers = append(servers, hostsWhere(set.hosts, func(host *inventory.Host) bool { return set.master || host.In("lb") })...)
	}
	if len(servers) > 0 {
		p.report(ruleRouterPort, Finding{
			Severity: errorIf(r.nodes.doubt == nil && r.replicas.Int > int64(r.nodes.count-len(servers))),
			Pos:      cmp.Or(port.Pos, r.Pos), Variable: name, Hosts: hostNames(servers),
			Message: fmt.Sprintf("%s may run on %s, where the API has its port %d", r.title(), inWords(hostNames(servers)), port.Int),
			Help:    "keep the router's labels off the masters and the load balancer, or move one of the two to another port",
		})
	}
}

func (p *pass) reportSharedPorts(r, rival placedRouter) {
	shared := commonPorts(r.listens.all(), rival.listens.all())
	f := Finding{
		Pos: r.Pos, Variable: routersVariable,
		Message: fmt.Sprintf("the routers %s and %s both listen on port %s, and may run on the same node", rival.Name, r.Name, inWords(shared)),
		Help: "give them different nodes, or give one its own stats_port and edits that set ROUTER_SERVICE_HTTP_PORT, ROUTER_SERVICE_HTTPS_PORT, " +
			"ROUTER_SERVICE_SNI_PORT and ROUTER_SERVICE_NO_SNI_PORT; ports alone does not move a router",
	}
	nodes := rival.nodes.count
	for _, set := range r.nodes.sets {
		if !slices.Contains(rival.nodes.sets, set) {
			nodes += len(set.hosts)
		}
	}
	// The scheduler keeps pods apart that list the same port, as long as there are nodes enough.
	keptApart := len(commonPorts(r.listed(), rival.listed())) > 0 &&
		(r.replicas.Int+rival.replicas.Int <= int64(nodes) || cmp.Or(r.nodes.doubt, rival.nodes.doubt) != nil)
	if keptApart {
		f.Message = fmt.Sprintf("the routers %s and %s both listen on port %s and share nodes, so chance decides which node runs which", rival.Name, r.Name, inWords(shared))
	}
	if keptApart || len(commonPorts(r.listens.public(), rival.listens.public())) == 0 {
		f.Severity = Warning
	}
	p.report(ruleRouterPort, f)
}

// listed returns the ports that the scheduler knows of.
func (r placedRouter) listed() []int { return append(r.Ports(), int(r.Settings["stats_port"].Int)) }

func commonPorts(a, b []int) []string {
	var common []string
	for _, port := range a {
		if port > 0 && slices.Contains(b, port) {
			common = append(common, strconv.Itoa(port))
		}
	}
	return common
}

// checkListedPorts finds a router that was moved in only one of the two places.
func (p *pass) checkListedPorts(r placedRouter) {
	listed, served := r.Ports(), []int{r.listens.http, r.listens.https}
	mapsPort := slices.ContainsFunc(r.portPairs(), func(pair portPair) bool { return pair.host != pair.container })
	if common := len(commonPorts(served, listed)); !r.Pos.IsValid() || mapsPort || common == len(served) || common == len(listed) {
		return
	}
	p.report(ruleRouterPort, Finding{
		Severity: Warning, Pos: r.Settings["ports"].Pos, Variable: routersVariable,
		Message: fmt.Sprintf("%s listens on %d and %d, not on the ports that it lists", r.title(), served[0], served[1]),
		Help:    "make ports agree with ROUTER_SERVICE_HTTP_PORT and ROUTER_SERVICE_HTTPS_PORT, which an edit sets",
	})
}
