package ansible

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/files"
	"stocktake/internal/base/spelling"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

func findMisspeltFolders(pass *check.Pass, dir string) {
	entries, _ := pass.Files.ReadDir(dir) // What cannot be listed is not reported.
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		for _, meant := range []string{groupVars, hostVars} {
			if name == meant || !resemblesFolder(name, meant) || isVariant(name, meant, entries) ||
				isSameFile(pass.Files, path, filepath.Join(dir, meant)) {
				continue
			}
			if files.IsFile(pass.Files, path) {
				if variableFiles(pass.Subject, path) != nil && !isInUse(pass.Subject, path) && !playsMention(pass.Subject, name) {
					pass.Warn(check.Place{Pos: startOf(path)}, "Ansible never loads the file "+name,
						"make a folder "+meant+", with a file for each "+strings.TrimSuffix(meant, "_vars"))
				}
			} else if file := fileForOwner(pass.Subject, path); file != "" && !isInUse(pass.Subject, file) && !playsMention(pass.Subject, name+"/") {
				warnNeverLoaded(pass, file, "Ansible never loads the folder "+name, "rename it to "+meant)
			}
		}
	}
}

// resemblesFolder reports whether a name is another way to spell group_vars or host_vars.
func resemblesFolder(name, folder string) bool {
	if ending := filepath.Ext(name); ending == ".d" || ending == ".yml" || ending == ".yaml" {
		name = strings.TrimSuffix(name, ending)
	}
	letters, kind := spelling.Letters(name), strings.TrimSuffix(folder, "_vars")
	return spelling.Distance(letters, kind+"vars", 3) < 3 ||
		slices.Contains([]string{kind + "variables", "vars" + kind, "vars" + kind + "s"}, letters)
}

// isVariant reports whether a folder is one of several such as group_vars-ha and group_vars-test, of which one is copied or linked.
func isVariant(name, folder string, beside []fs.DirEntry) bool {
	hasSuffix := func(name string) bool { return spelling.HasPrefix(name, folder+"-", folder+"_", folder+".") }
	isOther := func(other fs.DirEntry) bool { return other.Name() != name && hasSuffix(other.Name()) }
	return hasSuffix(name) && slices.ContainsFunc(beside, isOther)
}

// isSameFile is also true of two spellings where the file system ignores case.
func isSameFile(fsys files.FS, a, b string) bool {
	return files.Resolve(fsys, a) == files.Resolve(fsys, b)
}

func findMisspeltRoleFolders(pass *check.Pass, role *playbooks.Role) {
	entries, _ := pass.Files.ReadDir(role.Dir)
	for _, entry := range entries {
		for _, meant := range []string{"defaults", "vars"} {
			if spelling.Distance(entry.Name(), meant, 2) > 1 || files.Exists(pass.Files, filepath.Join(role.Dir, meant)) {
				continue
			}
			for _, file := range variableFiles(pass.Subject, filepath.Join(role.Dir, entry.Name())) {
				if strings.HasPrefix(filepath.Base(file), "main.") && !pass.Plays.Loads(file) {
					pass.Warn(check.Place{Pos: startOf(file)},
						"Ansible never loads the folder "+entry.Name()+" of the role "+role.Name, "rename it to "+meant)
				}
			}
		}
	}
}
