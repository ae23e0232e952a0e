package validate

// generalFamilies hold for any Ansible inventory.
func generalFamilies() []family {
	return []family{textFamily(), userSchemaFamily(), playbookFamily(), suppressionFamily()}
}

// openshiftFamilies are the built-in pack.
func openshiftFamilies() []family {
	return []family{
		releaseFamily(), nameFamily(), typeFamily(),
		installerFamily(), componentFamily(), masterFamily(), providerFamily(), routerFamily(),
		certificateFamily(), placementFamily(), networkFamily(), topologyFamily(), awsFamily(),
	}
}
