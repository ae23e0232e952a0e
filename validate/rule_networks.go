package validate

func networkFamily() family {
	return family{check: func(*pass) {}}
}
