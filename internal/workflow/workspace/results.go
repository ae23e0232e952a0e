package workspace

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"stocktake/internal/base/files"
	"stocktake/internal/base/prose"
	"stocktake/internal/workflow/project"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate"
	"stocktake/validate/check"
)

// A Result is the check of one environment.
type Result struct {
	*validate.Result
	Environment *Environment
}

// Results are the checks of several environments.
type Results []Result

// Findings joins the environments' findings, and sorts them by place.
// One that several of them share stands once, with the hosts of all.
func (r Results) Findings() []check.Finding {
	if len(r) == 1 {
		return r[0].Findings
	}
	type place struct {
		pos            inventory.Position
		rule, variable string
	}
	var findings []check.Finding
	earlier := map[place][]int{}
	for _, result := range r {
		// Two findings of one environment stay two.
		taken := map[int]bool{}
		for _, f := range result.Findings {
			at := place{f.Pos, f.Rule, f.Variable}
			at.pos.File = files.Resolve(result.Environment.Sources.FS, f.Pos.File)
			if n := slices.IndexFunc(earlier[at], func(i int) bool { return !taken[i] && tellTheSame(findings[i], f) }); n >= 0 {
				i := earlier[at][n]
				findings[i], taken[i] = joined(findings[i], f), true
			} else {
				taken[len(findings)], earlier[at] = true, append(earlier[at], len(findings))
				findings = append(findings, f)
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b check.Finding) int { return a.Pos.Compare(b.Pos) })
	return findings
}

// Rules lists the rules that were run, each once.
func (r Results) Rules() []*check.Rule {
	var rules []*check.Rule
	for _, result := range r {
		for _, rule := range result.Rules {
			if !slices.ContainsFunc(rules, func(other *check.Rule) bool { return other.Name == rule.Name }) {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// Failed reports whether some environment has an error or, if strict, a warning that counts.
func (r Results) Failed(strict bool) bool {
	return slices.ContainsFunc(r, func(result Result) bool { return result.Failed(strict) })
}

// RequireInput returns an error if the checks would pass only because they had nothing to look at.
func (r Results) RequireInput() error {
	var sources []string
	for _, result := range r {
		inv := result.Inventory
		// The plays are what there is to check where only a script or a plugin knows the hosts, or all are for localhost.
		targets := result.Subject.Plays.Targets
		needsHosts := slices.ContainsFunc(targets, func(t *playbooks.Target) bool { return len(t.Hosts) == 0 })
		if len(inv.Hosts())+len(inv.Definitions()) > 0 || result.Failed(false) || len(targets) > 0 && (inv.MissingHosts() || !needsHosts) {
			return nil
		}
		sources = append(sources, result.Environment.Sources.Paths...)
	}
	if len(r) == 0 {
		return nil
	}
	return fmt.Errorf("nothing was checked: no host and no variable could be read from %s", prose.List(sources))
}

// UnusedIgnores returns those of the ignored rules that are known to have had no finding.
func (r Results) UnusedIgnores(rules []string) []string {
	return slices.DeleteFunc(slices.Clone(rules), func(rule string) bool {
		return slices.ContainsFunc(r, func(result Result) bool { return result.Incomplete || slices.Contains(result.Ignored, rule) })
	})
}

// FromTop is Findings for a code host, which knows files only by their paths from the top of the
// repository. A finding that lies in no file, such as one about -e, is put at the inventory.
func (r Results) FromTop() []check.Finding {
	moved := make(Results, len(r))
	for i, result := range r {
		own := *result.Result
		own.Findings = slices.Clone(own.Findings)
		for j, f := range own.Findings {
			if fsys := result.Environment.Sources.FS; !files.IsFile(fsys, f.Pos.File) && !files.IsDir(fsys, f.Pos.File) {
				own.Findings[j].Pos, own.Findings[j].End = inventory.Position{File: result.firstFile()}, inventory.Position{}
			}
		}
		moved[i] = Result{&own, result.Environment}
	}
	findings := moved.Findings()
	if len(findings) == 0 {
		return nil
	}
	s := r[0].Environment.layout.search
	top := files.Resolve(s.FS, cmp.Or(project.Top(s.FS, s.Dir), project.Top(s.FS, r[0].Environment.Root), s.Dir))
	for i, f := range findings {
		path := files.Resolve(s.FS, f.Pos.File)
		if relative, inside := files.Relative(top, path); inside {
			path = relative
		}
		findings[i].Pos.File = filepath.ToSlash(path)
	}
	return findings
}

func (r Result) firstFile() string {
	for _, file := range slices.Concat(r.Environment.Sources.Paths, r.Inventory.Files()) {
		if files.IsFile(r.Environment.Sources.FS, file) {
			return file
		}
	}
	return r.Environment.Root
}

// tellTheSame reports whether two environments' findings of one rule at one place are about one mistake.
// The message of one about hosts names them.
func tellTheSame(a, b check.Finding) bool {
	return len(a.Hosts) > 0 && len(b.Hosts) > 0 || cmp.Or(a.Mistake, a.Message) == cmp.Or(b.Mistake, b.Message)
}

// joined returns the graver of two findings, with the hosts of both.
func joined(a, b check.Finding) check.Finding {
	hosts := slices.Concat(a.Hosts, b.Hosts)
	if a.Severity != check.Error && (b.Severity == check.Error || a.Advisory) {
		a = b
	}
	slices.Sort(hosts)
	a.Hosts = slices.Compact(hosts)
	return a
}
