package validate

func installerFamily() family {
	return family{check: func(*pass) {}}
}
