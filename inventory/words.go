package inventory

import "strings"

// A word is one part of a host line, as Python's shlex splits it. The shell
// libraries differ from shlex on comments and escapes, and keep no offsets.
type word struct {
	// text is the word without its quotes and escapes.
	text string
	// start and end are the offsets of the word as written.
	start, end int
	// offsets holds where each byte of text is written. It is nil for a word
	// without quotes and escapes.
	offsets []int
}

// offset returns where the byte at index i of the text is written.
func (w *word) offset(i int) int {
	switch {
	case w.offsets == nil:
		return w.start + i
	case i < len(w.offsets):
		return w.offsets[i]
	default:
		return w.end
	}
}

// splitWords appends the words of text[start:end], up to a comment. The second
// result is the offset of a quote or backslash that is left open, or -1.
func splitWords(words []word, text string, start, end int) ([]word, int) {
	for at := start; at < end && text[at] != '#'; {
		if text[at] == ' ' || text[at] == '\t' {
			at++
			continue
		}
		w := word{start: at}
		for at < end && !endsWord(text[at]) && text[at] != '"' && text[at] != '\'' && text[at] != '\\' {
			at++
		}
		w.text, w.end = text[w.start:at], at
		if at < end && !endsWord(text[at]) {
			if open := w.unquote(text[:end]); open >= 0 {
				return words, open
			}
		}
		words, at = append(words, w), w.end
	}
	return words, -1
}

func endsWord(c byte) bool { return c == ' ' || c == '\t' || c == '#' }

// unquote reads the word again from its start, and returns the offset of what
// is left open, or -1.
func (w *word) unquote(line string) int {
	var text strings.Builder
	var quote byte
	opened := -1
	w.offsets = []int{}
	for w.end = w.start; w.end < len(line) && (quote != 0 || !endsWord(line[w.end])); w.end++ {
		switch c := line[w.end]; {
		case quote != 0 && c == quote:
			quote, opened = 0, -1
			continue
		case quote == 0 && (c == '"' || c == '\''):
			quote, opened = c, w.end
			continue
		case c == '\\' && quote != '\'':
			if w.end+1 == len(line) {
				return w.end
			}
			if next := line[w.end+1]; quote == 0 || next == '"' || next == '\\' {
				w.end++
			}
		}
		text.WriteByte(line[w.end])
		w.offsets = append(w.offsets, w.end)
	}
	w.text = text.String()
	return opened
}
