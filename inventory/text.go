package inventory

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// A byteOrderMark is the bytes that announce a file's encoding, if any do.
type byteOrderMark string

const (
	markUTF8    byteOrderMark = "\xef\xbb\xbf"
	markUTF16LE byteOrderMark = "\xff\xfe"
	markUTF16BE byteOrderMark = "\xfe\xff"
)

func markOf(data []byte) byteOrderMark {
	for _, mark := range []byteOrderMark{markUTF8, markUTF16LE, markUTF16BE} {
		if bytes.HasPrefix(data, []byte(mark)) {
			return mark
		}
	}
	return ""
}

// A source is the decoded text of a file or an option. It converts between
// byte offsets and positions.
type source struct {
	name string
	text string
	// secret marks text that was decrypted.
	secret bool
	// sops marks text whose values SOPS has encrypted.
	sops bool
	mark byteOrderMark
	// starts holds the offset of each line.
	starts []int
	ascii  bool
	// last is the latest conversion. The next one counts characters from there,
	// so that a long line costs linear time.
	last struct{ offset, line, column int }
}

// lineBreaks are the characters at which Python splits lines.
const lineBreaks = "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"

func newSource(name, text string) *source {
	s := &source{name: name, text: text, ascii: true}
	s.starts = make([]int, 1, strings.Count(text, "\n")+1)
	for i, r := range text {
		if r >= ' ' && r < utf8.RuneSelf {
			continue
		}
		s.ascii = s.ascii && r < utf8.RuneSelf
		if strings.ContainsRune(lineBreaks, r) && !strings.HasPrefix(text[i:], "\r\n") {
			s.starts = append(s.starts, i+utf8.RuneLen(r))
		}
	}
	return s
}

// line returns the text of a line, counted from 1, without its end.
func (s *source) line(number int) string {
	if number == len(s.starts) {
		return s.text[s.starts[number-1]:]
	}
	text := s.text[s.starts[number-1]:s.starts[number]]
	_, size := utf8.DecodeLastRuneInString(text)
	return strings.TrimSuffix(text[:len(text)-size], "\r")
}

// span returns whole lines, with their ends.
func (s *source) span(first, last int) string {
	if last >= len(s.starts) {
		return s.text[s.starts[first-1]:]
	}
	return s.text[s.starts[first-1]:s.starts[last]]
}

func (s *source) lines() []string {
	lines := make([]string, len(s.starts))
	for i := range lines {
		lines[i] = s.line(i + 1)
	}
	if last := len(lines) - 1; lines[last] == "" {
		return lines[:last]
	}
	return lines
}

func (s *source) pos(offset int) Position {
	at := &s.last
	if at.line == 0 || offset < s.starts[at.line-1] || at.line < len(s.starts) && offset >= s.starts[at.line] {
		line, _ := slices.BinarySearch(s.starts, offset+1)
		at.offset, at.line, at.column = s.starts[line-1], line, 1
	}
	switch {
	case s.ascii:
		at.column += offset - at.offset
	case offset >= at.offset:
		at.column += utf8.RuneCountInString(s.text[at.offset:offset])
	default:
		at.column -= utf8.RuneCountInString(s.text[offset:at.offset])
	}
	at.offset = offset
	return Position{File: s.name, Line: at.line, Column: at.column}
}

// offset is the inverse of pos. A place past the end of the text gives its length.
func (s *source) offset(line, column int) int {
	if line > len(s.starts) {
		return len(s.text)
	}
	if s.ascii {
		return min(s.starts[line-1]+column-1, len(s.text))
	}
	at := &s.last
	if at.line != line {
		at.offset, at.line, at.column = s.starts[line-1], line, 1
	}
	for ; at.column < column && at.offset < len(s.text); at.column++ {
		_, size := utf8.DecodeRuneInString(s.text[at.offset:])
		at.offset += size
	}
	for ; at.column > column; at.column-- {
		_, size := utf8.DecodeLastRuneInString(s.text[:at.offset])
		at.offset -= size
	}
	return at.offset
}

// startOf is the position of a problem with a file as a whole.
func startOf(file string) Position { return Position{File: file, Line: 1, Column: 1} }

// notUTF8 reports the first byte from start up to end that is not UTF-8.
func (s *source) notUTF8(start, end int) (Problem, bool) {
	if s.ascii || utf8.ValidString(s.text[start:end]) {
		return Problem{}, false
	}
	for {
		r, size := utf8.DecodeRuneInString(s.text[start:end])
		if r == utf8.RuneError && size == 1 {
			return syntaxError(s.pos(start), "this character is not UTF-8", "save the file as UTF-8"), true
		}
		start += size
	}
}
