package render

func (r *renderer) routers() error        { panic("not built yet") }
func (r *renderer) securityGroups() error { panic("not built yet") }
