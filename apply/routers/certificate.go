package routers

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"stocktake/validate"
)

const (
	serverVolume  = "server-certificate"
	metricsVolume = "metrics-server-certificate"
	// certificatePathEnv has the router read its certificate and key from tls.crt alone.
	certificatePathEnv = "DEFAULT_CERTIFICATE_PATH"
)

// planCertificate fits the router's steps to where its certificate comes from,
// and returns them in an order that leaves it working after each.
func (p *planner) planCertificate(r *routerPlan) ([]*step, error) {
	live := r.secret.live
	// Only a certificate that came from an inventory goes when it leaves the inventory.
	wasGiven := lastApplied(live)["data"] != nil
	switch {
	case r.secret.want != nil:
		r.install()
		if certificateOf(live) != certificateOf(r.secret.want) {
			r.secret.because("the certificate changes from %s to %s", describeCertificate(live), describeCertificate(r.secret.want))
		}
		if text(envEntry(r.deployment.live, "DEFAULT_CERTIFICATE"), "value") != "" {
			p.note("%s has a DEFAULT_CERTIFICATE variable, which it serves in place of %s until you remove it", r.deployment.ref, r.secret.ref)
		}
	case r.Certificate == validate.ClusterCACertificate && (live == nil || wasGiven) && p.options.SignerCert+p.options.SignerKey != "":
		data, err := issue(p.options.SignerCert, p.options.SignerKey, r.CertificateNames)
		if err != nil {
			return nil, err
		}
		r.holdOutsideRecord(func(object) object { return data })
		r.secret.because("a new certificate for %s, signed by %s", strings.Join(r.CertificateNames, " and "), p.options.SignerCert)
		r.install()
	case r.Certificate == validate.ServingCertificate && wasGiven && r.service.live != nil &&
		annotation(r.service.want, servingSecretKey) == r.CertificateSecret:
		return r.handBack(), nil
	case live != nil:
		p.keepCertificate(r, wasGiven)
	}
	// A Secret of someone's own seldom has the key in tls.crt.
	if own := volumeSecret(r.deployment.live, serverVolume); r.secret.want == nil && own != "" && own != r.CertificateSecret {
		r.withhold(certificatePathEnv)
	}
	r.wireMetrics()
	r.deployment.touch(func(_, planned object) { stampCertificate(planned, p.planned[r.secret.ref]) })
	// The Service goes first so that the signer lets go of the Secret, and
	// starts on the one for metrics.
	if r.secret.want == nil {
		return []*step{r.service, r.deployment}, nil
	}
	return []*step{r.service, r.secret, r.deployment}, nil
}

// install updates the Secret in place, and makes sure that the router serves it.
func (r *routerPlan) install() {
	r.chooseCertificateFields()
	r.service.touch(func(_, planned object) {
		if annotation(planned, servingSecretKey) == r.CertificateSecret {
			removeAnnotations(planned, servingSecretKey)
		}
	})
	r.secret.touch(func(live, planned object) {
		takeFromSigner(planned)
		if !equal(live["data"], planned["data"]) {
			markRolls(live, planned)
		}
	})
	if belongsToSigner(r.secret.live) {
		r.secret.because("takes the Secret over from the cluster's signer, which would overwrite it")
	}
}

// handBack returns from a given certificate to one that the cluster generates.
// The signer puts no key into tls.crt, so the pods must stop reading it from
// there before the signer gets the Secret. They then roll once more to serve it.
func (r *routerPlan) handBack() []*step {
	r.chooseCertificateFields()
	r.wireMetrics()
	r.deployment.touch(func(_, planned object) {
		removeEnv(planned, certificatePathEnv)
		putStamp(planned, r.secret.live)
	})
	// The data is read anew for each try: the signer may have rewritten it since the last.
	r.holdOutsideRecord(func(live object) object { return child(live, "data") })
	r.secret.touch(func(live, planned object) {
		giveToSigner(planned, r.service.live)
		markRolls(live, planned)
	})
	r.secret.rollsAfter = r.deployment.ref
	r.secret.because("has the cluster's signer replace the certificate in place; the router then rolls again")
	return []*step{r.deployment, r.service, r.secret}
}

// keepCertificate leaves the live Secret, and keeps the router able to use it.
func (p *planner) keepCertificate(r *routerPlan, wasGiven bool) {
	live, rendered := r.secret.live, annotation(r.service.want, servingSecretKey)
	switch {
	case belongsToSigner(live) && annotation(r.service.live, servingSecretKey) == r.CertificateSecret:
		// The signer renews only the Secret that the Service names.
		r.serveMetricsFrom(r.CertificateSecret)
	case !belongsToSigner(live) && rendered == r.CertificateSecret:
		r.serveMetricsFrom(cmp.Or(volumeSecret(r.deployment.live, metricsVolume), annotation(r.service.live, servingSecretKey)))
	}
	if pem := certificateOf(live); strings.Contains(pem, "CERTIFICATE") && !strings.Contains(pem, "PRIVATE KEY") {
		removeEnv(r.deployment.want, certificatePathEnv)
	}
	if wasGiven && r.Certificate == validate.ClusterCACertificate {
		p.note("%s keeps a certificate that the inventory no longer names: give --signer-cert and --signer-key to replace it with a wildcard", r.secret.ref)
	} else if !belongsToSigner(live) {
		p.note("%s keeps its certificate", r.secret.ref)
	}
}

// holdOutsideRecord plans a Secret whose data is not rendered.
func (r *routerPlan) holdOutsideRecord(data func(live object) object) {
	r.secret.want = object{"apiVersion": "v1", "kind": kindSecret, "type": "kubernetes.io/tls", "metadata": object{
		"name": r.CertificateSecret, "namespace": r.Namespace, "labels": field(r.service.want, "metadata", "labels"),
	}}
	r.secret.touch(func(live, planned object) {
		for key, value := range data(live) {
			put(planned, value, "data", key)
		}
	})
}

func (r *routerPlan) chooseCertificateFields() {
	r.deployment.chosen = append(r.deployment.chosen, podPath("volumes", serverVolume), containerPath("env", certificatePathEnv))
}

// wireMetrics has the metrics volume follow the Service's annotation, unless
// someone pointed it at a Secret of their own.
func (r *routerPlan) wireMetrics() {
	generated := []string{r.CertificateSecret, annotation(r.service.live, servingSecretKey), annotation(r.service.want, servingSecretKey)}
	if slices.Contains(generated, volumeSecret(r.deployment.live, metricsVolume)) {
		r.deployment.chosen = append(r.deployment.chosen, podPath("volumes", metricsVolume))
	}
}

// serveMetricsFrom changes which Secret the Service has the cluster generate.
func (r *routerPlan) serveMetricsFrom(secret string) {
	if secret == "" {
		removeAnnotations(r.service.want, servingSecretKey)
		return
	}
	annotate(r.service.want, servingSecretKey, secret)
	if volume := named(children(podSpec(r.deployment.want), "volumes"), metricsVolume); volume != nil {
		put(volume, secret, "secret", "secretName")
	}
}

func volumeSecret(deployment object, volume string) string {
	return text(named(children(podSpec(deployment), "volumes"), volume), "secret", "secretName")
}

func certificateOf(secret object) string {
	pem, _ := base64.StdEncoding.DecodeString(text(secret, "data", "tls.crt"))
	return string(pem)
}

func markRolls(live, secret object) {
	record := recordOf(secret)
	if isOurs(live) {
		record.Created = refOf(live).String()
	}
	record.Rolls = true
	record.store(secret)
}

// stampCertificate rolls a router whose pods started with another certificate.
// One whose certificate we never wrote is not rolled just to get a stamp.
func stampCertificate(deployment, secret object) {
	if recordOf(secret).Rolls || secret != nil && stampOf(deployment) != "" {
		putStamp(deployment, secret)
	}
}

func stampOf(deployment object) string {
	return annotation(child(deployment, "spec", "template"), certificateKey)
}

func putStamp(deployment, secret object) {
	digest := sha256.Sum256([]byte(certificateOf(secret)))
	annotate(child(deployment, "spec", "template"), certificateKey, fmt.Sprintf("%x", digest[:8]))
}
