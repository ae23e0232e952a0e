package ansible

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/files"
	"stocktake/inventory"
	"stocktake/validate/check"
)

var varsNotLoaded = &check.Rule{
	Name:    "vars-not-loaded",
	Summary: "A file in `group_vars` or `host_vars` is for no group or host.",
	Why: "Ansible looks for a file with the exact name of each group and host, and says nothing about the others. " +
		"A file is not reported if another environment, a play, or a source that is not run may have a use for it.",
	Fix: "Name the file after the group or host, with no ending or with `.yml`, `.yaml` or `.json`, or remove it.",
	Run: check.Infallible(func(pass *check.Pass) {
		lacksHosts := pass.Inventory.MissingHosts() || len(pass.Inventory.Hosts()) == 0
		if lacksHosts {
			pass.Skip()
		}
		for _, entry := range pass.Inventory.VarsFiles() {
			if lacksHosts && !isClearlyMisspelt(pass.Subject, entry) {
				continue
			}
			if entry.ForHost && pass.Inventory.Host(entry.Name) != nil || !entry.ForHost && pass.Inventory.Group(entry.Name) != nil {
				findWrongEndings(pass, entry)
			} else if contents := variableFiles(pass.Subject, entry.Path); contents != nil && !hasOtherUse(pass.Subject, entry, contents) {
				reportNotLoaded(pass, entry, contents[0])
			}
		}
	}),
}

// isClearlyMisspelt reports whether a source that was not run is most unlikely to explain the name of a file.
func isClearlyMisspelt(s *check.Subject, entry inventory.VarsFile) bool {
	if entry.Loaded {
		return false
	}
	_, owners := ownersFor(s, entry)
	meant := owners.clearlyMeant(entry.Name)
	return meant != "" && owners.byOtherName[entry.Name] == "" && !hasVarsFile(s.Inventory, meant, entry.ForHost)
}

// ownersFor returns what a file of variables is named after, in a word, and all of that kind.
func ownersFor(s *check.Subject, entry inventory.VarsFile) (kind string, owners ownerNames) {
	if entry.ForHost {
		return "host", hostNames.Of(s)
	}
	return "group", groupNames.Of(s)
}

func hasOtherUse(s *check.Subject, entry inventory.VarsFile, contents []string) bool {
	switch {
	case slices.ContainsFunc(contents, s.Plays.Loads), isInUse(s, entry.Path),
		slices.ContainsFunc(contents, func(file string) bool { return isInUse(s, file) }):
		return true
	case playsMention(s, filepath.Join(filepath.Base(filepath.Dir(entry.Path)), filepath.Base(entry.Path))):
		return true
	case isForSOPS(s.Inventory, entry), servesUnreadHosts(s, entry):
		return true
	case entry.ForHost:
		return isLocalhost(entry.Name) || s.Plays.MayAddHost(entry.Name)
	case strings.HasPrefix(entry.Name, "tag_"): // The sources of clouds name their groups so, and are often given with -i alone.
		return true
	}
	return s.Plays.MayMakeGroup(entry.Name) || s.Installer.Defines != nil && s.Installer.Defines("groups."+entry.Name, "")
}

// servesUnreadHosts reports whether another environment, whose hosts only a script or a plugin knows, has the same folder.
func servesUnreadHosts(s *check.Subject, entry inventory.VarsFile) bool {
	isSame := func(dir inventory.VarsDir) bool {
		return files.Resolve(s.Files, dir.Path) == files.Resolve(s.Files, entry.Dir.Path)
	}
	return slices.ContainsFunc(otherEnvironments.Of(s), func(other *inventory.Inventory) bool {
		return other.MissingHosts() && slices.ContainsFunc(other.VarsDirs(), isSame)
	})
}

// isForSOPS reports whether a file is NAME.sops.yml for a group or host, which the vars plugin of community.sops loads.
func isForSOPS(inv *inventory.Inventory, entry inventory.VarsFile) bool {
	name, found := strings.CutSuffix(entry.Name, ".sops")
	return found && (entry.ForHost && inv.Host(name) != nil || !entry.ForHost && inv.Group(name) != nil)
}

func reportNotLoaded(pass *check.Pass, entry inventory.VarsFile, file string) {
	name, inv := entry.Name, pass.Inventory
	kind, owners := ownersFor(pass.Subject, entry)
	var help string
	meant, isSure := owners.meant(name)
	environment := environmentWithout(pass.Subject, entry)
	switch {
	case entry.ForHost && isHostAsGroup(pass.Subject, inv.Group(name)): // The rule host-or-group has the cause.
		return
	case entry.ForHost && inv.Group(name) != nil:
		help = name + " is a group: move it to " + groupVars
	case !entry.ForHost && inv.Host(name) != nil:
		help = name + " is a host: move it to " + hostVars
	case name == groupVars || name == hostVars:
		help = "move the folder up, beside the inventory"
	case environment != nil:
		help = fmt.Sprintf("%s has that %s, and no variables for it: move it there", environment.Sources()[0], kind)
	case isKnownElsewhere(pass.Subject, entry, meant), !isSure && !isGenericName(name) && playsName(pass.Subject, name):
		return
	case isSure && strings.HasPrefix(name, meant):
		help = fmt.Sprintf("name it %[1]s.yml or, to have several files for %[1]s, put them into a folder named %[1]s", meant)
	case meant != "":
		help = "did you mean " + meant + "?"
	case isGenericName(name):
		help = "for every host, move it into the folder " + filepath.Join(groupVars, "all")
	}
	short := filepath.Join(filepath.Base(filepath.Dir(entry.Path)), filepath.Base(entry.Path))
	message := fmt.Sprintf("Ansible never loads %s, because there is no %s named %s", short, kind, name)
	if help == "" { // It is more likely left over than meant for a host that lacks its variables.
		pass.Warn(check.Place{Pos: startOf(file)}, message, "remove it, or name it after a "+kind+" of the inventory")
		return
	}
	warnNeverLoaded(pass, file, message, help)
}

// isKnownElsewhere reports whether a file's group or host is set aside, or is another inventory's. An environment
// that has a folder of its own, and a near miss of the name without a file, has only spelt the name otherwise.
func isKnownElsewhere(s *check.Subject, entry inventory.VarsFile, meant string) bool {
	isRespelt := meant != "" && !entry.ForHost && !entry.Dir.BesidePlaybook && !hasVarsFile(s.Inventory, meant, false)
	return commentedOut.Of(s)[entry.Name] || s.Plays.Declares(entry.Name) && !isRespelt
}

// environmentWithout returns another environment that has the host of a file, and no file for it, or nil.
func environmentWithout(s *check.Subject, entry inventory.VarsFile) *inventory.Inventory {
	for _, other := range otherEnvironments.Of(s) {
		if entry.ForHost && other.Host(entry.Name) != nil && !hasVarsFile(other, entry.Name, true) && len(other.Sources()) > 0 {
			return other
		}
	}
	return nil
}

// commentedOut holds the keys that a YAML inventory has set aside for now.
var commentedOut = check.Share(func(s *check.Subject) map[string]bool {
	names := map[string]bool{}
	for _, file := range inventoryFiles(s.Inventory) {
		for _, line := range s.Lines(file) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") && strings.HasSuffix(line, ":") {
				names[strings.Trim(line, "#: ")] = true
			}
		}
	}
	return names
})

// mistakenEndings are those that people give to files of variables, and that Ansible passes over.
var mistakenEndings = strings.Fields(".cfg .conf .enc .ini .toml .var .vars .vault .yalm .yam .yaml .ylm .ym .ymal .yml")

// findWrongEndings looks into the folder of a group or host, where Ansible goes by the endings alone.
func findWrongEndings(pass *check.Pass, entry inventory.VarsFile) {
	if ending := filepath.Ext(entry.Path); ending == ".yml" || ending == ".yaml" || !files.IsDir(pass.Files, entry.Path) {
		return
	}
	for _, file := range filesAt(pass.Files, entry.Path, 0) {
		ending := filepath.Ext(file)
		if ending == ".yml" || ending == ".yaml" || ending == ".json" {
			continue
		}
		looksMeant := slices.Contains(mistakenEndings, strings.ToLower(ending)) || strings.Contains(file, ".yml.") && ending == ".txt"
		if looksMeant && !isInUse(pass.Subject, file) && holdsVariables(pass.Subject, file) && !playsMention(pass.Subject, filepath.Base(file)) {
			warnNeverLoaded(pass, file, fmt.Sprintf("Ansible never loads %s, because of the ending %s", filepath.Base(file), ending),
				"write it in YAML, with no ending or with .yml, .yaml or .json")
		}
	}
}
