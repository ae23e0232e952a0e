package routers

import (
	"strings"
	"testing"
)

func TestNewRouter(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.keepWorking()
		shown := c.apply(c.render(givenCertificate))
		c.wantText(shown, "created default/deploymentconfig/router", "rolled out default/deploymentconfig/router: 1 of 1")
		generated := c.env(statsPasswordEnv)
		if len(generated) < 16 || strings.Contains(shown, generated) {
			c.Errorf("the stats password %q is short, or shown in:\n%s", generated, shown)
		}
		for _, kind := range []string{kindService, kindDeployment} {
			if last := annotation(c.get(kind, "router"), lastAppliedKey); last == "" || strings.Contains(last, generated) {
				c.Errorf("the %s's last-applied is empty or has the stats password: %s", kind, last)
			}
		}
		c.want("the record", annotation(c.deployment(), recordKey), `{"format":1,"created":"default/deploymentconfig/router"}`)

		c.remove(kindService, "router")
		c.apply(c.render(givenCertificate))
		c.remove(kindDeployment, "router")
		c.apply(c.render(givenCertificate))
		c.want("the stats password", c.env(statsPasswordEnv), generated)
	})
}

func TestUntouchedRouterIsTakenOverWithoutARollout(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.install("router")
		c.keepWorking()
		before := field(c.deployment(), "spec")
		if shown := c.apply(c.render()); strings.Contains(shown, "keeps variables") {
			c.Errorf("what oc sets is listed as set by hand:\n%s", shown)
		}
		c.want("the spec", field(c.deployment(), "spec"), before)
		c.want("the account's secrets", field(c.get("ServiceAccount", "router"), "secrets"), []object{{"name": "router-token-x7k2p"}})
	})
}

func editByHand(o object) {
	put(o, int64(3), "spec", "replicas")
	podSpec(o)["nodeSelector"] = object{"region": "edge", "zone": "a"}
	podSpec(o)["containers"] = append([]any{routerContainer(o)}, object{"name": "syslog", "image": "rsyslog"})
	container := routerContainer(o)
	container["image"] = "registry.example.com/haproxy-router:pinned"
	container["livenessProbe"] = object{"tcpSocket": object{"port": int64(1936)}}
	put(container, "1Gi", "resources", "requests", "memory")
	setEnv(o, "ROUTER_SERVICE_HTTP_PORT", "10080")
	setEnv(o, "ROUTER_SYSLOG_ADDRESS", "127.0.0.1")
	setEnv(o, "SCRAPE_COMMAND", "curl -u admin:"+password)
}

func TestDefaultsGiveWayUntilTheInventorySetsThem(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.install("router", ofKind(kindDeployment, editByHand))
		c.keepWorking()
		before := field(c.deployment(), "spec")
		for range 2 {
			c.wantText(c.apply(c.render()), "keeps replicas: 3", "keeps image: registry.example.com/haproxy-router:pinned",
				"keeps nodeSelector: region=edge,zone=a", "its own livenessProbe", "ROUTER_SERVICE_HTTP_PORT", "ROUTER_SYSLOG_ADDRESS")
			c.want("the spec", field(c.deployment(), "spec"), before)
		}

		c.apply(c.render("openshift_hosted_router_replicas=2", "openshift_hosted_router_selector='region=infra'", "oreg_url=mirror.example.com/ose-${component}:v3.11.1"))
		c.want("replicas", number(c.deployment(), "spec", "replicas"), 2)
		c.want("the selector", podSpec(c.deployment())["nodeSelector"], object{"region": "infra"})
		c.want("the image", routerContainer(c.deployment())["image"], "mirror.example.com/ose-haproxy-router:v3.11.1")
		c.want("the containers", len(children(podSpec(c.deployment()), "containers")), 2)
		c.want("the stats password", c.env(statsPasswordEnv), password)

		c.apply(c.render())
		c.want("replicas that we set", number(c.deployment(), "spec", "replicas"), 1)
		c.edit(func(o object) { put(o, int64(5), "spec", "replicas") })
		c.wantText(c.apply(c.render()), "keeps replicas: 5")
	})
}

func TestWhatIsNoLongerRenderedGoes(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.install("router")
		c.apply(c.render(edits(appendEnv("ROUTER_LOG_LEVEL", "debug"), appendEnv("DB_PASSWORD", password), putField("spec.template.spec.hostname", `"edge"`),
			putField("spec.template.metadata.annotations", `{"ours": "1"}`))))
		c.edit(func(o object) { annotate(child(o, "spec", "template"), "theirs", "1") })
		c.want("ROUTER_LOG_LEVEL", c.env("ROUTER_LOG_LEVEL"), "debug")

		c.apply(c.render())
		c.want("ROUTER_LOG_LEVEL", envEntry(c.deployment(), "ROUTER_LOG_LEVEL"), nil)
		c.want("the host name", podSpec(c.deployment())["hostname"], nil)
		c.want("the pods' annotations", annotations(child(c.deployment(), "spec", "template")), object{"theirs": "1"})
	})
}

func TestFieldThatTheServerDropsIsNamed(t *testing.T) {
	onServers(t, func(c *cluster) {
		shown, err := c.try(c.render(givenCertificate, edits(putField("spec.template.spec.containers[0].wokingDir", `"/"`))))
		c.must(err)
		c.wantText(shown, "the server did not keep wokingDir of default/deploymentconfig/router")
	})
}

func TestShardsInSeveralNamespaces(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.apply(c.render(givenCertificate, shards("blue", "green", "kube-public/red")))
		deployments, err := c.server.List(kindDeployment)
		c.must(err)
		c.want("the number of routers", len(deployments), 3)
	})
}

func TestPortsChangeTogether(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.install("router")
		c.apply(c.render(strings.NewReplacer("80:80", "8080:8080", "1936", "1937").Replace(shards("router"))))
		var served, listening []int64
		for _, port := range children(c.get(kindService, "router"), "spec", "ports") {
			served = append(served, number(port, "targetPort"))
		}
		for _, port := range children(routerContainer(c.deployment()), "ports") {
			listening = append(listening, number(port, "containerPort"))
		}
		// The installer's ports stay, as all does that we never set.
		c.want("the Service's ports", served, []int{80, 443, 1936, 8080, 1937})
		c.want("the pods' ports", listening, []int{80, 443, 1937, 8080})
		c.want("the probe's port", number(routerContainer(c.deployment()), "livenessProbe", "httpGet", "port"), 1937)
	})
}

func TestUnmanagedRoutersAreLeftAlone(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.apply(c.render(givenCertificate))
		c.options.Prune = true
		c.wantText(c.apply(c.render("openshift_hosted_manage_router=false")), "left alone")
		c.want("the writes", c.writes, nil)
	})
}

func TestDefaultsThatWouldBreakARouterAreNotAdded(t *testing.T) {
	withheld := []string{certificatePathEnv, "ROUTER_LISTEN_ADDR", "ROUTER_METRICS_TYPE"}
	onServers(t, func(c *cluster) {
		c.create(`{apiVersion: v1, kind: Secret, metadata: {name: own, namespace: default}}`)
		c.install("router", ofKind(kindDeployment, func(o object) {
			put(named(children(podSpec(o), "volumes"), serverVolume), "own", "secret", "secretName")
			setEnv(o, statsPortEnv, "1937")
			for _, name := range withheld {
				removeEnv(o, name)
			}
		}))
		c.apply(c.render())
		for _, name := range withheld {
			c.want(name, c.env(name), "")
		}
		c.want("the Secret", volumeSecret(c.deployment(), serverVolume), "own")
	})
}
