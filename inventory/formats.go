package inventory

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const useListOutput = "save the output of `ansible-inventory --list` as a .json file, and give that instead"

// readPath reads what one -i names. Unless it is alone, a folder may hold only
// group_vars and host_vars.
func (l *loader) readPath(path string, alone bool) error {
	info, err := os.Stat(path)
	if err != nil && strings.Contains(path, ",") && !strings.ContainsAny(path, `/\`) {
		l.readHostList(path)
		return nil
	}
	if err != nil {
		return err
	}
	if !info.IsDir() {
		l.folders = append(l.folders, filepath.Dir(path))
		return l.readInventoryFile(path)
	}
	l.folders = append(l.folders, path)
	files, err := l.walk(path, isInventoryEntry)
	if err != nil {
		return err
	}
	if len(files) == 0 && l.syntaxErrors == 0 && alone {
		return fmt.Errorf("%s holds no inventory; in a folder Ansible passes over names that end in .ini, .cfg, .bak and the like, so name such a file itself", path)
	}
	for _, file := range files {
		if err := l.readInventoryFile(file); err != nil {
			return err
		}
	}
	return nil
}

// hostListName stands for the file in the position of a host that -i names directly.
const hostListName = "<host-list>"

func (l *loader) readHostList(list string) {
	src, offset := newSource(hostListName, list), 0
	l.current = ""
	for name := range strings.SplitSeq(list, ",") {
		if start, end := trimBlanks(list, offset, offset+len(name)); start < end {
			l.addHosts(l.Group(groupUngrouped), list[start:end], src.pos(start), src.pos(end), CommandLine, nil)
		}
		offset += len(name) + 1
	}
}

// readInventoryFile picks the format as Ansible does: YAML if the name allows it
// and the text is a mapping, and otherwise INI.
func (l *loader) readInventoryFile(path string) (err error) {
	if l.halted {
		return nil
	}
	if l.current, err = filepath.Abs(path); err != nil {
		return err
	}
	doc, err := openDocument(path, l.vault)
	if err != nil {
		return err
	}
	start, extension := startOf(path), filepath.Ext(path)
	switch {
	case doc.program:
		l.report(Problem{Kind: Unread, Pos: start, Message: "this inventory is an executable program, and programs are not run", Help: useListOutput})
		return nil
	case extension == ".toml":
		l.report(Problem{Kind: Unread, Pos: start, Message: "TOML inventories are not read", Help: useListOutput})
		return nil
	case doc.src == nil:
		everyone := &l.Group(groupAll).vars
		everyone.unread = everyone.unread || doc.locked
		l.accept(doc, nil)
		return nil
	}
	if style := styleOf(doc.src); style != iniStyle && (isYAMLExtension(extension) || isJSONObject(doc.src.text)) {
		parsed := *doc
		if parsed.parse(); parsed.root.Is(Dict) || style == yamlStyle {
			l.accept(&parsed, func() { l.readStructured(&parsed) })
			return nil
		}
	}
	l.accept(doc, nil)
	l.readINI(doc.src)
	return nil
}

func isYAMLExtension(extension string) bool {
	return extension == "" || extension == ".yml" || extension == ".yaml" || extension == ".json"
}

// A style is the format that a text was evidently written in. It decides whose
// errors are shown when Ansible would refuse the text in both.
type style uint8

const (
	unclearStyle style = iota
	iniStyle
	yamlStyle
)

func styleOf(src *source) style {
	for number := 1; number <= len(src.starts); number++ {
		line := strings.TrimSpace(src.line(number))
		if line == "" || line[0] == '#' {
			continue
		}
		if _, _, isHeader := parseHeader(line); isHeader {
			return iniStyle
		}
		first, _, _ := strings.Cut(line, " ")
		if first == "---" || first == "-" || first[0] == '{' || strings.HasSuffix(first, ":") {
			return yamlStyle
		}
	}
	return unclearStyle
}
