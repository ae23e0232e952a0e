package ansible

import (
	"cmp"
	"slices"
	"strings"

	"stocktake/internal/base/mask"
	"stocktake/inventory"
	catalogue "stocktake/schema/ansible"
	"stocktake/validate/check"
)

var ansibleValue = &check.Rule{
	Name:    "ansible-value",
	Summary: "One of Ansible's own variables has a value of the wrong type, or outside its choices.",
	Why: "Ansible fails on the host's first task if it cannot convert the value or find the plugin, and takes most words " +
		"that are no boolean for false.",
	Fix: "Write what the message asks for. `render explain NAME` gives a variable's type and choices.",
	Run: check.Infallible(func(pass *check.Pass) {
		for _, name := range pass.Names() {
			if choices := winRMChoices[name]; choices != nil {
				findOutsideChoices(pass, name, choices)
			}
			entries := catalogue.Lookup(catalogue.Variable, name).In(versionsInUse(pass.Subject))
			// The address and the priority have rules of their own.
			if entries == nil || name == groupPriority || slices.Contains(addressVariables, name) {
				continue
			}
			for _, setting := range pass.Inventory.SampleSettings(name) {
				value := setting.Value
				if value.IsBlank() || value.Kind == inventory.Unknown || setting.Definition.Misread {
					continue
				}
				problem := cmp.Or(problemOfValue(pass.Subject, name, entries, value), problemOfLogin(name, value))
				if problem.want == "" || HasPlaceholder(name, value.Text) {
					continue
				}
				isUsed := slices.ContainsFunc(entries, func(entry catalogue.Entry) bool {
					return entry.Plugin == "" || entry.Plugin == "connection/"+connectionOf(pass.Subject, setting.Hosts[0])
				})
				// Of the booleans, only this one is converted strictly.
				problem.breaks = isUsed && (problem.breaks || name == "ansible_become")
				problem.report(pass, check.AtSetting(setting), name, value)
			}
		}
	}),
}

// winRMChoices are in no listing, since the library pywinrm checks them.
var winRMChoices = map[string][]string{
	"ansible_winrm_transport":              {"basic", "certificate", "credssp", "kerberos", "ntlm", "plaintext", "ssl"},
	"ansible_winrm_server_cert_validation": {"ignore", "validate"},
	"ansible_winrm_message_encryption":     {"always", "auto", "never"},
}

func findOutsideChoices(pass *check.Pass, name string, choices []string) {
	for _, setting := range pass.Inventory.SampleSettings(name) {
		for _, value := range setting.Value.ItemsOrSelf() {
			if value.IsBlank() || value.Kind == inventory.Unknown || setting.Definition.Misread || strings.Contains(value.Text, ",") {
				continue
			}
			if problem := problemOfType(catalogue.Entry{Choices: choices}, value); problem.want != "" {
				problem.breaks = connectionOf(pass.Subject, setting.Hosts[0]) == "winrm"
				problem.report(pass, check.AtSetting(setting), name, value)
			}
		}
	}
}

// problemOfLogin finds what Ansible accepts and SSH does not.
func problemOfLogin(name string, value *inventory.Value) valueProblem {
	switch text := value.KnownText(); {
	case strings.HasSuffix(name, "_user") && value.Kind == inventory.Bool:
		return valueProblem{"a user's name", "the switch is called ansible_become; a name such as no needs quotes", false}
	case strings.HasSuffix(name, "private_key") && mask.IsPath(text):
		return valueProblem{"the key itself", "a path goes into ansible_ssh_private_key_file", false}
	case strings.HasSuffix(name, "_user") && strings.HasSuffix(text, ","):
		return valueProblem{"a user's name", "remove the comma; only blanks separate the variables on a host line", false}
	case strings.HasSuffix(name, "private_key_file") && strings.HasSuffix(text, ".ppk"):
		return valueProblem{"a key that OpenSSH reads", "convert the key from PuTTY's format with puttygen", false}
	case strings.HasSuffix(name, "private_key_file") && strings.HasPrefix(text, "-----BEGIN"):
		return valueProblem{"the path of a file", "save the key in a file, and name that", false}
	}
	return valueProblem{}
}
