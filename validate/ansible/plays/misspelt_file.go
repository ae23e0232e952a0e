package plays

import (
	"strings"

	"stocktake/playbooks"
	"stocktake/validate/check"
)

var misspeltFile = &check.Rule{
	Name:    "misspelt-file",
	Summary: "A play names a playbook, a template, or a file of tasks or variables that is not there, while one of almost that name is.",
	Why: "Ansible looks for a template or an included file only once the run gets there. A name that differs in case works " +
		"on macOS, and not on Linux. A file that is like no other is taken to be made later, or kept out of the repository.",
	Fix: "Use the name that the message suggests.",
	Run: check.Infallible(func(pass *check.Pass) {
		for _, file := range pass.Plays.MisspeltFiles {
			reportMisspelling(pass, "file", file)
		}
	}),
}

func reportMisspelling(pass *check.Pass, kind string, m playbooks.Misspelling) {
	name, meant := m.Name, m.Meant
	if !strings.Contains(m.Written.Text, name) { // Jinja has given the start of the path, which is this machine's.
		name, meant = withoutSharedFolders(name, meant)
	}
	at := check.Place{Pos: wordAfter(pass.Subject, m.Written.Pos, m.Written.Pos, name, 0)}
	pass.Warn(at, "there is no "+kind+" named "+name, "did you mean "+meant+"?")
}

func withoutSharedFolders(a, b string) (string, string) {
	for {
		folder, rest, found := strings.Cut(a, "/")
		if !found || !strings.HasPrefix(b, folder+"/") {
			return a, b
		}
		a, b = rest, b[len(folder)+1:]
	}
}
