package validate

func routerFamily() family {
	return family{check: func(*pass) {}}
}
