package ansible

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/files"
	"stocktake/internal/base/prose"
	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var varsFolder = &check.Rule{
	Name:    "vars-folder",
	Summary: "A folder of variables is misspelt, or lies where Ansible does not look.",
	Why: "Ansible looks for `group_vars` and `host_vars` beside the inventory that it is given, and beside the playbook. " +
		"It does not look above or below them, or in the working folder. In a role it reads only `defaults` and `vars`.",
	Fix: "Rename or move the folder, or put a link to it beside the inventory.",
	Run: check.Infallible(func(pass *check.Pass) {
		dirs := slices.Clone(playbookDirs.Of(pass.Subject))
		for _, dir := range pass.Inventory.VarsDirs() {
			dirs = append(dirs, dir.Path)
		}
		slices.Sort(dirs)
		for _, dir := range slices.Compact(dirs) {
			findMisspeltFolders(pass, dir)
		}
		for _, role := range ownRoles(pass.Subject) {
			findMisspeltRoleFolders(pass, role)
		}
		findMisplacedFolders(pass)
	}),
}

// fileForOwner returns a file of variables in a folder that is named after one of the inventory's groups or hosts, or "".
func fileForOwner(s *check.Subject, folder string) string {
	entries, _ := s.Files.ReadDir(folder)
	for _, entry := range entries {
		for _, name := range []string{entry.Name(), strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name()))} {
			if s.Inventory.Group(name) == nil && s.Inventory.Host(name) == nil {
				continue
			}
			if found := variableFiles(s, filepath.Join(folder, entry.Name())); found != nil {
				return found[0]
			}
		}
	}
	return ""
}

// unsearchedDirs lists the folders in which people expect Ansible to look: those from the inventory
// up to the project's root, those inside an inventory folder, the roles, and vars.
func unsearchedDirs(s *check.Subject) []string {
	var dirs []string
	root := s.Inventory.PlaybookDir()
	for _, dir := range s.Inventory.VarsDirs() {
		dirs = append(dirs, filepath.Join(dir.Path, "vars"), filepath.Join(dir.Path, "roles"))
		if len(s.Inventory.VarsFiles()) == 0 {
			dirs = append(dirs, foldersOfVarsAlone(s, dir.Path)...)
		}
		for above, inside := files.Relative(root, dir.Path); root != "" && inside && above != "."; {
			above = filepath.Dir(above)
			dirs = append(dirs, filepath.Join(root, above))
		}
	}
	for _, file := range inventoryFiles(s.Inventory) {
		dirs = append(dirs, filepath.Dir(file))
	}
	for _, role := range ownRoles(s) {
		dirs = append(dirs, role.Dir)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// foldersOfVarsAlone lists the subfolders that hold nothing but group_vars and host_vars, and are no samples.
func foldersOfVarsAlone(s *check.Subject, dir string) (found []string) {
	isOther := func(entry fs.DirEntry) bool { return entry.Name() != groupVars && entry.Name() != hostVars }
	entries, _ := s.Files.ReadDir(dir)
	for _, entry := range entries {
		if !entry.IsDir() || isKeptAside(entry.Name()) || spelling.HasWord(entry.Name(), "examples", "samples", "templates", "test", "tests") {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if inside, _ := s.Files.ReadDir(path); !slices.ContainsFunc(inside, isOther) {
			found = append(found, path)
		}
	}
	return found
}

// ownRoles lists the roles that a play uses, and that lie in the project.
func ownRoles(s *check.Subject) []*playbooks.Role {
	root := s.Inventory.PlaybookDir()
	return slices.DeleteFunc(slices.Clone(s.Plays.Roles), func(role *playbooks.Role) bool {
		return root == "" || len(role.Scopes) == 0 || !files.Within(root, role.Dir)
	})
}

// A misplacedFolder is a folder of variables that Ansible does not search, and one of its files.
type misplacedFolder struct{ path, file string }

func findMisplacedFolders(pass *check.Pass) {
	holdsInventory := map[string]bool{}
	for _, file := range inventoryFiles(pass.Inventory) {
		holdsInventory[filepath.Dir(file)] = true
	}
	var apart, nested []misplacedFolder
	for _, dir := range unsearchedDirs(pass.Subject) {
		if found := misplacedIn(pass.Subject, dir); holdsInventory[dir] {
			nested = append(nested, found...)
		} else {
			apart = append(apart, found...)
		}
	}
	if len(nested) > 0 && filepath.Dir(nested[0].path) != filepath.Dir(nested[len(nested)-1].path) {
		reportNestedInventories(pass, nested)
	} else {
		apart = append(apart, nested...)
	}
	for _, folder := range apart {
		home := filepath.Join(pass.Inventory.VarsDirs()[0].Path, filepath.Base(folder.path))
		warnNeverLoaded(pass, folder.file,
			fmt.Sprintf("Ansible never loads %s, which lies neither beside the inventory nor beside a playbook", folder.path),
			fmt.Sprintf("move it to %s, or link to it from there", home))
	}
}

func misplacedIn(s *check.Subject, dir string) (found []misplacedFolder) {
	for _, folder := range []string{filepath.Join(dir, groupVars), filepath.Join(dir, hostVars)} {
		if !files.IsDir(s.Files, folder) || isSearched(s, folder) {
			continue
		}
		if file := fileForOwner(s, folder); file != "" && !isLinkedOrLoaded(s, folder) && !isPlacedByScript(s, folder) {
			found = append(found, misplacedFolder{folder, file})
		}
	}
	return found
}

// reportNestedInventories makes one finding of several inventories that each have variables, and are read as one folder.
func reportNestedInventories(pass *check.Pass, folders []misplacedFolder) {
	var others []string
	for _, folder := range folders[1:] {
		others = append(others, folder.file)
	}
	first := folders[0]
	warnNeverLoaded(pass, first.file,
		fmt.Sprintf("Ansible never loads %s and %s like it, since it is given the folder above them as one inventory",
			first.path, prose.Count(len(others), "more folder")),
		fmt.Sprintf("give it each folder, as in -i %s, and list those as environments in .stocktake.yaml", filepath.Dir(first.path)), others...)
}

// isSearched reports whether a folder of variables lies beside some inventory or playbook, if only by way of a link.
func isSearched(s *check.Subject, folder string) bool {
	holds := func(dir string) bool { return isSameFile(s.Files, filepath.Join(dir, filepath.Base(folder)), folder) }
	searches := func(inv *inventory.Inventory) bool {
		// The project's root only stands in for the folder of playbooks that are not known.
		trustsPlaybookDir := len(s.Plays.Plays) == 0 || inv.Config().PlaybookDir != "" || s.Plays.HasTrees() || s.Pack != nil
		return slices.ContainsFunc(inv.VarsDirs(), func(dir inventory.VarsDir) bool {
			return (dir.BesideInventory || trustsPlaybookDir) && holds(dir.Path)
		})
	}
	return searches(s.Inventory) || slices.ContainsFunc(playbookDirs.Of(s), holds) || slices.ContainsFunc(otherEnvironments.Of(s), searches)
}

// playbookDirs are the folders of the files that have a play, or import one.
var playbookDirs = check.Share(func(s *check.Subject) []string {
	var dirs []string
	for _, file := range s.Plays.Files {
		if slices.ContainsFunc(file.Lines(), func(line string) bool {
			return spelling.HasPrefix(line, "- hosts:", "  hosts:") || strings.Contains(line, "import_playbook:")
		}) {
			dirs = append(dirs, filepath.Dir(file.Path))
		}
	}
	for _, play := range s.Plays.Plays {
		dirs = append(dirs, play.Dir)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
})

// isLinkedOrLoaded reports whether a file in a folder is read by a play, or through a link from elsewhere.
func isLinkedOrLoaded(s *check.Subject, folder string) bool {
	target := files.Resolve(s.Files, folder)
	for _, inv := range slices.Concat(s.Plays.Inventories(), otherEnvironments.Of(s)) {
		for _, file := range inv.Files() {
			if !files.Within(folder, file) && files.Within(target, files.Resolve(s.Files, file)) {
				return true
			}
		}
	}
	return slices.ContainsFunc(filesAt(s.Files, folder, 0), s.Plays.Loads)
}

// isPlacedByScript reports whether a script or makefile beside a folder links or copies it, as wrappers of ansible-playbook do.
func isPlacedByScript(s *check.Subject, folder string) bool {
	places := func(line string) bool {
		return hasWhole(line, filepath.Base(folder)) && slices.ContainsFunc(spelling.Identifiers(line), func(word string) bool {
			return slices.Contains([]string{"ln", "symlink", "symlink_to", "cp", "copytree", "rsync"}, word)
		})
	}
	entries, _ := s.Files.ReadDir(filepath.Dir(folder))
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if entry.IsDir() || !slices.Contains([]string{"", ".sh", ".bash", ".py", ".mk"}, filepath.Ext(entry.Name())) {
			return false
		}
		return slices.ContainsFunc(s.Lines(filepath.Join(filepath.Dir(folder), entry.Name())), places)
	})
}
