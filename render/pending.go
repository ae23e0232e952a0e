package render

func (r *renderer) securityGroups() error { panic("not built yet") }
