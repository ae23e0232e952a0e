package inventory

import (
	"strings"
	"testing"
)

func editOf(line, column, endLine, endColumn int, text string) Edit {
	return Edit{Start: Position{"f", line, column}, End: Position{"f", endLine, endColumn}, Text: text}
}

func TestEditsChangeNoOtherByte(t *testing.T) {
	const before, after = "é=1 b=2\ndead=1\nlast=3", "é=1 b=\"2\"\nnew\nname=3"
	edits := []Edit{editOf(3, 1, 3, 5, "new\nname"), editOf(1, 7, 1, 8, `"2"`), editOf(2, 1, 3, 1, ""), editOf(1, 7, 1, 8, `"2"`)}
	for name, save := range map[string]func(string) string{
		"plain":             encoded(""),
		"byte-order mark":   encoded(markUTF8),
		"UTF-16":            encoded(markUTF16LE),
		"UTF-16 big-endian": encoded(markUTF16BE),
		"Windows line ends": strings.NewReplacer("\n", "\r\n").Replace,
		"Latin-1":           strings.NewReplacer("é", "\xe9").Replace,
	} {
		if got, err := ApplyEdits([]byte(save(before)), edits); err != nil || string(got) != save(after) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestDeletingALastLineWithoutItsEnd(t *testing.T) {
	if got, err := ApplyEdits([]byte("a\nb"), []Edit{editOf(2, 1, 3, 1, "")}); err != nil || string(got) != "a\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRefusedEdits(t *testing.T) {
	for _, c := range []struct {
		text, want string
		edits      []Edit
	}{
		{"abcd", "overlap", []Edit{editOf(1, 1, 1, 3, "x"), editOf(1, 2, 1, 4, "y")}},
		{"ab\ncd", "within the file", []Edit{editOf(1, 1, 1, 5, "x")}},
		{"ab", "within the file", []Edit{editOf(5, 1, 5, 1, "x")}},
		{"ab", "within the file", []Edit{editOf(1, 2, 1, 1, "x")}},
		{"ab", "within the file", []Edit{{}}},
		{"$ANSIBLE_VAULT;1.1;AES256\n00", "encrypted", nil},
		{"\xff\xfea\x00b", "UTF-16", nil},
	} {
		if _, err := ApplyEdits([]byte(c.text), c.edits); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q, %v: got %v", c.text, c.edits, err)
		}
	}
}
