package validate

func awsFamily() family {
	return family{check: func(*pass) {}}
}
