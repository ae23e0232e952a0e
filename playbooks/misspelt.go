package playbooks

import (
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
)

// A Misspelling is the name of a role or file that leads nowhere, while one that is spelt almost alike does.
type Misspelling struct {
	// Written is the value that holds Name.
	Written     *inventory.Value
	Name, Meant string
}

// noteMisspeltRole looks for a role like one that none of some folders has.
func (l *linker) noteMisspeltRole(written *inventory.Value, name string, dirs []string) {
	l.noteMisspelling(&l.project.MisspeltRoles, written, name, dirs, func(found node) bool { return l.roles[found.path] != nil })
}

// noteMisspeltFile looks for a file like one that none of some folders has.
func (l *linker) noteMisspeltFile(written *inventory.Value, name string, dirs []string) {
	l.noteMisspelling(&l.project.MisspeltFiles, written, name, dirs, func(found node) bool { return found.path != "" && !found.isDir })
}

// noteMisspeltEntryPoint looks for a file of tasks like one that a role lacks. Its name may leave out the ending.
func (l *playLinker) noteMisspeltEntryPoint(written *inventory.Value, role *Role) {
	name := l.expand(text(written), role)
	if !hasExtension(name, ".yml", ".yaml") {
		name += ".yml"
	}
	l.noteMisspeltFile(written, name, []string{filepath.Join(role.path, "tasks")})
}

func (l *linker) noteMisspelling(list *[]Misspelling, written *inventory.Value, name string, dirs []string, fits func(node) bool) {
	key := Misspelling{Written: written, Name: name}
	if written == nil || written.Secret || name == "" || strings.Contains(name, "*") || l.lookedFor[key] {
		return
	}
	l.lookedFor[key] = true
	// One that is there, if only as an empty folder or a broken link, is spelt right.
	if slices.ContainsFunc(dirs, func(dir string) bool { return l.isEntry(dir, name) }) {
		return
	}
	for _, dir := range dirs {
		if meant := l.respell(dir, name); meant != "" && fits(l.find(dir, meant)) {
			*list = append(*list, Misspelling{written, name, meant})
			return
		}
	}
}

func (l *linker) isEntry(dir, name string) bool {
	folder, base := filepath.Split(name)
	return l.entry(l.find(dir, folder).path, base) != nil
}

// respell replaces the first step of a path that is not there with the entry that is spelt almost alike. It returns "" if none is.
func (l *linker) respell(dir, name string) string {
	var before string
	for step := range strings.SplitAfterSeq(name, "/") {
		if l.find(dir, before+step).path != "" {
			before += step
			continue
		}
		step = strings.TrimSuffix(step, "/")
		if entry := l.entriesOf(l.find(dir, before).path).Nearest(step); isRespelling(step, entry) {
			return before + entry + name[len(before)+len(step):]
		}
		break
	}
	return ""
}

func (l *linker) entriesOf(folder string) spelling.Vocabulary {
	if _, known := l.entryNames[folder]; !known {
		var names []string
		for _, entry := range l.folders[folder] {
			names = append(names, entry.Name())
		}
		l.entryNames[folder] = spelling.NewVocabulary(names)
	}
	return l.entryNames[folder]
}

// isRespelling reports whether two names differ by a clear typo, or only in case, separators and the spelling of YAML's ending.
func isRespelling(a, b string) bool {
	plain := func(name string) string { return spelling.Letters(strings.Replace(name, ".yaml", ".yml", 1)) }
	return b != "" && (spelling.IsClearTypo(a, b) || plain(a) == plain(b))
}
