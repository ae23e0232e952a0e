package jinja

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

// onText makes a builtin of a function on the text of its input.
func onText(change func(string) string) func(*call) *Value {
	return func(c *call) *Value { return NewString(change(c.str(c.in))) }
}

func textFilters() builtins {
	return builtins{
		"string":     onText(func(text string) string { return text }),
		"safe":       onText(func(text string) string { return text }),
		"lower":      onText(strings.ToLower),
		"upper":      onText(strings.ToUpper),
		"capitalize": onText(capitalize),
		"title": onText(func(text string) string {
			return title(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-({[<", r) })
		}),
		"trim":     func(c *call) *Value { return NewString(strings.Trim(c.str(c.in), c.text(0, "chars", blanks))) },
		"replace":  replace,
		"split":    split,
		"indent":   indent,
		"quote":    onText(shellQuote),
		"basename": onText(func(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }),
		"dirname":  onText(dirname),
		"splitext": func(c *call) *Value {
			name := textOf(c.in)
			extension := path.Ext(strings.TrimLeft(name[strings.LastIndexByte(name, '/')+1:], "."))
			return newTuple(NewString(strings.TrimSuffix(name, extension)), NewString(extension))
		},
		"expanduser": func(c *call) *Value {
			if name := textOf(c.in); name == "~" || strings.HasPrefix(name, "~/") {
				return c.binary("+", c.scope.Lookup("env", "HOME"), NewString(name[1:]))
			} else if strings.HasPrefix(name, "~") {
				c.unsupported()
			}
			return c.in
		},
		"format": func(c *call) *Value {
			if args := c.positional(); len(args) > 0 {
				return c.percentFormat(c.str(c.in), newTuple(args...))
			}
			return c.percentFormat(c.str(c.in), c.keywords())
		},
	}
}

func capitalize(text string) string { return title(text, func(rune) bool { return false }) }

// title puts the first letter of each word in upper case, and the others in lower case.
func title(text string, separates func(rune) bool) string {
	starts := true
	return strings.Map(func(r rune) rune {
		change := unicode.ToLower
		if starts {
			change = unicode.ToUpper
		}
		starts = separates(r)
		return change(r)
	}, text)
}

func replace(c *call) *Value {
	text, old, with := c.str(c.in), c.str(c.required(0, "old")), c.str(c.required(1, "new"))
	c.spendTimes(int64(strings.Count(text, old)), len(with))
	return NewString(strings.Replace(text, old, with, int(c.number(2, "count", -1))))
}

func indent(c *call) *Value {
	width := c.number(0, "width", 4)
	first, blank := c.flag(1, "first") || c.flag(-1, "indentfirst"), c.flag(2, "blank")
	c.spendTimes(width, 1+strings.Count(textOf(c.in), "\n"))
	c.spend(strings.Count(c.in.Text, "\n"))
	lines, margin := strings.Split(c.in.Text, "\n"), strings.Repeat(" ", int(max(width, 0)))
	for i, line := range lines {
		if i == 0 && first || i > 0 && (blank || line != "") {
			lines[i] = margin + line
		}
	}
	return NewString(strings.Join(lines, "\n"))
}

// shellQuote quotes exactly as Python's shlex does.
func shellQuote(text string) string {
	needsQuotes := func(r rune) bool {
		return r >= utf8.RuneSelf || !isWordByte(byte(r)) && !strings.ContainsRune("@%+=:,./-", r)
	}
	if text != "" && !strings.ContainsFunc(text, needsQuotes) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'"
}

func dirname(name string) string {
	dir, _ := path.Split(name)
	if trimmed := strings.TrimRight(dir, "/"); trimmed != "" {
		return trimmed
	}
	return dir
}
