package validate

import (
	"crypto/x509"
	"fmt"
	"slices"
	"time"

	"stocktake/internal/certs"
)

func certificateFamily() family {
	return familyOf("Certificates and files", openCredentials, []finder[*credentials]{
		{eachCredential((*credential).unavailable), Rule{
			Name:    "file-unavailable",
			Summary: "A file that the inventory names cannot be opened on this machine.",
			Why:     "It could not be checked, and the installer stops if it is missing where Ansible runs. Keys are rarely kept beside the inventory, so `--strict` does not count this warning.",
			Fix:     "Correct the path, or run the check where the files are. Relative paths start at the inventory's folder.",
		}},
		{eachCredential((*credential).unusable), Rule{
			Name:    "certificate-file",
			Summary: "A file does not hold the PEM certificate or unencrypted key that it should.",
			Why:     "The installer copies files without reading them, and the router or master then fails to start.",
			Fix:     "Convert the file as the help says, or name the right one.",
		}},
		{eachCredential((*credential).wrongKey), Rule{
			Name:    "certificate-key",
			Summary: "A private key is not the certificate's.",
			Why:     "The router or master cannot serve the certificate, and does not start.",
			Fix:     "Name the key that the certificate was requested with.",
		}},
		{eachCredential((*credential).brokenChain), Rule{
			Name:    "certificate-chain",
			Summary: "A certificate does not lead to its CA file, or its chain is out of order.",
			Why:     "Clients that trust the CA cannot verify the certificate. Servers take the first certificate of a file to be their own.",
			Fix:     "Put the server's certificate first and then each issuer in turn, and name the CA that signed the last of them.",
		}},
		{eachCredential((*credential).outOfDate), Rule{
			Name:    "certificate-expiry",
			Summary: "A certificate has expired, expires within 30 days, or is not valid yet.",
			Why:     "Clients refuse it, those inside the cluster too.",
			Fix:     "Renew the certificate.",
		}},
		{(*credentials).uncoveredNames, Rule{
			Name:    "certificate-names",
			Summary: "A certificate is not valid for the names that it is served for.",
			Why:     "Clients refuse it. A wildcard stands for one label, so `*.example.com` does not cover `shop.apps.example.com`.",
			Fix:     "Use a certificate for the name; a router needs the wildcard of its subdomain.",
		}},
		{(*credentials).capturedNames, Rule{
			Name:    "certificate-internal-name",
			Summary: "A named certificate is served for a name that the cluster reaches its own API at.",
			Why:     "Nodes and controllers expect a certificate from the cluster's CA at that name, and fail with `certificate signed by unknown authority`.",
			Fix:     "Give `openshift_master_cluster_hostname` and `openshift_master_cluster_public_hostname` different names, and list only the public one in `names`.",
		}},
		{(*credentials).collisions, Rule{
			Name:    "certificate-collision",
			Summary: "Two files are copied to the same place on the master.",
			Why:     "The installer copies certificates under their base names. A router's go beside the master's own, so a `ca.crt` replaces the cluster's CA.",
			Fix:     "Rename one of the files.",
		}},
		{(*credentials).incompleteNamed, Rule{
			Name:    "named-certificate",
			Summary: "A named certificate lacks one of its files.",
			Why:     "Without `certfile` or `keyfile`, or with an empty path, the installer crashes. In 3.11 it also stops unless some entry has a `cafile`.",
			Fix:     "Give each entry of `openshift_master_named_certificates` a `certfile`, `keyfile` and `cafile`.",
		}},
		{eachCredential((*credential).unfitAuthority), Rule{
			Name:    "custom-ca",
			Summary: "The cluster's custom CA lacks a file, or cannot sign.",
			Why:     "It signs every certificate in the cluster. From 3.10 the installer stops unless its file holds exactly one certificate.",
			Fix:     "Name the signing certificate alone and its key, and put the rest of its chain in `openshift_additional_ca`.",
		}},
		{nil, Rule{
			Name:    "registry-route",
			Summary: "The registry's route lacks a file that its termination needs.",
			Why:     "The installer stops, or up to 3.6 makes the route without the certificate.",
			Fix:     "Give `reencrypt` all three files, and `passthrough` both `certfile` and `keyfile` or neither.",
		}},
	})
}

func eachCredential(find func(*credential) []Finding) func(*credentials) []Finding {
	return func(all *credentials) []Finding {
		var findings []Finding
		for _, one := range all.list {
			findings = append(findings, find(one)...)
		}
		return findings
	}
}

// leaf is the certificate that the key belongs to, or else the first. It is nil
// if the certificate's file could not be read.
func (c *credential) leaf() *x509.Certificate {
	chain := c.cert.certificates()
	if len(chain) == 0 {
		return nil
	}
	return chain[max(c.keyHolder(), 0)]
}

// keyHolder is the index of the key's certificate, or -1.
func (c *credential) keyHolder() int {
	return slices.IndexFunc(c.cert.certificates(), func(certificate *x509.Certificate) bool {
		return c.key.hasKey() && certs.HasKey(certificate, c.key.content.PublicKey)
	})
}

func (c *credential) wrongKey() []Finding {
	if c.leaf() == nil || !c.key.hasKey() || c.keyHolder() >= 0 {
		return nil
	}
	return []Finding{c.key.at().saying(Error,
		fmt.Sprintf("the private key %s does not match the certificate %s", c.key, c.cert), "name the key that the certificate was requested with")}
}

func (c *credential) brokenChain() []Finding {
	const order = "put the server's certificate first, and then each issuer in turn"
	leaf, given, anchors := c.leaf(), c.cert.certificates(), c.ca.certificates()
	switch {
	case leaf == nil:
	case leaf != given[0]:
		return []Finding{c.cert.at().saying(Error, fmt.Sprintf("the certificates in %s are in the wrong order: the first is not the one for the key", c.cert), order)}
	case len(anchors) > 0 && certs.Chain(leaf, given, anchors) == nil:
		// Where the file brings its own issuer, clients may well trust the root above that.
		alone := certs.Chain(leaf, nil, given[1:]) == nil
		return []Finding{c.ca.at().saying(errorIf(alone),
			fmt.Sprintf("the chain of %s does not lead to the CA in %s: it is signed by %q", c.cert, c.ca, given[len(given)-1].Issuer),
			"name that issuer's certificate as the cafile, or add the missing intermediate certificates after the server's")}
	case !certs.InOrder(given):
		return []Finding{c.cert.at().saying(Warning, fmt.Sprintf("the chain in %s is out of order, which some clients refuse", c.cert), order)}
	}
	return nil
}

const expiryNotice = 30 * 24 * time.Hour

// outOfDate judges the certificate and those that it is verified through. Others
// in a bundle do no harm.
func (c *credential) outOfDate() []Finding {
	leaf := c.leaf()
	if leaf == nil {
		return nil
	}
	chain := certs.Chain(leaf, c.cert.certificates(), c.ca.certificates())
	if chain == nil {
		chain = []*x509.Certificate{leaf}
	}
	soonest := slices.MinFunc(chain, func(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
	file, subject := c.cert, "the certificate "+c.cert.String()
	if soonest != leaf {
		if !slices.Contains(c.cert.certificates(), soonest) {
			file = c.ca
		}
		subject = fmt.Sprintf("the CA certificate %q in %s", soonest.Subject, file)
	}
	switch left, date := soonest.NotAfter.Sub(c.now), soonest.NotAfter.Format(time.DateOnly); {
	case left < 0:
		return []Finding{file.at().saying(Error, subject+" expired on "+date, "renew it")}
	case c.now.Before(leaf.NotBefore):
		return []Finding{c.cert.at().saying(Warning,
			fmt.Sprintf("the certificate %s is not valid before %s", c.cert, leaf.NotBefore.Format(time.DateOnly)), "check this machine's clock, or keep the old certificate until then")}
	case left < expiryNotice:
		return []Finding{file.at().saying(Warning, subject+" expires soon, on "+date, "renew it")}
	}
	return nil
}

func (c *credential) unfitAuthority() []Finding {
	switch leaf := c.leaf(); {
	case c.use != signsCluster || leaf == nil:
	case leaf.BasicConstraintsValid && !leaf.IsCA || leaf.Version == 3 && !leaf.BasicConstraintsValid:
		return []Finding{c.cert.at().saying(Error, fmt.Sprintf("%s is not a CA certificate, so it cannot sign the cluster's certificates", c.cert),
			"name a certificate with CA:TRUE; a server's certificate belongs in openshift_master_named_certificates")}
	case c.release >= 10 && len(c.cert.certificates()) > 1:
		return []Finding{c.cert.at().saying(Error, fmt.Sprintf("%s holds %d certificates, but the custom CA must be a single one", c.cert, len(c.cert.certificates())),
			"keep the signing certificate, and name a file with the others in openshift_additional_ca")}
	}
	return nil
}
