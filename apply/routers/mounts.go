package routers

import (
	"context"
	"slices"

	"stocktake/validate"
)

// needsOf lists the Secrets and ConfigMaps without which a router's pods cannot start.
func needsOf(deployment object) []ref {
	var needs []ref
	need := func(kind string, source object, key string) {
		r := coreRef(kind, refOf(deployment).namespace, text(source, key))
		if r.name != "" && source["optional"] != true && !slices.Contains(needs, r) {
			needs = append(needs, r)
		}
	}
	for _, volume := range children(podSpec(deployment), "volumes") {
		need(kindSecret, child(volume, "secret"), "secretName")
		need("ConfigMap", child(volume, "configMap"), "name")
	}
	for _, container := range children(podSpec(deployment), "containers") {
		for _, entry := range children(container, "env") {
			need(kindSecret, child(entry, "valueFrom", "secretKeyRef"), "name")
			need("ConfigMap", child(entry, "valueFrom", "configMapKeyRef"), "name")
		}
		for _, source := range children(container, "envFrom") {
			need(kindSecret, child(source, "secretRef"), "name")
			need("ConfigMap", child(source, "configMapRef"), "name")
		}
	}
	return needs
}

// checkMounts refuses a router that would wait for ever for one of its needs.
func (p *planner) checkMounts(ctx context.Context, r *routerPlan) error {
	for _, need := range needsOf(r.deployment.planned) {
		coming, err := p.willExist(ctx, need, r.service.planned)
		switch {
		case err != nil:
			return err
		case coming:
		case need == r.secret.ref && r.Certificate == validate.ClusterCACertificate:
			p.refuse("%s does not exist, and only the cluster CA can sign the wildcard certificate for it: "+
				"give --signer-cert and --signer-key (ca.crt and ca.key in /etc/origin/master on the first master), "+
				"or set openshift_hosted_router_certificate", need)
		default:
			p.refuse("%s needs %s, which does not exist and which nothing will create: create it first", r.deployment.ref, need)
		}
	}
	return nil
}

func (p *planner) willExist(ctx context.Context, need ref, service object) (bool, error) {
	o, err := p.get(ctx, need)
	if o != nil || err != nil || need.kind != kindSecret {
		return o != nil, err
	}
	if annotation(service, servingSecretKey) == need.name {
		return true, nil
	}
	others, err := p.client.list(ctx, coreRef(kindService, need.namespace, ""), nil)
	return slices.ContainsFunc(others, func(other object) bool {
		if planned, seen := p.planned[refOf(other)]; seen {
			other = planned
		}
		return annotation(other, servingSecretKey) == need.name
	}), err
}
