package validate

func providerFamily() family {
	return family{check: func(*pass) {}}
}
