package validate

import (
	"slices"
	"strings"

	"stocktake/inventory"
)

// slipsFor lists the findings so far about names that were probably meant for a variable.
func (p *pass) slipsFor(variable string) []*Finding {
	var found []*Finding
	for i, f := range p.findings {
		// openshift_node_group is nearer to openshift_node_groups, but stands where a node lacks its group's name.
		if f.Rule == ruleMisspelt.Name && (strings.HasSuffix(f.Help, " "+variable+"?") || variable == f.Variable+"_name") {
			found = append(found, &p.findings[i])
		}
	}
	return found
}

// blame makes the warning about a misspelt name tell of its consequence too.
func (slip *Finding) blame(meant string, consequence Finding) {
	if !strings.Contains(slip.Message, ", and no release reads ") {
		slip.Message = consequence.Message + ", and " + slip.Message
	}
	if !strings.HasSuffix(slip.Help, " "+meant+"?") {
		slip.Help, slip.Repair = "did you mean "+meant+"?", nil
	}
	if consequence.Severity != Warning {
		slip.Severity = Error
	}
}

// reportUnset reports a finding about a variable that is not set. If that is
// because its name is misspelt, the finding takes the place of that warning.
func (p *pass) reportUnset(rule *Rule, f Finding) {
	slips := p.slipsFor(f.Variable)
	for _, slip := range slips {
		slip.blame(f.Variable, f)
	}
	if len(slips) == 0 {
		p.report(rule, f)
	}
}

// joinSlips drops an error whose remedy is to set the very variable that is
// misspelt elsewhere, and tells of it at the misspelling: that is the line to change.
func (p *pass) joinSlips() {
	slips := map[string]int{}
	for i, f := range slices.Backward(p.findings) {
		meant, isSlip := strings.CutPrefix(strings.TrimSuffix(f.Help, "?"), "did you mean ")
		if f.Rule == ruleMisspelt.Name && isSlip && len(f.Hosts) > 0 && p.inv.Host(f.Hosts[0]).Definition(meant) == nil {
			slips[meant] = i
		}
	}
	if len(slips) == 0 {
		return
	}
	cured := map[inventory.Position][]string{}
	for _, f := range p.findings {
		if f.Severity != Error || f.Rule == ruleMisspelt.Name || f.Rule == ruleRefused.Name {
			continue
		}
		for _, name := range identifier().FindAllString(f.Help, -1) {
			if i, isSlip := slips[name]; isSlip && f.Variable != name {
				p.findings[i].blame(name, f)
				cured[f.Pos] = append(cured[f.Pos], f.Message)
			}
		}
	}
	p.findings = slices.DeleteFunc(p.findings, func(f Finding) bool { return slices.Contains(cured[f.Pos], f.Message) })
}
