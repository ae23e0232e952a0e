package validate

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"stocktake/inventory"
	"stocktake/schema"
)

var (
	ruleMisspelt = &Rule{
		Name:    "misspelt-variable",
		Summary: "No release reads a variable, and its name is close to one that the installer reads.",
		Why:     "Ansible accepts any name. The installer goes on with its default, and says nothing.",
		Fix:     "Use the name that the message suggests. A variable that another one refers to counts as your own, and is not reported.",
	}
	ruleDead = &Rule{
		Name:    "dead-variable",
		Summary: "The release no longer reads a variable.",
		Why:     "The setting stays in the inventory and looks as if it were in force, but it has no effect.",
		Fix:     "Use the replacement that the message names, or remove the variable. `--fix` does either where the value can stay as it is.",
	}
	ruleFuture = &Rule{
		Name:    "future-variable",
		Summary: "Only a later release reads a variable.",
		Why:     "It was probably copied from the manual of another release, and has no effect on this one.",
		Fix:     "Remove it until the upgrade, or check that the inventory names the right release.",
	}
	ruleRefused = &Rule{
		Name:    "refused-variable",
		Summary: "The installer stops if a variable is set.",
		Why:     "From 3.9 on, the installer refuses some variables that it used to read, whatever their value.",
		Fix:     "Use the replacement that the message names, or remove the variable.",
	}
	ruleDeprecated = &Rule{
		Name:    "deprecated-variable",
		Summary: "The release still reads a variable, but warns that it is going away.",
		Why:     "Deprecated variables often work only in part, and a later release ignores or refuses them.",
		Fix:     "Use the replacement that the message names.",
	}
)

func nameFamily() family {
	return family{
		title: "Variable names",
		rules: []*Rule{ruleMisspelt, ruleDead, ruleFuture, ruleRefused, ruleDeprecated},
		check: func(p *pass) {
			c := nameCheck{
				pass: p, repairer: newRepairer(p.inv), renamedTo: map[string]bool{},
				vocabulary: sync.OnceValue(func() *vocabulary { return newVocabulary(p.Release) }),
				helpers:    sync.OnceValue(func() map[string]bool { return referencedNames(p.inv) }),
			}
			for _, name := range p.names {
				if fault := c.judge(name); fault != nil {
					c.reportName(name, fault)
				}
			}
		},
	}
}

type nameCheck struct {
	*pass
	repairer   *repairer
	vocabulary func() *vocabulary
	// helpers are the variables that others refer to, which have a use of their own.
	helpers func() map[string]bool
	// renamedTo keeps two repairs from leading to one name.
	renamedTo map[string]bool
}

// A nameFault is what is wrong with a name, wherever it is set.
type nameFault struct {
	rule          *Rule
	message, help string
	// rename is the name that takes the same value. If drop is set, none is needed.
	rename string
	drop   bool
}

func referencedNames(inv *inventory.Inventory) map[string]bool {
	names := map[string]bool{}
	for _, definition := range inv.Definitions() {
		for _, name := range definition.References() {
			names[name] = names[name] || name != definition.Name
		}
	}
	return names
}

func (c nameCheck) judge(name string) *nameFault {
	entry, known := schema.Lookup(name)
	switch {
	case isAnsibleVariable(name):
		return nil
	case !known:
		return c.judgeUnknown(name)
	case c.refuses(entry):
		return c.advise(entry, ruleRefused, fmt.Sprintf("the installer of %s refuses %s", c.Release, name))
	case entry.Live(c.Release) && entry.Deprecated.Has(c.Release):
		fault := c.advise(entry, ruleDeprecated, fmt.Sprintf("%s is deprecated in %s", name, c.Release))
		fault.drop = false
		return fault
	case entry.Read.Has(c.Release) || !meansInstaller(entry) || c.helpers()[name]:
		return nil
	case entry.Early.Has(c.Release) && !c.upgrading():
		// Nothing says which build is in use, but an upgrade will be to the last one.
		return nil
	}
	read := entry.Read.List()
	later, _ := slices.BinarySearch(read, c.Release)
	switch {
	case len(read) == 0:
		return c.advise(entry, ruleDead, fmt.Sprintf("the installer of %s does not read %s", c.Release, name))
	case later == 0:
		return &nameFault{
			rule: ruleFuture, message: fmt.Sprintf("%s has no effect on %s: the first release to read it is %s", name, c.Release, read[0]),
			help: c.predecessorHelp(name),
		}
	}
	fault := c.advise(entry, ruleDead, fmt.Sprintf("%s has no effect on %s: the last release to read it was %s", name, c.Release, read[later-1]))
	if later < len(read) {
		fault.help, fault.rename, fault.drop = fmt.Sprintf("it is read again from %s on", read[later]), "", false
	}
	if entry.Early.Has(c.Release) {
		fault.message += ", apart from early builds of " + c.Release.String()
	}
	return fault
}

// refuses reports whether the installer comes across a variable that it refuses.
func (c nameCheck) refuses(entry schema.Entry) bool {
	if !entry.Refused.Has(c.Release) {
		return false
	}
	// What 3.9 refuses is no part of the checks that can be skipped.
	checked := c.Value(c.FirstMaster(), "_sanity_checks")
	if checked.Is(inventory.Bool) && !checked.Bool && !entry.Refused.Has(9) {
		return false
	}
	return slices.ContainsFunc(c.hostsIn(installerGroups()...), func(host *inventory.Host) bool { return host.Definition(entry.Name) != nil })
}

func (c nameCheck) judgeUnknown(name string) *nameFault {
	if isInternal(name) || c.reads(name) || c.helpers()[name] {
		return nil
	}
	meant, slip := c.vocabulary().meant(name)
	if meant == "" {
		return nil
	}
	fault := &nameFault{rule: ruleMisspelt, message: "no release reads " + name, help: "did you mean " + meant + "?"}
	switch entry, _ := schema.Lookup(meant); {
	case !entry.Live(c.Release):
		fault.help = fmt.Sprintf("it looks like %s, which %s does not read either; %s", meant, c.Release, c.advise(entry, nil, "").help)
	case slip && !entry.Deprecated.Has(c.Release):
		fault.rename = meant
	case !slip:
		fault.help = "remove it, unless a playbook of your own reads it; could it be " + meant + "?"
	}
	return fault
}

// advise says what to do about a variable that the release has left behind.
func (c nameCheck) advise(entry schema.Entry, rule *Rule, message string) *nameFault {
	fault := &nameFault{rule: rule, message: message, help: entry.Advice, drop: entry.Droppable}
	replacements := slices.DeleteFunc(slices.Clone(entry.Replacements), func(name string) bool { return !c.reads(name) })
	switch {
	case len(replacements) > 0:
		fault.help = withDoc("use "+strings.Join(replacements, ", "), entry.Advice)
		if entry.Renamed {
			fault.rename = replacements[0]
		}
	case entry.Advice == "":
		fault.help, fault.drop = "remove it", true
		if near := nearestWord(entry.Name, c.vocabulary().live); near != "" {
			fault.help, fault.drop = "remove it, or did you mean "+near+"?", false
		}
	}
	return fault
}

// predecessorHelp names what the release has in place of a later variable.
func (c nameCheck) predecessorHelp(name string) string {
	for entry := range schema.Entries() {
		if entry.Renamed && entry.Replacements[0] == name && entry.Live(c.Release) {
			return fmt.Sprintf("in %s it is called %s", c.Release, entry.Name)
		}
	}
	if near := nearestWord(name, c.vocabulary().live); near != "" {
		return "remove it, or did you mean " + near + "?"
	}
	return "remove it until the upgrade, or name the right release in openshift_release"
}

// meansInstaller also takes in a component's name that never had an effect, where the catalogue says why.
func meansInstaller(entry schema.Entry) bool {
	return isDistinctive(entry) || hasComponentPrefix(entry.Name) && entry.Read == 0 && entry.Advice != ""
}
