package routers

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"
)

const (
	underWay = `{latestVersion: 2, observedGeneration: 99, replicas: 1, updatedReplicas: 0, availableReplicas: 1,
  conditions: [{type: Progressing, status: Unknown, reason: NewReplicationControllerCreated}]}`
	halfWay  = `{latestVersion: 2, observedGeneration: 99, replicas: 2, updatedReplicas: 1, availableReplicas: 1}`
	complete = `{latestVersion: 2, observedGeneration: 99, replicas: 1, updatedReplicas: 1, availableReplicas: 1}`
	failed   = `{latestVersion: 2, observedGeneration: 99, replicas: 1, updatedReplicas: 0, availableReplicas: 1,
  conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded, message: router-2 has failed progressing}]}`
)

// report gives the router each status in turn, one for each look at it after it is written.
func (c *cluster) report(statuses ...string) {
	c.controllers = nil
	written := false
	c.spoil = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Path == pathOf(kindDeployment, "router") {
			if written && len(statuses) > 0 {
				c.edit(func(o object) { o["status"] = parse(statuses[0]) })
				statuses = statuses[1:]
			}
			written = written || isWrite(r)
		}
		next.ServeHTTP(w, r)
	}
}

func TestRolloutIsAwaitedWithProgress(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.install("router")
		c.report(underWay, halfWay, complete)
		c.wantText(c.apply(c.render(givenCertificate)), "waiting for default/deploymentconfig/router: 0 of 1 pods updated", "of at most 1m0s",
			"from console.example.com, api.example.com (valid until 2", "to *.apps.example.com, apps.example.com (valid until 2",
			"waiting for default/deploymentconfig/router: 1 of 1 pods updated", "rolled out default/deploymentconfig/router")
	})
}

func TestStuckRolloutIsExplainedAndHoldsBackOtherShards(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.install("router")
		c.install("second")
		c.remove(kindSecret, "router-metrics-tls")
		c.create(`{apiVersion: v1, kind: Pod, metadata: {name: router-2-x, namespace: default, labels: {deploymentconfig: router}},
  spec: {serviceAccountName: router, automountServiceAccountToken: false, containers: [{name: router, image: router}]}}`)
		pod := c.get("Pod", "router-2-x")
		pod["status"] = parse(`{conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: no free ports}]}`)
		_, err := c.server.Do(http.MethodPut, pathOf("Pod", "router-2-x")+"/status", pod)
		c.must(err)
		c.create(`{apiVersion: v1, kind: Event, metadata: {name: e, namespace: default}, type: Warning, reason: FailedCreate, message: no constraint allows host ports,
  involvedObject: {kind: ReplicationController, name: router-2, namespace: default}}`)
		c.report(underWay)
		c.options.Timeout = 100 * time.Millisecond

		output := c.render(givenCertificate, shards("router", "second"))
		for range 2 {
			_, err := c.try(output)
			c.wantText(err, "has not rolled out within 100ms: 0 of 1 pods updated", "default/secret/router-metrics-tls, which does not exist",
				"pod router-2-x cannot be placed: Unschedulable: no free ports", "event: FailedCreate: no constraint allows host ports", "oc describe dc/router")
			c.want("the second shard's last-applied", annotation(c.get(kindDeployment, "second"), lastAppliedKey), "")
		}
		c.options.NoWait = true
		c.wantText(c.apply(output), "updated default/deploymentconfig/second")
	})
}

func TestFailedRolloutEndsTheWait(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.install("router")
		c.report(underWay, failed)
		output := c.render(givenCertificate)
		shown, err := c.try(output)
		c.wantText(err, "failed to roll out: ProgressDeadlineExceeded")
		c.wantText(shown, "to restore")
		c.wantText(c.apply(output), "the last rollout of default/deploymentconfig/router failed", "oc rollout latest dc/router -n default")
	})
}

func TestInterruptedWaitStillSaysHowToRestore(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.install("router")
		c.report(underWay)
		plan, err := Plan(c.Context(), c.render(givenCertificate), c.options)
		c.must(err)
		ctx, interrupt := context.WithCancel(c.Context())
		defer interrupt()
		var last string
		err = plan.Run(ctx, func(line string) {
			if last = line; strings.HasPrefix(line, "waiting") {
				interrupt()
			}
		})
		c.wantText(err, "which is written: interrupted")
		c.wantText(last, "to restore")
	})
}

func TestRouterThatWillNotRollIsNotAwaited(t *testing.T) {
	onServers(t, func(c *cluster) {
		c.install("router", ofKind(kindDeployment, func(o object) { put(o, true, "spec", "paused") }))
		_, err := c.try(c.render(givenCertificate))
		c.wantText(err, "is written but will not roll out: it is paused")
	})
}

func TestOldestReleasesReportThroughTheController(t *testing.T) {
	deployment := parse(`{metadata: {name: router}, spec: {replicas: 1}, status: {latestVersion: 2}}`)
	for phase, want := range map[string]struct{ failed, finished bool }{"": {}, "Running": {}, "Complete": {finished: true}, "Failed": {true, true}} {
		controller := object{}
		annotate(controller, "openshift.io/deployment.phase", phase)
		if _, failure, finished := (rollout{version: 2}).judge(deployment, controller); (failure != "") != want.failed || finished != want.finished {
			t.Errorf("phase %q: got the failure %q and finished %t", phase, failure, finished)
		}
	}
}
