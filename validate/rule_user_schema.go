package validate

func userSchemaFamily() family {
	return family{check: func(*pass) {}}
}

type userSchema struct{}
