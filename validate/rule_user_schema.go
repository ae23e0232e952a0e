package validate

import (
	"fmt"
	"slices"

	"stocktake/internal/constraint"
	"stocktake/internal/userschema"
	"stocktake/inventory"
)

var (
	ruleSchema = &Rule{
		Name:    "schema",
		Summary: "The inventory breaks a schema of your own.",
		Why:     "The folders given with `--schema` say what your playbooks or your team expect of an inventory.",
		Fix:     "Change the inventory as the message says. The help is the comment on the schema's field.",
	}
	ruleSchemaDeprecated = &Rule{
		Name:    "schema-deprecated",
		Summary: "A schema of your own marks a variable or key as deprecated.",
		Why:     "The field has the attribute `@deprecated`, so whoever keeps the schema means to retire it.",
		Fix:     "Do as the message says, or remove the variable.",
	}
)

// userSchema is what users' schemas have made of the hosts' variables.
type userSchema struct{ variables userschema.Variables }

func userSchemaFamily() family {
	return family{title: "Your own schemas", rules: []*Rule{ruleSchema, ruleSchemaDeprecated}, check: func(p *pass) {
		p.result.user = &userSchema{userschema.Variables{}}
		for _, dir := range p.options.Schemas {
			if p.err = p.checkUserSchema(dir); p.err != nil {
				return
			}
		}
	}}
}

func (p *pass) checkUserSchema(dir string) error {
	s, err := userschema.Load(dir)
	if err != nil {
		return err
	}
	violations, err := s.Check(p.inv, p.result.user.variables, nearestWord)
	if err != nil {
		return err
	}
	var unset []string
	lacking := map[string][]userschema.Violation{}
	for _, violation := range violations {
		switch {
		case violation.Host == nil || violation.Fault != constraint.MissingKey || len(violation.Path) > 1:
			p.reportUserViolation(violation)
		case !violation.Host.UnreadVault():
			name := violation.Path[0].Key
			if lacking[name] == nil {
				unset = append(unset, name)
			}
			lacking[name] = append(lacking[name], violation)
		}
	}
	for _, name := range unset {
		p.reportLacking(name, lacking[name])
	}
	return nil
}

func userFinding(w wording) Finding {
	f := w.finding()
	if f.Help == "" {
		f.Help = withDoc(w.hint(), w.Notes.Doc)
	}
	return f
}

func (p *pass) reportUserViolation(violation userschema.Violation) {
	w, host := wording{Violation: violation.Violation}, violation.Host
	var definition *inventory.Definition
	switch {
	case host == nil:
	case len(w.Path) == 0:
		w.root = host.Name
	default:
		definition = host.Definition(w.Path[0].Key)
	}
	if definition != nil && definition.Misread && w.Fault == constraint.WrongKind {
		// The cause is reported as that, but only the schema knows that it is fatal.
		for i, earlier := range p.findings {
			if earlier.Variable == definition.Name && earlier.Pos.File == definition.Pos.File && earlier.Pos.Line == definition.Pos.Line && !w.Notes.Warning {
				p.findings[i].Severity = Error
				return
			}
		}
	}
	f := userFinding(w)
	if host != nil {
		f.Hosts = []string{host.Name}
		if len(w.Path) > 0 {
			f.Variable = w.Path[0].Key
		}
		switch {
		case f.Pos.IsValid():
		case definition != nil:
			f.Pos = definition.Pos
		default:
			f.Pos = host.Pos
		}
	}
	if w.Fault == constraint.Deprecated {
		p.report(ruleSchemaDeprecated, f)
	} else {
		p.report(ruleSchema, f)
	}
}

// reportLacking reports a variable that hosts lack: once if no host has it, since
// one line would mend that, and otherwise at each host.
func (p *pass) reportLacking(name string, violations []userschema.Violation) {
	nowhere := len(violations) > 1 && !slices.ContainsFunc(p.inv.Hosts(), func(host *inventory.Host) bool { return host.Definition(name) != nil })
	for i, violation := range violations {
		w, host := wording{Violation: violation.Violation, root: violation.Host.Name}, violation.Host
		if nowhere && i == 0 {
			w.root = fmt.Sprintf("%s, like %d more,", host.Name, len(violations)-1)
		}
		f := userFinding(w)
		f.Variable, f.Hosts, f.Pos = name, []string{host.Name}, host.Pos
		if near := nearestWord(name, host.Names()); near != "" {
			f.Pos, f.Help = host.Definition(near).Pos, withDoc(slipHelp(near), w.Notes.Doc)
		}
		if nowhere {
			for _, other := range violations[1:] {
				f.Hosts = append(f.Hosts, other.Host.Name)
			}
			p.report(ruleSchema, f)
			return
		}
		p.report(ruleSchema, f)
	}
}

// Vars returns a Dict of a host's resolved variables, in the types of the user's
// schemas and with their defaults. A value that breaks a schema is as it was written.
func (r *Result) Vars(host *inventory.Host) *inventory.Value {
	vars := &inventory.Value{Kind: inventory.Dict, Pos: host.Pos}
	index := map[string]int{}
	for i, name := range host.Names() {
		index[name] = i
		vars.Entries = append(vars.Entries, inventory.Entry{Key: name, Pos: host.Definition(name).Pos, Value: host.Var(name)})
	}
	if r.user == nil || r.user.variables[host] == nil {
		return vars
	}
	for _, entry := range r.user.variables[host].Entries {
		if i, set := index[entry.Key]; !set {
			vars.Entries = append(vars.Entries, entry)
		} else if entry.Value.FirstUnknown() == nil || vars.Entries[i].Value.FirstUnknown() != nil {
			vars.Entries[i].Value = entry.Value
		}
	}
	return vars
}
