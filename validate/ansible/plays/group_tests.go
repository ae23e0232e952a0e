package plays

import (
	"stocktake/internal/jinja"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

// A groupTest is Jinja that names a group, and works without it.
type groupTest struct {
	group string
	use   playbooks.Use
}

var groupTests = check.Share(func(s *check.Subject) []groupTest {
	var tests []groupTest
	for _, name := range []string{"group_names", "groups"} {
		for _, use := range s.Plays.Uses(name) {
			switch {
			case len(use.Path) > 0 && use.Guarded:
				tests = append(tests, groupTest{use.Path[0], use})
			case len(use.Path) == 0 && use.Operation.Kind == jinja.Searched && use.Operation.Operand.Kind == jinja.String:
				tests = append(tests, groupTest{use.Operation.Operand.Text, use})
			}
		}
	}
	return tests
})

func reportMisspeltTest(pass *check.Pass, test groupTest) (reported bool) {
	if pass.Inventory.Group(test.group) != nil || !pass.Plays.IsUsed(test.use.Expression.File) ||
		mayHaveGroup(pass.Subject, test.group) && !isClearTypo(pass.Subject, test.group) {
		return false
	}
	meant := nearestGroup(pass.Subject, test.group)
	if meant == "" || pass.Plays.Declares(test.group) {
		return false
	}
	pass.Warn(check.Place{Pos: test.use.Pos()}, "this asks for the group "+test.group+", which the inventory does not have",
		"the inventory has "+meant+"; use one spelling for both")
	return true
}
