package ansible

import (
	"stocktake/inventory"
	"stocktake/validate/check"
)

// Syntax is the only rule that can run on an inventory that was not read to its end.
var Syntax = &check.Rule{
	Name:    "syntax",
	Summary: "Ansible cannot read the file.",
	Why: "Ansible prints a warning, drops the file or the rest of it, and may go on with the hosts that it has. " +
		"What was read is incomplete, so no other rule runs until the syntax is right.",
	Fix: "Correct the line as the message says.",
	Run: eachProblem(inventory.SyntaxError, func(pass *check.Pass, problem inventory.Problem) {
		// Who gets the value cannot be told from half an inventory.
		problem.Definition = nil
		reportProblem(pass, check.Error, problem)
	}),
}

var setTwice = &check.Rule{
	Name:    "set-twice",
	Summary: "A variable or a key of a dict is set twice in one place, to different values.",
	Why:     "The later value wins without a word, so whoever edits the earlier one changes nothing.",
	Fix:     "Keep the one that you mean.",
	Run:     eachProblem(inventory.SetTwice, warnOfProblem),
}

var ansibleTrips = &check.Rule{
	Name:    "ansible-trips",
	Summary: "The file is read here, but Ansible refuses or misreads it.",
	Why:     "Ansible knows no byte-order mark in INI, no UTF-16, no tab in a YAML indent, and no blanks around `=` on a host line.",
	Fix:     "Save the file as plain UTF-8, or correct the line as the message says.",
	Run:     eachProblem(inventory.Unportable, warnOfProblem),
}

var ansibleIgnores = &check.Rule{
	Name:    "ansible-ignores",
	Summary: "Ansible passes over a key or a file.",
	Why: "What stands there has no effect, and Ansible says so at most in a warning that scrolls by. " +
		"It is an error if nothing else is left.",
	Fix: "Move it to where Ansible looks, as the message says.",
	Run: check.Infallible(func(pass *check.Pass) {
		inv := pass.Inventory
		leavesNothing := len(inv.Hosts())+len(inv.Definitions()) == 0 && !inv.MissingHosts()
		for _, problem := range problemsOf(inv, inventory.Ignored) {
			reportProblem(pass, check.ErrorIf(leavesNothing), problem)
		}
		findSkippedInventories(pass)
	}),
}

// eachProblem is the Run of a rule about one kind of what the reader came across.
func eachProblem(kind inventory.ProblemKind, report func(*check.Pass, inventory.Problem)) func(*check.Pass) error {
	return check.Infallible(func(pass *check.Pass) {
		for _, problem := range problemsOf(pass.Inventory, kind) {
			report(pass, problem)
		}
	})
}

func problemsOf(inv *inventory.Inventory, kind inventory.ProblemKind) (problems []inventory.Problem) {
	for _, problem := range inv.Problems() {
		if problem.Kind == kind {
			problems = append(problems, problem)
		}
	}
	return problems
}

func warnOfProblem(pass *check.Pass, problem inventory.Problem) {
	reportProblem(pass, check.Warning, problem)
}

func reportProblem(pass *check.Pass, severity check.Severity, problem inventory.Problem) *check.Finding {
	f := pass.Report(severity, in(pass, problem.Definition, problem.Pos), problem.Message, problem.Help)
	if edit := problem.Edit; edit != nil {
		f.Repair = &check.Repair{Start: edit.Start, End: edit.End, Text: edit.Text, Summary: problem.Help}
	}
	return f
}
