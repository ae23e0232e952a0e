package validate

import (
	"cmp"
	"slices"

	"stocktake/inventory"
)

// joinCauses makes one finding of a slip in the text and of what other rules
// say about its effect. A misplaced line stands for all of them. For a slip in a
// value the other rule's error stays, and names the slip as its cause.
func (p *pass) joinCauses() {
	isCause := func(f Finding) bool {
		return f.Rule == ruleMisplacedLine.Name || f.Rule == rulePlaceholder.Name || f.Rule == ruleTypographic.Name || f.Rule == ruleReadAsNumber.Name
	}
	causes := map[inventory.Position]*Finding{}
	for i, f := range p.findings {
		if isCause(f) {
			causes[f.Pos] = &p.findings[i]
		}
	}
	told := map[inventory.Position]bool{}
	for i := range p.findings {
		f := &p.findings[i]
		switch cause := causes[f.Pos]; {
		case cause == nil || cause == f || f.Severity != Error:
		case cause.Rule == ruleMisplacedLine.Name:
			cause.Severity = Error
		default:
			f.Help, f.Repair, told[f.Pos] = cause.Message+"; "+cmp.Or(f.Help, cause.Help), cmp.Or(f.Repair, cause.Repair), true
		}
	}
	misplaced := map[inventory.Position]bool{}
	for pos, cause := range causes {
		misplaced[pos] = cause.Rule == ruleMisplacedLine.Name
	}
	p.findings = slices.DeleteFunc(p.findings, func(f Finding) bool {
		if isCause(f) {
			return told[f.Pos]
		}
		return misplaced[f.Pos]
	})
}
