package validate

import (
	"fmt"
	"slices"

	"stocktake/inventory"
	"stocktake/schema"
)

// doubtInferredRelease makes a warning of each error that rests on a guess at
// the release: one that a neighbouring release, which may as well be meant, does not give.
func (p *pass) doubtInferredRelease() {
	isError := func(f Finding) bool { return f.Severity == Error }
	if p.Cluster == nil || !p.ReleaseInferred {
		return
	}
	type key struct {
		rule string
		pos  inventory.Position
	}
	for _, release := range p.neighbouringReleases() {
		if !slices.ContainsFunc(p.findings, isError) {
			return
		}
		other := &pass{inv: p.inv, options: p.options, result: &Result{Inventory: p.inv, secrets: p.result.secrets}, tree: p.tree}
		other.options.Release = release
		if other.checkAll() != nil || p.rulesOut(other) {
			continue
		}
		shared := map[key]bool{}
		for _, f := range other.findings {
			shared[key{f.Rule, f.Pos}] = shared[key{f.Rule, f.Pos}] || isError(f)
		}
		for i, f := range p.findings {
			// What is wrong with the version itself is no matter of the guess.
			if isError(f) && !shared[key{f.Rule, f.Pos}] && !slices.Contains(versionVariables(), f.Variable) {
				p.findings[i].Severity = Warning
				p.findings[i].Message += fmt.Sprintf(" (an error in %s, the inferred release, but not in %s)", p.Release, release)
			}
		}
	}
}

// neighbouringReleases lists the releases on either side that agree with the
// inventory on whether nodes have groups.
func (c *Cluster) neighbouringReleases() []schema.Release {
	grouped := c.defined[nodeGroupNameVariable] != nil
	releases := slices.DeleteFunc(schema.Releases(), func(release schema.Release) bool { return release == c.Release || grouped != (release >= 10) })
	next, _ := slices.BinarySearch(releases, c.Release)
	return releases[max(next-1, 0):min(next+1, len(releases))]
}

// rulesOut reports whether the inventory sets a variable that is too new for another
// pass's release. Nodes without groups weigh more than that.
func (p *pass) rulesOut(other *pass) bool {
	tooNew := func(findings []Finding) (count int) {
		for _, f := range findings {
			if f.Rule == ruleFuture.Name {
				count++
			}
		}
		return count
	}
	return (p.Release >= 10) == (other.Release >= 10) && tooNew(other.findings) > tooNew(p.findings)
}
