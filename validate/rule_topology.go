package validate

func topologyFamily() family {
	return family{check: func(*pass) {}}
}
