package validate

import (
	"slices"
	"strings"

	"stocktake/inventory"
)

// refusedByMaster makes the tests that a master makes of a provider when it starts.
func (p provider) refusedByMaster() []Finding {
	var findings []Finding
	if name := p.Get("name"); strings.ContainsAny(knownText(name), "/%:") {
		findings = append(findings, p.fault(name, "has a name with a slash, a percent sign or a colon", "identities are named NAME:user, so choose a name without them"))
	}
	switch kind := p.Get("kind"); kind.Text {
	case "LDAPPasswordIdentityProvider":
		findings = append(findings, p.faultyLDAP()...)
	case "RequestHeaderIdentityProvider":
		for _, use := range []string{"challenge", "login"} {
			if isOn(p.Get(use)) && isBlank(p.either(use+"URL")) {
				findings = append(findings, p.fault(p.Get(use), "has "+use+" on, but no "+use+"URL", "give the proxy's URL to send clients to, or set "+use+" to false"))
			}
		}
	default:
		kinds := []string{"GitLabIdentityProvider"}
		for _, known := range p.cluster.Value(nil, "_installer_provider_kinds").Items {
			kinds = append(kinds, known.Text)
		}
		if !slices.Contains(kinds, kind.Text) {
			help := "use one of " + strings.Join(slices.Sorted(slices.Values(kinds)), ", ")
			if nearest := nearestWord(kind.Text, kinds); nearest != "" {
				help = "did you mean " + nearest + "?"
			}
			findings = append(findings, p.fault(kind, "is of the kind "+shown(kind)+", which the master does not know", help))
		}
	}
	challenges := func(other provider) bool { return isOn(other.Get("challenge")) }
	if i := slices.IndexFunc(p.earlier, challenges); i >= 0 && challenges(p) && (p.kind == "RequestHeader" || p.earlier[i].kind == "RequestHeader") {
		findings = append(findings, p.fault(p.Get("challenge"), "and an earlier one both challenge command-line clients, but a request header provider must be the only one that does",
			"set challenge to false in one of them"))
	}
	return findings
}

func (p provider) faultyLDAP() []Finding {
	var findings []Finding
	url, insecure := p.Get("url"), p.Get("insecure")
	switch scheme, _, _ := strings.Cut(strings.ToLower(knownText(url)), "://"); {
	case !url.Is(inventory.String):
	case scheme != "ldap" && scheme != "ldaps":
		findings = append(findings, p.fault(url, "has a url that starts with neither ldap:// nor ldaps://", "write it as ldap://host/base?attribute"))
	case isOn(insecure) && scheme == "ldaps":
		findings = append(findings, p.fault(insecure, "is insecure, but its url is ldaps://", "insecure means no TLS at all, not an unchecked certificate; set it to false, or use ldap://"))
	case isOn(insecure) && knownText(p.Get("ca")) != "":
		findings = append(findings, p.fault(p.Get("ca"), "is insecure, but has a ca", "remove ca, or set insecure to false"))
	}
	user, password := p.either("bindDN"), p.either("bindPassword")
	alone := isBlank(user) && knownText(password) != "" || knownText(user) != "" && isBlank(password)
	// A key that is refused may be the other one, misspelt.
	if alone && !slices.ContainsFunc(p.Entries, func(entry inventory.Entry) bool { return entry.Value.Is(inventory.Unknown) }) {
		findings = append(findings, p.fault(user, "has only one of bindDN and bindPassword", "give both, or neither for an anonymous search"))
	}
	attributes := p.Get("attributes")
	if id := attributes.Get("id"); attributes.Is(inventory.Dict) && attributes.FirstUnknown() == nil && (id == nil || len(id.Items) == 0) {
		findings = append(findings, p.fault(attributes, "has no id among its attributes", "add 'id': ['dn']"))
	}
	return findings
}

func isBlank(value *inventory.Value) bool {
	return value == nil || value.Kind == inventory.Null || isText(value, "")
}
