package plays

import (
	"fmt"
	"slices"
	"sync"

	"stocktake/internal/base/spelling"
	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var misspeltHandler = &check.Rule{
	Name:    "misspelt-handler",
	Summary: "A task notifies a handler that its play lacks, and that is spelt almost like one that it has.",
	Why: "Ansible looks for the handler only when the task changes something, and then stops the run. " +
		"The next run changes nothing, so the service is never restarted. Case counts.",
	Fix: "Use one spelling in `notify` and in the handler's `name` or `listen`.",
	Run: check.Infallible(func(pass *check.Pass) {
		// Renaming the handler mends all the tasks of a file.
		type cause struct{ file, name string }
		reported := map[cause]bool{}
		for _, play := range pass.Plays.Plays {
			for _, notify := range misspeltNotifies(play) {
				if c := (cause{notify.Pos.File, notify.Text}); !reported[c] {
					reported[c] = true
					message := fmt.Sprintf("no handler is named %q", notify.Text)
					pass.Warn(check.Place{Pos: notify.Pos}, message, fmt.Sprintf("did you mean %q?", notify.meant))
				}
			}
		}
	}),
}

// A misspeltNotify is a name in notify, and the handler that it almost names.
type misspeltNotify struct {
	*inventory.Value
	meant string
}

func misspeltNotifies(play *playbooks.Play) (found []misspeltNotify) {
	handlers := sync.OnceValue(play.Handlers)
	names := sync.OnceValue(func() spelling.Vocabulary { return spelling.NewVocabulary(handlers().Names) })
	for _, scope := range play.Scopes {
		for _, task := range scope.Tasks {
			for _, notified := range task.Notifies() {
				name := notified.KnownText()
				if name == "" || notified.Secret || scope.Possible || jinja.IsTemplate(name) || handlers().MayAnswer(name) {
					continue
				}
				// What could not be read may well have a handler of almost the same name.
				if meant := names().Nearest(name); meant != "" && (!lacksTasks(play) || spelling.IsClearTypo(name, meant)) {
					found = append(found, misspeltNotify{notified, meant})
				}
			}
		}
	}
	return found
}

func lacksTasks(play *playbooks.Play) bool {
	return slices.ContainsFunc(play.Gaps, func(gap playbooks.Gap) bool { return gap.Kind != playbooks.LockedFile })
}
