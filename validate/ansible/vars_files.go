package ansible

import (
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/files"
	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/validate/check"
)

// This file lists the files of variables in a folder, and says whether anything reads them.

// keptAside are the endings of files that nobody expects Ansible to read.
var keptAside = []string{
	"bak", "backup", "default", "disabled", "dist", "example", "in", "j2", "md", "off", "old", "orig", "py", "rst", "sample", "save",
	"sh", "swp", "template", "tmpl", "tpl", "unused",
}

func isKeptAside(name string) bool {
	name = strings.ToLower(name)
	stem := strings.TrimSuffix(strings.TrimSuffix(name, ".yml"), ".yaml")
	return spelling.HasPrefix(name, ".", "_", "readme", "license") || strings.HasSuffix(name, "~") ||
		slices.Contains(keptAside, stem[strings.LastIndexAny(stem, "._-")+1:]) && stem != "backup" && stem != "default"
}

// deepestVarsFile bounds a walk that links could make endless.
const deepestVarsFile = 4

// filesAt lists a file, or the files below a folder, but for those that are kept aside.
func filesAt(fsys files.FS, path string, depth int) (found []string) {
	if isKeptAside(filepath.Base(path)) || depth > deepestVarsFile {
		return nil
	}
	if files.IsFile(fsys, path) {
		return []string{path}
	}
	entries, _ := fsys.ReadDir(path) // What cannot be listed is not reported.
	for _, entry := range entries {
		found = append(found, filesAt(fsys, filepath.Join(path, entry.Name()), depth+1)...)
	}
	return found
}

// variableFiles is filesAt without the files that hold only comments.
func variableFiles(s *check.Subject, path string) (found []string) {
	for _, file := range filesAt(s.Files, path, 0) {
		if holdsVariables(s, file) {
			found = append(found, file)
		}
	}
	return found
}

func holdsVariables(s *check.Subject, file string) bool {
	lines := s.Lines(file)
	isVault := lines == nil
	return isVault || slices.ContainsFunc(lines, func(line string) bool {
		return strings.ContainsAny(line, ":=") && !strings.HasPrefix(strings.TrimSpace(line), "#")
	})
}

// warnNeverLoaded reports a file of variables that was meant to be loaded, and any others that have the same cause.
func warnNeverLoaded(pass *check.Pass, file, message, help string, others ...string) {
	finding := pass.Warn(check.Place{Pos: startOf(file)}, message, help)
	finding.Unloaded = map[string]string{}
	for _, path := range append([]string{file}, others...) {
		if read, err := pass.Inventory.Reader().ReadYAML(path); err == nil && read.Root != nil {
			for _, entry := range read.Root.Entries {
				finding.Unloaded[entry.Key] = path
			}
		}
	}
}

// filesInUse holds the real paths of what this environment or another has read, and of what the reader has reported.
var filesInUse = check.Share(func(s *check.Subject) map[string]bool {
	used := map[string]bool{}
	for _, inv := range slices.Concat(s.Plays.Inventories(), otherEnvironments.Of(s)) {
		for _, file := range inv.Files() {
			used[files.Resolve(s.Files, file)] = true
		}
		for _, problem := range inv.Problems() {
			if problem.Pos == startOf(problem.Pos.File) {
				used[files.Resolve(s.Files, problem.Pos.File)] = true
			}
		}
	}
	return used
})

func isInUse(s *check.Subject, path string) bool {
	return s.Plays.Loads(path) || filesInUse.Of(s)[files.Resolve(s.Files, path)]
}

func hasVarsFile(inv *inventory.Inventory, name string, forHost bool) bool {
	return slices.ContainsFunc(inv.VarsFiles(), func(file inventory.VarsFile) bool { return file.Name == name && file.ForHost == forHost })
}
