package render

func (r *renderer) masters() error { panic("not built yet") }
