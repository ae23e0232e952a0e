package validate

func playbookFamily() family {
	return family{check: func(*pass) {}}
}
