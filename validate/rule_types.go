package validate

func typeFamily() family {
	return family{check: func(*pass) {}}
}
