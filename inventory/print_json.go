package inventory

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A jsonWriter streams JSON as Python spells it. encoding/json would turn 1.0
// into 1, which is another type to Ansible.
type jsonWriter struct {
	out     *bufio.Writer
	resolve bool
	depth   int
}

func newJSONWriter(w io.Writer, resolve bool) *jsonWriter {
	return &jsonWriter{out: bufio.NewWriterSize(w, 64<<10), resolve: resolve}
}

// write leaves errors to finish, since the buffer keeps the first one.
func (w *jsonWriter) write(text string) { _, _ = w.out.WriteString(text) }

func (w *jsonWriter) finish() error {
	w.write("\n")
	return w.out.Flush()
}

// block writes count parts between two brackets, one on each line.
func (w *jsonWriter) block(brackets string, count int, part func(i int)) {
	w.write(brackets[:1])
	w.depth++
	for i := range count {
		if i > 0 {
			w.write(",")
		}
		w.newLine()
		part(i)
	}
	if w.depth--; count > 0 {
		w.newLine()
	}
	w.write(brackets[1:])
}

func (w *jsonWriter) newLine() {
	w.write("\n")
	for range w.depth {
		w.write("    ")
	}
}

func (w *jsonWriter) fields(keys []string, value func(i int)) {
	w.block("{}", len(keys), func(i int) {
		w.text(keys[i])
		w.write(": ")
		value(i)
	})
}

func (w *jsonWriter) object(parts map[string]func()) {
	keys := slices.Sorted(maps.Keys(parts))
	w.fields(keys, func(i int) { parts[keys[i]]() })
}

func (w *jsonWriter) names(names []string) {
	w.block("[]", len(names), func(i int) { w.text(names[i]) })
}

func (w *jsonWriter) marked(key, text string) {
	w.fields([]string{key}, func(int) { w.text(text) })
}

func (w *jsonWriter) inventory(s selection) {
	parts := map[string]func(){}
	for _, group := range s.inv.groups {
		lists := map[string]func(){}
		if children := s.children(group); len(children) > 0 {
			lists[childrenSection] = func() { w.names(groupNames(children)) }
		}
		if hosts := s.members(group); len(hosts) > 0 {
			lists[hostsSection] = func() { w.names(namesOfHosts(hosts)) }
		}
		if len(lists) > 0 {
			parts[group.Name] = func() { w.object(lists) }
		}
	}
	isPrinted := func(def *Definition) bool { return !s.isSetByAnsible(def.Name) }
	hostvars := map[string]func(){}
	for _, host := range s.within(s.inv.hosts) {
		if slices.ContainsFunc(host.scopes(), func(in *scope) bool { return slices.ContainsFunc(in.list, isPrinted) }) {
			hostvars[host.Name] = func() { w.value(s.variables(host)) }
		}
	}
	meta := map[string]func(){"hostvars": func() { w.object(hostvars) }}
	if s.inv.dialect.ListsProfile {
		meta["profile"] = func() { w.text("inventory_legacy") }
	}
	parts[metaKey] = func() { w.object(meta) }
	w.object(parts)
}

func (w *jsonWriter) value(v *Value) {
	switch {
	case v.isSOPS() && !w.resolve:
		w.text(v.Ciphertext())
	case v.Encrypted() && !w.resolve:
		w.marked(vaultKey, v.Why.vault.ciphertext)
	case v.Kind == Unknown:
		w.marked(unknownKey, v.Why.Message)
	case v.Kind == String && v.Unsafe && !w.resolve:
		w.marked(unsafeKey, v.Text)
	case v.Kind == String:
		w.text(v.Text)
	case v.Kind == List:
		w.block("[]", len(v.Items), func(i int) { w.value(v.Items[i]) })
	case v.Kind == Dict:
		entries := v.Entries
		if !slices.IsSortedFunc(entries, compareKeys) {
			entries = slices.SortedFunc(slices.Values(entries), compareKeys)
		}
		keys := make([]string, len(entries))
		for i, entry := range entries {
			keys[i] = entry.Key
		}
		w.fields(keys, func(i int) { w.value(entries[i].Value) })
	default:
		w.write(keyText(v))
	}
}

func compareKeys(a, b Entry) int { return strings.Compare(a.Key, b.Key) }

// text writes a string in ASCII.
func (w *jsonWriter) text(text string) {
	const special, letters = "\"\\\n\r\t\b\f", `"\nrtbf`
	w.write(`"`)
	done := 0
	for i, r := range text {
		if r >= ' ' && r <= '~' && r != '"' && r != '\\' {
			continue
		}
		w.write(text[done:i])
		_, size := utf8.DecodeRuneInString(text[i:])
		done = i + size
		if known := strings.IndexRune(special, r); known >= 0 {
			w.write(`\` + letters[known:known+1])
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			w.write(fmt.Sprintf(`\u%04x`, unit))
		}
	}
	w.write(text[done:])
	w.write(`"`)
}
