package schemas

import (
	"slices"
	"strings"

	"stocktake/internal/base/prose"
	"stocktake/internal/base/spelling"
	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
	"stocktake/schema"
	"stocktake/validate/check"
)

// A remedy is what to do about a name, wherever it is set.
type remedy struct {
	help string
	// rename is the name that takes the same value. If drop is set, none is needed.
	rename string
	drop   bool
}

// remedyFor says what to do about a variable that the release has left behind.
func remedyFor(s *check.Subject, entry schema.Entry) remedy {
	fix := remedy{help: entry.Advice, drop: entry.Droppable}
	replacements := slices.DeleteFunc(slices.Clone(entry.Replacements), func(name string) bool { return !s.Reads(name) })
	switch {
	case len(replacements) > 0:
		fix.help = prose.Then("use "+strings.Join(replacements, ", "), entry.Advice)
		if entry.Renamed {
			fix.rename = replacements[0]
		}
	case entry.Advice == "":
		fix.help, fix.drop = "remove it", true
		if near := spelling.Nearest(entry.Name, installerVocabulary.Of(s).live); near != "" {
			fix.help, fix.drop = "remove it, or did you mean "+near+"?", false
		}
	}
	return fix
}

// certain keeps a repair from resting on a guess at the release.
func certain(pass *check.Pass, fix remedy) remedy {
	if pass.ReleaseInferred {
		return remedy{help: fix.help}
	}
	return fix
}

// renamedTo keeps the repairs of two names from leading to one. It holds the old name by the new.
var renamedTo = check.Share(func(*check.Subject) map[string]string { return map[string]string{} })

// reportName reports each assignment of a name.
func reportName(pass *check.Pass, severity check.Severity, name, message string, fix remedy) []*check.Finding {
	hosts := map[*inventory.Definition][]*inventory.Host{}
	for _, setting := range pass.Inventory.Settings(name) {
		hosts[setting.Definition] = append(hosts[setting.Definition], setting.Hosts...)
	}
	renamed := renamedTo.Of(pass.Subject)
	mayRename := fix.rename != "" && renamed[fix.rename] == ""
	var findings []*check.Finding
	for _, definition := range pass.Definitions(name) {
		f := pass.Report(severity, check.AtName(definition, hosts[definition]), message, fix.help)
		switch {
		case fix.drop:
			f.Repair = pass.Drop(definition)
		case mayRename && suits(pass.Subject, definition, fix.rename, hosts[definition]):
			f.Repair, renamed[fix.rename] = pass.Rename(definition, fix.rename), name
		}
		findings = append(findings, f)
	}
	return findings
}

// suits reports whether an assignment's value suits a new name, and would not compete with another.
func suits(s *check.Subject, definition *inventory.Definition, name string, hosts []*inventory.Host) bool {
	if len(hosts) == 0 {
		return !s.Sets(name)
	}
	violations := s.Typed().CheckValue(name, hosts[0].Var(definition.Name))
	return !slices.ContainsFunc(hosts, func(host *inventory.Host) bool { return host.Definition(name) != nil }) &&
		!slices.ContainsFunc(violations, func(violation schema.Violation) bool { return violation.Cause == constraint.WrongKind })
}
