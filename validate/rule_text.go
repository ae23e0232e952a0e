package validate

func textFamily() family {
	return family{check: func(*pass) {}}
}
