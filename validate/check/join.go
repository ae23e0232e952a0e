package check

import (
	"cmp"
	"maps"
	"slices"

	"stocktake/inventory"
)

// join makes one finding of each cause and its effects. It goes by fields alone, never by words.
func join(findings []*Finding) []*Finding {
	return dropFallbacks(joinExplained(joinCovered(joinUnloaded(joinMisspellings(findings)))))
}

// joinMisspellings drops a finding whose remedy is to set the very variable that is
// misspelt elsewhere, and tells of it at the misspelling: that is the line to change.
func joinMisspellings(findings []*Finding) []*Finding {
	byName := map[string]*misspellings{}
	for _, f := range findings {
		for _, name := range append([]string{f.Meant}, f.Resembles...) {
			if name != "" {
				byName[name] = byName[name].with(f)
			}
		}
	}
	told := map[*Finding]bool{}
	return slices.DeleteFunc(findings, func(effect *Finding) (joined bool) {
		for _, name := range effect.Unset {
			for _, cause := range byName[name].on(effect.Hosts) {
				// A guess at the name counts only where that very variable is found missing.
				if effect.Variable != name && (cause.Meant != name || !isError(effect)) {
					continue
				}
				if !told[cause] {
					cause.Message, told[cause] = effect.Message+", and "+cause.Message, true
				}
				if cause.Meant != name {
					cause.Meant, cause.Help, cause.Repair = name, "did you mean "+name+"?", nil
				}
				if isError(effect) {
					cause.Severity = Error
				}
				joined = true
			}
		}
		return joined
	})
}

// misspellings are the findings about the misspellings of one name.
type misspellings struct {
	all []*Finding
	// byHost is made on demand, since few misspellings are the cause of another finding.
	byHost map[string]*Finding
}

func (m *misspellings) with(f *Finding) *misspellings {
	if m == nil {
		m = &misspellings{}
	}
	m.all = append(m.all, f)
	return m
}

// on lists those that reach some hosts. A finding with no hosts is about them all.
func (m *misspellings) on(hosts []string) []*Finding {
	switch {
	case m == nil:
		return nil
	case len(hosts) == 0:
		return m.all
	case m.byHost == nil:
		m.byHost = map[string]*Finding{}
		for _, f := range m.all {
			for _, host := range f.Hosts {
				m.byHost[host] = f
			}
		}
	}
	var reached []*Finding
	for _, host := range hosts {
		if f := m.byHost[host]; f != nil {
			reached = append(reached, f)
		}
	}
	return slices.Compact(reached)
}

// joinUnloaded traces a missing variable to the file that was meant to set it. An error stays, since that is only likely.
func joinUnloaded(findings []*Finding) []*Finding {
	unloaded := map[string]string{}
	for _, f := range findings {
		maps.Copy(unloaded, f.Unloaded)
	}
	return slices.DeleteFunc(findings, func(effect *Finding) bool {
		file := unloaded[effect.Variable]
		if file == "" || !slices.Contains(effect.Unset, effect.Variable) {
			return false
		}
		effect.Help = file + " sets it, but Ansible never loads that file"
		return !isError(effect)
	})
}

// joinCovered drops what other rules say about text that Ansible misreads.
func joinCovered(findings []*Finding) []*Finding {
	onLine := map[inventory.Position][]*Finding{}
	for _, f := range findings {
		for line := f.Covers.Start.Line; f.Covers.Start.IsValid() && line <= f.Covers.End.Line; line++ {
			at := inventory.Position{File: f.Covers.Start.File, Line: line}
			onLine[at] = append(onLine[at], f)
		}
	}
	return slices.DeleteFunc(findings, func(effect *Finding) (joined bool) {
		for _, cause := range onLine[inventory.Position{File: effect.Pos.File, Line: effect.Pos.Line}] {
			if !effect.Covers.Start.IsValid() && cause.Covers.contains(effect.Pos) {
				if joined = true; isError(effect) {
					cause.Severity = Error
				}
			}
		}
		return joined
	})
}

// joinExplained lets an error tell of its likely cause, which then needs no finding of its own.
func joinExplained(findings []*Finding) []*Finding {
	causes, told := map[inventory.Position]*Finding{}, map[*Finding]bool{}
	for _, f := range findings {
		if f.Explains {
			causes[f.Pos] = f
		}
	}
	for _, f := range findings {
		if cause := causes[f.Pos]; cause != nil && !f.Explains && isError(f) {
			f.Help, f.Repair, told[cause] = cause.Message+"; "+cmp.Or(f.Help, cause.Help), cmp.Or(f.Repair, cause.Repair), true
		}
	}
	return slices.DeleteFunc(findings, func(f *Finding) bool { return f.Explains && told[causes[f.Pos]] })
}

func dropFallbacks(findings []*Finding) []*Finding {
	taken := map[inventory.Position]bool{}
	for _, f := range findings {
		taken[f.Pos] = taken[f.Pos] || !f.Fallback
	}
	return slices.DeleteFunc(findings, func(f *Finding) bool { return f.Fallback && taken[f.Pos] })
}
