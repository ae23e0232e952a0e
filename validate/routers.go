package validate

import "stocktake/inventory"

// CertificateSource says where a router's default certificate comes from.
type CertificateSource uint8

// The sources of a router's certificate.
const (
	// ServingCertificate is left to the cluster's serving-cert signer.
	ServingCertificate CertificateSource = iota
	// ClusterCACertificate is a wildcard that the cluster CA signs.
	ClusterCACertificate
	// GivenCertificate is read from files that the inventory names.
	GivenCertificate
)

// Router is one router that the inventory describes.
type Router struct {
	Name string
	// Pos is the router's entry in openshift_hosted_routers. It is zero for the
	// default router.
	Pos         inventory.Position
	Certificate RouterCertificate
}

// RouterCertificate is a router's default certificate.
type RouterCertificate struct {
	Source CertificateSource
	// Files is the dict of certfile, keyfile and cafile of a GivenCertificate,
	// and Variable is what sets it. Routers may share it, and a key may be
	// missing or Unknown.
	Files    *inventory.Value
	Variable string
	// Remote is set if the files are on the first master, not on this machine.
	Remote bool
}

// Routers lists the routers that the installer would make.
func (c *Cluster) Routers() []*Router { return nil }
