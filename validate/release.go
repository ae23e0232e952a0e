package validate

import (
	"slices"
	"strings"

	"stocktake/inventory"
	"stocktake/schema"
)

// versionVariables are those that name the release, the most telling first.
func versionVariables() []string {
	return []string{"openshift_release", "openshift_image_tag", "openshift_pkg_version"}
}

// namedRelease returns the release that the inventory names, or 0.
func (c *Cluster) namedRelease() schema.Release {
	for _, name := range versionVariables() {
		if c.defined[name] == nil {
			continue
		}
		if master := c.FirstMaster(); master != nil {
			if release := releaseIn(master.Var(name)); release != 0 {
				return release
			}
		}
		for _, setting := range c.Inventory.Settings(name) {
			if release := releaseIn(setting.Value); release != 0 {
				return release
			}
		}
		// An inventory for making the machines has no hosts yet.
		if release := releaseIn(c.Inventory.Localhost("OSEv3").Var(name)); release != 0 {
			return release
		}
	}
	return 0
}

// upgrading reports whether the inventory is checked for a later release than it names.
func (c *Cluster) upgrading() bool {
	named := c.namedRelease()
	return named != 0 && named < c.Release
}

// releaseIn returns the supported release that a version is meant to name, or 0.
// It goes by the spelling in the file, so the number 3.10 is 3.10.
func releaseIn(version *inventory.Value) schema.Release {
	if version == nil {
		return 0
	}
	release, _ := schema.ParseRelease(strings.TrimLeft(version.Text, `-vV"' `))
	return release
}

// inferredRelease returns the newest of the releases that fit the variables best.
func (c *Cluster) inferredRelease() schema.Release {
	// Every node needs a group from 3.10, which says more than any other name.
	const firstWithGroups = 10
	grouped := c.defined["openshift_node_group_name"] != nil
	releases := slices.DeleteFunc(schema.Releases(), func(release schema.Release) bool { return grouped && release < firstWithGroups })
	misfits := map[schema.Release]int{}
	for _, release := range releases {
		if release >= firstWithGroups && !grouped && len(c.Nodes()) > 0 && !c.Inventory.UnreadVault() {
			misfits[release] += 4
		}
	}
	for _, name := range c.names {
		entry, known := schema.Lookup(name)
		if !known || !isDistinctive(entry) {
			continue
		}
		for _, release := range releases {
			switch {
			case entry.Refused.Has(release):
				misfits[release] += 4
			case (entry.Read | entry.Early | entry.Deprecated).Has(release):
			case entry.Read != 0 && release < entry.Read.List()[0]:
				misfits[release] += 3
			case !grouped:
				// Inventories keep dead variables for years, so one says little.
				misfits[release]++
			}
		}
	}
	slices.Reverse(releases)
	return slices.MinFunc(releases, func(a, b schema.Release) int { return misfits[a] - misfits[b] })
}
