package render

// SecurityGroupSet is the AWS security groups of one cluster.
type SecurityGroupSet struct {
	Region string `json:"region"`
	// VPC is the value of the VPC's Name tag.
	VPC string `json:"vpc"`
	// Tags go on every group.
	Tags   map[string]string `json:"tags"`
	Groups []SecurityGroup   `json:"groups"`
}

// SecurityGroup is one group and its inbound rules.
type SecurityGroup struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Kubernetes marks a _k8s twin. Kubernetes keeps its load balancers' rules
	// there, so the group has none of ours and its rules must not be touched.
	Kubernetes bool                `json:"kubernetes,omitempty"`
	Rules      []SecurityGroupRule `json:"rules,omitempty"`
}

// SecurityGroupRule lets traffic in from one source: exactly one of CIDR,
// CIDRv6, GroupName and GroupID is set. It is spelt as EC2 reports it.
type SecurityGroupRule struct {
	// Protocol is tcp, udp, icmp, icmpv6, another protocol's number, or -1 for all.
	Protocol string `json:"protocol"`
	// FromPort and ToPort are nil for a protocol that has no ports. For ICMP
	// they are the type and the code, and -1 is any.
	FromPort *int32 `json:"fromPort,omitempty"`
	ToPort   *int32 `json:"toPort,omitempty"`
	CIDR     string `json:"cidr,omitempty"`
	CIDRv6   string `json:"cidrV6,omitempty"`
	// GroupName is a group of the same VPC: this one, another of the set, or
	// one that must exist already.
	GroupName   string `json:"groupName,omitempty"`
	GroupID     string `json:"groupID,omitempty"`
	Description string `json:"description,omitempty"`
}
