package ansible

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/validate/check"
)

// skippedEndings are those that people give to an inventory, and that some Ansible passes over in a folder.
var skippedEndings = []string{".cfg", ".ini", ".txt"}

// findSkippedInventories reports a file in an inventory folder that is not read, and has hosts that the project waits for.
func findSkippedInventories(pass *check.Pass) {
	if pass.Inventory.MissingHosts() {
		return
	}
	for _, source := range pass.Inventory.Sources() {
		entries, _ := pass.Files.ReadDir(source) // A source that is a file has none.
		for _, entry := range entries {
			file, ending := filepath.Join(source, entry.Name()), filepath.Ext(entry.Name())
			if !slices.Contains(skippedEndings, ending) || isKeptAside(strings.TrimSuffix(entry.Name(), ending)) || isInUse(pass.Subject, file) {
				continue
			}
			if group := awaitedGroup(pass.Subject, pass.Lines(file)); group != "" {
				pass.Warn(check.Place{Pos: startOf(file)},
					fmt.Sprintf("in a folder Ansible passes over %s, because of the ending %s, so %s has no hosts", entry.Name(), ending, group),
					"take the ending off the file's name")
			}
		}
	}
}

// awaitedGroup returns a group that some lines of INI give a host, and that the project uses and leaves empty, or "".
// A file that repeats a group which has hosts is another environment, or an old copy.
func awaitedGroup(s *check.Subject, lines []string) (awaited string) {
	section := ""
	for _, line := range lines {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0 || strings.ContainsAny(fields[0][:1], "#;"):
		case strings.HasPrefix(fields[0], "["):
			section = strings.Trim(fields[0], "[]")
		case section == "" || strings.Contains(section, ":"):
		case strings.Contains(fields[0], "=") || len(fields) > 1 && fields[1] == "=": // These are settings, such as a script's.
			return ""
		case s.Inventory.Group(section) != nil && len(s.Inventory.Group(section).Hosts()) > 0:
			return ""
		case awaited == "" && isAwaited(s, section):
			awaited = section
		}
	}
	return awaited
}

func isAwaited(s *check.Subject, group string) bool {
	return s.Inventory.Group(group) != nil || hasVarsFile(s.Inventory, group, false) || s.Plays.AimsAt(group)
}
