package plays

import (
	"strings"

	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var playbookSyntax = &check.Rule{
	Name:    "playbook-syntax",
	Summary: "A playbook, or a file that a play uses, is not valid YAML or Jinja, or a play names no hosts.",
	Why: "Ansible reads included files and evaluates Jinja only when it gets there, so `--syntax-check` passes and the run stops " +
		"halfway. It is a warning where a plain run may not get there.",
	Fix: "Correct the text. Put what only looks like Jinja between `{% raw %}` and `{% endraw %}`, or tag it `!unsafe` in YAML.",
	Run: check.Infallible(func(pass *check.Pass) {
		noteGaps(pass)
		for _, file := range pass.Plays.Files {
			for _, problem := range file.Problems {
				if problem.Kind == inventory.SyntaxError && pass.Plays.IsUsed(file) {
					pass.Error(check.Place{Pos: problem.Pos}, problem.Message, problem.Help).Fallback = true
				}
			}
		}
		for expression := range pass.Plays.Expressions() {
			if problem := expression.Problem(); problem != nil && problem.Cause == jinja.Invalid {
				reportProblem(pass, expression, problem)
			}
		}
		if len(pass.Plays.RunTimeGroups()) > 0 {
			findProblemsOfRunTimeGroups(pass)
		}
	}),
}

const faultHelp = "correct it; text that only looks like Jinja goes between {% raw %} and {% endraw %}"

// findProblemsOfRunTimeGroups looks at the Jinja that the rule jinja-error has no host to evaluate on.
func findProblemsOfRunTimeGroups(pass *check.Pass) {
	for _, definition := range pass.Inventory.Definitions() {
		for _, template := range definition.Value.Templates() {
			if !isOfRunTimeGroup(pass.Subject, definition) {
				break
			}
			if problem := jinja.Parse(template.Text).Problem(); problem != nil && problem.Cause == jinja.Invalid {
				pass.Warn(check.AtValue(definition, template, nil), definition.Name+" cannot be evaluated: "+problem.Message, faultHelp)
			}
		}
	}
}

func reportProblem(pass *check.Pass, expression *playbooks.Expression, problem *jinja.Problem) {
	// A file among the templates that no task names may be for another program, and a task's name may hold anything.
	if !pass.Plays.IsUsed(expression.File) || expression.Keyword == "name" ||
		pass.Plays.IsInventory(expression.File) || hasEscapedArguments(expression) {
		return
	}
	pass.Report(check.ErrorIf(isAlwaysEvaluated(pass.Subject, expression)), check.Place{Pos: expression.Pos(problem.Offset)},
		"this cannot be evaluated: "+problem.Message, faultHelp)
}

// hasEscapedArguments reports whether a module's key=value line has escaped quotes, which Ansible undoes before Jinja sees them.
func hasEscapedArguments(expression *playbooks.Expression) bool {
	task, text := expression.Task, expression.Value.Text
	return task != nil && jinja.BuiltinName(expression.Keyword) == task.Action && task.Value.Get(expression.Keyword) == expression.Value &&
		strings.Contains(text, "=") && (strings.Contains(text, `\"`) || strings.Contains(text, `\'`))
}

// isAlwaysEvaluated reports whether a plain run evaluates the Jinja of a task or template on some host.
func isAlwaysEvaluated(s *check.Subject, expression *playbooks.Expression) bool {
	if expression.Definition != nil || expression.Keyword == "name" {
		return false
	}
	for _, step := range s.Plays.Steps(expression) {
		for _, set := range setsOf(s, hostsOf(s, step), "") {
			if step.Task != nil && s.Plays.Reaches(step, set.hosts[0], expression.Value) == playbooks.Always {
				return true
			}
		}
	}
	return false
}
