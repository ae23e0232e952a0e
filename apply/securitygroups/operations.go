package securitygroups

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
)

// operations are those of EC2 that are used. Holding the whole client would have the
// linker keep its hundreds of others, which are a third of the program's size.
type operations struct {
	region string
	// endpoint is nil for AWS's own.
	endpoint *string

	describeVPCs   operation[ec2.DescribeVpcsInput, ec2.DescribeVpcsOutput]
	describeGroups operation[ec2.DescribeSecurityGroupsInput, ec2.DescribeSecurityGroupsOutput]
	createGroup    operation[ec2.CreateSecurityGroupInput, ec2.CreateSecurityGroupOutput]
	deleteGroup    operation[ec2.DeleteSecurityGroupInput, ec2.DeleteSecurityGroupOutput]
	createTags     operation[ec2.CreateTagsInput, ec2.CreateTagsOutput]
	deleteTags     operation[ec2.DeleteTagsInput, ec2.DeleteTagsOutput]
	authorize      operation[ec2.AuthorizeSecurityGroupIngressInput, ec2.AuthorizeSecurityGroupIngressOutput]
	revoke         operation[ec2.RevokeSecurityGroupIngressInput, ec2.RevokeSecurityGroupIngressOutput]
	redescribe     operation[ec2.UpdateSecurityGroupRuleDescriptionsIngressInput, ec2.UpdateSecurityGroupRuleDescriptionsIngressOutput]
}

type operation[In, Out any] func(context.Context, *In, ...func(*ec2.Options)) (*Out, error)

func operationsOf(client *ec2.Client) *operations {
	return &operations{
		region: client.Options().Region, endpoint: client.Options().BaseEndpoint,
		describeVPCs: client.DescribeVpcs, describeGroups: client.DescribeSecurityGroups,
		createGroup: client.CreateSecurityGroup, deleteGroup: client.DeleteSecurityGroup,
		createTags: client.CreateTags, deleteTags: client.DeleteTags,
		authorize: client.AuthorizeSecurityGroupIngress, revoke: client.RevokeSecurityGroupIngress,
		redescribe: client.UpdateSecurityGroupRuleDescriptionsIngress,
	}
}

// DescribeVpcs serves the SDK's paginator.
func (o *operations) DescribeVpcs(
	ctx context.Context, input *ec2.DescribeVpcsInput, options ...func(*ec2.Options),
) (*ec2.DescribeVpcsOutput, error) {
	return o.describeVPCs(ctx, input, options...)
}

// DescribeSecurityGroups serves the SDK's paginator.
func (o *operations) DescribeSecurityGroups(
	ctx context.Context, input *ec2.DescribeSecurityGroupsInput, options ...func(*ec2.Options),
) (*ec2.DescribeSecurityGroupsOutput, error) {
	return o.describeGroups(ctx, input, options...)
}
