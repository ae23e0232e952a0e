package validate

import "stocktake/inventory"

// Vars returns a Dict of a host's resolved variables, with the defaults of the user's schemas.
func (r *Result) Vars(host *inventory.Host) *inventory.Value { panic("not built yet") }
