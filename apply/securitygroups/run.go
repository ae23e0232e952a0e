package securitygroups

import (
	"context"
	"errors"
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
// Only a full group loses a rule sooner.
// Rules go one to a call: EC2 fails a whole call for one duplicate.
func run(ctx context.Context, vpc *vpc, edits []*edit, progress func(string)) error {
	r := runner{vpc, progress}
	for _, stage := range []func(context.Context, *edit) error{r.create, r.tag, r.add, r.redescribe, r.revoke, r.untag, r.remove} {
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
	name := e.name
	created, err := r.client.createGroup(ctx, &ec2.CreateSecurityGroupInput{
		VpcId: &r.id, GroupName: &name, Description: &e.description,
	})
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
	input := &ec2.CreateTagsInput{Resources: []string{r.group(e.name).id}, Tags: tagList(e.tags)}
	if _, err := r.client.createTags(ctx, input); err != nil {
		return failed("tagging "+e.name, err)
	}
	r.progress(fmt.Sprintf("tagged %s with %s", e.name, strings.Join(slices.Sorted(maps.Keys(e.tags)), ", ")))
	return nil
}

func (r runner) untag(ctx context.Context, e *edit) error {
	if len(e.untag) == 0 {
		return nil
	}
	if _, err := r.client.deleteTags(ctx, &ec2.DeleteTagsInput{Resources: []string{e.live.id}, Tags: keyList(e.untag)}); err != nil {
		return failed("removing tags from "+e.name, err)
	}
	r.progress(fmt.Sprintf("removed the tags %s from %s", strings.Join(e.untag, ", "), e.name))
	return nil
}

func (r runner) remove(ctx context.Context, e *edit) error {
	if !e.remove {
		return nil
	}
	switch _, err := r.client.deleteGroup(ctx, &ec2.DeleteSecurityGroupInput{GroupId: &e.live.id}); {
	case hasCode(err, "DependencyViolation"):
		r.progress(fmt.Sprintf("kept %s, which is in use", e.name))
	case err != nil && !hasCode(err, "InvalidGroup.NotFound"):
		return failed("deleting "+e.name, err)
	default:
		r.progress("deleted " + e.name)
	}
	return nil
}

func (r runner) add(ctx context.Context, e *edit) error {
	for _, rule := range sorted(e.add) {
		input := &ec2.AuthorizeSecurityGroupIngressInput{GroupId: &r.group(e.name).id, IpPermissions: r.permission(rule, e.add[rule])}
		_, err := r.client.authorize(ctx, input)
		for hasCode(err, "RulesPerSecurityGroupLimitExceeded") && len(e.revoke) > 0 {
			if err := r.makeRoom(ctx, e, rule); err != nil {
				return err
			}
			_, err = r.client.authorize(ctx, input)
		}
		if err != nil && !hasCode(err, "InvalidPermission.Duplicate") {
			return failed(fmt.Sprintf("allowing %s in %s", rule, e.name), err)
		}
		r.progress(fmt.Sprintf("allowed %s in %s", rule, e.name))
	}
	return nil
}

// makeRoom revokes one rule early, in a group that is at its quota. It prefers
// one whose traffic has a new rule already, and then the one that next replaces.
func (r runner) makeRoom(ctx context.Context, e *edit, next rule) error {
	added := sorted(e.add)
	added = added[:slices.Index(added, next)]
	cost := func(old rule) int {
		switch {
		case (old.kind == fromIPv6) != (next.kind == fromIPv6): // the two have a quota each
			return 3
		case slices.ContainsFunc(added, func(other rule) bool { return other.source == old.source }):
			return 0
		case old.source == next.source:
			return 1
		}
		return 2
	}
	return r.revokeRules(ctx, e, slices.MinFunc(sorted(e.revoke), func(a, b rule) int { return cost(a) - cost(b) }))
}

func (r runner) redescribe(ctx context.Context, e *edit) error {
	return r.eachUnchanged(ctx, e, sorted(e.redescribe), "described", func(rule rule) error {
		_, err := r.client.redescribe(ctx, &ec2.UpdateSecurityGroupRuleDescriptionsIngressInput{
			GroupId: &e.live.id, IpPermissions: r.permission(rule, e.redescribe[rule]),
		})
		return err
	})
}

func (r runner) revoke(ctx context.Context, e *edit) error {
	return r.revokeRules(ctx, e, sorted(e.revoke)...)
}

func (r runner) revokeRules(ctx context.Context, e *edit, rules ...rule) error {
	for _, rule := range rules {
		delete(e.revoke, rule)
	}
	return r.eachUnchanged(ctx, e, rules, "revoked", func(rule rule) error {
		answer, err := r.client.revoke(ctx, &ec2.RevokeSecurityGroupIngressInput{
			GroupId: &e.live.id, IpPermissions: r.permission(rule, e.live.rules[rule]),
		})
		if err != nil || len(answer.UnknownIpPermissions) == 0 {
			return err
		}
		// In a default VPC, revoking a rule that EC2 does not find succeeds. An earlier attempt may have got through.
		if err := r.read(ctx); err != nil {
			return err
		}
		if _, remains := r.group(e.name).rules[rule]; remains {
			return errors.New("AWS lists the rule, but does not find it to revoke it")
		}
		return nil
	})
}

// eachUnchanged changes rules after reading them again. EC2 has no conditional
// write, and someone may have taken a rule over since the plan was made.
func (r runner) eachUnchanged(ctx context.Context, e *edit, rules []rule, done string, change func(rule) error) error {
	if len(rules) == 0 {
		return nil
	}
	if err := r.read(ctx); err != nil {
		return err
	}
	for _, rule := range rules {
		if description, exists := r.group(e.name).rules[rule]; !exists || description != e.live.rules[rule] {
			r.progress(fmt.Sprintf("passed over %s in %s, which someone else has just changed", rule, e.name))
			continue
		}
		if err := change(rule); err != nil && !hasCode(err, "InvalidPermission.NotFound") {
			return failed(fmt.Sprintf("changing %s in %s", rule, e.name), err)
		}
		r.progress(fmt.Sprintf("%s %s in %s", done, rule, e.name))
	}
	return nil
}

func tagList(tags map[string]string) (list []types.Tag) {
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		list = append(list, types.Tag{Key: &key, Value: aws.String(tags[key])})
	}
	return list
}

func keyList(keys []string) (list []types.Tag) {
	for _, key := range keys {
		list = append(list, types.Tag{Key: &key})
	}
	return list
}
