package securitygroups

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"stocktake/apply"
)

// A vpc is one VPC with its groups as last read.
type vpc struct {
	client   *operations
	retryFor time.Duration
	id, name string
	// groups are by name, and names by ID. AWS ignores the case of a group's
	// name, so both have it in lower case.
	groups map[string]*group
	names  map[string]string
	// owners gives the account of a group from elsewhere, by its ID.
	owners map[string]string
}

type group struct {
	id, description string
	tags            map[string]string
	// rules maps each inbound rule to its description.
	rules map[rule]string
	// ownEgress is set if the outbound rules are not those that every new group has.
	ownEgress bool
}

const pageSize = 1000

func openVPC(ctx context.Context, region, name string, retryFor time.Duration) (*vpc, error) {
	connected, err := connect(ctx, region, retryFor)
	if err != nil {
		return nil, err
	}
	client := operationsOf(connected)
	var ids []string
	input := &ec2.DescribeVpcsInput{Filters: filter("tag:Name", name), MaxResults: aws.Int32(pageSize)}
	pages := ec2.NewDescribeVpcsPaginator(client, input)
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, failed("listing the VPCs of "+region, err)
		}
		for _, found := range page.Vpcs {
			// A filter takes * and ? for wildcards.
			if tagsOf(found.Tags)["Name"] == name {
				ids = append(ids, aws.ToString(found.VpcId))
			}
		}
	}
	if len(ids) == 0 {
		return nil, apply.Refuse("no VPC in %s has the Name tag %q: check openshift_aws_vpc_name, openshift_aws_region and the account",
			region, name)
	} else if len(ids) > 1 {
		return nil, apply.Refuse("%d VPCs in %s have the Name tag %q (%s): rename all but the cluster's",
			len(ids), region, name, strings.Join(ids, ", "))
	}
	v := newVPC(client, ids[0])
	v.name, v.retryFor = name, retryFor
	return v, v.read(ctx)
}

func newVPC(client *operations, id string) *vpc {
	return &vpc{client: client, id: id, groups: map[string]*group{}, names: map[string]string{}, owners: map[string]string{}}
}

// destination is what the journal knows the VPC by.
func (v *vpc) destination() string { return v.id + " in " + v.client.region }

func (v *vpc) String() string {
	place := fmt.Sprintf("VPC %s (%s) in %s", v.name, v.id, v.client.region)
	if v.client.endpoint != nil {
		place += " at " + *v.client.endpoint
	}
	return place
}

func (v *vpc) group(name string) *group { return v.groups[strings.ToLower(name)] }

func (v *vpc) remember(name string, g *group) {
	v.groups[strings.ToLower(name)], v.names[g.id] = g, strings.ToLower(name)
}

// read gets all of the VPC's groups, since a rule may refer to any of them. One
// that was created and is not listed yet stays known.
func (v *vpc) read(ctx context.Context) error {
	var all []types.SecurityGroup
	input := &ec2.DescribeSecurityGroupsInput{Filters: filter("vpc-id", v.id), MaxResults: aws.Int32(pageSize)}
	pages := ec2.NewDescribeSecurityGroupsPaginator(v.client, input)
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return failed("listing the security groups of "+v.id, err)
		}
		all = append(all, page.SecurityGroups...)
	}
	for _, found := range all {
		egress := found.IpPermissionsEgress
		v.remember(aws.ToString(found.GroupName), &group{
			id: aws.ToString(found.GroupId), description: aws.ToString(found.Description), tags: tagsOf(found.Tags),
			ownEgress: len(egress) != 1 || aws.ToString(egress[0].IpProtocol) != "-1",
		})
	}
	for _, found := range all {
		v.group(aws.ToString(found.GroupName)).rules = v.rulesOf(found.IpPermissions)
	}
	return nil
}

func filter(name, value string) []types.Filter {
	return []types.Filter{{Name: &name, Values: []string{value}}}
}

func tagsOf(list []types.Tag) map[string]string {
	tags := map[string]string{}
	for _, tag := range list {
		tags[aws.ToString(tag.Key)] = aws.ToString(tag.Value)
	}
	return tags
}
