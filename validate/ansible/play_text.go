package ansible

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/validate/check"
)

// This file searches the text of the plays, for what their model does not show.

// playText is the text of the plays, roles and templates, without the lines that are comments.
var playText = check.Share(func(s *check.Subject) string {
	var text strings.Builder
	for _, file := range s.Plays.Files {
		if _, inVarsFolder := varsFolderOf(file.Path); inVarsFolder || s.Plays.IsInventory(file) {
			continue
		}
		for _, line := range file.Lines() {
			if !strings.HasPrefix(strings.TrimSpace(line), "#") {
				text.WriteString(line)
				text.WriteByte('\n')
			}
		}
	}
	return text.String()
})

// playsMention reports whether the plays have some text, other than as a part of a longer word.
func playsMention(s *check.Subject, word string) bool {
	known := mentionedWords.Of(s)
	if _, isKnown := known[word]; !isKnown {
		known[word] = hasWhole(playText.Of(s), word)
	}
	return known[word]
}

var mentionedWords = check.Share(func(*check.Subject) map[string]bool { return map[string]bool{} })

func hasWhole(text, word string) bool {
	joins := func(i int) bool { return i >= 0 && i < len(text) && (spelling.InIdentifier(text[i]) || text[i] == '-') }
	for from := 0; word != ""; from++ {
		i := strings.Index(text[from:], word)
		if i < 0 {
			break
		}
		from += i
		if end := from + len(word); !joins(from-1) && (!joins(end) || !joins(end-1)) {
			return true
		}
	}
	return false
}

// playsSet reports whether the plays may set one of some variables or keywords.
func playsSet(s *check.Subject, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return s.Plays.MayReplace(name) || playsMention(s, name+":") })
}

// playsName reports whether the plays have a word where it may stand for a group or a host.
func playsName(s *check.Subject, word string) bool {
	text := playText.Of(s)
	for _, form := range []string{"'%s'", `"%s"`, "groups.%s", "hostvars.%s", "delegate_to: %s"} {
		if strings.Contains(text, fmt.Sprintf(form, word)) {
			return true
		}
	}
	return s.Plays.AimsAt(word)
}
