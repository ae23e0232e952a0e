package validate

import (
	"fmt"

	"stocktake/inventory"
)

var (
	ruleNodeGroup = &Rule{
		Name:    "node-group",
		Summary: "A node has no group, or openshift_node_groups is not what the installer needs.",
		Why:     "From 3.10 a node gets its labels and settings from its group alone, and the installer stops without one. Earlier releases take no labels from a group.",
		Fix:     "Give every node an openshift_node_group_name that openshift_node_groups lists. A list of your own needs a master group and an infra group.",
	}
	ruleKubeletArguments = &Rule{
		Name:    "kubelet-arguments",
		Summary: "A flag of the kubelet is not given as a list of strings.",
		Why:     "The installer writes the value into node-config.yaml as it is, and the node cannot read that file and does not start.",
		Fix:     "Write each flag's values as a list of strings, as in `{'max-pods': ['40']}`.",
	}
	ruleNodeSelector = &Rule{
		Name:    "node-selector",
		Summary: "A node selector is not in the form that its variable takes.",
		Why:     "The router, the registry and projects take key=value text, and the other components take a dict. The installer fails on the wrong one, late in the run.",
		Fix:     "Write the selector as the message says.",
	}
	ruleMasterUnschedulable = &Rule{
		Name:    "master-unschedulable",
		Summary: "A master is not schedulable.",
		Why:     "From 3.9 the web console runs on the masters, and the installer stops if any one of them is not schedulable.",
		Fix:     "Remove openshift_schedulable=false from the master. The default project selector keeps users' pods off it.",
	}
	ruleNoMatchingNode = &Rule{
		Name:    "no-matching-node",
		Summary: "No schedulable node has the labels that a component's selector asks for.",
		Why:     "The component's pods stay pending. The installer fails for some components, and for the router and the registry it may end without a word.",
		Fix:     "Give a schedulable node the labels, or change the selector.",
	}
	ruleRouterReplicas = &Rule{
		Name:    "router-replicas",
		Summary: "A router has more replicas than there are nodes for it.",
		Why:     "A router binds its node's ports, so a node runs only one. The other pods stay pending, and the rollout does not finish.",
		Fix:     "Lower the replicas, or give more nodes the router's labels.",
	}
	ruleRouterPort = &Rule{
		Name:    "router-port",
		Summary: "A router listens on a port that something else on its nodes uses, or not on the ports that it lists.",
		Why: "A router listens where its ROUTER_SERVICE_*_PORT variables say, whatever its ports are. " +
			"Two that share a port on one node each get a part of the other's traffic, or one of them does not start.",
		Fix: "Give each router its own nodes, or its own stats_port and its own values of ROUTER_SERVICE_HTTP_PORT, _HTTPS_PORT, _SNI_PORT and _NO_SNI_PORT.",
	}
)

func placementFamily() family {
	return family{
		title: "Placement",
		rules: []*Rule{ruleNodeGroup, ruleKubeletArguments, ruleMasterUnschedulable, ruleNodeSelector, ruleNoMatchingNode, ruleRouterReplicas, ruleRouterPort},
		check: func(p *pass) {
			if p.FirstMaster() == nil || len(p.Nodes()) == 0 {
				return
			}
			p.checkMastersSchedulable()
			p.checkFluentdSelector()
			p.checkKubeletArguments()
			// Labels are not to be trusted after a mistake in the groups, nor if a vault may hold more.
			if p.checkNodeGroups() && !p.inv.UnreadVault() {
				nodes := p.nodeSets()
				routers := p.placeRouters(nodes)
				p.checkSelectors(nodes, routers)
				p.checkRouterRoom(routers)
			}
		},
	}
}

func (p *pass) checkMastersSchedulable() {
	const name = "openshift_schedulable"
	for _, master := range p.hostsIn("masters", "new_masters") {
		if value := p.Value(master, name); p.Release >= 9 && isOff(value) {
			p.report(ruleMasterUnschedulable, Finding{
				Pos: value.Pos, Variable: name, Hosts: []string{master.Name},
				Message: fmt.Sprintf("a master has %s=false, which the installer of %s refuses", name, p.Release),
				Help:    "remove it: the web console runs on the masters, and the default project selector keeps users' pods off them",
			})
		}
	}
}

func (p *pass) checkFluentdSelector() {
	const name = "openshift_logging_fluentd_nodeselector"
	selector := p.shared(name)
	if selector.Is(inventory.Dict) && len(selector.Entries) > 1 && isOn(p.shared("openshift_logging_install_logging")) {
		p.report(ruleNodeSelector, Finding{
			Pos: selector.Entries[1].Pos, Variable: name, Message: name + " must have only one key",
			Help: "keep one: it is the label that the installer gives the nodes that are to run Fluentd",
		})
	}
}
