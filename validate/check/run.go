package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"stocktake/internal/base/mask"
	"stocktake/inventory"
	"stocktake/validate/secrets"
)

// Config says what to check, and with which rules.
type Config struct {
	Project Project
	// Pack may be nil. Release is one of its releases, or empty to go by the project.
	Pack    *Pack
	Release string
	Rules   []*Rule
	// Dormant are rules that exist but do not apply, such as another pack's. They may be suppressed and ignored all the same.
	// Listing them loads every pack, so it is put off until a name is not among Rules.
	Dormant func() []*Rule
	// Ignore names rules whose findings are dropped.
	Ignore []string
}

// Result is what a run found.
type Result struct {
	// Subject is what was checked. It holds the typed and defaulted values.
	Subject *Subject
	// Rules are those that were run, with those that the schemas state.
	Rules []*Rule
	// Findings are sorted by place.
	Findings []Finding
	// Notes tell of what is no mistake, such as what could not be checked.
	Notes []string
	// Ignored lists the rules of Config.Ignore that had findings.
	Ignored []string
	// Secrets returns the index of the inventory's secrets, which it makes on the first call.
	Secrets func() *secrets.Index
}

// A run is the state of Run.
type run struct {
	Config
	subject *Subject
	// otherReleases may as well be meant as the one that was inferred.
	otherReleases []string
	reports       map[*Rule]*report
	findings      []*Finding
	notes         []string
}

// Run checks a project. An error means that the checks could not be run.
func Run(ctx context.Context, config Config) (*Result, error) {
	r := &run{Config: config}
	if err := r.loadSchemas(ctx); err != nil {
		return nil, err
	}
	if err := r.find(ctx); err != nil {
		return nil, err
	}
	if err := r.addStatedRules(ctx); err != nil {
		return nil, err
	}
	for _, name := range config.Ignore {
		if !r.isRule(name) {
			return nil, fmt.Errorf("cannot ignore %q: there is no such rule%s", name, r.suggestRule(name))
		}
	}
	if err := r.keepAgreedErrors(); err != nil {
		return nil, err
	}
	if err := r.keepSafeRepairs(); err != nil {
		return nil, err
	}
	r.dropInSOPSFiles()
	r.findings = join(r.findings)
	r.suppress()
	result := &Result{Subject: r.subject, Rules: r.Rules, Ignored: r.ignore(), Notes: r.notes}
	result.Secrets = sync.OnceValue(func() *secrets.Index {
		return secrets.Find(r.subject.Inventory, r.subject.Lines, r.subject.Installer.Prefixes)
	})
	result.Findings = merge(r.findings)
	result.finish()
	return result, nil
}

// find runs every rule.
func (r *run) find(ctx context.Context) (err error) {
	releases := Releases{Forced: r.Release != ""}
	if r.Pack != nil {
		candidates, named := r.Pack.Release(&r.Project)
		releases.Release, releases.Installed, releases.Named = cmp.Or(r.Release, candidates[0]), candidates[0], named
		if releases.ReleaseInferred = !releases.Forced && !named; releases.ReleaseInferred {
			r.otherReleases = candidates[1:]
			r.note(inferenceNote(r.Project.Inventory, r.Pack, releases.Release))
		}
	}
	if r.subject, err = newSubject(ctx, r.Project, r.Pack, releases); err != nil {
		return err
	}
	if r.reports, err = apply(r.Rules, r.subject); err != nil {
		return err
	}
	for _, rule := range r.Rules {
		r.findings = append(r.findings, r.reports[rule].findings...)
		for _, note := range r.reports[rule].notes {
			r.note(note)
		}
	}
	return nil
}

// dropInSOPSFiles drops the findings about variables that can be neither repaired nor suppressed
// without the key of SOPS, and about the variable sops, which is its bookkeeping.
func (r *run) dropInSOPSFiles() {
	for _, inv := range r.subject.Plays.Inventories() {
		r.findings = slices.DeleteFunc(r.findings, func(f *Finding) bool { return f.Variable != "" && inv.EncryptedBySOPS(f.Pos.File) })
	}
}

func inferenceNote(inv *inventory.Inventory, pack *Pack, release string) string {
	source, remedy := "the inventory", "Pass --release"
	if read := inv.Files(); len(read) > 0 {
		source = read[0]
	}
	if names := pack.Installer.VersionVariables; len(names) > 0 {
		remedy = "Set " + names[0] + ", or pass --release"
	}
	return fmt.Sprintf("%s names no release; its variables suggest %s. %s", source, release, remedy)
}

func apply(rules []*Rule, subject *Subject) (map[*Rule]*report, error) {
	reports := make(map[*Rule]*report, len(rules))
	for _, rule := range rules {
		reports[rule] = &report{}
		if rule.Run == nil {
			continue
		}
		err := rule.Run(&Pass{Subject: subject, rule: rule.Name, report: reports[rule]})
		if err = cmp.Or(subject.Context.Err(), subject.values.Err(), err); err != nil {
			return nil, err
		}
	}
	return reports, nil
}

// rulesWith lists the rules that have reported a finding of some kind.
func (r *run) rulesWith(kind func(*Finding) bool) []*Rule {
	return slices.DeleteFunc(slices.Clone(r.Rules), func(rule *Rule) bool { return !slices.ContainsFunc(r.reports[rule].findings, kind) })
}

// findAgain returns what some rules find in another view of the project.
func (r *run) findAgain(rules []*Rule, project Project, releases Releases) ([]*Finding, error) {
	subject, err := newSubject(r.subject.Context, project, r.Pack, releases)
	if err != nil {
		return nil, err
	}
	reports, err := apply(rules, subject)
	if err != nil {
		return nil, err
	}
	var findings []*Finding
	for _, rule := range rules {
		findings = append(findings, reports[rule].findings...)
	}
	return findings, nil
}

func (r *run) note(text string) {
	if !slices.Contains(r.notes, text) {
		r.notes = append(r.notes, text)
	}
}

// finish gives each finding its end and its excerpt, and hides the secrets in all that will be printed.
func (r *Result) finish() {
	if len(r.Findings) == 0 {
		return
	}
	index := r.Secrets()
	hidden := mask.New(index.Texts()...)
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Message, f.Help = hidden.Text(f.Message), hidden.Text(f.Help)
		if !f.Confidential {
			excerpt := index.Excerpt(f.Pos)
			f.Source, f.Skipped = excerpt.Text, excerpt.Skipped
		}
		if !f.End.IsValid() {
			f.End = r.Subject.endOf(f.Pos, f.Variable)
		}
	}
}
