package validate

import (
	"encoding/json"
	"fmt"
	"iter"

	"stocktake/inventory"
)

func masterFamily() family {
	return familyOf("Masters", wholeCluster, []finder[*Cluster]{
		{nil, Rule{
			Name:    "grant-method",
			Summary: "The OAuth grant method is not auto, prompt or deny.",
			Why:     "The installer stops.",
			Fix:     "Set `openshift_master_oauth_grant_method` to one of the three.",
		}},
		{(*Cluster).unpairedSessionSecrets, Rule{
			Name:    "session-secrets",
			Summary: "The session secrets do not come in pairs, or have the wrong length.",
			Why:     "The installer stops. Each signing secret needs at least 32 characters, and an encryption secret of 16, 24 or 32.",
			Fix:     "Set both variables to lists of the same length, or neither.",
		}},
		{(*Cluster).brokenMasterYAML, Rule{
			Name:    "master-setting",
			Summary: "A value gives a master-config.yaml that the master refuses.",
			Why:     "The installer writes the value unchecked, and then waits in vain for the master to start.",
			Fix:     "Write the value as the help says.",
		}},
		{(*Cluster).invalidJSON, Rule{
			Name:    "invalid-json",
			Summary: "A setting that Ansible reads as text is not valid JSON.",
			Why:     "3.11 tests some variables for this before it starts, and stops. An empty value fails too.",
			Fix:     "Write it as JSON, with double quotes, or as a Python literal, with `True` and `False`.",
		}},
		{(*Cluster).unmountedPaths, Rule{
			Name:    "master-path",
			Summary: "master-config.yaml names a path that the master's pod cannot see.",
			Why: "From 3.10 the master runs in a pod that mounts few of the host's folders. It cannot read any other file, and what it writes elsewhere is lost. " +
				"The next run of the installer, an upgrade included, stops at such a path.",
			Fix: "Keep files in `/etc/origin/master/`, and logs in `/var/log/origin/`.",
		}},
		{(*Cluster).overruledSettings, Rule{
			Name:    "master-setting-ignored",
			Summary: "A setting never reaches the master.",
			Why:     "The installer overwrites it, or another variable outranks it.",
			Fix:     "Remove it, or set it where the help says.",
		}},
		{(*Cluster).installerInternals, Rule{
			Name:    "master-setting-unsupported",
			Summary: "One of the installer's working variables is set, and would change master-config.yaml.",
			Why:     "Ansible lets an inventory override any default of a role. The rendered file does not follow such an override, so it differs from the installer's.",
			Fix:     "Set the documented variable that the help names.",
		}},
	})
}

func isMaster(host *inventory.Host) bool { return host.In("masters") || host.In("new_masters") }

// A masterSetting is one value of a variable on the masters that share it.
type masterSetting struct {
	inventory.Setting
	// master is the first of them, and checked the value in the schema's type.
	master  *inventory.Host
	checked *inventory.Value
}

// masterSettings yields the distinct values that a variable has on masters,
// passing over those that count as unset or that another rule has rejected.
func (c *Cluster) masterSettings(name string) iter.Seq[masterSetting] {
	return func(yield func(masterSetting) bool) {
		if c.defined[name] == nil || !c.reads(name) {
			return
		}
		for _, setting := range c.Inventory.Settings(name) {
			setting.Hosts = hostsWhere(setting.Hosts, isMaster)
			if len(setting.Hosts) == 0 {
				continue
			}
			if checked := c.checked(name, setting.Value); checked != nil && checked.Kind != inventory.Unknown && !yield(masterSetting{setting, setting.Hosts[0], checked}) {
				return
			}
		}
	}
}

// at starts a finding about a part of the setting.
func (s masterSetting) at(part *inventory.Value) Finding {
	finding := atSetting(s.Setting)
	finding.Pos = placeOfValue(part, s.Definition)
	return finding
}

func (c *Cluster) unpairedSessionSecrets() []Finding {
	const signing, encrypting = "openshift_master_session_auth_secrets", "openshift_master_session_encryption_secrets"
	var findings []Finding
	for _, pair := range [][2]string{{signing, encrypting}, {encrypting, signing}} {
		name, twin := pair[0], pair[1]
		for s := range c.masterSettings(name) {
			switch other := c.Value(s.master, twin); {
			case other == nil && !s.master.UnreadVault():
				findings = append(findings, s.at(s.Value).saying(Error, name+" is set, but "+twin+" is not", "set both, or neither to have the installer make them up"))
			case name == encrypting && other.Is(inventory.List) && len(other.Items) != len(s.checked.Items):
				findings = append(findings, s.at(s.Value).saying(Error,
					fmt.Sprintf("%s and %s differ in length: %d and %d", name, twin, len(s.checked.Items), len(other.Items)), "give one encryption secret for each signing secret"))
			}
		}
	}
	return findings
}

func (c *Cluster) invalidJSON() []Finding {
	if c.Release < 11 || !c.checksSanity() {
		return nil
	}
	var findings []Finding
	for _, name := range []string{
		"openshift_builddefaults_json", "openshift_buildoverrides_json", "openshift_master_admission_plugin_config", "openshift_master_audit_config",
		"openshift_master_image_policy_allowed_registries_for_import", "openshift_master_image_policy_config", "openshift_master_oauth_templates",
		"openshift_master_identity_providers", "openshift_master_htpasswd_users", "openshift_master_open_ports", "openshift_node_open_ports",
		"openshift_crio_docker_gc_node_selector", "container_runtime_extra_storage", "openshift_additional_repos", "openshift_additional_projects", "openshift_hosted_routers",
	} {
		if c.defined[name] == nil {
			continue
		}
		for _, setting := range c.Inventory.Settings(name) {
			if setting.Value.Is(inventory.String) && !json.Valid([]byte(setting.Value.Text)) && !c.rejects(setting.Definition) {
				findings = append(findings, c.notJSON(setting))
			}
		}
	}
	return findings
}

// notJSON points at what keeps a value from being a list or dict, if the reader found it.
func (c *Cluster) notJSON(setting inventory.Setting) Finding {
	f := atSetting(setting).saying(Error, setting.Definition.Name+" is read as a string, and 3.11 stops unless that is valid JSON",
		"write it as JSON, with double quotes, or as a Python literal, with True and False; remove the line if it is empty")
	for _, problem := range c.Inventory.Problems() {
		if problem.Kind == inventory.ReadAsString && problem.Definition == setting.Definition {
			f.Pos, f.Message = problem.Pos, problem.Message+", and 3.11 stops unless the string is valid JSON"
			f.Help = "write it as JSON, with double quotes, or as a Python literal, with True and False"
		}
	}
	return f
}
