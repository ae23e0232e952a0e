package validate

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/internal/certs"
	"stocktake/inventory"
)

func (all *credentials) uncoveredNames() []Finding {
	var findings []Finding
	for _, c := range all.list {
		if c.leaf() == nil {
			continue
		}
		valid := certs.ServedNames(c.leaf())
		for _, host := range c.hosts {
			wanted := *host
			if c.use == servesRouter {
				wanted.Text = "*." + host.Text
			}
			if !certs.Covers(valid, wanted.Text) {
				findings = append(findings, c.cert.at().saying(Warning,
					fmt.Sprintf("the certificate %s does not cover %s: it is for %s", c.cert, shown(&wanted), inWords(valid)),
					"use a certificate for that name; a wildcard stands for exactly one label"))
			}
		}
	}
	return append(findings, all.publicNameLeftOut()...)
}

// apiNames lists the names that the master serves a named certificate for, or nil if they are not known.
func (c *credential) apiNames() []string {
	if c.listed == nil && c.leaf() != nil {
		return certs.Names(c.leaf())
	}
	if c.listed.FirstUnknown() != nil {
		return nil
	}
	var names []string
	for _, host := range c.hosts {
		names = append(names, host.Text)
	}
	return names
}

// publicNameLeftOut reports named certificates that clients of the console are never sent.
func (all *credentials) publicNameLeftOut() []Finding {
	const variable = "openshift_master_cluster_public_hostname"
	public := all.shared(variable)
	var served []string
	for _, c := range all.used(servesAPI) {
		names := c.apiNames()
		if len(names) == 0 {
			return nil
		}
		served = append(served, names...)
	}
	if len(served) == 0 || !isDNSName(knownText(public)) || certs.Covers(served, public.Text) {
		return nil
	}
	return []Finding{all.atShared(namedCertificatesVariable).saying(Warning,
		fmt.Sprintf("no named certificate is served for %s, the %s", shown(public), variable),
		"add that name to an entry's names; clients get the cluster's own certificate for any name that is not listed")}
}

func (all *credentials) capturedNames() []Finding {
	named := all.used(servesAPI)
	if len(named) == 0 {
		return nil
	}
	// The installer adds these CAs to what the cluster trusts, which saves most clients.
	trusted := !all.lacks(customCAVariable) || !all.lacks("openshift_additional_ca") || slices.ContainsFunc(named, func(c *credential) bool { return c.ca != nil })
	balancer := all.shared("openshift_master_cluster_hostname")
	var findings []Finding
	for _, c := range named {
		names := c.apiNames()
		report := func(name *inventory.Value, role string, certain bool) bool {
			if knownText(name) == "" || !certs.Covers(names, name.Text) {
				return false
			}
			findings = append(findings, c.place.saying(errorIf(certain && !trusted),
				fmt.Sprintf("the named certificate is served for %s, which is the internal name of the API (%s)", shown(name), role),
				"keep the internal and the public name apart, and list only openshift_master_cluster_public_hostname in names"))
			return true
		}
		if report(balancer, "openshift_master_cluster_hostname", true) ||
			c.listed != nil && report(stringAt("kubernetes.default.svc", inventory.Position{}), "the name that pods use", true) {
			continue
		}
		for _, master := range all.Masters() {
			name := all.Identity(master).Hostname
			// The installer leaves a master's exact name out of those that it reads from a certificate with no CA.
			if c.listed == nil && c.ca == nil && slices.Contains(names, name.Text) {
				continue
			}
			// Without facts, the name in the inventory is only a guess at the master's own.
			if report(name, "the master's host name", balancer == nil && name.Pos != master.Pos) {
				break
			}
		}
	}
	return findings
}

func (all *credentials) incompleteNamed() []Finding {
	list := all.shared(namedCertificatesVariable)
	if !list.Is(inventory.List) || len(list.Items) == 0 {
		return nil
	}
	var findings []Finding
	mayHaveCA := false
	for _, entry := range list.Items {
		mayHaveCA = mayHaveCA || !entry.Is(inventory.Dict) || entry.Get("cafile") != nil
		var missing []string
		for _, key := range []string{"certfile", "keyfile", "cafile"} {
			switch value := entry.Get(key); {
			case isText(value, ""):
				findings = append(findings, all.atPart(namedCertificatesVariable, value).saying(Error,
					"the named certificate's "+key+" is empty", "name the file; only a cafile may be left out altogether"))
			case value == nil && key != "cafile" && entry.Is(inventory.Dict):
				missing = append(missing, key)
			}
		}
		if len(missing) > 0 {
			findings = append(findings, all.atPart(namedCertificatesVariable, entry).saying(Error,
				"the named certificate has no "+strings.Join(missing, " and no "), "each entry needs a certfile and a keyfile"))
		}
	}
	const omit = "openshift_named_certificate_omit_cafile"
	if all.Release >= 11 && !mayHaveCA && !isTruthy(all.shared(omit)) && !all.FirstMaster().UnreadVault() {
		findings = append(findings, all.atShared(namedCertificatesVariable).saying(Error,
			"no named certificate has a cafile, which 3.11 requires", "add the file of the CA that signed it, so that the cluster's components trust it, or set "+omit+"=true"))
	}
	return append(findings, all.onlyInternalNames()...)
}

// onlyInternalNames reports a certificate that has no name left once the installer has removed the master's own.
func (all *credentials) onlyInternalNames() []Finding {
	var findings []Finding
	for _, c := range all.used(servesAPI) {
		own := all.Identity(all.FirstMaster()).Hostname
		if c.listed == nil && c.ca == nil && slices.Equal(c.apiNames(), []string{knownText(own)}) {
			findings = append(findings, c.place.saying(errorIf(own.Pos != all.FirstMaster().Pos),
				fmt.Sprintf("the certificate %s is only for %s, the master's internal host name, so the installer has no name to serve it for", c.cert, shown(own)),
				"use a certificate for a public name, and set openshift_master_cluster_public_hostname to it"))
		}
	}
	return findings
}
