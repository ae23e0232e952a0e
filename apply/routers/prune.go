package routers

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"stocktake/render"
)

// routerLabel names the router that an object is part of.
const routerLabel = "router"

// planPruning deals with routers that were rendered once and no longer are.
// Each part is found by its own labels, so that a run that was cut after the
// DeploymentConfig still removes the rest.
func (p *planner) planPruning(ctx context.Context) error {
	deployments, err := p.listRendered(ctx, kindDeployment)
	if apierrors.IsForbidden(err) && !p.options.Prune {
		return nil
	}
	if err != nil {
		return err
	}
	var staying []ref
	for _, router := range p.Routers {
		staying = append(staying, ref{namespace: router.Namespace, name: router.Name})
	}
	var going []object
	for _, deployment := range deployments {
		at := refOf(deployment)
		switch router := (ref{namespace: at.namespace, name: at.name}); {
		case slices.Contains(staying, router):
		case !isOurs(deployment):
			p.note("%s is not in the inventory, and stays even with --prune because Stocktake did not create it", at)
			staying = append(staying, router)
		case !p.options.Prune:
			p.note("%s is no longer in the inventory: --prune deletes it", at)
		default:
			going = append(going, deployment)
		}
	}
	if !p.options.Prune {
		return nil
	}
	for _, kind := range []string{kindService, kindSecret, kindBinding} {
		parts, err := p.listRendered(ctx, kind)
		if err != nil {
			return err
		}
		going = append(going, slices.DeleteFunc(parts, func(part object) bool { return !isOurs(part) || isPartOf(part, staying) })...)
	}
	for _, o := range going {
		if err := p.planRemoval(ctx, o); err != nil {
			return err
		}
	}
	return nil
}

// listRendered lists a kind's objects that were rendered at some time, in all namespaces.
func (p *planner) listRendered(ctx context.Context, kind string) ([]object, error) {
	all, err := p.collectionOf(ctx, kind)
	if err != nil {
		return nil, err
	}
	return p.client.list(ctx, all, withLabel(render.ManagedByLabel, render.ManagedByValue))
}

// collectionOf finds a kind where the release keeps it. With no rendered router
// to show where that is, it takes the newest API that is served.
func (p *planner) collectionOf(ctx context.Context, kind string) (ref, error) {
	for _, router := range p.Routers {
		for _, o := range router.Objects {
			if at := refOf(o); at.kind == kind {
				return ref{apiVersion: at.apiVersion, kind: kind}, nil
			}
		}
	}
	groups := map[string][]string{kindDeployment: {"apps.openshift.io/v1"}, kindBinding: {"rbac.authorization.k8s.io/v1", "authorization.openshift.io/v1"}}
	for _, apiVersion := range groups[kind] {
		all := ref{apiVersion: apiVersion, kind: kind}
		if served, err := p.serves(ctx, all.api()); served || err != nil {
			return all, err
		}
	}
	return ref{apiVersion: "v1", kind: kind}, nil
}

// isOurs reports whether we made an object, rather than took it over. A pipe
// leaves no record either way, but every router that oc made has a stats password.
func isOurs(o object) bool {
	if annotation(o, recordKey) == "" {
		return lastApplied(o) != nil && envEntry(o, statsPasswordEnv) == nil
	}
	return created(o)
}

func isPartOf(part object, routers []ref) bool {
	namespace, name := refOf(part).namespace, label(part, routerLabel)
	return name == "" || slices.ContainsFunc(routers, func(router ref) bool {
		return router.name == name && (namespace == "" || namespace == router.namespace)
	})
}

func (p *planner) planRemoval(ctx context.Context, o object) error {
	s := &step{ref: refOf(o), remove: true}
	s.because("router %s is no longer in the inventory", label(o, routerLabel))
	switch s.ref.kind {
	case kindDeployment:
		if s.ref.api() == legacyAPI {
			s.because("this release leaves its pods running: run oc delete rc -n %s -l openshift.io/deployment-config.name=%s", s.ref.namespace, s.ref.name)
		}
	case kindService:
		if err := p.rescueSecret(ctx, o); err != nil {
			return err
		}
	case kindSecret:
		if user, err := p.userOf(ctx, s.ref); err != nil || user != nil {
			p.note("%s stays, because %s needs it", s.ref, refOf(user))
			return err
		}
	}
	return p.add(ctx, s)
}

// rescueSecret moves a generated Secret that other routers need to one of their
// Services. Shards share one, and the cluster deletes it with its Service.
func (p *planner) rescueSecret(ctx context.Context, service object) error {
	at := coreRef(kindSecret, refOf(service).namespace, annotation(service, servingSecretKey))
	if at.name == "" {
		return nil
	}
	secret, err := p.get(ctx, at)
	if err != nil || annotation(secret, originUIDKey) != text(service, "metadata", "uid") {
		return err
	}
	user, err := p.userOf(ctx, at)
	if user == nil {
		return err
	}
	heir, err := p.get(ctx, coreRef(kindService, at.namespace, refOf(user).name))
	if err != nil {
		return err
	}
	s := &step{ref: at}
	s.because("%s needs it, and it would be deleted along with %s", refOf(user), refOf(service))
	s.touch(func(_, planned object) {
		takeFromSigner(planned)
		if text(heir, "metadata", "uid") != "" {
			giveToSigner(planned, heir)
		}
	})
	return p.add(ctx, s)
}

// userOf returns a DeploymentConfig that stays and that needs a Secret, or nil.
func (p *planner) userOf(ctx context.Context, secret ref) (object, error) {
	all, err := p.collectionOf(ctx, kindDeployment)
	if err != nil {
		return nil, err
	}
	all.namespace = secret.namespace
	deployments, err := p.client.list(ctx, all, nil)
	for _, deployment := range deployments {
		if _, seen := p.planned[refOf(deployment)]; !seen {
			p.planned[refOf(deployment)] = deployment
		}
	}
	var user object
	for at, o := range p.planned {
		if at.kind == kindDeployment && slices.Contains(needsOf(o), secret) && (user == nil || at.name < refOf(user).name) {
			user = o
		}
	}
	return user, err
}
