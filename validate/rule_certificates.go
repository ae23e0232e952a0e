package validate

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
		{(*credentials).faultyNamed, Rule{
			Name:    "named-certificate",
			Summary: "A named certificate lacks one of its files, or has no valid name.",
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
