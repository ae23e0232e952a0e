package validate

func releaseFamily() family {
	return family{check: func(*pass) {}}
}
