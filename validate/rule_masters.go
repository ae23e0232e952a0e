package validate

func masterFamily() family {
	return family{check: func(*pass) {}}
}
