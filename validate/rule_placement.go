package validate

func placementFamily() family {
	return family{check: func(*pass) {}}
}
