package validate

// A finder is a rule and the function that finds its mistakes in a subject, such
// as the cluster's networks. A rule that the schema alone reports has no function.
type finder[Subject any] struct {
	find func(Subject) []Finding
	Rule
}

// familyOf makes a family of finders, which share the subject that prepare works out.
func familyOf[Subject any](title string, prepare func(*Cluster, Options) Subject, finders []finder[Subject]) family {
	f := family{title: title, check: func(p *pass) {
		subject := prepare(p.Cluster, p.options)
		for _, each := range finders {
			if each.find == nil {
				continue
			}
			for _, finding := range each.find(subject) {
				if finding.Variable != "" && p.defined[finding.Variable] == nil {
					p.reportUnset(&each.Rule, finding)
				} else {
					p.report(&each.Rule, finding)
				}
			}
		}
	}}
	for i := range finders {
		f.rules = append(f.rules, &finders[i].Rule)
	}
	return f
}

// wholeCluster is the subject of finders that need nothing worked out.
func wholeCluster(c *Cluster, _ Options) *Cluster { return c }

// saying completes a finding that has its place.
func (f Finding) saying(severity Severity, message, help string) Finding {
	f.Severity, f.Message, f.Help = severity, message, help
	return f
}

// errorIf is Error where a mistake is sure to break something, and Warning elsewhere.
func errorIf(breaks bool) Severity {
	if breaks {
		return Error
	}
	return Warning
}
