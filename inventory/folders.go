package inventory

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// The folders beside an inventory that hold variables.
const (
	groupVarsFolder = "group_vars"
	hostVarsFolder  = "host_vars"
)

// isInventoryEntry reports whether Ansible reads an entry of an inventory folder.
func isInventoryEntry(name string, _ bool) bool {
	ignored := []string{".pyc", ".pyo", ".swp", ".bak", ".rpm", ".md", ".txt", ".rst", ".orig", ".ini", ".cfg", ".retry"}
	return !isHiddenOrBackup(name) && !slices.Contains(ignored, filepath.Ext(name)) &&
		name != groupVarsFolder && name != hostVarsFolder && name != "vars_plugins"
}

// isVarsEntry reports whether Ansible reads an entry of a group's or host's own folder.
func isVarsEntry(name string, isFolder bool) bool {
	extension := filepath.Ext(name)
	return !isHiddenOrBackup(name) && (extension == "" || !isFolder && isYAMLExtension(extension))
}

func isHiddenOrBackup(name string) bool { return name[0] == '.' || strings.HasSuffix(name, "~") }

// A walker lists the files beneath a folder in Ansible's order, following links.
type walker struct {
	*loader
	wanted  func(name string, isFolder bool) bool
	found   []string
	visited int
}

func (l *loader) walk(folder string, wanted func(name string, isFolder bool) bool) ([]string, error) {
	w := walker{loader: l, wanted: wanted}
	err := w.visit(folder, nil)
	return w.found, err
}

func (w *walker) visit(folder string, above []fs.FileInfo) error {
	info, err := os.Stat(folder)
	if err != nil || w.halted {
		return err
	}
	pos := startOf(folder)
	if slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		w.report(linkLoop(folder))
		return nil
	}
	if w.visited++; w.visited > maxFolders {
		w.halt(pastLimit(pos, "the inventory", maxFolders, "folders"))
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !w.wanted(entry.Name(), false) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		switch isFolder, exists := w.follow(path, entry); {
		case !exists || !w.wanted(entry.Name(), isFolder):
		case !isFolder:
			w.found = append(w.found, path)
		default:
			if err := w.visit(path, append(above, info)); err != nil {
				return err
			}
		}
	}
	return nil
}

// follow looks behind a symbolic link. Like Ansible it passes over a dangling one.
func (l *loader) follow(path string, entry fs.DirEntry) (isFolder, exists bool) {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir(), true
	}
	info, err := os.Stat(path)
	if errors.Is(err, syscall.ELOOP) {
		l.report(linkLoop(path))
	}
	return err == nil && info.IsDir(), err == nil
}

func linkLoop(path string) Problem {
	return syntaxError(startOf(path), "this symbolic link is part of a loop", "remove the link, or point it elsewhere")
}
