package routers

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// reminderEvery keeps a long wait from looking like a hang.
const reminderEvery = 30 * time.Second

func rolls(before, after object) bool {
	return !equal(field(before, "spec", "template"), field(after, "spec", "template"))
}

// A rollout is what one write to a DeploymentConfig sets off.
type rollout struct {
	ref ref
	// generation and version are the least that the status must have reached.
	generation, version int64
	// oldFailure was there before the write, and says nothing about it.
	oldFailure string
}

// awaitRollout waits until all of a router's pods are new and available. It also
// waits for a rollout that an earlier run began, before the next router gets the
// same change.
func (r *runner) awaitRollout(ctx context.Context, before, after object) error {
	if !rolls(before, after) && !isRolling(after) && number(before, "spec", "replicas") == number(after, "spec", "replicas") {
		return nil
	}
	awaited := rollout{refOf(after), number(after, "metadata", "generation"), number(before, "status", "latestVersion"), failureOf(before)}
	if rolls(before, after) {
		if obstacle := obstacleTo(after); obstacle != "" {
			return fmt.Errorf("%s is written but will not roll out: %s", awaited.ref, obstacle)
		}
		awaited.version++
	}
	var state, failure string
	start, told := time.Now(), time.Now()
	done, err := r.poll(ctx, func() (bool, error) {
		deployment, err := r.client.get(ctx, awaited.ref)
		if err != nil {
			return false, err
		}
		if deployment == nil {
			return false, fmt.Errorf("%s was deleted", awaited.ref)
		}
		after = deployment
		controller, err := r.client.get(ctx, coreRef("ReplicationController", awaited.ref.namespace, latestName(deployment)))
		if err != nil && !apierrors.IsForbidden(err) {
			return false, err
		}
		previous, finished := state, false
		if state, failure, finished = awaited.judge(deployment, controller); !finished && (state != previous || time.Since(told) > reminderEvery) {
			told = time.Now()
			r.progress(fmt.Sprintf("waiting for %s: %s (%s of at most %s)", awaited.ref, state, told.Sub(start).Round(time.Second), r.options.Timeout))
		}
		return finished, nil
	})
	switch {
	case err != nil:
		return fmt.Errorf("waiting for %s, which is written: %w", awaited.ref, err)
	case failure != "":
		return fmt.Errorf("%s failed to roll out: %s%s", awaited.ref, failure, r.explain(ctx, after))
	case !done:
		return fmt.Errorf("%s has not rolled out within %s: %s%s", awaited.ref, r.options.Timeout, state, r.explain(ctx, after))
	}
	r.progress(fmt.Sprintf("rolled out %s: %s", awaited.ref, state))
	return nil
}

func obstacleTo(deployment object) string {
	r := refOf(deployment)
	if field(deployment, "spec", "paused") == true {
		return fmt.Sprintf("it is paused; run oc rollout resume dc/%s -n %s", r.name, r.namespace)
	}
	if !slices.ContainsFunc(children(deployment, "spec", "triggers"), func(t object) bool { return t["type"] == "ConfigChange" }) {
		return fmt.Sprintf("it has no ConfigChange trigger; run oc rollout latest dc/%s -n %s", r.name, r.namespace)
	}
	return ""
}

// latestName is the name of the newest version's ReplicationController.
func latestName(deployment object) string {
	return fmt.Sprintf("%s-%d", refOf(deployment).name, number(deployment, "status", "latestVersion"))
}

// judge reads a rollout's state. In the oldest releases the status has only the
// version, and the ReplicationController's phase tells the rest.
func (o rollout) judge(deployment, controller object) (state, failure string, finished bool) {
	status := child(deployment, "status")
	phase := annotation(controller, "openshift.io/deployment.phase")
	observed, counts := status["observedGeneration"].(int64)
	if counts && observed < o.generation || number(status, "latestVersion") < max(o.version, 1) {
		return "the cluster has not started on it", "", false
	}
	wanted, updated, available := number(deployment, "spec", "replicas"), number(status, "updatedReplicas"), number(status, "availableReplicas")
	state = fmt.Sprintf("%d of %d pods updated, %d available", updated, wanted, available)
	if !counts {
		state = strings.TrimSpace(latestName(deployment) + " " + strings.ToLower(phase))
	}
	if failure = failureOf(deployment); failure != "" && failure != o.oldFailure {
		return state, failure, true
	}
	if phase == "Failed" {
		return state, "the deployer of " + latestName(deployment) + " gave up", true
	}
	ready := updated >= wanted && available >= wanted && number(status, "replicas") <= updated
	return state, "", phase == "Complete" && !counts || ready && (phase == "Complete" || phase == "")
}

func conditionOf(o object, kind string) object {
	for _, condition := range children(o, "status", "conditions") {
		if condition["type"] == kind {
			return condition
		}
	}
	return nil
}

func isRolling(deployment object) bool {
	progress := conditionOf(deployment, "Progressing")
	return progress["status"] != "False" && slices.Contains([]any{"NewReplicationControllerCreated", "ReplicationControllerUpdated"}, progress["reason"])
}

// failureOf says why a DeploymentConfig has stopped making progress, if it has.
func failureOf(deployment object) string {
	if progress := conditionOf(deployment, "Progressing"); progress["status"] == "False" {
		return reasonOf(progress)
	}
	return ""
}

// poll checks until done or the timeout, at first often, since much is quick.
func (r *runner) poll(ctx context.Context, check func() (bool, error)) (done bool, err error) {
	deadline := time.Now().Add(r.options.Timeout)
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		if done, err = check(); done || err != nil || time.Now().After(deadline) {
			return done, err
		}
		if err := sleep(ctx, min(pause, time.Until(deadline))); err != nil {
			return false, err
		}
	}
}
