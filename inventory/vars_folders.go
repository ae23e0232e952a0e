package inventory

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// A varsFile is a file in group_vars or host_vars, and where its variables go.
type varsFile struct {
	path string
	// Either group or host is set. source counts the inventory's folders.
	group  *Group
	host   *Host
	source int
}

// readVarsFolders reads group_vars and host_vars beside every source.
func (l *loader) readVarsFolders() error {
	// A folder that comes twice counts where it comes last.
	var folders []string
	for _, folder := range l.folders {
		folder = filepath.Clean(folder)
		folders = append(slices.DeleteFunc(folders, func(other string) bool { return other == folder }), folder)
	}
	l.folders = folders

	var files []varsFile
	for source, folder := range l.folders {
		groupVars, groupErr := l.listVarsFolder(filepath.Join(folder, groupVarsFolder))
		hostVars, hostErr := l.listVarsFolder(filepath.Join(folder, hostVarsFolder))
		if err := errors.Join(groupErr, hostErr); err != nil {
			return err
		}
		l.reportWrongCase(groupVars)
		var err error
		for _, group := range l.groups {
			if files, err = l.appendVarsFiles(files, groupVars, group.Name, varsFile{group: group, source: source}); err != nil {
				return err
			}
		}
		for _, host := range l.hosts {
			if files, err = l.appendVarsFiles(files, hostVars, host.Name, varsFile{host: host}); err != nil {
				return err
			}
		}
	}
	return l.readVarsFiles(files)
}

// A varsFolder is a listing of group_vars or host_vars, which saves asking the
// system about four names for each host.
type varsFolder struct {
	path    string
	entries map[string]fs.DirEntry
}

func (l *loader) listVarsFolder(path string) (varsFolder, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, syscall.ELOOP):
		l.report(linkLoop(path))
		return varsFolder{}, nil
	case errors.Is(err, fs.ErrNotExist), err == nil && !info.IsDir():
		return varsFolder{}, nil
	}
	entries, err := os.ReadDir(path)
	folder := varsFolder{path, make(map[string]fs.DirEntry, len(entries))}
	for _, entry := range entries {
		folder.entries[entry.Name()] = entry
	}
	return folder, err
}

// reportWrongCase finds the files in group_vars that miss their group only by case.
func (l *loader) reportWrongCase(folder varsFolder) {
	if len(folder.entries) == 0 {
		return
	}
	byLowerName := make(map[string]string, len(l.groups))
	for _, group := range l.groups {
		byLowerName[strings.ToLower(group.Name)] = group.Name
	}
	for _, file := range slices.Sorted(maps.Keys(folder.entries)) {
		name := file
		if extension := filepath.Ext(file); isYAMLExtension(extension) {
			name = strings.TrimSuffix(file, extension)
		}
		if meant := byLowerName[strings.ToLower(name)]; meant != "" && l.Group(name) == nil {
			l.report(Problem{
				Kind: Ignored, Pos: startOf(filepath.Join(folder.path, file)),
				Message: "Ansible passes over this file on Linux, because the group is spelt " + meant,
				Help:    "rename it to " + meant + file[len(name):],
			})
		}
	}
}

// appendVarsFiles adds the files of one group or host. Ansible stops at the
// first of its possible names that exists.
func (l *loader) appendVarsFiles(files []varsFile, folder varsFolder, name string, file varsFile) ([]varsFile, error) {
	if len(folder.entries) == 0 {
		return files, nil
	}
	taken := ""
	for _, extension := range []string{"", ".yml", ".yaml", ".json"} {
		entry := folder.entries[name+extension]
		if entry == nil {
			continue
		}
		path := filepath.Join(folder.path, entry.Name())
		isFolder, exists := l.follow(path, entry)
		if !exists {
			continue
		}
		if taken != "" {
			l.report(Problem{
				Kind: Ignored, Pos: startOf(path),
				Message: fmt.Sprintf("Ansible passes over this file, because it finds %s first", taken),
				Help:    fmt.Sprintf("merge the two, or put both into a folder named %s", name),
			})
			continue
		}
		taken = path
		paths := []string{path}
		if isFolder {
			var err error
			if paths, err = l.walk(path, isVarsEntry); err != nil {
				return nil, err
			}
		}
		for _, file.path = range paths {
			files = append(files, file)
		}
	}
	return files, nil
}

func (l *loader) readVarsFiles(files []varsFile) error {
	if l.halted {
		return nil
	}
	docs, failures := make([]*document, len(files)), make([]error, len(files))
	inParallel(len(files), func(i int) {
		if docs[i], failures[i] = openDocument(files[i].path, l.vault); failures[i] == nil {
			docs[i].parseVariables()
		}
	})
	for i, file := range files {
		switch {
		case failures[i] != nil:
			return failures[i]
		case file.host != nil:
			l.readVariables(docs[i], &file.host.own, Definition{Syntax: YAML, Host: file.host.Name})
		default:
			if file.group.files == nil {
				file.group.files = make([]scope, len(l.folders))
			}
			if len(docs[i].problems) > 0 && len(l.hosts) > 0 && file.group.Name != groupAll && len(file.group.Hosts()) == 0 {
				postpone(docs[i].problems)
			}
			l.readVariables(docs[i], &file.group.files[file.source], Definition{Syntax: YAML, Group: file.group.Name})
		}
	}
	return nil
}

// postpone softens the errors in a file of a group without hosts, which Ansible does not open.
func postpone(problems []Problem) {
	for i := range problems {
		if problem := &problems[i]; problem.Kind == SyntaxError {
			problem.Kind, problem.Message = Unportable, problem.Message+"; Ansible will refuse the file once its group has a host"
		}
	}
}
