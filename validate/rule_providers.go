package validate

import (
	"slices"
	"strings"

	"stocktake/inventory"
)

const providersVariable = "openshift_master_identity_providers"

func providerFamily() family {
	return familyOf("Identity providers", identityProviders, []finder[[]provider]{
		{eachProvider(provider.refusedByInstaller), Rule{
			Name:    "identity-provider",
			Summary: "The installer refuses an identity provider.",
			Why:     "It takes a list of dicts with different names, and for each kind only certain keys. It finds out late, when it writes master-config.yaml.",
			Fix:     "Correct the key that the message names.",
		}},
		{eachProvider(provider.refusedByMaster), Rule{
			Name:    "provider-settings",
			Summary: "An identity provider's settings contradict each other, or the master does not know its kind.",
			Why:     "The installer passes them on, and the master then refuses to start.",
			Fix:     "Change the provider as the help says.",
		}},
		{eachProvider(provider.lacksAuthority), Rule{
			Name:    "provider-ca",
			Summary: "An identity provider refers to a CA file that nothing supplies.",
			Why:     "From 3.10 the installer names the file itself, whatever the provider says, but writes it only from a variable. Without the file the master does not start.",
			Fix:     "Set the `_ca_file` variable of the provider's kind, or put the file on every master before the run.",
		}},
		{eachProvider(provider.htpasswdPlace), Rule{
			Name:    "htpasswd-file",
			Summary: "An htpasswd provider names its file in a way that the release does not take.",
			Why:     "Up to 3.9 the installer needs the key `filename`. From 3.10 the file is always `/etc/origin/master/htpasswd`, and naming it stops the installer.",
			Fix:     "Add `filename` up to 3.9, and remove it from 3.10.",
		}},
		{eachProvider(provider.htpasswdUsers), Rule{
			Name:    "htpasswd-users",
			Summary: "Users of the htpasswd file will not be able to log in.",
			Why:     "The master reads only hashed passwords, and the installer writes the file only while it manages it.",
			Fix:     "Make each hash with `htpasswd -nB USER`, and leave `openshift_master_manage_htpasswd` on.",
		}},
	})
}

// A provider is one entry of the identity providers that some masters share.
type provider struct {
	masterSetting
	cluster *Cluster
	*inventory.Value
	// kind lacks the ending that all kinds have.
	kind string
	// earlier are the entries before this one.
	earlier []provider
}

func identityProviders(c *Cluster, _ Options) []provider {
	var all []provider
	for s := range c.masterSettings(providersVariable) {
		first := len(all)
		for _, entry := range s.checked.Items {
			if kind := entry.Get("kind"); kind.Is(inventory.String) {
				all = append(all, provider{s, c, entry, strings.TrimSuffix(kind.Text, "IdentityProvider"), all[first:]})
			}
		}
	}
	return all
}

func eachProvider(find func(provider) []Finding) func([]provider) []Finding {
	return func(all []provider) []Finding {
		var findings []Finding
		for _, one := range all {
			findings = append(findings, find(one)...)
		}
		return findings
	}
}

// title is what a message calls the provider.
func (p provider) title() string {
	if name := p.Get("name"); name.Is(inventory.String) && !name.Secret {
		return "the identity provider " + shown(name)
	}
	return "the identity provider"
}

// fault is an error at a part of the provider. The message follows its title.
func (p provider) fault(part *inventory.Value, message, help string) Finding {
	if part == nil || !part.Pos.IsValid() {
		part = p.Value
	}
	return p.at(part).saying(Error, p.title()+" "+message, help)
}

// either returns the value of a key in camel case or in snake case.
func (p provider) either(key string) *inventory.Value {
	for _, entry := range p.Entries {
		if spellsKey(entry.Key, key) {
			return entry.Value
		}
	}
	return nil
}

func spellsKey(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}

func (p provider) refusedByInstaller() []Finding {
	var findings []Finding
	name := p.Get("name")
	if name.Is(inventory.String) && slices.ContainsFunc(p.earlier, func(other provider) bool { return isText(other.Get("name"), name.Text) }) {
		findings = append(findings, p.fault(name, "has the same name as an earlier one", "give each provider a name of its own"))
	}
	release := p.cluster.Release
	browserOnly := release <= 4 && p.kind == "OpenID" || (release <= 4 || release >= 7) && (p.kind == "Google" || p.kind == "GitHub")
	if challenge := p.Get("challenge"); browserOnly && isOn(challenge) {
		findings = append(findings, p.fault(challenge, "cannot challenge command-line clients, since its users log in through a browser", "set challenge to false"))
	}
	// Of these the installer reads one spelling, and then refuses the other as unknown.
	for _, key := range []string{"bindDN", "bindPassword", "certFile", "keyFile", "domainName", "challengeURL", "loginURL", "clientID", "clientSecret", "hostedDomain"} {
		for _, entry := range p.Entries {
			if entry.Key != key && entry.Key == strings.ToLower(entry.Key) && strings.Contains(entry.Key, "_") && spellsKey(entry.Key, key) && p.Get(key) != nil && p.kind != "GitLab" {
				findings = append(findings, p.fault(entry.Value, "has both "+key+" and "+entry.Key, "they are two spellings of one key; remove one"))
			}
		}
	}
	return findings
}

func (p provider) lacksAuthority() []Finding {
	var word, key string
	switch {
	case p.cluster.Release < 10 || p.master.UnreadVault():
		return nil
	case p.kind == "LDAPPassword" && isOff(p.Get("insecure")):
		word, key = "ldap", "ca"
	case p.kind == "OpenID":
		word, key = "openid", "ca"
	case p.kind == "RequestHeader":
		word, key = "request_header", "clientCA"
	default:
		return nil
	}
	variable := "openshift_master_" + word + "_ca"
	if p.cluster.IsSet(p.master, variable) || p.cluster.IsSet(p.master, variable+"_file") {
		return nil
	}
	finding := p.fault(p.Get(key), "needs a CA file on the masters, but "+variable+"_file is not set",
		"set it to the CA's certificate on this machine, even a public CA's; the provider's own "+key+" is overwritten")
	finding.Severity = Warning
	return []Finding{finding}
}
