// Package securitygroups brings a VPC's security groups in line with the
// rendered ones, and leaves alone the rules that others put there.
package securitygroups

import (
	"cmp"
	"context"
	"errors"
	"time"

	"stocktake/apply"
	"stocktake/render"
)

const tagsVariable = "openshift_aws_security_groups_tags"

// Options tune the calls to AWS. Credentials and the endpoint come from the
// SDK's usual variables and files.
type Options struct {
	// RetryFor is about how long one call is retried. Zero is a minute.
	RetryFor time.Duration
}

// Plan reads the VPC's groups and works out the writes. It writes nothing. The
// error is an *apply.Refusal if they must not be made.
func Plan(ctx context.Context, output *render.Output, options Options) (*apply.Plan, error) {
	set := output.SecurityGroups
	if set == nil {
		return nil, errors.New("the inventory describes no security groups")
	}
	vpc, err := openVPC(ctx, set.Region, set.VPC, cmp.Or(options.RetryFor, time.Minute))
	if err != nil {
		return nil, err
	}
	plan := &apply.Plan{Destination: vpc.String()}
	tagsChosen := output.Cluster != nil && output.Cluster.IsSet(output.Cluster.AWSHost(), tagsVariable)
	var edits []*edit
	var refusals []string
	for _, want := range set.Groups {
		edit := newEdit(vpc, set, want)
		if !want.Untagged {
			edit.compareTags(set.Tags, tagsChosen)
		}
		plan.Notes, refusals = append(plan.Notes, edit.notes...), append(refusals, edit.refusals...)
		if edit.changes() {
			change, err := edit.show(output.Secrets)
			if err != nil {
				return nil, err
			}
			plan.Changes, edits = append(plan.Changes, change), append(edits, edit)
		}
	}
	if refusals != nil {
		return nil, &apply.Refusal{Reasons: refusals}
	}
	plan.Run = func(ctx context.Context, progress func(string)) error { return run(ctx, vpc, edits, progress) }
	return plan, nil
}
