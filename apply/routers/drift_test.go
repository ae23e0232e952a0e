package routers

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"stocktake/apply/internal/applytest"
	"stocktake/apply/kube"
	"stocktake/internal/testing/testcluster"
)

func TestDriftIsReportedWithTheLinesThatAdoptIt(t *testing.T) {
	onServer(t, testcluster.Old, func(c *cluster) {
		c.installEdited(ofKind(kindDeployment, func(o object) {
			setEnv(o, "DB_PASSWORD", "hunter2-hunter2")
			podSpec(o)["terminationGracePeriodSeconds"] = int64(300)
			kube.Put(routerContainer(o), int64(9), "readinessProbe", "timeoutSeconds")
		}))
		c.apply(c.render())
		const container = "spec.template.spec.containers[router]."
		adopting := map[string]string{}
		for _, kept := range c.plan(c.render()).Kept {
			adopting[kept.Field] = kept.Adopt
		}
		c.want("the line for replicas", adopting["spec.replicas"], "openshift_hosted_router_replicas=3")
		c.wantText(adopting["spec.template.spec.containers[syslog]"], "openshift_hosted_router_edits=[", `"image": "rsyslog"`)
		c.wantText(adopting["spec.template.spec.terminationGracePeriodSeconds"], `"value": 300`)
		c.wantText(adopting[container+"readinessProbe.timeoutSeconds"], `"value": 9`)

		lines := slices.Compact(slices.Sorted(maps.Values(adopting)))
		c.wantNothingToDo(c.render(lines...))
		var left []string
		for _, kept := range c.plan(c.render(lines...)).Kept {
			left = append(left, kept.Field)
		}
		c.want("what no line adopts", left, []string{"subjects[f5]", container + "env[DB_PASSWORD]", container + "env[SCRAPE_COMMAND]"})
	})
}

func TestUntouchedRouterHasNoDrift(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.install("router")
		c.want("what is kept", c.plan(c.render()).Kept, nil)
	})
}

func TestSidecarsPasswordIsNotShown(t *testing.T) {
	onServer(t, testcluster.Old, func(c *cluster) {
		c.install("router", ofKind(kindDeployment, func(o object) {
			podSpec(o)["containers"] = []any{routerContainer(o), applytest.Parse(`{name: logs, image: logs, args: [--password, swordfish]}`)}
		}))
		if printed := applytest.Describe(c.plan(c.render())); strings.Contains(printed, "swordfish") || !strings.Contains(printed, "--password") {
			c.Error(printed)
		}
	})
}

func TestLapsedClaimDoesNotRemoveALaterHandEdit(t *testing.T) {
	onServer(t, testcluster.Old, func(c *cluster) {
		c.install("router")
		c.apply(c.render(edits(appendEnv("ROUTER_LOG_LEVEL", "debug"))))
		c.edit(func(o object) { removeEnv(o, "ROUTER_LOG_LEVEL") })
		c.apply(c.render())
		c.edit(func(o object) { setEnv(o, "ROUTER_LOG_LEVEL", "info") })
		c.wantNothingToDo(c.render())
	})
}

func TestShardAdoptsThroughItsEntry(t *testing.T) {
	onServer(t, testcluster.Old, func(c *cluster) {
		c.apply(c.render(givenCertificate, shards("blue", "router")))
		c.edit(func(o object) { routerContainer(o)["image"] = "pinned:1" })
		kept := c.plan(c.render(givenCertificate, shards("blue", "router"))).Kept
		if len(kept) != 1 {
			c.Fatalf("got %v, want the image alone", kept)
		}
		c.want("what is left after "+kept[0].Adopt, c.plan(c.render(givenCertificate, kept[0].Adopt)).Drifted(), false)
	})
}

func TestLiveCertificateThatEndsIsAProblem(t *testing.T) {
	onServer(t, testcluster.Old, func(c *cluster) {
		for file, want := range map[string]string{"expired": "the certificate expired on", "expiring": "the certificate expires on"} {
			c.server.Reset(c)
			c.install("router", ofKind(kindSecret, func(o object) { kube.Put(o, inBase64(c.file("tls/"+file+".crt")), "data", "tls.crt") }))
			c.wantText(applytest.Describe(c.plan(c.render())), "expiring default/secret/router-certs: "+want)
			c.want("the problems with a new certificate", c.plan(c.render(givenCertificate)).Problems, nil)
		}
	})
}

func TestOverlaysNullRemoves(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.installEdited(ofKind(kindService, func(o object) { kube.Annotate(o, "team", "edge") }))
		c.overlay = `function(d) d {
  [if d.kind == 'Service' then 'metadata']+: { annotations+: { team: null } },
  [if d.kind == 'DeploymentConfig' then 'spec']+: {
    replicas: null, template+: { spec+: { containers: [c { livenessProbe: null } for c in super.containers] } },
  },
}`
		c.apply(c.render())
		c.want("the annotation", kube.Annotations(c.get(kindService, "router"))["team"], nil)
		c.want("the probe", routerContainer(c.deployment())["livenessProbe"], nil)
		c.want("replicas, whose absence would mean 0", kube.Number(c.deployment(), "spec", "replicas"), 3)
	})
}

func TestDiffWorksWithoutThePrivateKey(t *testing.T) {
	without := func(line, file string) string { return strings.Replace(line, file, "gone", 1) }
	onServer(t, testcluster.Old, func(c *cluster) {
		c.apply(c.render(givenCertificate))
		same := c.plan(c.render(without(givenCertificate, "apps.key")))
		c.wantText(applytest.Describe(same), "not-compared default/secret/router-certs: only the certificate", "tls/gone is not on this machine")
		c.want("whether anything differs", len(same.Changes) > 0 || same.Drifted(), false)
		c.apply(c.render(without(givenCertificate, "apps.key"), "openshift_hosted_router_replicas=2"))

		renewed := c.render(without(renewedCertificate, "expiring.key"))
		c.wantText(applytest.Describe(c.plan(renewed)), "update default/secret/router-certs", "the certificate changes")
		c.wantRefusal(renewed, "router-certs cannot be made here")

		unknown := c.render(without(givenCertificate, "apps.crt"))
		c.wantText(applytest.Describe(c.plan(unknown)), "the certificate was not compared")
		c.wantRefusal(unknown, "router-certs cannot be made here")
	})
}
