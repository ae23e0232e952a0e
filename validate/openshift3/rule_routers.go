package openshift3

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"stocktake/inventory"
	"stocktake/validate/check"
	"stocktake/validate/openshift3/edit"
)

var routerSettingsRule = &check.Rule{
	Name:    "router-settings",
	Summary: "An entry of openshift_hosted_routers is incomplete or repeats a name, or the routes' domain is not a domain.",
	Why: "An entry takes nothing from the default router, so a missing key stops the installer. " +
		"Two routers of one name overwrite each other's objects, even in different projects. A master does not start with a faulty domain.",
	Fix: "Give each entry its own name, and namespace, serviceaccount, replicas, ports, stats_port, certificate and edits.",
	Run: cluster.Run(func(c *Cluster, pass *check.Pass) {
		c.faultyRouteDomain(pass)
		byName := map[string]*Router{}
		for _, r := range c.Routers() {
			if first, name := byName[r.Name], r.Settings["name"]; first != nil && r.Name != "" {
				pass.Error(check.Place{Pos: name.Pos, Variable: routersVariable},
					"two routers are named "+check.Quote(name), "give each its own name; the first is at "+first.Pos.String())
			}
			byName[r.Name] = r
			r.faultyPorts(pass)
		}
	}),
}

func (c *Cluster) faultyRouteDomain(pass *check.Pass) {
	const name = "openshift_master_default_subdomain"
	domain, origin := c.Shared(name), c.Origin(c.FirstMaster(), name)
	// Text in angle brackets is reported as a placeholder.
	if origin != nil && domain.KnownText() != "" && !strings.Contains(domain.Text, "<") &&
		len(validation.IsDNS1123Subdomain(domain.Text)) > 0 {
		pass.Error(check.Place{Pos: domain.Pos, Variable: origin.Name}, origin.Name+" must be a domain name, not "+check.Quote(domain),
			"write it as apps.example.com: in lower case, with no wildcard, scheme, port or outer dot")
	}
}

func (r *Router) faultyPorts(pass *check.Pass) {
	for _, pair := range r.portPairs() {
		switch at := (check.Place{Pos: pair.pos, Variable: routersVariable}); {
		case pair.container < 1 || pair.container > 65535:
			pass.Error(at, "a router's port must be from 1 to 65535", "write a pair such as '8080:8080'")
		case pair.host != pair.container:
			pass.Error(at, fmt.Sprintf("a router uses its node's network, so it cannot map the port %d to %d", pair.host, pair.container),
				fmt.Sprintf("write '%d:%[1]d', and set ROUTER_SERVICE_HTTP_PORT or ROUTER_SERVICE_HTTPS_PORT with an edit", pair.host))
		case r.Settings["stats_port"].Data() == int64(pair.container):
			pass.Error(at, fmt.Sprintf("the port %d is also the router's stats_port", pair.container),
				"take it out of ports: the stats port is added by itself")
		}
	}
}

var routerEditRule = &check.Rule{
	Name:    "router-edit",
	Summary: "An edit cannot be made on a router's DeploymentConfig, or sets what no router reads.",
	Why: "The installer stops at some such edits and passes over others without a word. " +
		"The server rejects an environment variable whose value is not text.",
	Fix: "Give the edit an action (put, update or append), a key such as spec.template.spec.containers[0].env, and a value.",
	Run: cluster.Run((*Cluster).failingRouterEdits),
}

func (c *Cluster) failingRouterEdits(pass *check.Pass) {
	variableOf := func(written *inventory.Value) string {
		if slices.Contains(c.Shared(routerEditsVariable).ItemsOrSelf(), written) {
			return routerEditsVariable
		}
		return routersVariable
	}
	for _, r := range c.Routers() {
		pod := r.pod()
		for _, written := range r.Settings["edits"].ItemsOrSelf() {
			if written.Pos.IsValid() && !slices.ContainsFunc(pod.failures, func(failure failedEdit) bool { return failure.at == written }) {
				reportUnknownKeys(pass, variableOf(written), "a DeploymentConfig", edit.KnownShapes().DeploymentConfig, written)
				reportMisspeltEnvironment(pass, variableOf(written), written)
			}
		}
		for _, failure := range pod.failures {
			at := check.Place{Pos: failure.at.Pos, Variable: variableOf(failure.at)}
			if errors.Is(failure.err, edit.ErrNoEffect) {
				pass.Warn(at, failure.err.Error(), failure.help)
			} else {
				pass.Error(at, "the edit cannot be made: "+failure.err.Error(), failure.help)
			}
		}
	}
}

func reportMisspeltEnvironment(pass *check.Pass, variable string, written *inventory.Value) {
	if !strings.Contains(written.Get("key").KnownText(), "containers[0].env") {
		return
	}
	for _, entry := range written.Get("value").ItemsOrSelf() {
		name := entry.Get("name")
		if meant := typoFor(name.KnownText(), edit.KnownShapes().RouterEnvironment); meant != "" {
			pass.Warn(check.Place{Pos: name.Pos, Variable: variable}, "the router does not read "+check.Quote(name), "did you mean "+meant+"?")
		}
	}
}

var routerSettingUnusedRule = &check.Rule{
	Name:    "router-setting-unused",
	Summary: "A router variable is read, but does not reach any router.",
	Why: "openshift_hosted_routers replaces the router that the single variables describe, " +
		"and some releases overwrite a variable before they use it.",
	Fix: "Put the setting where the message says, or remove it.",
	Run: cluster.Run((*Cluster).unusedRouterSettings),
}

func (c *Cluster) unusedRouterSettings(pass *check.Pass) {
	if len(c.Routers()) == 0 {
		return
	}
	unused := func(name, because, help string) {
		if definition := c.FirstMaster().Definition(name); definition != nil && c.Reads(name) && c.Shared(name).FirstUnknown() == nil {
			pass.Warn(check.AtName(definition, nil), name+" has no effect, because "+because, help)
		}
	}
	if c.Release <= 7 {
		for _, name := range []string{"openshift_hosted_router_registryurl", "openshift_hosted_router_image"} {
			unused(name, "the installer of "+c.Release.String()+" overwrites it", "set oreg_url, or images in an entry of "+routersVariable)
		}
	}
	if c.Release == 5 && c.Shared("openshift_hosted_router_create_certificate").IsOn() {
		unused(routerCertificateVariable, "3.5 replaces it with the one that it creates", "remove openshift_hosted_router_create_certificate")
	}
	if !c.Shared(routersVariable).Is(inventory.List) {
		if namespace := "openshift_hosted_router_namespace"; c.Release >= 5 && !c.Shared(namespace).IsText("default") {
			unused(namespace, "from 3.5 the router is always in the project default", "set namespace in an entry of "+routersVariable)
		}
		return
	}
	for _, key := range []string{"certificate", "replicas", "selector", "extended_validation"} {
		// The installer works out replicas from these two.
		feedsReplicas := c.Referenced("replicas") && (key == "replicas" || key == "selector")
		if name := "openshift_hosted_router_" + key; !c.Referenced(name) && !feedsReplicas {
			unused(name, routersVariable+" replaces the default router", "set "+key+" in each of its entries")
		}
	}
}
