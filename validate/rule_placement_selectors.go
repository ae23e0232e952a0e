package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stocktake/inventory"
)

// A workload is something that needs a node with certain labels.
type workload struct {
	what, variable string
	selector       *inventory.Value
	// optional marks one that the installer and the cluster can do without.
	optional bool
}

// componentWorkloads lists the components that the installer would deploy, besides routers.
func (p *pass) componentWorkloads() []workload {
	const logging, metrics, catalog = "openshift_logging_install_logging", "openshift_metrics_install_metrics", "openshift_enable_service_catalog"
	const ops = "openshift_logging_use_ops"
	master := p.FirstMaster()
	var workloads []workload
	add := func(what, variable string, fallback *inventory.Value, switches ...string) {
		isOffHere := func(name string) bool { return !isOn(p.shared(name)) }
		if !p.reads(variable) || slices.ContainsFunc(switches, isOffHere) {
			return
		}
		if selector := cmp.Or(p.hostedSelector(master, variable), fallback); selector != nil {
			workloads = append(workloads, workload{what: what, variable: variable, selector: selector, optional: variable == "ansible_service_broker_node_selector"})
		}
	}
	infra, masters := p.shared("_infra_selector"), p.shared("_master_selector")
	add("the registry", "openshift_hosted_registry_selector", nil, "openshift_hosted_manage_registry")
	// A master that is not a node is reported as such.
	if !slices.ContainsFunc(p.Masters(), func(host *inventory.Host) bool { return !host.In("nodes") }) {
		add("the web console", "openshift_web_console_nodeselector", masters, "openshift_web_console_install")
		add("the cluster console", "openshift_console_nodeselector", masters, "openshift_console_install")
	}
	add("monitoring", "openshift_cluster_monitoring_operator_node_selector", infra, "openshift_monitoring_deploy", "openshift_cluster_monitoring_operator_install")
	add("Prometheus", "openshift_prometheus_node_selector", infra, "openshift_hosted_prometheus_deploy")
	add("the metrics server", "openshift_metrics_server_node_selector", infra, "openshift_metrics_server_install")
	add("the template service broker", "template_service_broker_selector", infra, catalog, "template_service_broker_install")
	add("the Ansible service broker", "ansible_service_broker_node_selector", infra, catalog, "ansible_service_broker_install")
	add("Heapster", "openshift_metrics_heapster_nodeselector", nil, metrics)
	if isOff(p.shared("openshift_metrics_heapster_standalone")) {
		add("Cassandra", "openshift_metrics_cassandra_nodeselector", nil, metrics)
		add("Hawkular", "openshift_metrics_hawkular_nodeselector", nil, metrics)
		add("Cassandra's schema job", "openshift_metrics_schema_job_nodeselector", nil, metrics)
	}
	add("the Hawkular agent", "openshift_metrics_hawkular_agent_nodeselector", nil, metrics, "openshift_metrics_install_hawkular_agent")
	add("Elasticsearch", "openshift_logging_es_nodeselector", nil, logging)
	add("Kibana", "openshift_logging_kibana_nodeselector", nil, logging)
	add("Curator", "openshift_logging_curator_nodeselector", nil, logging)
	add("the operations Elasticsearch", "openshift_logging_es_ops_nodeselector", nil, logging, ops)
	add("the operations Kibana", "openshift_logging_kibana_ops_nodeselector", nil, logging, ops)
	add("the operations Curator", "openshift_logging_curator_ops_nodeselector", nil, logging, ops)
	add("the log multiplexer", "openshift_logging_mux_nodeselector", nil, logging, "openshift_logging_use_mux")
	add("the event router", "openshift_logging_eventrouter_nodeselector", nil, logging, "openshift_logging_install_eventrouter")
	add("the EFS provisioner", "openshift_provisioners_efs_nodeselector", nil, "openshift_provisioners_efs")
	return workloads
}

// checkSelectors gives one finding for each set of labels that no node has, whoever asks for it.
func (p *pass) checkSelectors(nodes []*nodeSet, routers []placedRouter) {
	const projects = "osm_default_node_selector"
	var workloads []workload
	for _, r := range routers {
		workloads = append(workloads, workload{what: r.title(), variable: r.Variable("selector"), selector: r.selector})
	}
	workloads = append(workloads, p.componentWorkloads()...)
	if selector := p.shared(projects); p.checkProjectSelector(selector) {
		workloads = append(workloads, workload{what: "projects", variable: projects, selector: selector, optional: true})
	}
	byLabels := map[string][]workload{}
	for _, w := range workloads {
		if origin := p.origin(p.FirstMaster(), w.variable); w.selector.FirstUnknown() == nil && (origin == nil || !origin.Misread) {
			text := readLabels(w.selector).String()
			byLabels[text] = append(byLabels[text], w)
		}
	}
	for _, text := range slices.Sorted(maps.Keys(byLabels)) {
		selector := readLabels(byLabels[text][0].selector)
		if m := matchNodes(nodes, selector); m.count == 0 && m.doubt == nil {
			p.reportUnplaced(byLabels[text], selector, p.labelHelp(nodes, selector, m))
		}
	}
}

// checkProjectSelector reports whether the selector is one that nodes must match.
func (p *pass) checkProjectSelector(selector *inventory.Value) bool {
	const name = "osm_default_node_selector"
	text := strings.TrimSpace(knownText(selector))
	if text == "" || strings.Contains(text, "=") {
		return text != ""
	}
	if !p.origin(p.FirstMaster(), name).Misread {
		p.report(ruleNodeSelector, Finding{Pos: selector.Pos, Variable: name, Message: name + " must be key=value pairs, not " + shown(selector), Help: "write it as region=primary"})
	}
	return false
}

func (p *pass) reportUnplaced(workloads []workload, selector labels, help string) {
	f := Finding{Severity: Warning, Pos: p.groupPos("nodes"), Variable: workloads[0].variable, Help: help}
	var names []string
	kind := "default selector"
	for _, w := range workloads {
		names = append(names, w.what)
		if !w.optional {
			f.Severity = Error
		}
		if w.selector.Pos.IsValid() && kind != "selector" {
			f.Pos, f.Variable, kind = w.selector.Pos, w.variable, "selector"
		}
	}
	for _, source := range p.Sources(p.FirstMaster(), "_infra_selector") {
		if source.Value.Pos == f.Pos {
			f.Variable = source.Name
		}
	}
	f.Message = fmt.Sprintf("no schedulable node matches %s, the %s of %s", selector, kind, inWords(names))
	if len(selector) == 0 {
		f.Message = "no node is schedulable, so there is none for " + inWords(names)
	}
	p.report(ruleNoMatchingNode, f)
}

func (p *pass) labelHelp(nodes []*nodeSet, selector labels, m match) string {
	if len(m.cordoned) > 0 {
		help := "set openshift_schedulable=true on " + inWords(hostNames(m.cordoned))
		if m.cordoned[0].In("masters") {
			help += "; up to 3.7 a master is not schedulable by default"
		}
		return help
	}
	help := "add the labels to a node's openshift_node_labels, or change the selector"
	switch {
	case p.Release >= 10:
		help = "put a node in a node group with the labels, or change the selector"
	case p.Release == 9 && selector[computeLabel] != "":
		help = "add a node that is neither a master nor infra, which 3.9 labels as compute, or change the selector"
	}
	others := map[string]bool{}
	for _, set := range nodes {
		for key, wanted := range selector {
			if value, has := set.labels[key]; has && value != wanted {
				others[key+"="+value] = true
			}
		}
	}
	if len(others) > 0 {
		help += "; nodes have " + inWords(slices.Sorted(maps.Keys(others)))
	}
	return help
}
