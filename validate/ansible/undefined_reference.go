package ansible

import (
	"maps"
	"slices"
	"strings"

	"stocktake/internal/base/prose"
	"stocktake/internal/base/spelling"
	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var undefinedReference = &check.Rule{
	Name:    "undefined-reference",
	Summary: "Jinja refers to a variable, key or group that does not exist.",
	Why: "Ansible evaluates a value only when a task uses it, so the run stops halfway. It is an error in a variable that every " +
		"installation uses, and a warning in others. Facts, and names that the installer or the playbooks may define, are not reported.",
	Fix: "Define the name, pass it with `-e` here as you do to Ansible, or add `| default(...)`.",
	Run: jinjaFailures.Run(func(failures []*jinjaFailure, pass *check.Pass) {
		var undefined []*jinjaFailure
		helps, unknown := map[string]string{}, []string{}
		for _, failure := range failures {
			name := failure.Why.Name
			if failure.Why.Cause != inventory.Undefined || mayBeDefinedLater(pass.Subject, failure) {
				continue
			}
			if undefined = append(undefined, failure); helps[name] == "" {
				var isUnknown bool
				if helps[name], isUnknown = undefinedHelp(pass.Subject, name); isUnknown {
					unknown = append(unknown, name)
				}
			}
		}
		if len(unknown) >= manyUnknown && pass.Pack == nil {
			pass.Note("no file that was read defines " + prose.List(unknown) + "; pass them with -e, or name the roles' folder with --playbooks")
			for _, name := range unknown {
				delete(helps, name)
			}
		}
		for _, failure := range undefined {
			if help := helps[failure.Why.Name]; help != "" {
				reportFailure(pass, failure, help)
			}
		}
	}),
}

// manyUnknown is the number of undefined names from which an inventory plainly counts on roles or -e files that were not read.
const manyUnknown = 5

// mayBeDefinedLater reports whether what a template lacks may come to exist while the playbooks run.
func mayBeDefinedLater(s *check.Subject, failure *jinjaFailure) bool {
	name := failure.Why.Name
	for variable := range failure.hostsOf {
		if s.Installer.Defines != nil && s.Installer.Defines(name, variable) {
			return true
		}
	}
	// What the installer reads, it may give a default.
	entry, _ := s.Lookup(name)
	return entry.Read.Has(s.Release) || spelling.HasPrefix(name, s.Installer.InternalPrefixes...) || playsMayDefine(s, failure)
}

// playsMayDefine is also true where no play evaluates the template, since that then needs nothing.
func playsMayDefine(s *check.Subject, failure *jinjaFailure) bool {
	name := failure.Why.Name
	root, key, isPart := strings.Cut(name, ".")
	isEvaluated := func(variable string) bool {
		return strings.HasPrefix(variable, "ansible_") || s.Mentioned(variable) ||
			s.ReadNames().Reads(variable) && !isReadOnlyElsewhere(s, variable, failure.hostsOf[variable])
	}
	switch {
	case root == "groups" && (s.Plays.MayMakeGroup(key) || s.Inventory.Group(key) == nil && s.ReadNames().Supplies(key)):
		return true
	case root == "groups" && s.Inventory.Group(key) == nil && groupNames.Of(s).clearlyMeant(key) != "":
		return false
	case root == "hostvars" && s.Plays.MayAddHost(key):
		return true
	case isPart && s.Plays.MayReplace(root), !isPart && (s.Plays.SetsAtRunTime(name) || s.ReadNames().Supplies(name)):
		return true
	case s.Pack == nil && len(s.Plays.Plays) > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(failure.hostsOf)), isEvaluated):
		return true
	case isPart && s.Pack == nil && takesFromEmptyGroup(s, failure.definition):
		return true
	case isPart && root != "groups":
		return false
	}
	// What was not read may define anything. A near miss is left to the rule misspelt-reference.
	hosts := failure.hostsOf[failure.definition.Name]
	return len(hosts) > 0 && !slices.ContainsFunc(hosts, func(host *inventory.Host) bool {
		return !s.Plays.IsOpenFor(host) && (s.Pack != nil || !s.Plays.LacksPlaysFor(host))
	})
}

// isReadOnlyElsewhere reports whether all that reads a variable is known, and lies in plays that reach none of some hosts.
func isReadOnlyElsewhere(s *check.Subject, variable string, hosts []*inventory.Host) bool {
	readers := map[*playbooks.Play]bool{}
	for _, use := range s.Plays.Uses(variable) {
		if s.Plays.IsInventory(use.Expression.File) { // What fails by way of another variable is asked about in its own right.
			continue
		}
		steps := s.Plays.Steps(use.Expression)
		if use.OfHost || len(steps) == 0 {
			return false
		}
		for _, step := range steps {
			readers[step.Scope.Play] = true
		}
	}
	return len(readers) > 0 && !slices.ContainsFunc(hosts, func(host *inventory.Host) bool {
		return slices.ContainsFunc(s.Plays.TargetsOf(host), func(target *playbooks.Target) bool { return readers[target.Play] })
	})
}

// takesFromEmptyGroup reports whether a value is for a group that this inventory does without.
func takesFromEmptyGroup(s *check.Subject, definition *inventory.Definition) bool {
	for _, template := range definition.Value.Templates() {
		for _, reference := range jinja.Parse(template.Text).Outline().References {
			if reference.Name != "groups" || len(reference.Path) == 0 {
				continue
			}
			if group := s.Inventory.Group(reference.Path[0]); group != nil && len(group.Hosts()) == 0 {
				return true
			}
		}
	}
	return false
}

// undefinedHelp also reports whether the name is a variable that the inventory gives no hint of.
func undefinedHelp(s *check.Subject, name string) (help string, isUnknown bool) {
	if s.Sets(name) {
		return name + " is set only for other hosts; set it for these too, or add `| default(...)`", false
	}
	help, index := "set "+name+", pass it with -e, or add `| default(...)`", variableIndex
	if strings.Contains(name, ".") {
		help, index = "check the name or index, or add `| default(...)`", groupIndex
	}
	// In groups.web.7 the group is right.
	if near := index.Of(s).Nearest(name); near != "" && !strings.HasPrefix(name, near+".") {
		return "did you mean " + near + "?", false
	}
	return help, !strings.Contains(name, ".")
}

var variableIndex = check.Share(func(s *check.Subject) *spelling.Index {
	return spelling.NewIndex(slices.Concat(s.Names(), []string{
		"groups", "group_names", "hostvars", "inventory_hostname", "inventory_hostname_short", "inventory_dir", "playbook_dir",
	}))
})

var groupIndex = check.Share(func(s *check.Subject) *spelling.Index {
	var references []string
	for _, group := range s.Inventory.Groups() {
		references = append(references, "groups."+group.Name)
	}
	return spelling.NewIndex(references)
})
