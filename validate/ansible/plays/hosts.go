package plays

import (
	"maps"
	"slices"

	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

// A hostSet is the hosts of a play that are in the same groups, and get a variable from the same place in the inventory.
type hostSet struct {
	// definition is nil if the inventory does not give them the variable.
	definition *inventory.Definition
	hosts      []*inventory.Host
}

// hostSets lets a rule look at a variable once for each set of hosts, and not once for each host.
type hostSets map[hostSetsKey][]hostSet

// Plays with the same pattern share their list of hosts.
type hostSetsKey struct {
	hosts inventory.HostListID
	name  string
}

var sharedHostSets = check.Share(func(*check.Subject) hostSets { return hostSets{} })

// setsOf splits some of a play's hosts by what the inventory says about a variable.
func setsOf(s *check.Subject, hosts []*inventory.Host, name string) []hostSet {
	if len(hosts) == 0 {
		return nil
	}
	known, key := sharedHostSets.Of(s), hostSetsKey{inventory.IDOf(hosts), name}
	if known[key] == nil {
		type class struct {
			groups     **inventory.Group
			definition *inventory.Definition
		}
		classOf := func(host *inventory.Host) class { return class{&host.Groups()[0], host.Definition(name)} }
		for _, set := range inventory.SplitBy(hosts, classOf) {
			known[key] = append(known[key], hostSet{definition: set[0].Definition(name), hosts: set})
		}
	}
	return known[key]
}

func anyHas(hosts []*inventory.Host, name string) bool {
	return slices.ContainsFunc(hosts, func(host *inventory.Host) bool { return host.Definition(name) != nil })
}

// hostsOf lists the hosts on which a plain run takes the play of a step.
func hostsOf(s *check.Subject, step playbooks.Step) []*inventory.Host {
	return s.Plays.Target(step.Scope.Play).Hosts
}

// definitionsByName holds the assignments of all those inventories, each place once.
var definitionsByName = check.Share(func(s *check.Subject) map[string][]*inventory.Definition {
	byName, seen := map[string][]*inventory.Definition{}, map[string]bool{}
	for _, inv := range s.Plays.Inventories() {
		for _, definition := range inv.Definitions() {
			if !seen[definition.Pos.File] {
				byName[definition.Name] = append(byName[definition.Name], definition)
			}
		}
		for _, definition := range inv.Definitions() {
			seen[definition.Pos.File] = true
		}
	}
	return byName
})

// playDefinitions holds the assignments of the plays, roles and tasks by name.
var playDefinitions = check.Share(func(s *check.Subject) map[string][]*inventory.Definition {
	byName := map[string][]*inventory.Definition{}
	for _, vars := range s.Plays.AllVars() {
		for _, definition := range vars.Definitions {
			byName[definition.Name] = append(byName[definition.Name], definition)
		}
	}
	return byName
})

// definedNames lists, sorted, the variables that the inventories and the plays assign.
var definedNames = check.Share(func(s *check.Subject) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(definitionsByName.Of(s))), maps.Keys(playDefinitions.Of(s)))
	slices.Sort(names)
	return slices.Compact(names)
})

// allDefinitions lists the assignments of a variable in the inventory and in the plays.
func allDefinitions(s *check.Subject, name string) []*inventory.Definition {
	return slices.Concat(definitionsByName.Of(s)[name], playDefinitions.Of(s)[name])
}

// sourceOf says in words where a step gets a definition from, such as "the role vars of shop".
func sourceOf(step playbooks.Step, definition *inventory.Definition) string {
	below, above := step.Sources()
	for _, source := range slices.Backward(slices.Concat(below, above)) {
		if source.Vars.Get(definition.Name) == definition {
			return source.String()
		}
	}
	if definition.Host != "" {
		return "the host_vars beside the playbook"
	}
	return "the group_vars beside the playbook"
}
