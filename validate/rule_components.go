package validate

func componentFamily() family {
	return family{check: func(*pass) {}}
}
