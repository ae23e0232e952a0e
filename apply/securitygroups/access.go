package securitygroups

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/smithy-go"

	"stocktake/apply"
)

// checkAccess makes a dry run of each kind of write to each group. A group that
// does not exist yet can only be asked about being created.
func checkAccess(ctx context.Context, v *vpc, edits []*edit) error {
	var missing []string
	for _, e := range edits {
		for _, trial := range dryRuns(ctx, v, e) {
			// Any other answer is for the real call to report.
			if _, answered := errors.AsType[smithy.APIError](trial.err); trial.err != nil && !answered {
				return failed("checking permissions", trial.err)
			} else if hasCode(trial.err, "UnauthorizedOperation") {
				missing = append(missing, fmt.Sprintf("you may not call ec2:%s for %s", trial.action, e.name))
			}
		}
	}
	if missing != nil {
		return &apply.Refusal{Reasons: missing}
	}
	return nil
}

type dryRun struct {
	action string
	err    error
}

func dryRuns(ctx context.Context, v *vpc, e *edit) (trials []dryRun) {
	dry := aws.Bool(true)
	if e.live == nil {
		_, err := v.client.createGroup(ctx, &ec2.CreateSecurityGroupInput{
			DryRun: dry, VpcId: &v.id, GroupName: &e.name, Description: &e.description,
		})
		return []dryRun{{"CreateSecurityGroup", err}}
	}
	id := &e.live.id
	// The permission does not depend on the rule, and a planned one may name a group that is still to be created.
	sample := v.permission(rule{protocol: "tcp", from: 9, to: 9, kind: fromIPv4, source: "127.0.0.1/32"}, "")
	if len(e.tags) > 0 {
		_, err := v.client.createTags(ctx, &ec2.CreateTagsInput{DryRun: dry, Resources: []string{*id}, Tags: tagList(e.tags)})
		trials = append(trials, dryRun{"CreateTags", err})
	}
	if len(e.untag) > 0 {
		_, err := v.client.deleteTags(ctx, &ec2.DeleteTagsInput{DryRun: dry, Resources: []string{*id}, Tags: keyList(e.untag)})
		trials = append(trials, dryRun{"DeleteTags", err})
	}
	if len(e.add) > 0 {
		_, err := v.client.authorize(ctx, &ec2.AuthorizeSecurityGroupIngressInput{
			DryRun: dry, GroupId: id, IpPermissions: sample,
		})
		trials = append(trials, dryRun{"AuthorizeSecurityGroupIngress", err})
	}
	if len(e.redescribe) > 0 {
		_, err := v.client.redescribe(ctx, &ec2.UpdateSecurityGroupRuleDescriptionsIngressInput{
			DryRun: dry, GroupId: id, IpPermissions: sample,
		})
		trials = append(trials, dryRun{"UpdateSecurityGroupRuleDescriptionsIngress", err})
	}
	if len(e.revoke) > 0 {
		_, err := v.client.revoke(ctx, &ec2.RevokeSecurityGroupIngressInput{
			DryRun: dry, GroupId: id, IpPermissions: sample,
		})
		trials = append(trials, dryRun{"RevokeSecurityGroupIngress", err})
	}
	if e.remove {
		_, err := v.client.deleteGroup(ctx, &ec2.DeleteSecurityGroupInput{DryRun: dry, GroupId: id})
		trials = append(trials, dryRun{"DeleteSecurityGroup", err})
	}
	return trials
}
