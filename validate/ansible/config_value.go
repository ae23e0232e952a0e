package ansible

import (
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/files"
	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	catalogue "stocktake/schema/ansible"
	"stocktake/validate/check"
)

var configValue = &check.Rule{
	Name:    "config-value",
	Summary: "A value in ansible.cfg is of the wrong type, is outside its choices, ends in a `#` comment, or misspells the inventory.",
	Why: "Ansible does not start with a number or a choice that it cannot read, and takes any word that is no boolean for false. " +
		"After a value only `;` starts a comment.",
	Fix: "Write what the message asks for, and put comments on lines of their own.",
	Run: check.Infallible(func(pass *check.Pass) {
		for _, entry := range pass.Inventory.Config().Entries {
			name := entry.Section + "." + entry.Key
			if entries := catalogue.Lookup(catalogue.Setting, name).In(versionsInUse(pass.Subject)); entries != nil && entry.Value != "" {
				findFaultySetting(pass, entry, entries)
			}
		}
		findMisspeltInventory(pass)
	}),
}

// findMisspeltInventory needs a file of almost that name, since many projects leave their inventory out of the repository.
func findMisspeltInventory(pass *check.Pass) {
	config := pass.Inventory.Config()
	entry := config.Entry("defaults", "inventory")
	stemOf := func(name string) string {
		for _, ending := range []string{".ini", ".yml", ".yaml", ".toml"} {
			name = strings.TrimSuffix(name, ending)
		}
		return name
	}
	for _, path := range config.Inventory {
		if entry == nil || !strings.Contains(entry.Value, filepath.Base(path)) || files.Exists(pass.Files, path) {
			continue
		}
		siblings, _ := pass.Files.ReadDir(filepath.Dir(path))
		for _, sibling := range siblings {
			a, b := stemOf(filepath.Base(path)), stemOf(sibling.Name())
			if spelling.Distance(a, b, 2) < 2 && spelling.Digits(a) == spelling.Digits(b) {
				pass.Warn(check.Place{Pos: entry.Pos, End: entry.End, Variable: entry.Key},
					"the inventory "+filepath.Base(path)+" does not exist, so Ansible finds no hosts", "did you mean "+sibling.Name()+"?")
				break
			}
		}
	}
}

func findFaultySetting(pass *check.Pass, entry inventory.ConfigEntry, entries catalogue.Entries) {
	at := check.Place{Pos: entry.Pos, End: entry.End, Variable: entry.Key}
	value := &inventory.Value{Kind: inventory.String, Text: strings.Trim(entry.Value, `"'`)}
	problem := problemOfValue(pass.Subject, entries[0].Name, entries, value)
	// A plugin reads its settings only when it is used.
	problem.breaks = problem.breaks && slices.ContainsFunc(entries, func(e catalogue.Entry) bool { return e.Plugin == "" })

	before, _, hasComment := strings.Cut(strings.ReplaceAll(value.Text, "\t", " "), " #")
	isOn, isBoolean := booleanOf(&inventory.Value{Kind: inventory.String, Text: before})
	switch {
	case hasComment && isBoolean && !isOn && entries[0].Type == catalogue.Boolean: // It comes to false all the same.
	case hasComment && (problem.want != "" || entries[0].Type == catalogue.List || !strings.Contains(strings.TrimSpace(before), " ")) &&
		entry.Key != "ansible_managed" && !strings.Contains(before, "\n"):
		pass.Report(check.ErrorIf(problem.breaks), at, "the # and the comment after it become part of the value of "+entry.Key,
			"move the comment to a line of its own")
	case problem.want != "":
		problem.report(pass, at, entry.Key, value)
	}
}
