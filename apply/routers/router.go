package routers

import (
	"context"
	"slices"
	"strings"

	"stocktake/render"
)

// A routerPlan has the steps for the three objects that depend on each other.
type routerPlan struct {
	*render.Router
	service, secret, deployment *step
}

func isCore(router *render.Router, r ref) bool {
	if r.kind == kindSecret {
		return r.name == router.CertificateSecret
	}
	return (r.kind == kindService || r.kind == kindDeployment) && r.name == router.Name
}

func containerPath(rest ...string) []string {
	return podPath(slices.Concat([]string{"containers", containerName}, rest)...)
}

func podPath(rest ...string) []string {
	return slices.Concat([]string{"spec", "template", "spec"}, rest)
}

func (p *planner) planRouter(ctx context.Context, router *render.Router) error {
	r, err := p.readRouter(ctx, router)
	if err != nil {
		return err
	}
	if r.deployment.want == nil || r.service.want == nil {
		p.refuse("router %s is rendered without a Service or a DeploymentConfig of that name", router.Name)
		return nil
	}
	r.choose()
	r.fitStatsPort()
	r.planStatsLogin()
	steps, err := p.planCertificate(r)
	if err != nil {
		return p.gather(err)
	}
	for _, s := range steps {
		if err := p.add(ctx, s); err != nil {
			return err
		}
	}
	if err := p.reviveSigner(ctx, r.service); err != nil {
		return err
	}
	p.noteWhatStays(r)
	return p.checkMounts(ctx, r)
}

func (p *planner) readRouter(ctx context.Context, router *render.Router) (*routerPlan, error) {
	r := &routerPlan{
		Router:     router,
		service:    &step{},
		secret:     &step{ref: coreRef(kindSecret, router.Namespace, router.CertificateSecret), chosen: everything()},
		deployment: &step{},
	}
	byKind := map[string]*step{kindService: r.service, kindSecret: r.secret, kindDeployment: r.deployment}
	for _, o := range router.Objects {
		if at := refOf(o); isCore(router, at) {
			byKind[at.kind].ref, byKind[at.kind].want = at, clone(o)
		}
	}
	for _, s := range []*step{r.service, r.secret, r.deployment} {
		if s.ref.name != "" {
			var err error
			if s.live, err = p.get(ctx, s.ref); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

// choose tells the steps what the inventory decides.
func (r *routerPlan) choose() {
	r.deployment.chosen = slices.Clone(r.Chosen)
	// A selector that is set to nothing is not rendered, and still replaces the old one.
	if r.Chooses(podPath("nodeSelector")...) && isEmpty(podSpec(r.deployment.want)["nodeSelector"]) &&
		podSpec(r.deployment.live)["nodeSelector"] != nil {
		put(r.deployment.want, nil, podPath("nodeSelector")...)
	}
	// The Service's ports and selector mirror the pods', and give way with them.
	mirrors := map[string][]string{"ports": containerPath("ports"), "selector": {"spec", "selector"}}
	for key := range child(r.service.want, "spec") {
		if source, mirrored := mirrors[key]; !mirrored || r.Chooses(source...) {
			r.service.chosen = append(r.service.chosen, []string{"spec", key})
		}
	}
}

// withhold leaves out a variable that the live router lacks and that is only a default.
func (r *routerPlan) withhold(name string) {
	if envEntry(r.deployment.live, name) == nil && !r.Chooses(containerPath("env", name)...) {
		removeEnv(r.deployment.want, name)
	}
}

// fitStatsPort adds no metrics server to a router that keeps a stats port of its
// own: it would take the health checks to a port that the probes do not ask.
func (r *routerPlan) fitStatsPort() {
	live, want := r.deployment.live, r.deployment.want
	if port := text(envEntry(live, statsPortEnv), "value"); port != "" && port != text(envEntry(want, statsPortEnv), "value") &&
		!r.Chooses(containerPath("env", statsPortEnv)...) {
		r.withhold("ROUTER_LISTEN_ADDR")
		r.withhold("ROUTER_METRICS_TYPE")
	}
}

func (p *planner) noteWhatStays(r *routerPlan) {
	for _, s := range []*step{r.service, r.deployment} {
		for _, kept := range s.kept {
			p.note("%s keeps %s", s.ref, kept)
		}
	}
	var others []string
	for _, entry := range children(routerContainer(r.deployment.planned), "env") {
		name := nameOf(entry)
		isSet := text(entry, "value") != r.ImpliedEnv[name] || entry["valueFrom"] != nil
		if isSet && envEntry(r.deployment.want, name) == nil && name != statsUserEnv && name != statsPasswordEnv {
			others = append(others, name)
		}
	}
	if len(others) > 0 {
		slices.Sort(others)
		p.note("%s keeps variables that the inventory does not set: %s", r.deployment.ref, strings.Join(slices.Compact(others), ", "))
	}
	if account := podPath("serviceAccountName"); text(r.deployment.live, account...) != text(r.deployment.planned, account...) {
		for _, command := range r.Commands {
			p.note("the new pods of router %s cannot start until an administrator has run: %s", r.Name, command)
		}
	}
	if failure := failureOf(r.deployment.live); failure != "" && !rolls(r.deployment.live, r.deployment.planned) {
		p.note("the last rollout of %s failed (%s), and nothing here starts another: run oc rollout latest dc/%s -n %s",
			r.deployment.ref, failure, r.Name, r.Namespace)
	}
}
