package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"stocktake/inventory"
	"stocktake/schema"
	"stocktake/schema/kubespray"
)

// staleDefaults lists the defaults in the CUE files that a release's roles state otherwise. It passes over those with Jinja.
func (h *history) staleDefaults(ctx context.Context) ([]string, error) {
	loaded, err := schema.Load(kubespray.Files(), kubespray.Catalogue())
	if err != nil {
		return nil, err
	}
	var stale []string
	for _, release := range kubespray.Releases() {
		values := loaded.Bind(ctx, &inventory.Inventory{}, schema.Options{Release: release})
		for _, name := range loaded.Names() {
			node, ours := h.last(release).defaults[name], values.Value(nil, name)
			var theirs any
			if node == nil || ours == nil || node.Decode(&theirs) != nil {
				continue
			}
			if want, got := plain(theirs), plain(ours.Data()); want != got && !strings.Contains(want, "{{") && !strings.Contains(want, "{%") {
				stale = append(stale, fmt.Sprintf("%s: the default of %s is %s, not %s", release, name, want, got))
			}
		}
		if err := values.Err(); err != nil {
			return nil, err
		}
	}
	return stale, nil
}

// plain writes a value so that "80" and 80 are alike, as they are in a template.
func plain(value any) string {
	text, _ := json.Marshal(value) // What JSON cannot hold differs from every default.
	return strings.ReplaceAll(string(text), `"`, "")
}
