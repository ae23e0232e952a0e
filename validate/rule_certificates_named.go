package validate

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/inventory"
)

// faultyNamed reports the entries of named certificates that the installer or the master refuses.
func (all *credentials) faultyNamed() []Finding {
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
		findings = append(findings, all.malformedNames(entry.Get("names"))...)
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

// malformedNames reports a list of names that the master does not start with.
func (all *credentials) malformedNames(names *inventory.Value) []Finding {
	const help = "list host names such as console.example.com, or leave names out to use those in the certificate"
	if !names.Is(inventory.List) {
		return nil
	}
	if len(names.Items) == 0 {
		return []Finding{all.atPart(namedCertificatesVariable, names).saying(Error, "the named certificate's list of names is empty", help)}
	}
	var findings []Finding
	for _, name := range names.Items {
		if name.Is(inventory.String) && !isServerName(name.Text) && !hasPlaceholder("names", name.Text) {
			findings = append(findings, all.atPart(namedCertificatesVariable, name).saying(Error, shown(name)+" in the named certificate's names is not a host name", help))
		}
	}
	return findings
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
