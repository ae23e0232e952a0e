package schemas

import (
	"slices"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
	"stocktake/schema"
	"stocktake/validate/check"
)

var userSchema = &check.Rule{
	Name:    "schema",
	Summary: "The inventory breaks a schema of your own.",
	Why:     "The folders given with `--schema` say what your playbooks or your team expect of an inventory.",
	Fix:     "Change the inventory as the message says. The help is the comment on the schema's field.",
	Run:     reportViolations(func(v schema.Violation) bool { return v.Cause != constraint.Deprecated }),
}

var userSchemaDeprecated = &check.Rule{
	Name:    "schema-deprecated",
	Summary: "A schema of your own marks a variable or key as deprecated.",
	Why:     "The field has the attribute `@deprecated`, so whoever keeps the schema means to retire it.",
	Fix:     "Do as the message says, or remove the variable.",
	Run:     reportViolations(func(v schema.Violation) bool { return v.Cause == constraint.Deprecated }),
}

var userSchemaTypo = &check.Rule{
	Name:    "schema-typo",
	Summary: "A part of a schema of your own can never apply.",
	Why:     "CUE passes over a rule that reads what is not there. The inventory then seems to meet a rule that nothing has checked.",
	Fix:     "Correct the name in the schema. If only some inventories have the group or the variable, mark it with `?`.",
	Run: func(pass *check.Pass) error {
		found := userResultFor(pass)
		for _, typo := range found.Typos {
			pass.Warn(check.Place{Pos: typo.Pos}, typo.Message, typo.Help)
		}
		return found.err
	},
}

func reportViolations(wanted func(schema.Violation) bool) func(*check.Pass) error {
	return func(pass *check.Pass) error {
		found := userResultFor(pass)
		Report(pass, slices.DeleteFunc(slices.Clone(found.Violations), func(v schema.Violation) bool { return !wanted(v) }))
		return found.err
	}
}

// A userResult is what all the user's schemas together make of the inventory.
type userResult struct {
	schema.Result
	err error
}

var userResults = check.Share(func(s *check.Subject) (all userResult) {
	for _, loaded := range s.UserSchemas() {
		options := schema.Options{Release: s.Release, Earlier: all.Variables}
		if len(s.Plays.Roles) > 0 {
			options.RoleDefault = func(host *inventory.Host, name string) *inventory.Value { return s.Plays.WithDefaults(host).Var(name) }
		}
		result, err := loaded.Bind(s.Context, s.Inventory, options).Check(s.Inventory.Hosts())
		if err != nil {
			return userResult{err: err}
		}
		all.Violations, all.Typos = append(all.Violations, result.Violations...), append(all.Typos, result.Typos...)
		all.Variables = result.Variables
	}
	return all
})

func userResultFor(pass *check.Pass) userResult {
	if len(pass.Schemas) == 0 {
		pass.Skip()
	}
	return userResults.Of(pass.Subject)
}

// Vars returns a Dict of a host's resolved variables, in the types of the user's
// schemas and with their defaults. A value that breaks a schema is as it was written.
func Vars(s *check.Subject, host *inventory.Host) *inventory.Value {
	vars := &inventory.Value{Kind: inventory.Dict, Pos: host.Pos}
	index := map[string]int{}
	for i, name := range host.Names() {
		index[name] = i
		vars.Entries = append(vars.Entries, inventory.Entry{Key: name, Pos: host.Definition(name).Pos, Value: host.Var(name)})
	}
	typed := userResults.Of(s).Variables[host]
	if typed == nil {
		return vars
	}
	for _, entry := range typed.Entries {
		if i, set := index[entry.Key]; !set {
			vars.Entries = append(vars.Entries, entry)
		} else if entry.Value.FirstUnknown() == nil || vars.Entries[i].Value.FirstUnknown() != nil {
			vars.Entries[i].Value = entry.Value
		}
	}
	return vars
}
