package ansible

import (
	"strings"

	"stocktake/internal/base/mask"
	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/validate/check"
)

var lostCharacters = &check.Rule{
	Name:    "lost-characters",
	Summary: "A `#` cuts a value short, or a backslash drops out of it.",
	Why: "A host line is split as a shell would split it: a `#` starts a comment even inside a word, and a backslash only " +
		"escapes. Under `:vars` a `#` ends a number. In YAML a `#` after a blank starts a comment.",
	Fix: "Put single quotes around the value.",
	Run: check.Infallible(func(pass *check.Pass) {
		for _, definition := range pass.Inventory.Definitions() {
			if definition.Syntax != inventory.INIHostLine && definition.Syntax != inventory.INIVars {
				continue
			}
			if lines := pass.Lines(definition.Pos.File); definition.End.Line <= len(lines) {
				if line := lines[definition.End.Line-1]; strings.Contains(line, "#") || strings.Contains(line, `\`) {
					findLostInINI(pass, definition)
				}
			}
		}
		eachScalar(pass.Inventory.Definitions(), func(definition *inventory.Definition, name string, value *inventory.Value) {
			switch {
			case definition.Syntax != inventory.YAML:
			case value.Kind == inventory.Null:
				findLostInYAML(pass, definition, name, value)
			case value.Kind == inventory.String && !value.Secret:
				findCutInYAML(pass, definition, name, value)
			}
		})
	}),
}

func findLostInINI(pass *check.Pass, definition *inventory.Definition) {
	_, rest, _ := pass.Around(definition.Value.Pos)
	_, after, _ := pass.Around(definition.End)
	if len(after) > len(rest) || definition.Misread {
		return
	}
	written, onHostLine := rest[:len(rest)-len(after)], definition.Syntax == inventory.INIHostLine
	isQuoted := strings.ContainsAny(written, `'"`)
	cutOff, _, _ := strings.Cut(strings.ReplaceAll(after, "\t", " "), " ")
	var message string
	switch escape := strings.IndexByte(written, '\\'); {
	// After a quote, or with a blank behind it, the # is likelier to be meant as a comment.
	case strings.HasPrefix(cutOff, "#") && len(cutOff) > 1 && !isQuoted && (onHostLine || isNumber(written)):
		message = "the # starts a comment, which cuts the value of " + definition.Name + " short"
	case onHostLine && !isQuoted && escape >= 0 && escape+1 < len(written) && spelling.InIdentifier(written[escape+1]):
		message, cutOff = "a host line drops the backslash from the value of "+definition.Name, ""
	default:
		return
	}
	end := definition.End
	end.Column += len([]rune(cutOff))
	f := warnOfLoss(pass, definition, definition.Name, definition.Value.Pos, message)
	f.Covers = check.Span{Start: definition.Value.Pos, End: end}
	// Python reads the text again, and would take what follows a number for a comment once more.
	if whole := written + cutOff; !strings.ContainsAny(cutOff, `'"`) && (cutOff == "" || !strings.ContainsAny(whole, "\\$`")) {
		quoted := "'" + whole + "'"
		if onHostLine && cutOff != "" {
			quoted = check.Quoted(definition.Syntax, whole)
		}
		if !f.Confidential {
			f.Repair = &check.Repair{Start: definition.Value.Pos, End: end, Text: quoted, Summary: "quote the value"}
		}
	}
}

// findLostInYAML tells `colour: #fff` from `colour: #unset for now` by the name and by the lack of blanks.
func findLostInYAML(pass *check.Pass, definition *inventory.Definition, name string, value *inventory.Value) {
	lines := pass.Lines(value.Pos.File)
	if value.Pos.Line < 1 || value.Pos.Line > len(lines) {
		return
	}
	_, rest, found := strings.Cut(lines[value.Pos.Line-1], name+":")
	comment, isComment := strings.CutPrefix(strings.TrimSpace(rest), "#")
	if !found || !isComment || comment == "" || strings.ContainsAny(comment, " \t\"'") {
		return
	}
	isColour := len(comment) == 6 && strings.Trim(strings.ToLower(comment), "0123456789abcdef") == "" && !isNumber(comment)
	if isColour || mask.IsSecretName(name) || spelling.HasWord(name, "color", "colour", "channel", "channels", "room") {
		pos := inventory.Position{File: value.Pos.File, Line: value.Pos.Line}
		pos.Column = len([]rune(strings.TrimSuffix(lines[pos.Line-1], strings.TrimLeft(rest, " \t")))) + 1
		warnOfLoss(pass, definition, name, pos, "the # starts a comment, so "+name+" is null")
	}
}

// findCutInYAML tells `motd: Welcome to node #1` from a comment by the lack of a blank after the #, and by the digit.
func findCutInYAML(pass *check.Pass, definition *inventory.Definition, name string, value *inventory.Value) {
	lines := pass.Lines(value.Pos.File)
	if value.Pos.Line < 1 || value.Pos.Line > len(lines) {
		return
	}
	before, cutOff, found := strings.Cut(lines[value.Pos.Line-1], " #")
	if !found || value.Text == "" || !strings.HasSuffix(before, " "+value.Text) || spelling.Digits(cutOff) == "" {
		return
	}
	word, _, _ := strings.Cut(cutOff, " ")
	if isNumber(word) && strings.Contains(value.Text, " ") || word == cutOff && mask.IsSecretName(name) {
		warnOfLoss(pass, definition, name, value.Pos, "the # starts a comment, which cuts the value of "+name+" short")
	}
}

// warnOfLoss hides the line of a secret: the part that is cut off is not known to be one.
func warnOfLoss(pass *check.Pass, definition *inventory.Definition, name string, pos inventory.Position, message string) *check.Finding {
	f := pass.Warn(in(pass, definition, pos), message, "put single quotes around the whole value")
	f.Confidential = mask.IsSecretName(name)
	return f
}
