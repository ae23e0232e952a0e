package plays

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var overriddenByPlay = &check.Rule{
	Name:    "overridden-by-play",
	Summary: "A value of the inventory's loses to the playbook's, or a play's to a role's `vars/`, wherever it is read.",
	Why: "Play vars, `vars_files`, a role's `vars/` and role parameters beat every inventory value, even a host's own. " +
		"So do the `group_vars` beside a playbook, for the same group, and a `set_fact` or `include_vars` that comes before " +
		"every use. Ansible does not say so.",
	Fix: "Move the value that wins to the role's `defaults/`, or remove one of the two.",
	Run: check.Infallible(func(pass *check.Pass) {
		for name, definitions := range definitionsByName.Of(pass.Subject) {
			// A play sets a connection variable for its own sake, and other runs need the inventory's.
			if (!isOfConnection(name) || !pass.Plays.MayReplace(name)) && mayLose(pass.Subject, definitions) {
				findOverridden(pass, name)
			}
			findReplacedByTask(pass, name, definitions)
		}
		for _, target := range pass.Plays.Targets {
			findBeatenByRoleVars(pass, target)
		}
	}),
}

const overriddenHelp = "remove one of the two; a value that the inventory may override belongs in a role's defaults"

// findBeatenByRoleVars looks at a play's own vars. The vars/ of the roles that it lists beat them in all its tasks.
func findBeatenByRoleVars(pass *check.Pass, target *playbooks.Target) {
	if target.Play.Vars == nil || len(target.Hosts) == 0 {
		return
	}
	_, above := playbooks.Step{Scope: target.Play.Scopes[0]}.Sources()
	for _, definition := range target.Play.Vars.Definitions {
		for _, source := range slices.Backward(above) {
			winner := source.Vars.Get(definition.Name)
			if winner == nil {
				continue
			}
			if source.Level == playbooks.RoleVars && beats(pass.Subject, winner, definition) {
				pass.Warn(check.AtName(definition, target.Hosts),
					fmt.Sprintf("this value of %s is never used: %s set it too, at %s", definition.Name, source, winner.Pos),
					"move the role's value to its defaults, or give this one as a parameter of the role")
			}
			break
		}
	}
}

func isOfConnection(name string) bool { return strings.HasPrefix(name, "ansible_") }

// mayLose spares the variables that nothing above the inventory sets, and those in files that plays read as vars_files.
func mayLose(s *check.Subject, definitions []*inventory.Definition) bool {
	isBeside := func(d *inventory.Definition) bool { return isBesidePlaybook(s, d) }
	name := definitions[0].Name
	hasOther := s.Plays.MayReplace(name) || len(definitions) > 1 && slices.ContainsFunc(definitions, isBeside)
	return hasOther && !s.Plays.SetsAtRunTime(name) &&
		slices.ContainsFunc(definitions, func(d *inventory.Definition) bool { return !s.Plays.Loads(d.Pos.File) })
}

// isBesidePlaybook reports whether a definition is in group_vars or host_vars that lie beside a playbook, and not beside the inventory.
func isBesidePlaybook(s *check.Subject, definition *inventory.Definition) bool {
	if definition.Level != inventory.PlaybookGroupVars && definition.Level != inventory.PlaybookHostVars {
		return false
	}
	return !slices.ContainsFunc(s.Inventory.VarsDirs(), func(dir inventory.VarsDir) bool {
		isIn := func(folder string) bool {
			return strings.HasPrefix(definition.Pos.File, filepath.Join(dir.Path, folder))
		}
		return dir.BesideInventory && (isIn("group_vars") || isIn("host_vars"))
	})
}
