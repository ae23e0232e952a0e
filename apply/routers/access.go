package routers

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"stocktake/apply"
)

// An access is one thing that a user may or may not do.
type access struct{ verb, group, resource, namespace, name string }

func accessTo(verb string, r ref) access {
	return access{verb, r.resource().Group, r.resource().Resource, r.namespace, r.name}
}

func (a access) String() string {
	what := strings.TrimSpace(a.verb + " " + a.resource + " " + a.name)
	if a.namespace != "" {
		what += " in " + a.namespace
	}
	return what
}

// A reviewer asks the server what the user may do.
type reviewer struct {
	client  *client
	answers map[access]bool
}

// checkAccess refuses a run that the server would stop half way.
func checkAccess(ctx context.Context, client *client, steps []*step) error {
	r := reviewer{client, map[access]bool{}}
	var missing []string
	for _, s := range steps {
		needs := []access{accessTo(string(s.action()), s.ref)}
		if s.action() == apply.Create {
			needs[0].name = ""
		}
		if s.rollsAfter.name != "" {
			needs = append(needs, accessTo("update", s.rollsAfter))
		}
		lack, err := r.firstLack(ctx, needs)
		if lack != "" {
			missing = appendNew(missing, "you may not %s", []any{lack})
		} else if err == nil && !s.remove {
			if lack, err = r.escalation(ctx, s, steps); lack != "" {
				missing = append(missing, fmt.Sprintf("you may not write %s, which grants what you may not do yourself: %s", s.ref, lack))
			}
		}
		if err != nil {
			return fmt.Errorf("checking permissions: %w", err)
		}
	}
	if missing != nil {
		return &apply.Refusal{Reasons: missing}
	}
	return nil
}

// escalation returns a permission that a role or binding grants and that the
// user lacks. RBAC rejects such a write, unless a verb of its own allows it.
func (r reviewer) escalation(ctx context.Context, s *step, steps []*step) (string, error) {
	if !s.ref.isRole() && !s.ref.isBinding() || s.ref.resource().Group != "rbac.authorization.k8s.io" {
		return "", nil
	}
	role, waiver := s.ref, "escalate"
	if s.ref.isBinding() {
		role.kind, role.name, waiver = text(s.planned, "roleRef", "kind"), text(s.planned, "roleRef", "name"), "bind"
	}
	if lack, err := r.firstLack(ctx, []access{accessTo(waiver, role)}); lack == "" {
		return "", err
	}
	if role.kind == "ClusterRole" {
		role.namespace = ""
	}
	for _, other := range steps {
		if other.ref == role {
			return r.firstLack(ctx, grantsOf(other.planned, s.ref.namespace))
		}
	}
	live, err := r.client.get(ctx, role)
	if err != nil && !apierrors.IsForbidden(err) {
		return "", err
	}
	return r.firstLack(ctx, grantsOf(live, s.ref.namespace))
}

func grantsOf(role object, namespace string) []access {
	var grants []access
	for _, rule := range children(role, "rules") {
		for _, verb := range textsOf(rule, "verbs") {
			for _, group := range textsOf(rule, "apiGroups") {
				for _, resource := range textsOf(rule, "resources") {
					for _, name := range textsOf(rule, "resourceNames") {
						if resource != "" {
							grants = append(grants, access{verb, group, resource, namespace, name})
						}
					}
				}
			}
		}
	}
	return grants
}

// textsOf returns a rule's list, or one empty text in place of none.
func textsOf(rule object, key string) []string {
	list, _ := rule[key].([]any)
	texts := make([]string, max(len(list), 1))
	for i, item := range list {
		texts[i], _ = item.(string)
	}
	return texts
}

// firstLack describes the first access that the user does not have, if any.
func (r reviewer) firstLack(ctx context.Context, needs []access) (string, error) {
	for _, need := range needs {
		allowed, asked := r.answers[need]
		if !asked {
			var err error
			if allowed, err = r.review(ctx, need); err != nil {
				return "", err
			}
			r.answers[need] = allowed
		}
		if !allowed {
			return need.String(), nil
		}
	}
	return "", nil
}

func (r reviewer) review(ctx context.Context, a access) (bool, error) {
	resource, subresource, _ := strings.Cut(a.resource, "/")
	answer, err := r.client.ask(ctx, http.MethodPost, "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", nil, object{
		"apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectAccessReview",
		"spec": object{"resourceAttributes": object{
			"verb": a.verb, "group": a.group, "resource": resource, "subresource": subresource, "namespace": a.namespace, "name": a.name,
		}},
	})
	if !apierrors.IsNotFound(err) {
		return field(answer, "status", "allowed") == true, err
	}
	// Before 3.6 there is only OpenShift's own review. One that names no user is
	// about the caller.
	kind, at := "SubjectAccessReview", path.Join(legacyAPI, "subjectaccessreviews")
	if a.namespace != "" {
		kind, at = "LocalSubjectAccessReview", path.Join(legacyAPI, "namespaces", a.namespace, "localsubjectaccessreviews")
	}
	answer, err = r.client.ask(ctx, http.MethodPost, at, nil, object{
		"apiVersion": "v1", "kind": kind,
		"verb": a.verb, "resourceAPIGroup": a.group, "resource": a.resource, "namespace": a.namespace, "resourceName": a.name,
	})
	return answer["allowed"] == true, err
}
