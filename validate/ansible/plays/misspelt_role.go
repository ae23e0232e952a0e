package plays

import (
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var misspeltRole = &check.Rule{
	Name:    "misspelt-role",
	Summary: "A play names a role that is not there, and that is spelt almost like one that is.",
	Why: "Ansible stops: at the start or, for `include_role`, only once the run gets there. A role that is like no other, " +
		"or that a file of requirements lists, is taken to be installed later.",
	Fix: "Use the name that the message suggests.",
	Run: check.Infallible(func(pass *check.Pass) {
		for _, role := range pass.Plays.MisspeltRoles {
			if !isRequired(pass.Subject, filepath.Base(role.Name)) && !isOwnWord(pass.Subject, role.Name, role.Meant) {
				reportMisspelling(pass, "role", role)
			}
		}
	}),
}

// isRequired reports whether a file of requirements mentions a role.
func isRequired(s *check.Subject, role string) bool {
	return slices.ContainsFunc(s.Plays.Files, func(file *playbooks.File) bool {
		return spelling.HasWord(filepath.Base(file.Path), "requirements") &&
			slices.ContainsFunc(s.Lines(file.Path), func(line string) bool { return strings.Contains(line, role) })
	})
}
