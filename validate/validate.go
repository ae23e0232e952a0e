// Package validate checks an Ansible project. It returns findings that point at the
// line, and the checked, defaulted values that templates are rendered from.
//
// It holds the list of packs. The rules are in its subpackages, and [check] runs them.
package validate

import (
	"cmp"
	"context"
	"slices"
	"time"

	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/ansible"
	"stocktake/validate/check"
	"stocktake/validate/openshift3"
	"stocktake/validate/schemas"
)

// Options says what to check against. The zero value goes by the inventory alone.
type Options struct {
	// Pack is a pack's name, or NoPack. If it is empty, Release or else the inventory's marks decide.
	Pack string
	// Release is the pack's release, such as 3.11. If it is empty, the project decides.
	Release string
	// Schemas are folders of CUE files.
	Schemas []string
	// Playbooks are the project's plays and roles. It may be nil.
	Playbooks *playbooks.Project
	// Templates are folders and files of the user's Jsonnet. A name that they mention is never repaired away.
	Templates []string
	// Others returns the project's other environments, which may need what this one does not. It may be nil.
	Others func() []*inventory.Inventory
	// IsForOthers reports whether a playbook is run only with those. It may be nil.
	IsForOthers func(playbook string) bool
	// Ignore names rules whose findings are dropped.
	Ignore []string
	// Now is the time that certificates are judged at. Zero means the present.
	Now time.Time
}

// Result is what a run found.
type Result struct {
	// Inventory is the one that was given, as the pack's Ansible reads it and with the groups that the pack's playbooks make.
	Inventory *inventory.Inventory
	check.Result
	// Incomplete is set after a syntax error, which stops all other rules.
	Incomplete bool
	// Cluster is nil without the OpenShift pack, and if the result is incomplete.
	Cluster *openshift3.Cluster
}

// Run checks an inventory. An error means that the checks could not be run.
func Run(inv *inventory.Inventory, options Options) (*Result, error) {
	return RunContext(context.Background(), inv, options)
}

// RunContext is Run, and stops when its context ends.
func RunContext(ctx context.Context, inv *inventory.Inventory, options Options) (*Result, error) {
	inv, pack, release, err := choosePack(inv, options)
	if err != nil {
		return nil, err
	}
	defer inv.EvaluateUnder(ctx)()
	config := check.Config{Ignore: options.Ignore, Dormant: Rules, Project: check.Project{
		Inventory: inv, Files: inv.FS(), Schemas: options.Schemas, Templates: options.Templates,
		Others: options.Others, IsForOthers: options.IsForOthers, Now: cmp.Or(options.Now, time.Now()),
	}}
	incomplete := slices.ContainsFunc(inv.Problems(), func(problem inventory.Problem) bool { return problem.Kind == inventory.SyntaxError })
	if incomplete {
		// An ignored syntax error would pass an inventory that nothing has checked.
		config.Rules, config.Ignore = []*check.Rule{ansible.Syntax}, nil
	} else {
		config.Pack, config.Release, config.Rules = pack, release, rulesFor(pack)
		config.Project.Playbooks = options.Playbooks
	}
	found, err := check.Run(ctx, config)
	if err != nil {
		return nil, err
	}
	result := &Result{Inventory: found.Subject.Inventory, Result: *found, Incomplete: incomplete}
	if config.Pack == openshift3.Pack {
		result.Cluster = openshift3.ClusterOf(found.Subject)
	}
	return result, nil
}

// Failed reports whether there is an error or, if strict, a warning about the project.
func (r *Result) Failed(strict bool) bool {
	return slices.ContainsFunc(r.Findings, func(f check.Finding) bool { return f.Severity == check.Error || strict && !f.Advisory })
}

// Vars returns a Dict of a host's resolved variables, in the types of the user's
// schemas and with their defaults. A value that breaks a schema is as it was written.
func (r *Result) Vars(host *inventory.Host) *inventory.Value { return schemas.Vars(r.Subject, host) }
