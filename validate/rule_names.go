package validate

func nameFamily() family {
	return family{check: func(*pass) {}}
}
