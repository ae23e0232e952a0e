package routers

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	explainTimeout = 10 * time.Second
	maxClues       = 12
)

// explain lists what the cluster says about a stuck router. It is best effort:
// a failure to read must not hide that the router is stuck.
func (r *runner) explain(ctx context.Context, deployment object) string {
	ctx, cancel := context.WithTimeout(ctx, explainTimeout)
	defer cancel()
	at := refOf(deployment)
	clues := slices.Concat(r.missingNeeds(ctx, deployment), r.podTroubles(ctx, deployment), r.warnings(ctx, deployment))
	if failure := conditionOf(deployment, "ReplicaFailure"); failure["status"] == "True" {
		clues = append(clues, reasonOf(failure))
	}
	clues = append(clues[:min(len(clues), maxClues)], fmt.Sprintf("for more, run oc describe dc/%s -n %s and oc logs dc/%[1]s -n %[2]s", at.name, at.namespace))
	return "\n  " + strings.Join(clues, "\n  ")
}

func (r *runner) missingNeeds(ctx context.Context, deployment object) (clues []string) {
	at := refOf(deployment)
	service, _ := r.client.get(ctx, coreRef(kindService, at.namespace, at.name))
	for _, need := range needsOf(deployment) {
		if o, err := r.client.get(ctx, need); o != nil || err != nil {
			continue
		}
		clue := fmt.Sprintf("the pods need %s, which does not exist", need)
		if need.name == annotation(service, servingSecretKey) {
			clue += ": the cluster's serving-cert signer has not generated it"
			if cause := annotation(service, signerErrorKey); cause != "" {
				clue += " (" + cause + ")"
			}
		}
		clues = append(clues, clue)
	}
	return clues
}

func (r *runner) podTroubles(ctx context.Context, deployment object) (clues []string) {
	at := refOf(deployment)
	pods := coreRef("Pod", at.namespace, "")
	own, _ := r.client.list(ctx, pods, withLabel("deploymentconfig", at.name))
	deployers, _ := r.client.list(ctx, pods, withLabel("openshift.io/deployer-pod-for.name", latestName(deployment)))
	for _, pod := range slices.Concat(own, deployers) {
		if trouble := troubleOf(pod); trouble != "" {
			clues = append(clues, fmt.Sprintf("pod %s %s", refOf(pod).name, trouble))
		}
	}
	return clues
}

func troubleOf(pod object) string {
	if scheduled := conditionOf(pod, "PodScheduled"); scheduled["status"] == "False" {
		return "cannot be placed: " + reasonOf(scheduled)
	}
	for _, container := range children(pod, "status", "containerStatuses") {
		waiting, ended := child(container, "state", "waiting"), child(container, "state", "terminated")
		switch {
		case waiting != nil:
			return "is waiting: " + reasonOf(waiting)
		case number(ended, "exitCode") != 0:
			return fmt.Sprintf("exited with status %d: %s", number(ended, "exitCode"), reasonOf(ended))
		case ended == nil && container["ready"] != true:
			return "is running but not ready"
		}
	}
	return ""
}

// warnings returns the events about the router, its newest version and that version's pods.
func (r *runner) warnings(ctx context.Context, deployment object) (clues []string) {
	at := refOf(deployment)
	events, _ := r.client.list(ctx, coreRef("Event", at.namespace, ""), url.Values{"fieldSelector": {"type=Warning"}})
	for _, event := range events {
		if about := text(event, "involvedObject", "name"); about == at.name || strings.HasPrefix(about+"-", latestName(deployment)+"-") {
			clues = appendNew(clues, "event: %s", []any{reasonOf(event)})
		}
	}
	return clues
}

// reasonOf joins the reason and the message that conditions, states and events have.
func reasonOf(o object) string {
	return strings.Trim(text(o, "reason")+": "+text(o, "message"), ": ")
}
