package validate

import (
	"slices"
	"strings"

	"stocktake/inventory"
)

// healthChecks are those of every release. A name that only another release has does no harm.
func healthChecks() []string {
	return []string{
		"curator", "diagnostics", "disk_availability", "docker_image_availability", "docker_storage", "elasticsearch", "etcd_imagedata_size",
		"etcd_traffic", "etcd_volume", "fluentd", "fluentd_config", "kibana", "logging", "logging_index_time", "memory_availability",
		"ovs_version", "package_availability", "package_update", "package_version", "sdn",
	}
}

// misspeltHealthChecks reports the words of openshift_disable_check that miss the check they are meant for.
func (c *Cluster) misspeltHealthChecks() []Finding {
	const name = "openshift_disable_check"
	if c.defined[name] == nil || !c.reads(name) {
		return nil
	}
	var findings []Finding
	for _, setting := range c.Inventory.Settings(name) {
		if setting.Definition.Misread {
			continue
		}
		words := strings.Split(knownText(setting.Value), ",")
		for _, item := range setting.Value.Items {
			words = append(words, knownText(item))
		}
		for _, word := range words {
			word = strings.TrimSpace(word)
			if help := healthCheckHelp(word); help != "" {
				findings = append(findings, atSetting(setting).saying(Warning,
					name+" names "+shown(&inventory.Value{Kind: inventory.String, Text: word, Secret: setting.Value.Secret})+", which is not a health check, so it turns none off", help))
			}
		}
	}
	return findings
}

func healthCheckHelp(word string) string {
	checks := healthChecks()
	if slices.Contains(checks, word) {
		return ""
	}
	if near := nearestWord(word, checks); near != "" {
		return "did you mean " + near + "?"
	}
	parts := strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune(` ;,'"`, r) })
	if slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(checks, part) }) {
		return "put a comma between the names and no quotes around each, or make each an item of a list"
	}
	return ""
}
