// Package securitygroups brings a VPC's security groups in line with the
// rendered ones, and leaves alone the rules that others put there.
package securitygroups

import (
	"context"
	"time"

	"stocktake/apply"
	"stocktake/render"
)

// Options tune the calls to AWS. Credentials and the endpoint come from the
// SDK's usual variables and files.
type Options struct {
	// RetryFor limits the retries of one call. Zero is a minute.
	RetryFor time.Duration
}

// Plan reads the VPC's groups and works out the writes. It writes nothing.
func Plan(ctx context.Context, set render.SecurityGroupSet, options Options) (*apply.Plan, error) {
	panic("not built yet")
}
