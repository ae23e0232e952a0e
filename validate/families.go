package validate

// generalFamilies hold for any Ansible inventory.
func generalFamilies() []family {
	return []family{textFamily(), jinjaFamily(), userSchemaFamily(), playbookFamily(), suppressionFamily()}
}

// openshiftFamilies are the built-in pack. Names come first, because a later
// check may find that a misspelt name explains a missing variable.
func openshiftFamilies() []family {
	return []family{
		nameFamily(), releaseFamily(), typeFamily(),
		installerFamily(), componentFamily(), masterFamily(), providerFamily(), routerFamily(),
		certificateFamily(), placementFamily(), networkFamily(), topologyFamily(), awsFamily(),
	}
}
