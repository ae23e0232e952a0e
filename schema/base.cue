package schema

import "strings"

// The installer's release by its minor number: 11 is 3.11.
release: int

// A TCP or UDP port.
#Port: int & >=1 & <=65535 @expect("a port number from 1 to 65535")

// A number of things.
#Count: int & >=0 @expect("a whole number, 0 or more")

// A network. Whether it overlaps another is worked out in Go.
#CIDR: =~#"^(\d{1,3}(\.\d{1,3}){3}|[0-9a-fA-F:]*:[0-9a-fA-F:.]*)/\d{1,3}$"# @expect("a network such as 10.128.0.0/14")

// A dict that the installer passes on without looking inside.
#Dict: {...}

// A dict with no keys.
#Empty: close({})

// The product to install.
openshift_deployment_type: #DeploymentType | *deployment_type @rule(deployment-type)

// The older name of openshift_deployment_type.
deployment_type?: string

#DeploymentType: [
	if release <= 6 {"origin" | "openshift-enterprise" | "enterprise" | "atomic-enterprise" | "online"},
	"origin" | "openshift-enterprise",
][0]

// The release to install, such as "3.11" or v3.9.
openshift_release: string | *"3.\(release)"

// The tag of the images to run, such as v3.11.0.
openshift_image_tag: string | *("v" + strings.TrimPrefix(openshift_release, "v"))

// What to append to the names of the RPMs to install, such as -3.11.0.
openshift_pkg_version?: string

// Where OpenShift's own images come from. ${component} and ${version} stand
// for each image's name and tag.
oreg_url: string | *_default_image_format

_product: [if openshift_deployment_type != _|_ {openshift_deployment_type}, "origin"][0]

_default_image_format: [
	if _product == "origin" && release >= 11 {"quay.io/openshift/origin"},
	if _product == "origin" && release == 10 {"docker.io/openshift/origin"},
	if _product == "origin" {"openshift/origin"},
	if _product == "atomic-enterprise" {"aep3_beta/aep"},
	if release >= 11 {"registry.redhat.io/openshift3/ose"},
	if release == 10 {"registry.access.redhat.com/openshift3/ose"},
	"openshift3/ose",
][0] + "-${component}:${version}"
