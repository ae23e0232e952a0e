package validate

import (
	"slices"
	"strings"

	"stocktake/inventory"
)

// checkKubeletArguments finds flags that would leave a node's configuration unreadable.
func (p *pass) checkKubeletArguments() {
	const variable = "openshift_node_kubelet_args"
	check := func(setting inventory.Setting, flag string, value *inventory.Value) {
		isScalar := func(v *inventory.Value) bool {
			return v.Is(inventory.Int) || v.Is(inventory.Float) || v.Is(inventory.Bool)
		}
		// Ansible and the editor of node groups may still make a list of a text in brackets.
		isText := knownText(value) != "" && !strings.HasPrefix(value.Text, "[")
		if isScalar(value) || isText || slices.ContainsFunc(value.Items, isScalar) {
			setting.Value = value
			p.report(ruleKubeletArguments, atSetting(setting).saying(Error,
				"the kubelet's flag "+flag+" in "+setting.Definition.Name+" must be a list of strings", "put each value in quotes and all in square brackets, as in ['40']"))
		}
	}
	if p.Release <= 9 && p.defined[variable] != nil {
		for _, setting := range p.inv.Settings(variable) {
			if setting.Hosts = hostsWhere(setting.Hosts, isNode); len(setting.Hosts) > 0 && !setting.Value.Secret {
				for _, flag := range setting.Value.Entries {
					check(setting, flag.Key, flag.Value)
				}
			}
		}
	}
	for s := range p.masterSettings(nodeGroupsVariable) {
		for _, group := range s.checked.Items {
			edits := group.Get("edits")
			if !edits.Is(inventory.List) || edits.Secret {
				continue
			}
			for _, edit := range edits.Items {
				flag, isFlag := strings.CutPrefix(knownText(edit.Get("key")), "kubeletArguments.")
				if value := edit.Get("value"); isFlag && value != nil && edit.Get("action") == nil && !strings.Contains(flag, "[") {
					check(s.Setting, flag, value)
				}
			}
		}
	}
}
