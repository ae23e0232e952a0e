package securitygroups

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
)

type runner struct {
	*vpc
	progress func(string)
}

// run creates all groups before any rule refers to one, and adds all rules
// before it revokes any, so that traffic that moves between rules always has one.
// Rules go one to a call: EC2 fails a whole call for one duplicate.
func run(ctx context.Context, vpc *vpc, edits []*edit, progress func(string)) error {
	r := runner{vpc, progress}
	for _, stage := range []func(context.Context, *edit) error{r.create, r.tag, r.add, r.redescribe, r.revoke} {
		for _, e := range edits {
			if err := stage(ctx, e); err != nil {
				return fmt.Errorf("%w\nthe next run goes on from here", err)
			}
		}
	}
	return nil
}

func (r runner) create(ctx context.Context, e *edit) error {
	if e.live != nil {
		return nil
	}
	name := e.want.Name
	created, err := r.client.CreateSecurityGroup(ctx, &ec2.CreateSecurityGroupInput{VpcId: &r.id, GroupName: &name, Description: &e.want.Description})
	switch {
	case hasCode(err, "InvalidGroup.Duplicate"):
		// An earlier attempt got through, or the group was too new to be listed.
		if err := r.awaitGroup(ctx, name); err != nil {
			return err
		}
	case err != nil:
		return failed("creating "+name, err)
	default:
		r.remember(name, &group{id: aws.ToString(created.GroupId)})
	}
	r.progress(fmt.Sprintf("created %s (%s)", name, r.group(name).id))
	return nil
}

func (r runner) awaitGroup(ctx context.Context, name string) error {
	for attempt := 1; attempt < attempts; attempt++ {
		if err := r.read(ctx); err != nil || r.group(name) != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause(r.retryFor, attempt)):
		}
	}
	return fmt.Errorf("AWS says that %s exists, but does not list it yet", name)
}

func (r runner) tag(ctx context.Context, e *edit) error {
	if len(e.tags) == 0 {
		return nil
	}
	keys := slices.Sorted(maps.Keys(e.tags))
	input := &ec2.CreateTagsInput{Resources: []string{r.group(e.want.Name).id}}
	for _, key := range keys {
		input.Tags = append(input.Tags, types.Tag{Key: &key, Value: aws.String(e.tags[key])})
	}
	if _, err := r.client.CreateTags(ctx, input); err != nil {
		return failed("tagging "+e.want.Name, err)
	}
	r.progress(fmt.Sprintf("tagged %s with %s", e.want.Name, strings.Join(keys, ", ")))
	return nil
}

func (r runner) add(ctx context.Context, e *edit) error {
	for _, rule := range sorted(e.add) {
		_, err := r.client.AuthorizeSecurityGroupIngress(ctx, &ec2.AuthorizeSecurityGroupIngressInput{
			GroupId: &r.group(e.want.Name).id, IpPermissions: r.permission(rule, e.add[rule]),
		})
		if err != nil && !hasCode(err, "InvalidPermission.Duplicate") {
			return failed(fmt.Sprintf("allowing %s in %s", rule, e.want.Name), err)
		}
		r.progress(fmt.Sprintf("allowed %s in %s", rule, e.want.Name))
	}
	return nil
}

func (r runner) redescribe(ctx context.Context, e *edit) error {
	return r.eachStillOurs(ctx, e, e.redescribe, "described", func(permission []types.IpPermission) error {
		_, err := r.client.UpdateSecurityGroupRuleDescriptionsIngress(ctx, &ec2.UpdateSecurityGroupRuleDescriptionsIngressInput{GroupId: &e.live.id, IpPermissions: permission})
		return err
	})
}

func (r runner) revoke(ctx context.Context, e *edit) error {
	return r.eachStillOurs(ctx, e, e.revoke, "revoked", func(permission []types.IpPermission) error {
		_, err := r.client.RevokeSecurityGroupIngress(ctx, &ec2.RevokeSecurityGroupIngressInput{GroupId: &e.live.id, IpPermissions: permission})
		return err
	})
}

// eachStillOurs changes rules after reading them again. EC2 has no conditional
// write, and someone may have taken a rule over since the plan was made.
func (r runner) eachStillOurs(ctx context.Context, e *edit, rules map[rule]string, done string, change func([]types.IpPermission) error) error {
	if len(rules) == 0 {
		return nil
	}
	if err := r.read(ctx); err != nil {
		return err
	}
	for _, rule := range sorted(rules) {
		if markOf(r.group(e.want.Name).rules[rule]) != markFormat {
			r.progress(fmt.Sprintf("passed over %s in %s, which someone else has just changed", rule, e.want.Name))
			continue
		}
		if err := change(r.permission(rule, rules[rule])); err != nil && !hasCode(err, "InvalidPermission.NotFound") {
			return failed(fmt.Sprintf("changing %s in %s", rule, e.want.Name), err)
		}
		r.progress(fmt.Sprintf("%s %s in %s", done, rule, e.want.Name))
	}
	return nil
}
