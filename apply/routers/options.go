package routers

import "time"

// DefaultTimeout is how long a router may take to roll out.
const DefaultTimeout = 10 * time.Minute

const defaultRetryFor = 20 * time.Second

// Options say where routers are applied, and how.
type Options struct {
	// Kubeconfig is the file to use in place of $KUBECONFIG and ~/.kube/config.
	Kubeconfig string
	// Context replaces the kubeconfig's current context.
	Context string

	// AnyCluster goes on even if the cluster's release or nodes are not the inventory's.
	AnyCluster bool

	// SignerCert and SignerKey are the cluster CA's files. They are used only
	// for a router that needs a new wildcard certificate.
	SignerCert, SignerKey string
	// Prune deletes the routers that were made here and are no longer rendered.
	Prune bool

	// NoWait goes on as soon as a router's objects are written.
	NoWait bool
	// Timeout limits the wait for each rollout. Zero is DefaultTimeout.
	Timeout time.Duration
	// RetryFor limits the retries of one request. Zero is 20 seconds.
	RetryFor time.Duration
	// BackupDir gets one folder per run. Empty is ~/.stocktake/backups.
	BackupDir string
}
