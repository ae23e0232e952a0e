// Package validate checks an inventory. It returns findings that point at the
// line, and the checked, defaulted values that templates are rendered from.
package validate

import (
	"time"

	"stocktake/inventory"
	"stocktake/schema"
)

// Options says what to check against. The zero value runs the OpenShift pack.
type Options struct {
	// Release is the installer's release. Zero takes it from the inventory.
	Release schema.Release
	// NoPack turns the built-in OpenShift rules off.
	NoPack bool
	// Schemas are folders of CUE files.
	Schemas []string
	// Playbooks are trees of playbooks and roles.
	Playbooks []string
	// Ignore names rules whose findings are dropped.
	Ignore []string
	// Now is the time that certificates are judged at. Zero means the present.
	Now time.Time
}

// Result is what a run found.
type Result struct {
	Inventory *inventory.Inventory
	// Findings are sorted by place.
	Findings []Finding
	// Cluster is nil without the OpenShift pack, and after a syntax error.
	Cluster *Cluster
	user    *userSchema
}

// Run checks the inventory. An error means that the checks could not be run.
func Run(inv *inventory.Inventory, options Options) (*Result, error) {
	if options.Now.IsZero() {
		options.Now = time.Now()
	}
	p := &pass{inv: inv, options: options, result: &Result{Inventory: inv}}
	families := generalFamilies()
	if !options.NoPack {
		cluster, err := newCluster(inv, options.Release)
		if err != nil {
			return nil, err
		}
		p.Cluster, p.result.Cluster = cluster, cluster
		families = append(families, openshiftFamilies()...)
	}
	for _, f := range families {
		if f.check(p); p.err != nil {
			return nil, p.err
		}
	}
	p.result.Findings = p.findings
	return p.result, nil
}
