package validate

func certificateFamily() family {
	return family{check: func(*pass) {}}
}
