package plays

import (
	"fmt"
	"slices"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

// findMisspeltDefault finds that a role reads a name which it does not set, and sets a clear typo for it which nothing reads.
func findMisspeltDefault(pass *check.Pass, use playbooks.Use) {
	role := pass.Plays.RoleOf(use.Expression.File)
	if role == nil || playDefinitions.Of(pass.Subject)[use.Name] != nil || pass.Plays.SetsAtRunTime(use.Name) || demandOf(use) == mustBeUnset {
		return
	}
	for _, definition := range unreadDefaults.Of(pass.Subject)[role] {
		// If the inventory sets it too, the rule never-read tells of the pair.
		if spelling.IsClearTypo(definition.Name, use.Name) && unreadVariables.Of(pass.Subject)[definition.Name] == nil {
			message := fmt.Sprintf("the role %s sets %s, but reads %s at %s", role.Name, definition.Name, use.Name, use.Pos())
			pass.Warn(check.AtName(definition, nil), message, "use one spelling for both").Fallback = true
		}
	}
}

// unreadDefaults holds the defaults and vars of each role that no Jinja names.
var unreadDefaults = check.Share(func(s *check.Subject) map[*playbooks.Role][]*inventory.Definition {
	unread := map[*playbooks.Role][]*inventory.Definition{}
	for _, role := range s.Plays.Roles {
		for _, vars := range slices.Concat(role.Defaults, role.Vars) {
			for _, definition := range vars.Definitions {
				if s.Plays.Uses(definition.Name) == nil && !s.Referenced(definition.Name) && !definition.Value.Secret {
					unread[role] = append(unread[role], definition)
				}
			}
		}
	}
	return unread
})
