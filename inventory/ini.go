package inventory

import (
	"fmt"
	"strings"
	"unicode"
)

// The kinds of INI section.
const (
	hostsSection    = "hosts"
	varsSection     = "vars"
	childrenSection = "children"
)

// An iniReader reads one INI file. It passes over a line that is wrong, so that
// one run finds every such line.
type iniReader struct {
	*loader
	src *source
	// group and section say what lines are read into. After a broken header,
	// section is empty and they are skipped.
	group   *Group
	section string
	// awaited holds the groups that are used but not declared yet.
	awaited    map[string]*awaitedGroup
	awaitOrder []string
	// brokenHeader is set once a declaration may have been missed.
	brokenHeader bool
	// openBrackets counts what the lines before left open in a value.
	openBrackets int
	// openValue is that value, until a line that continues it is reported.
	openValue *Definition
	// linesRead counts the lines that are not blank or comments, and lastFaultAt
	// is its value at the latest error.
	linesRead, lastFaultAt int
	lastFault              string
	words                  []word
}

type awaitedGroup struct {
	pos     Position
	parents []listing
}

func (l *loader) readINI(src *source) {
	r := iniReader{loader: l, src: src, group: l.Group(groupUngrouped), section: hostsSection, awaited: map[string]*awaitedGroup{}}
	if src.mark == markUTF8 {
		l.report(unportableEncoding(src.start(), src.mark))
	}
	for number := 1; number <= len(src.starts) && !l.halted; number++ {
		start, end := trimBlanks(src.text, src.starts[number-1], src.starts[number-1]+len(src.line(number)))
		if start == end || src.text[start] == '#' || src.text[start] == ';' {
			continue
		}
		if problem, found := src.notUTF8(start, end); found {
			l.report(problem)
			return
		}
		r.linesRead++
		r.readLine(start, end)
	}
	r.reportUndeclared()
}

// trimBlanks narrows text[start:end] to leave out the blanks at both ends.
func trimBlanks(text string, start, end int) (int, int) {
	rest := strings.TrimLeftFunc(text[start:end], unicode.IsSpace)
	start = end - len(rest)
	return start, start + len(strings.TrimRightFunc(rest, unicode.IsSpace))
}

func (r *iniReader) fail(offset int, message, help string) {
	// A run of lines with the same fault, such as hosts under :children, is one mistake.
	if message != r.lastFault || r.linesRead != r.lastFaultAt+1 {
		r.report(syntaxError(r.src.pos(offset), message, help))
	}
	r.lastFault, r.lastFaultAt = message, r.linesRead
}

func (r *iniReader) readLine(start, end int) {
	line := r.src.text[start:end]
	if name, section, ok := parseHeader(line); ok {
		r.openSection(name, section, start)
		return
	}
	if r.openBrackets > 0 && r.continuesValue(start, end) {
		return
	}
	switch {
	case r.looksLikeHeader(line):
		r.fail(start, "this is not a valid section header", "write [group], [group:vars] or [group:children], with no blanks inside and only a # comment after it")
		r.section, r.brokenHeader = "", true
	case r.section == hostsSection:
		r.readHostLine(start, end)
	case r.section == varsSection:
		r.readVariable(start, end)
	case r.section == childrenSection:
		r.readChild(line, start)
	}
}

func parseHeader(line string) (name, section string, ok bool) {
	if line[0] != '[' {
		return "", "", false
	}
	title, rest, closed := strings.Cut(line[1:], "]")
	name, section, tagged := strings.Cut(title, ":")
	if !tagged {
		section = hostsSection
	}
	return name, section, closed && isGroupName(name) && section != "" && section == leadingWord(section) && isComment(rest)
}

// looksLikeHeader tells a mistyped header from a host such as [::1]:22 or [a:c].example.com.
func (r *iniReader) looksLikeHeader(line string) bool {
	if line[0] != '[' {
		return r.section != hostsSection && !strings.Contains(line, "=") && strings.HasSuffix(line, "]") && line == strings.Fields(line)[0]
	}
	if strings.HasSuffix(line, "]") {
		return true
	}
	if r.section == varsSection {
		return !strings.Contains(line, "=")
	}
	title, rest, closed := strings.Cut(line, "]")
	if r.section == childrenSection {
		return closed || strings.Contains(title, ":")
	}
	return !closed || !strings.Contains(title, ":") && !strings.HasPrefix(rest, ":") ||
		strings.HasSuffix(title, ":"+varsSection) || strings.HasSuffix(title, ":"+childrenSection)
}

func isGroupName(name string) bool {
	return name != "" && !strings.ContainsAny(name, ":]") && !strings.ContainsFunc(name, unicode.IsSpace)
}

func isComment(rest string) bool {
	rest = strings.TrimSpace(rest)
	return rest == "" || rest[0] == '#'
}

func (r *iniReader) openSection(name, section string, start int) {
	r.section, r.openBrackets = section, 0
	if section != hostsSection && section != varsSection && section != childrenSection {
		r.fail(start+len(name)+2, "this is not a kind of section", fmt.Sprintf("write [%[1]s], [%[1]s:vars] or [%[1]s:children]", name))
		r.section = ""
	}
	pos := r.src.pos(start)
	if section == varsSection && r.Group(name) == nil {
		r.await(name, pos)
	}
	r.group = r.addGroup(name, pos)
	if awaited := r.awaited[name]; awaited != nil && section != varsSection {
		r.group.Pos = pos
		for _, parent := range awaited.parents {
			r.addChild(parent.group, r.group, parent.pos)
		}
		delete(r.awaited, name)
	}
}

func (r *iniReader) await(name string, pos Position) *awaitedGroup {
	if r.awaited[name] == nil {
		r.awaited[name], r.awaitOrder = &awaitedGroup{pos: pos}, append(r.awaitOrder, name)
	}
	return r.awaited[name]
}

func (r *iniReader) readChild(line string, start int) {
	name := strings.Fields(line)[0]
	if cut := strings.LastIndexByte(name, '#'); cut > 0 && (!isGroupName(name) || !isComment(line[len(name):])) {
		name = name[:cut]
	}
	if !isGroupName(name) || !isComment(line[len(name):]) {
		r.fail(start, "this is not a group's name", fmt.Sprintf("a :children section lists one group on each line; hosts go under [%[1]s] and variables under [%[1]s:vars]", r.group.Name))
		return
	}
	pos := r.src.pos(start)
	if child := r.Group(name); child != nil {
		r.addChild(r.group, child, pos)
		return
	}
	awaited := r.await(name, pos)
	awaited.parents = append(awaited.parents, listing{r.group, pos})
}

func (r *iniReader) reportUndeclared() {
	if r.brokenHeader {
		return
	}
	for _, name := range r.awaitOrder {
		awaited := r.awaited[name]
		if awaited == nil {
			continue
		}
		message := fmt.Sprintf("[%[1]s:vars] is for a group that is not declared", name)
		if len(awaited.parents) > 0 {
			message = fmt.Sprintf("%s is listed as a child of %s, but no such group is declared", name, awaited.parents[0].group.Name)
		}
		r.report(syntaxError(awaited.pos, message,
			fmt.Sprintf("correct the name, or add a section [%[1]s] or [%[1]s:children], which may be empty", name)))
	}
}

func (r *iniReader) readVariable(start, end int) {
	text := r.src.text
	equals := strings.IndexByte(text[start:end], '=')
	if equals < 0 {
		if name := leadingWord(text[start:end]); name != "" && strings.HasPrefix(text[start+len(name):end], ":") {
			r.fail(start+len(name), "a variable in an INI file is set with =, not with a colon", "write name=value; name: value is YAML")
		} else {
			r.fail(start, "this line in a :vars section has no =", fmt.Sprintf("write name=value on one line; hosts go under [%s]", r.group.Name))
		}
		r.openValue, r.openBrackets = nil, bracketBalance(text[start:end])
		return
	}
	_, nameEnd := trimBlanks(text, start, start+equals)
	value := word{}
	value.start, value.end = trimBlanks(text, start+equals+1, end)
	value.text = text[value.start:value.end]
	def := &Definition{Name: text[start:nameEnd], Syntax: INIVars, Pos: r.src.pos(start)}
	r.readValue(def, &value)
	r.addGroupVariable(r.group, def)
	if def.Value.Kind == String {
		r.openValue, r.openBrackets = def, bracketBalance(value.text)
	}
}

// continuesValue reports whether the line belongs to a list or dict that an
// earlier line left open. Ansible refuses that, and it is one mistake.
func (r *iniReader) continuesValue(start, end int) bool {
	line := r.src.text[start:end]
	name, _, assigns := strings.Cut(line, "=")
	if name = strings.TrimSpace(name); assigns && (r.openValue != nil || name == leadingWord(name)) {
		r.openBrackets = 0
		return false
	}
	if r.openValue != nil {
		r.withdraw(r.openValue)
		r.fail(start, "this line continues a list or dict, but an INI value must be on one line", "join the lines, or move the variable to a YAML file in group_vars")
	}
	r.openValue, r.openBrackets = nil, r.openBrackets+bracketBalance(line)
	return true
}

// bracketBalance counts the brackets that open and do not close.
func bracketBalance(text string) int {
	return strings.Count(text, "[") + strings.Count(text, "{") - strings.Count(text, "]") - strings.Count(text, "}")
}
