package validate

import (
	"slices"
	"strconv"
	"strings"
)

// checkUntyped judges a variable that the installer reads and the schema lacks.
// The installer's names are regular enough to tell a size or a number by.
func (p *pass) checkUntyped(rule *Rule, name string) {
	if !hasInstallerPrefix(name) && !strings.HasPrefix(name, "os_") && name != "debug_level" {
		return
	}
	for _, definition := range p.defined[name] {
		value := definition.Value
		if knownText(value) == "" || definition.Misread || len(definition.Templates()) > 0 {
			continue
		}
		if severity, want, help := p.untypedFault(name, value.Text); want != "" && !hasPlaceholder(name, value.Text) {
			for _, setting := range p.inv.Settings(name) {
				if setting.Definition == definition {
					p.report(rule, atSetting(setting).saying(severity, name+" must be "+want+", not "+shown(value), help))
				}
			}
		}
	}
}

func (c *Cluster) untypedFault(name, text string) (severity Severity, want, help string) {
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	}
	switch {
	case endsIn("_pvc_size", "_storage_capacity", "_memory_limit", "_memory_request", "_limits_memory", "_requests_memory"):
		if !quantityPattern().MatchString(text) {
			return errorIf(c.deploys(name)), "a Kubernetes quantity such as 512Mi or 10Gi", "use one of the units Ki, Mi, Gi, Ti, k, M, G and T, with no B and no space"
		}
	case endsIn("_cpu_limit", "_cpu_request", "_limits_cpu", "_requests_cpu"):
		if !quantityPattern().MatchString(text) {
			return errorIf(c.deploys(name)), "a Kubernetes quantity such as 500m or 2", "write a number of cores, or of thousandths with the unit m"
		}
	case endsIn("_replicas", "_replica_count", "_cluster_size", "_days", "debug_level"):
		if _, err := strconv.Atoi(text); err != nil {
			return Warning, "a whole number", "write it in digits, with no unit"
		}
	default:
		// Four letters at least, since "tre" or "als" may be a name.
		if near := nearestWord(text, []string{"true", "false"}); near != "" && len(text) >= len("true") && !strings.EqualFold(text, near) {
			return Warning, "true or false", "did you mean " + near + "?"
		}
	}
	return "", "", ""
}

// deploys reports whether the component that a size belongs to is sure to be installed with it.
func (c *Cluster) deploys(name string) bool {
	for _, component := range []string{"logging", "metrics"} {
		if prefix := "openshift_" + component + "_"; strings.HasPrefix(name, prefix) && !hasWord(name, "ops", "mux", "eventrouter", "pvc") {
			return isOn(c.shared(prefix + "install_" + component))
		}
	}
	return false
}
