package ansible

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
	"stocktake/playbooks"
	catalogue "stocktake/schema/ansible"
	"stocktake/validate/check"
)

// A valueProblem is what is wrong with the value of a variable or setting. Its zero value is none.
type valueProblem struct {
	// want completes "must be".
	want, help string
	breaks     bool
}

func (f valueProblem) report(pass *check.Pass, at check.Place, name string, value *inventory.Value) {
	pass.Report(check.ErrorIf(f.breaks), at, name+" must be "+f.want+", not "+check.Quote(value), f.help)
}

// problemOfValue finds a problem only if every part of Ansible that gives the name a type refuses the value.
func problemOfValue(s *check.Subject, name string, entries catalogue.Entries, value *inventory.Value) (problem valueProblem) {
	if kind, choosesPlugin := pluginKinds[name]; choosesPlugin {
		return problemOfPlugin(s, kind, value)
	}
	for _, entry := range entries {
		// A collection may have changed its plugin since.
		if entry.Moved || entry.Type == "" && entry.Choices == nil {
			continue
		}
		found := problemOfType(entry, value)
		if found.want == "" {
			return found
		}
		problem = cmp.Or(problem, found)
	}
	return problem
}

const highestPort = 65535

func problemOfType(entry catalogue.Entry, value *inventory.Value) valueProblem {
	text := strings.TrimSpace(constraint.Text(value))
	isCollection := value.Kind == inventory.List || value.Kind == inventory.Dict
	switch entry.Type {
	case catalogue.Boolean:
		if _, isBoolean := booleanOf(value); !isBoolean {
			return valueProblem{"true or false", "Ansible also takes yes, no, on, off, 1 and 0", false}
		}
		return valueProblem{}
	case catalogue.Integer, catalogue.Float:
		number, err := strconv.ParseFloat(text, 64)
		if strings.HasSuffix(strings.ToLower(entry.Option), "port") && (err != nil || number < 0 || number > highestPort) {
			return valueProblem{"a port from 1 to 65535", "write only the number", true}
		} else if err != nil && value.Kind != inventory.Bool {
			return valueProblem{"a number", "write only the number, with no unit", true}
		}
	case catalogue.String, catalogue.Path:
		if isCollection {
			return valueProblem{"text", "write it as one string, in quotes", true}
		}
	}
	if entry.Choices == nil || entry.Type == catalogue.List || slices.Contains(entry.Choices, text) {
		return valueProblem{}
	}
	help := "choose one of those"
	if meant := spelling.NewVocabulary(entry.Choices).Nearest(text); meant != "" {
		help = "did you mean " + meant + "?"
	}
	return valueProblem{"one of " + strings.Join(entry.Choices, ", "), help, true}
}

// booleanOf reads a value as Ansible reads a switch.
func booleanOf(value *inventory.Value) (isOn, isBoolean bool) {
	if value == nil || value.Kind > inventory.String {
		return false, false
	}
	word := strings.ToLower(strings.TrimSpace(constraint.Text(value)))
	isOn = slices.Contains([]string{"true", "t", "yes", "y", "on", "1"}, word)
	return isOn, isOn || slices.Contains([]string{"false", "f", "no", "n", "off", "0"}, word)
}

// pluginKinds holds the variables and settings whose value is the name of a plugin.
var pluginKinds = map[string]catalogue.Kind{
	"ansible_connection": catalogue.Connection, "defaults.transport": catalogue.Connection,
	"ansible_become_method": catalogue.Become, "privilege_escalation.become_method": catalogue.Become,
	"ansible_shell_type": catalogue.Shell,
}

// guessedPlugins are what people write for a plugin of another name.
var guessedPlugins = map[catalogue.Kind]map[string]string{
	catalogue.Connection: {"localhost": "local", "windows": "winrm", "openssh": "ssh", "remote": "ssh"},
	catalogue.Become: {
		"root": "sudo", "yes": "sudo", "true": "sudo", "sudo su": "sudo", "sudo su -": "sudo", "sudo -i": "sudo", "su -": "su",
	},
	catalogue.Shell: {"bash": "sh", "zsh": "sh", "ksh": "sh", "/bin/sh": "sh", "/bin/bash": "sh", "pwsh": "powershell"},
}

// problemOfPlugin finds only near misses, since any other name may be a collection's.
func problemOfPlugin(s *check.Subject, kind catalogue.Kind, value *inventory.Value) valueProblem {
	name := strings.TrimPrefix(constraint.Text(value), "ansible.builtin.")
	if len(catalogue.Lookup(kind, name)) > 0 || strings.Contains(name, ".") {
		return valueProblem{}
	}
	meant := cmp.Or(guessedPlugins[kind][strings.ToLower(name)], spelling.NewVocabulary(catalogue.All(kind).Names()).Nearest(name))
	hasOwn := s.Inventory.Config().Entry("defaults", string(kind)+"_plugins") != nil ||
		slices.ContainsFunc(s.Plays.Files, func(file *playbooks.File) bool { return filepath.Base(file.Path) == name+".py" })
	if meant == "" || hasOwn {
		return valueProblem{}
	}
	return valueProblem{"the name of a " + string(kind) + " plugin", "did you mean " + meant + "?", true}
}
