package schema

// Labels as a dict. Other scalars count as Python prints them, so true is "True".
#Labels: {[string]: string}

// Labels as the oc command takes them.
#Selector: =~#"^([A-Za-z0-9][-\w./]*=[-\w.]*(,[A-Za-z0-9][-\w./]*=[-\w.]*)*)?$"# @expect("key=value pairs with commas and no spaces between them, such as region=infra,zone=east")

// Whether pods may run on a node. The default is true, except on a master up to 3.7.
openshift_schedulable: bool | *openshift_scheduleable

// An older spelling of openshift_schedulable.
openshift_scheduleable?: bool

// A node's labels up to 3.9, such as {'region': 'infra'}.
openshift_node_labels?: #Labels @json() @blank(unset)

// The entry of openshift_node_groups that a node gets its labels from. Every
// node needs one from 3.10.
openshift_node_group_name?: string @blank(unset) @rule(node-group)

// The kinds of node from 3.10, each with a name, a list of key=value labels and
// optional edits. Setting it replaces all the default groups.
openshift_node_groups: [...#NodeGroup] | *[
	for group, roles in #DefaultNodeRoles for runtime in ["", "-crio"] {
		name: "node-config-\(group)\(runtime)"
		labels: [
			for role in roles {"node-role.kubernetes.io/\(role)=true"},
			if runtime != "" for key, value in openshift_crio_docker_gc_node_selector {"\(key)=\(value)"},
		]
	},
] @json() @rule(node-group)

#DefaultNodeRoles: {
	master: ["master"]
	infra: ["infra"]
	compute: ["compute"]
	"master-infra": ["master", "infra"]
	"all-in-one": ["master", "infra", "compute"]
}

#NodeGroup: {
	@subject("the node group")

	// What openshift_node_group_name calls the group.
	name!: string
	// The labels of the group's nodes, such as ['node-role.kubernetes.io/infra=true'].
	labels!: [...#LabelPairs]
	...
}

#LabelPairs: =~"^$|=" @expect("a label such as 'region=infra'")

// The labels that the default node groups for CRI-O add.
openshift_crio_docker_gc_node_selector: #Labels | *#CRIOLabels @json() @blank(unset)

#CRIOLabels: [if release >= 10 {runtime: "cri-o"}, {}][0]
