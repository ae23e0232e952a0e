package routers

import (
	"cmp"
	"crypto/rand"
)

const (
	statsPortEnv     = "STATS_PORT"
	statsUserEnv     = "STATS_USERNAME"
	statsPasswordEnv = "STATS_PASSWORD"
	statsUserKey     = "prometheus.openshift.io/username"
	statsPasswordKey = "prometheus.openshift.io/password"
)

// planStatsLogin gives a new router a login for its statistics, and its Service
// a copy for Prometheus. Whichever of the two exists is the source for the
// other, so that they agree even if a run was cut between them.
func (r *routerPlan) planStatsLogin() {
	isNew := r.deployment.live == nil
	find := func(env, key string) string {
		known := cmp.Or(text(envEntry(r.deployment.want, env), "value"), text(envEntry(r.deployment.live, env), "value"))
		if isNew {
			return cmp.Or(known, annotation(r.service.live, key))
		}
		return known
	}
	user, password := cmp.Or(find(statsUserEnv, statsUserKey), "admin"), find(statsPasswordEnv, statsPasswordKey)
	if isNew && password == "" && text(envEntry(r.deployment.want, statsPortEnv), "value") != "0" {
		password = rand.Text()
	}
	if password == "" {
		return
	}
	r.deployment.touch(func(_, planned object) {
		addEnv(planned, statsPasswordEnv, password)
		if isNew || envEntry(r.deployment.live, statsUserEnv) != nil {
			addEnv(planned, statsUserEnv, user)
		}
	})
	isChosen := envEntry(r.deployment.want, statsPasswordEnv) != nil
	r.service.touch(func(live, planned object) {
		if live == nil || isNew || isChosen && annotation(live, statsPasswordKey) != "" {
			annotate(planned, statsUserKey, user)
			annotate(planned, statsPasswordKey, password)
		}
	})
}

// addEnv sets a variable that the router does not have.
func addEnv(deployment object, name, value string) {
	if container := routerContainer(deployment); container != nil && envEntry(deployment, name) == nil {
		env, _ := container["env"].([]any)
		container["env"] = append(env, object{"name": name, "value": value})
	}
}
