package routers

import (
	"context"
	"slices"
)

// OpenShift's serving-cert signer creates the Secret that a Service names, if
// it is missing. It also rewrites that Secret whenever the Secret names the
// Service in turn and has no expiry, or a near one.
const (
	servingSecretKey = "service.alpha.openshift.io/serving-cert-secret-name"
	signedByKey      = "service.alpha.openshift.io/serving-cert-signed-by"
	signerErrorKey   = "service.alpha.openshift.io/serving-cert-generation-error"
	signerErrorsKey  = "service.alpha.openshift.io/serving-cert-generation-error-num"
	originNameKey    = "service.alpha.openshift.io/originating-service-name"
	originUIDKey     = "service.alpha.openshift.io/originating-service-uid"
	expiryKey        = "service.alpha.openshift.io/expiry"
)

func belongsToSigner(secret object) bool { return annotation(secret, originNameKey) != "" }

// takeFromSigner keeps the signer from rewriting a Secret, and the garbage
// collector from deleting it along with the Service.
func takeFromSigner(secret object) {
	removeAnnotations(secret, originNameKey, originUIDKey, expiryKey)
	metadata := child(secret, "metadata")
	owners, _ := metadata["ownerReferences"].([]any)
	owners = slices.DeleteFunc(owners, func(owner any) bool {
		o, _ := owner.(object)
		return o["kind"] == kindService
	})
	if metadata["ownerReferences"] = owners; len(owners) == 0 {
		delete(metadata, "ownerReferences")
	}
}

// giveToSigner has the signer put a certificate for the Service into the Secret.
// Deleting the Secret would do that too, but leave the router without one meanwhile.
func giveToSigner(secret, service object) {
	if uid := text(service, "metadata", "uid"); annotation(secret, originUIDKey) != uid {
		takeFromSigner(secret)
		annotate(secret, originNameKey, refOf(service).name)
		annotate(secret, originUIDKey, uid)
	}
}

// reviveSigner clears what would keep the signer from creating a missing
// Secret: ten failures, or before 3.11 its note that it has signed already.
func (p *planner) reviveSigner(ctx context.Context, service *step) error {
	name := annotation(service.planned, servingSecretKey)
	if name == "" {
		return nil
	}
	secret, err := p.get(ctx, coreRef(kindSecret, service.ref.namespace, name))
	if secret != nil || err != nil {
		return err
	}
	service.because("has the cluster generate the Secret %s", name)
	service.touch(func(_, planned object) { removeAnnotations(planned, signedByKey, signerErrorKey, signerErrorsKey) })
	return p.gather(service.derive(service.live))
}
