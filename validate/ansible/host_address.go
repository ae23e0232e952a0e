package ansible

import (
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/validate/check"
)

var hostAddress = &check.Rule{
	Name:    "host-address",
	Summary: "A host's name, its `ansible_host`, or a variable named for an address holds no valid address.",
	Why: "Ansible hands the text to SSH as it is. It takes a port from a name only if the rest is a plain address, takes no user " +
		"from it, and evaluates no Jinja in it. Hosts in containers and other local connections may have any name.",
	Fix: "Write only the address, and the rest as `ansible_user` and `ansible_port`. Jinja belongs in `ansible_host`.",
	Run: check.Infallible(func(pass *check.Pass) {
		for _, name := range addressVariables {
			for _, setting := range pass.Inventory.SampleSettings(name) {
				text, problem := setting.Value.KnownText(), problemOfAddressValue(setting.Value)
				if problem.what == "" || setting.Definition.Misread || HasPlaceholder(name, text) || inTypographicQuotes(text) {
					continue
				}
				if host := setting.Hosts[0]; usesNetwork(connectionOf(pass.Subject, host)) && firstDefinition(host, addressVariables...).Name == name {
					problem.report(pass, check.AtSetting(setting), name+" ", setting.Value)
				}
			}
		}
		for _, host := range pass.Inventory.Hosts() {
			findFaultyName(pass, host)
		}
		eachScalar(pass.Inventory.Definitions(), func(definition *inventory.Definition, name string, value *inventory.Value) {
			if isPastIPv4(value.KnownText()) && !value.Secret && !slices.Contains(addressVariables, definition.Name) && holdsAddress(name) {
				pass.Warn(in(pass, definition, value.Pos), name+" "+check.Quote(value)+" is not an IP address", ipv4Help).Fallback = true
			}
		})
	}),
}

func holdsAddress(name string) bool {
	return spelling.HasWord(name, "ip", "ips", "ipv4", "vip", "addr", "address", "addresses", "cidr", "subnet", "network", "netmask",
		"gateway", "gw", "dns", "nameserver", "nameservers", "host", "hosts", "server", "servers") && !spelling.HasWord(name, "version", "build")
}

func findFaultyName(pass *check.Pass, host *inventory.Host) {
	problem := problemOfAddress(host.Name)
	if problem.what == "" {
		return
	}
	at := check.Place{Pos: host.Pos, Hosts: []*inventory.Host{host}}
	name := &inventory.Value{Kind: inventory.String, Text: host.Name}
	switch {
	case jinja.IsTemplate(host.Name):
		pass.Warn(at, "Ansible evaluates no Jinja in the name of a host, and takes "+check.Quote(name)+" as it is",
			"give the host a fixed name, and put the Jinja in ansible_host")
	case isMisreadHost(host) || invisibleIn(host.Name) >= 0 || HasPlaceholder("", host.Name):
	case lacks(host, addressVariables...) && usesNetwork(connectionOf(pass.Subject, host)):
		// A play may choose another connection, for which the name is only a label.
		problem.breaks = problem.breaks && !playsSet(pass.Subject, "connection", "ansible_connection", "ansible_host")
		problem.report(pass, at, "the host name ", name)
	case strings.HasSuffix(host.Name, ",") || strings.Count(host.Name, "[") != strings.Count(host.Name, "]"):
		problem.breaks = false
		problem.report(pass, at, "the host name ", name)
	}
}
