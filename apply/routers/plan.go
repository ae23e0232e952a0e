// Package routers brings a cluster's routers in line with the rendered ones.
package routers

import (
	"context"

	"stocktake/apply"
	"stocktake/render"
)

// Plan reads the cluster and works out the writes. It writes nothing.
func Plan(ctx context.Context, routers []render.Router, options Options) (*apply.Plan, error) {
	panic("not built yet")
}
