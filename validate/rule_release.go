package validate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"stocktake/internal/constraint"
	"stocktake/inventory"
	"stocktake/schema"
)

var (
	ruleDeploymentType = &Rule{
		Name:    "deployment-type",
		Summary: "The product to install is not named, or is not one that the release knows.",
		Why:     "It decides the names of packages, images and services, and has no default.",
		Fix:     "Set `openshift_deployment_type` to `origin` or `openshift-enterprise`. Up to 3.5 the variable is `deployment_type`.",
	}
	ruleVersionFormat = &Rule{
		Name:    "version-format",
		Summary: "The release, image tag or package version is not written as the installer needs it.",
		Why:     "Each has a form of its own, and all are text: without quotes, Ansible reads 3.10 as the number 3.1.",
		Fix:     "Write them as `openshift_release=\"3.11\"`, `openshift_image_tag=v3.11.0` and `openshift_pkg_version=-3.11.0`.",
	}
	ruleVersionMismatch = &Rule{
		Name:    "version-mismatch",
		Summary: "The release, image tag and package version disagree with each other or with `--release`.",
		Why:     "The installer refuses to mix releases, and an upgrade stops while the inventory names the old one.",
		Fix:     "Make them name one release, or remove the tag and the package version so that they follow `openshift_release`.",
	}
	ruleUnknownRelease = &Rule{
		Name:    "unknown-release",
		Summary: "The inventory names a release other than 3.2 to 3.7 or 3.9 to 3.11, or needs to name one.",
		Why: "3.8 never shipped, and OpenShift 4 has another installer. Releases before 3.2 are checked as the nearest one that fits. " +
			"For Origin in containers, the installer cannot work the release out.",
		Fix: "Set `openshift_release` to the release that you install.",
	}
	ruleImageFormat = &Rule{
		Name:    "image-format",
		Summary: "`oreg_url` is not a pattern for the names of images.",
		Why:     "Despite its name it is no address of a registry. The installer makes each image's name by filling in `${component}`.",
		Fix:     "Write it as `registry.example.com/openshift/origin-${component}:${version}`.",
	}
)

func releaseFamily() family {
	return family{
		title: "Release and product",
		rules: []*Rule{ruleDeploymentType, ruleVersionFormat, ruleVersionMismatch, ruleUnknownRelease, ruleImageFormat},
		check: func(p *pass) {
			p.checkProductIsNamed()
			p.checkContainersHaveVersion()
			p.checkImageFormat()
			for _, name := range versionVariables() {
				for _, setting := range p.inv.Settings(name) {
					p.checkVersion(name, setting)
				}
			}
		},
	}
}

func (p *pass) checkProductIsNamed() {
	master := p.FirstMaster()
	if master == nil || master.UnreadVault() {
		return
	}
	names := []string{"openshift_deployment_type", "deployment_type"}
	if p.Release <= 5 && !p.ReleaseInferred {
		// The playbooks overwrite the newer name with the older one.
		names = names[1:]
	}
	for _, name := range names {
		// A master outside OSEv3 is reported as that.
		if slices.ContainsFunc(p.defined[name], func(d *inventory.Definition) bool { return d.Group == "OSEv3" || d.Group == "all" }) {
			return
		}
	}
	for _, name := range names {
		if definition := master.Definition(name); definition != nil {
			p.checkNodesHaveProduct(definition, names)
			return
		}
	}
	f := Finding{
		Pos: p.groupPos("OSEv3", "masters"), Variable: names[0], Hosts: []string{master.Name},
		Message: names[0] + " is not set", Help: "set it to origin or openshift-enterprise in [OSEv3:vars]",
	}
	if newer := master.Definition("openshift_deployment_type"); newer != nil {
		f.Pos, f.Help = newer.Pos, "releases up to 3.5 need the older name, deployment_type"
		f.Repair = newRepairer(p.inv).rename(newer, "deployment_type")
	}
	p.reportUnset(ruleDeploymentType, f)
}

// checkNodesHaveProduct finds nodes that the masters' deployment type does not reach.
func (p *pass) checkNodesHaveProduct(ofMaster *inventory.Definition, names []string) {
	without := hostNames(hostsWhere(p.Nodes(), func(host *inventory.Host) bool {
		return host.In("OSEv3") && !host.UnreadVault() && !slices.ContainsFunc(names, func(name string) bool { return host.Definition(name) != nil })
	}))
	if len(without) > 0 {
		p.report(ruleDeploymentType, Finding{
			Pos: ofMaster.Pos, Variable: ofMaster.Name, Hosts: without,
			Message: ofMaster.Name + " does not reach " + inWords(without) + ", and every host needs it", Help: "set it in [OSEv3:vars]",
		})
	}
}

func (p *pass) checkContainersHaveVersion() {
	if p.Release > 9 || p.defined["openshift_release"] != nil || p.defined["openshift_image_tag"] != nil {
		return
	}
	for _, setting := range p.inv.Settings("containerized") {
		host := setting.Hosts[0]
		if isOn(p.Value(host, "containerized")) && isText(p.Value(host, "openshift_deployment_type"), "origin") && !host.UnreadVault() {
			p.reportUnset(ruleUnknownRelease, Finding{
				Pos: setting.Definition.Pos, Variable: "openshift_release", Hosts: hostNames(setting.Hosts),
				Message: "Origin in containers needs openshift_release or openshift_image_tag",
				Help:    fmt.Sprintf("set openshift_release, as in openshift_release=v%s", p.Release),
			})
			return
		}
	}
}

// checkImageFormat finds what no image's name can hold. The schema has asked for ${component}.
func (p *pass) checkImageFormat() {
	for s := range p.masterSettings("oreg_url") {
		switch rest := strings.NewReplacer("${component}", "", "${version}", "").Replace(knownText(s.checked)); {
		case s.Definition.Misread:
		case strings.Contains(rest, "://"):
			p.report(ruleImageFormat, s.at(s.Value).saying(Error, "oreg_url has a scheme such as https://, which the name of an image cannot have", "start with the registry's host"))
		case strings.Contains(rest, "$"):
			p.report(ruleImageFormat, s.at(s.Value).saying(Error, "oreg_url has a part with $ that nothing fills in", "the installer knows only ${component} and ${version}"))
		}
	}
}

var releaseNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-v]?(\d+\.\d+)`) })

// checkVersion reports the first thing that is wrong with a version. Its form is the schema's to judge.
func (p *pass) checkVersion(name string, setting inventory.Setting) {
	definition, value, host := setting.Definition, setting.Value, setting.Hosts[0]
	if definition.Misread || !p.Value(host, name).Is(inventory.String) {
		return
	}
	f := Finding{Pos: definition.Value.Pos, Variable: name, Hosts: hostNames(setting.Hosts)}
	text, named := constraint.Text(value), releaseIn(value)
	number := releaseNumber().FindStringSubmatch(text)
	rule := ruleVersionMismatch
	switch {
	case named != 0 && named != p.Release:
		f.Message = fmt.Sprintf("%s names release %s, but %s", name, named, p.releaseSource())
		f.Help = fmt.Sprintf("change it to a version of %s, or remove it", p.Release)
		if p.options.Release == 0 && p.Release <= 9 && (name == "openshift_image_tag" || isOn(p.Value(host, "containerized"))) {
			// These releases mix the two without a word.
			f.Severity = Warning
		}
	case value.Kind == inventory.Float && (name != "openshift_release" || named != 0 && text != value.Text):
		rule = ruleVersionFormat
		f.Message = fmt.Sprintf("Ansible reads %s as the number %s, and the installer needs text", name, text)
		f.Help = "put quotes around it, as in " + quotedIn(definition.Syntax, value.Text)
		if value == definition.Value {
			f.Repair = quoteRepair(definition)
		}
	case named == 0 && number != nil:
		rule = ruleUnknownRelease
		f.Severity, f.Message, f.Help = p.unknownRelease(name, number[1])
	case name != "openshift_release" && p.Release >= 10 && (number != nil || text == "latest" || text == ""):
		release := p.Value(host, "openshift_release")
		wanted := strings.TrimPrefix(release.Text, "v")
		if releaseIn(release) != p.Release || strings.Contains(text, wanted) || !slices.Contains(setting.Hosts, p.FirstMaster()) {
			return
		}
		f.Message = fmt.Sprintf("%s must contain the release, %s, but is %s", name, wanted, shown(value))
		f.Help = "change it, or remove it so that it follows openshift_release"
	default:
		return
	}
	p.report(rule, f)
}

func (p *pass) releaseSource() string {
	if p.options.Release != 0 {
		return "the inventory is checked for " + p.Release.String()
	}
	for _, name := range versionVariables() {
		if slices.ContainsFunc(p.inv.Settings(name), func(s inventory.Setting) bool { return releaseIn(s.Value) == p.Release }) {
			return name + " names " + p.Release.String()
		}
	}
	return "the rest of the inventory is for " + p.Release.String()
}

func (p *pass) unknownRelease(name, number string) (severity Severity, message, help string) {
	help = fmt.Sprintf("the releases are %s to 3.7 and 3.9 to %s; Origin's 1.2 to 1.5 are 3.2 to 3.5", schema.Oldest, schema.Newest)
	switch {
	case number == "3.1" && p.Release >= 10:
		help = "if you mean 3.10, put quotes around it wherever it is written: Ansible reads it as the number 3.1"
	case slices.Contains([]string{"1.0", "1.1", "3.0", "3.1"}, number) && p.ReleaseInferred:
		return Warning, fmt.Sprintf("%s names release %s, which is older than any that can be checked", name, number), help
	case number == "3.8":
		return Error, name + " names release 3.8, which never shipped", "use 3.7 or 3.9"
	}
	return Error, fmt.Sprintf("%s names release %s, which the installer of %s cannot install", name, number, p.Release), help
}
