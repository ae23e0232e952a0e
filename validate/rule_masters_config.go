package validate

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/inventory"
)

// brokenMasterYAML finds values that the installer pastes into master-config.yaml
// in a way that leaves it unreadable.
func (c *Cluster) brokenMasterYAML() []Finding {
	var findings []Finding
	report := func(s masterSetting, part *inventory.Value, what, help string) {
		findings = append(findings, s.at(part).saying(Error,
			fmt.Sprintf("with %s in %s, the installer of %s writes a master-config.yaml that is not valid YAML", what, s.Definition.Name, c.Release), help))
	}
	for s := range c.masterSettings("openshift_master_external_ip_network_cidrs") {
		if c.Release <= 10 && len(s.checked.Items) == 0 {
			report(s, s.Value, "an empty list", "to allow no external address, write ['!0.0.0.0/0']")
		}
	}
	for s := range c.masterSettings("osm_custom_cors_origins") {
		for _, origin := range s.checked.Items {
			if c.Release <= 6 && strings.HasPrefix(knownText(origin), "*") {
				report(s, origin, "a wildcard", "list each host name in full")
			}
		}
	}
	for s := range c.masterSettings("osm_api_server_args") {
		if c.Release >= 6 && s.checked.Is(inventory.Dict) && len(s.checked.Entries) == 0 && !c.IsSet(s.master, "openshift_cloudprovider_kind") {
			report(s, s.Value, "an empty dict", "remove the line")
		}
	}
	for s := range c.masterSettings("osm_project_request_message") {
		if text := s.checked.Text; strings.Count(text, `"`) > strings.Count(text, `\"`) && !s.Definition.Misread {
			report(s, s.Value, "a double quote", "use single quotes inside the message")
		}
	}
	return findings
}

// unmountedPaths applies the installer's test of an existing master-config.yaml
// to the variables that put paths into it.
func (c *Cluster) unmountedPaths() []Finding {
	if c.Release < 10 {
		return nil
	}
	mounted := []string{
		"/etc/origin/master/", "/etc/origin/cloudprovider", "/etc/origin/kubelet-plugins",
		"/usr/libexec/kubernetes/kubelet-plugins", "/var/lib/origin", "/var/log/origin",
	}
	if c.Release >= 11 {
		mounted = append(mounted, "/dev/null")
	}
	var findings []Finding
	for _, name := range []string{
		"openshift_master_audit_config", "openshift_master_oauth_template", "openshift_master_oauth_templates", "openshift_master_policy",
		"osm_api_server_args", "osm_controller_args", "openshift_master_scheduler_args",
		"openshift_master_admission_plugin_config", "openshift_master_kube_admission_plugin_config", "openshift_master_image_policy_config",
	} {
		for s := range c.masterSettings(name) {
			eachText(s.checked, []string{"policyConfiguration", "etcd-servers-overrides"}, func(text *inventory.Value) {
				if hasAnyPrefix(text.Text, "/", "../") && !hasAnyPrefix(text.Text, mounted...) {
					// The master cannot start without its login pages. Other paths may be in its image, or only written to.
					findings = append(findings, s.at(text).saying(errorIf(strings.Contains(name, "oauth_template")),
						name+" names "+shown(text)+", which is not in a folder that the master's pod mounts",
						"use /etc/origin/master/, or /var/log/origin/ for a log; the installer refuses any other path on its next run"))
				}
			})
		}
	}
	return findings
}

// eachText visits the Strings in a value, except those below some keys.
func eachText(value *inventory.Value, except []string, visit func(*inventory.Value)) {
	if value.Kind == inventory.String {
		visit(value)
	}
	for _, item := range value.Items {
		eachText(item, except, visit)
	}
	for _, entry := range value.Entries {
		if !slices.Contains(except, entry.Key) {
			eachText(entry.Value, except, visit)
		}
	}
}

func (c *Cluster) installerInternals() []Finding {
	var findings []Finding
	for _, internal := range [][2]string{
		{"openshift_facts_registry_url", "oreg_url"},
		{"openshift_facts_default_registry_url", "oreg_url"},
		{"l_default_registry_url_dict", "oreg_url"},
		{"l_osm_registry_url_default", "oreg_url"},
		{"l_openshift_images_dict", "oreg_url"},
		{"l_osm_id_providers_dict", "openshift_master_identity_providers"},
		{"l_openshift_master_oauth_templates", "openshift_master_oauth_templates"},
		{"openshift_master_oauth_templates_default", "openshift_master_oauth_templates"},
		{"openshift_master_image_config_latest_default", "openshift_master_image_config_latest"},
		{"openshift_master_config_node_selector", "osm_default_node_selector"},
		{"openshift_hosted_metrics_deploy_url", "openshift_hosted_metrics_public_url"},
		{"openshift_master_scheduler_current_predicates", "openshift_master_scheduler_predicates"},
		{"openshift_master_scheduler_current_priorities", "openshift_master_scheduler_priorities"},
		{"r_openshift_master_data_dir", "openshift_data_dir"},
		{"r_openshift_master_sdn_network_plugin_name", "os_sdn_network_plugin_name"},
		{"r_openshift_master_use_contiv", "openshift_use_contiv"},
		{"r_openshift_master_use_kuryr", "openshift_use_kuryr"},
		{"r_openshift_master_use_nuage", "openshift_use_nuage"},
		{"r_openshift_master_use_openshift_sdn", "openshift_use_openshift_sdn"},
	} {
		// The catalogue leaves out the roles' own variables, which have these prefixes from 3.7.
		for _, name := range []string{internal[0], internal[0] + "_default"} {
			if c.defined[name] == nil || !c.reads(name) && (c.Release < 7 || !hasAnyPrefix(name, "l_", "r_")) {
				continue
			}
			for _, setting := range c.Inventory.Settings(name) {
				findings = append(findings, atSetting(setting).saying(Warning,
					name+" is one of the installer's working variables, and the rendered files do not follow it", "set "+internal[1]+" instead"))
			}
		}
	}
	return findings
}
