// Package names learns which variables a set of files may read, without running
// any of them. Where that is unclear, a variable counts as read.
package names

import (
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/internal/jinja"
	"stocktake/inventory"
)

// Words is what has been learnt from one file. Its zero value is ready.
type Words struct {
	// variables are used in Jinja or are a role's defaults. mentions are all the
	// other words that could be handed to a lookup.
	variables, mentions []string
	// assigned are the variables that the file sets.
	assigned []string
	patterns []pattern
	// joinsWords is set if a lookup of variables puts an underscore between any two words.
	joinsWords bool
	// parts holds the strings of a plugin, which it may join into names.
	parts set
}

// Declare adds a name that counts as read, such as a role's default.
func (w *Words) Declare(name string) { w.variables = append(w.variables, name) }

// Mention adds a text that may be used as the name of a variable, or as a part of one.
func (w *Words) Mention(text string) { w.mentions = append(w.mentions, text) }

// Mentions reports whether a word is in one of the file's strings.
func (w *Words) Mentions(word string) bool { return slices.Contains(w.mentions, word) }

// LearnText adds every word of a text whose syntax is not known.
func (w *Words) LearnText(text string) {
	w.mentions = slices.AppendSeq(w.mentions, strings.FieldsFuncSeq(text, separatesWords))
}

// LearnConditions adds the words of a file that looks like tasks, which may be included under any name.
func (w *Words) LearnConditions(text string) {
	for _, key := range []string{"when:", "that:", "until:", `when":`, `that":`, `until":`} {
		if strings.Contains(text, key) {
			w.LearnText(text)
			return
		}
	}
}

// LearnInventory adds what a file of an inventory reads and sets, without parsing it.
func (w *Words) LearnInventory(text string) {
	w.LearnJinja(text)
	for end, c := range []byte(text) {
		if c == ':' || c == '=' {
			w.assigned = append(w.assigned, text[len(strings.TrimRightFunc(text[:end], spelling.InIdentifier)):end])
		}
	}
}

// LearnYAML adds what a file of plays, tasks or variables reads.
func (w *Words) LearnYAML(root *inventory.Value) { w.learnValue(root, "vars", false) }

// takesExpression reports whether a keyword's value may be Jinja without braces.
func takesExpression(key string) bool {
	return key == "when" || key == "until" || key == "that" || key == "var" || key == "loop" ||
		strings.HasSuffix(key, "_when") || strings.HasPrefix(key, "with_")
}

// learnValue learns from the value of a key. isBare is set where braces may be left out.
func (w *Words) learnValue(value *inventory.Value, key string, isBare bool) {
	if value.Kind == inventory.String {
		w.learnScalar(value.Text, key, isBare)
	}
	for _, item := range value.Items {
		w.learnValue(item, key, isBare)
	}
	for _, entry := range value.Entries {
		// Setting a variable does not read it, but any other key may be looked up as a name.
		if key != "vars" && key != "set_fact" || jinja.IsTemplate(entry.Key) {
			w.learnScalar(entry.Key, "", false)
		} else {
			w.assigned = append(w.assigned, entry.Key)
		}
		inner := lastPart(entry.Key)
		w.learnValue(entry.Value, inner, isBare || takesExpression(inner))
	}
}

func (w *Words) learnScalar(text, key string, isBare bool) {
	if isBare {
		w.learnExpression(text, "")
	}
	w.LearnJinja(text)
	switch {
	case strings.Contains(text, "var=") || strings.Contains(text, "that=") || key == "set_fact" || key == "group_by" || key == "add_host":
		w.LearnText(text)
	case !strings.ContainsAny(text, " \n") || jinja.IsTemplate(text):
		w.learnString(text, surroundings{})
	}
}

// lastPart returns a module's or plugin's name without its collection.
func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
