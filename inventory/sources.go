package inventory

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/inventory/internal/hostrange"
)

// readSources reads what each -i names.
func (l *loader) readSources() error {
	paths := l.options.Paths
	for _, path := range paths {
		info, err := l.FS().Stat(path)
		switch {
		case err != nil && strings.Contains(path, ",") && !strings.ContainsAny(path, `/\`):
			l.readHostList(path)
			continue
		case errors.Is(err, fs.ErrNotExist) && len(paths) > 1 && slices.Contains(l.Config().Inventory, path):
			l.ignoreSource(l.Config().inventoryPos, path+" does not exist, so Ansible goes on without it", "correct the path, or remove it")
			continue
		case err != nil:
			return err
		case info.IsDir():
			l.addVarsDir(VarsDir{Path: path, BesideInventory: true})
			err = l.readInventoryFolder(path)
		default:
			l.addVarsDir(VarsDir{Path: filepath.Dir(path), BesideInventory: true})
			err = l.readInventoryFile(path)
		}
		if err != nil {
			return err
		}
	}
	return l.requireHosts()
}

// ignoreSource records a source that Ansible passes over too.
func (l *loader) ignoreSource(pos Position, message, help string) {
	problem := Problem{Kind: Ignored, Pos: pos, Message: message, Help: help}
	l.skipped = append(l.skipped, problem)
	l.report(problem)
}

// readInventoryFolder accepts a folder with nothing but group_vars and host_vars, unless it is the only source.
func (l *loader) readInventoryFolder(folder string) error {
	w := &walker{fs: l.FS()}
	paths, err := w.walk(folder, func(name string, _ bool) bool {
		l.dependsOnVersion = l.dependsOnVersion || strings.HasSuffix(name, ".ini")
		return l.Config().isInventoryEntry(name, l.dialect)
	})
	if l.reportWalk(w); err != nil {
		return err
	}
	if len(paths) == 0 && l.syntaxErrors == 0 && len(l.options.Paths) == 1 {
		return fmt.Errorf("%s holds no inventory; in a folder Ansible %s passes over names that end in %s, so name such a file itself",
			folder, l.dialect.Version, strings.Join(l.Config().ignoredExtensions(l.dialect), ", "))
	}
	for _, path := range paths {
		if err := l.readInventoryFile(path); err != nil {
			return err
		}
	}
	return nil
}

// hostListName stands for the file in the position of a host that -i names directly.
const hostListName = "<host-list>"

func (l *loader) readHostList(list string) {
	src, offset := l.appendOption(hostListName, list)
	l.current = ""
	for name := range strings.SplitSeq(list, ",") {
		start, end := trimBlanks(src.text, offset, offset+len(name))
		switch bare, _ := hostrange.SplitPort(src.text[start:end]); {
		case start == end:
		case strings.Contains(bare, "[") && !l.Config().enables("advanced_host_list"):
			l.report(Problem{
				Kind: Unportable, Pos: src.pos(start), Message: "Ansible takes a range in a list of hosts for a part of one name",
				Help: "add advanced_host_list to enable_plugins in ansible.cfg, before host_list",
			})
			fallthrough
		default:
			l.addHosts(l.Group(groupUngrouped), src.text[start:end], src.pos(start), src.pos(end), CommandLine, nil)
		}
		offset += len(name) + 1
	}
}

// appendOption adds a line to the text that stands for all options of one kind, and returns its offset.
func (l *loader) appendOption(name, option string) (*source, int) {
	earlier := ""
	if src := l.sources[name]; src != nil {
		earlier = src.text
	}
	l.sources[name] = newSource(name, earlier+option+"\n")
	return l.sources[name], len(earlier)
}

func (l *loader) readInventoryFile(path string) (err error) {
	if err := l.ctx.Err(); err != nil || l.halted {
		return err
	}
	if l.current, err = filepath.Abs(path); err != nil {
		return err
	}
	defer func() {
		dir := filepath.Dir(path)
		l.readDirs = append(slices.DeleteFunc(l.readDirs, func(other string) bool { return other == dir }), dir)
	}()
	doc, err := l.reader.open(path)
	switch {
	case err != nil:
		return err
	case doc.program:
		l.skipSource(Script, notRun(startOf(path), "this inventory is a program, and programs are not run"))
		return nil
	case doc.locked.IsValid():
		if doc.vault != nil {
			l.vaultAttempts = append(l.vaultAttempts, *doc.vault)
		}
		l.skipSource(LockedVault, doc.problems[len(doc.problems)-1])
		return nil
	case doc.src == nil:
		l.accept(doc, nil)
		return nil
	}
	return l.readInventoryText(path, doc)
}

// readInventoryText picks the format as Ansible does: TOML by the name, YAML if
// the name allows it and the text is a mapping, and otherwise INI.
func (l *loader) readInventoryText(path string, doc *document) error {
	extension, style := filepath.Ext(path), styleOf(doc.src)
	lower := strings.ToLower(extension)
	isYAMLInCapitals := style == yamlStyle && slices.Contains(l.Config().yamlExtensions(), lower)
	if lower != extension && (lower == ".toml" || isYAMLInCapitals) {
		extension = lower
		l.report(Problem{
			Kind: Unportable, Pos: startOf(path),
			Message: "Ansible takes this file for INI, because its extension is not in lower case", Help: "end its name in " + lower,
		})
	}
	if extension == ".toml" {
		if l.requirePlugin("toml", path) {
			doc.parseTOML()
			l.accept(doc, func() { l.readTOML(doc) })
		}
		return nil
	}
	mayBeYAML := extension == "" || slices.Contains(l.Config().yamlExtensions(), extension) || isJSONObject(doc.src.text)
	if style != iniStyle && (mayBeYAML || extension == ".config") {
		parsed, err := l.reader.parse(path)
		switch {
		case err != nil:
			return err
		case parsed.root.Get("plugin").Is(String):
			l.accept(parsed, func() { err = l.runPlugin(parsed) })
			return err
		case mayBeYAML && (parsed.root.Is(Dict) || style == yamlStyle):
			if parsed.root.Get(metaKey).Is(Dict) || l.requirePlugin("yaml", path) {
				l.accept(parsed, func() { l.readStructured(parsed) })
			}
			return nil
		}
	}
	if l.requirePlugin("ini", path) {
		l.accept(doc, nil)
		l.readINI(doc.src)
	}
	return nil
}

// requirePlugin reports whether the plugin for a file's format is enabled.
func (l *loader) requirePlugin(name, path string) bool {
	enabled := l.Config().enables(name)
	if !enabled {
		l.ignoreSource(startOf(path), "Ansible passes over this file, because its plugin "+name+" is not enabled",
			"add "+name+" to enable_plugins in ansible.cfg, or to ANSIBLE_INVENTORY_ENABLED")
	}
	return enabled
}
