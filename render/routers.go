package render

import (
	"slices"

	"stocktake/validate"
)

// The label that marks the objects of a router as rendered here. Its absence
// keeps a router from being pruned. Objects that routers share do not carry it.
const (
	ManagedByLabel = "app.kubernetes.io/managed-by"
	ManagedByValue = "stocktake"
)

// Router is one router, ready to be applied.
type Router struct {
	Name, Namespace string
	// Objects are in an order that applies cleanly, with the DeploymentConfig
	// last. Routers that share an object, such as their account, each list it.
	// Values have the types of encoding/json, but int64 for whole numbers.
	Objects []map[string]any
	// Chosen lists the fields of the DeploymentConfig that the inventory
	// decides, by a variable or an edit. All others come only from a default.
	// A path names a list's item by its "name", or else by its index.
	Chosen [][]string
	// Certificate says where the Secret CertificateSecret comes from.
	Certificate       validate.CertificateSource
	CertificateSecret string
	// CertificateNames are the names that the cluster CA is to sign for.
	CertificateNames []string
	// Commands are left for an administrator to run, because the release has no
	// object that does the same.
	Commands []string
}

// Chooses reports whether the inventory decides the DeploymentConfig's field at
// path, or a field that holds it.
func (r *Router) Chooses(path ...string) bool {
	return slices.ContainsFunc(r.Chosen, func(chosen []string) bool {
		return len(chosen) <= len(path) && slices.Equal(chosen, path[:len(chosen)])
	})
}
