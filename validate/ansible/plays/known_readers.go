package plays

import (
	"slices"
	"strings"

	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

// allReadersAreKnown reports whether all that could read a variable for its hosts was read.
func allReadersAreKnown(s *check.Subject, definitions []*inventory.Definition, hosts []*inventory.Host) bool {
	if hasGap(s.Plays.Gaps, playbooks.MissingPlaybook, playbooks.TooManyFiles) || hasPrefixOfMissingRole(s, definitions[0].Name) ||
		s.Pack != nil && !s.Plays.HasTrees() || isForOtherPlays.Of(s) {
		return false
	}
	if anyHas(localhostsOfMissingRoles.Of(s), definitions[0].Name) {
		return false
	}
	if len(hosts) == 0 { // A group that is made at run time may get any host.
		return !hasGap(s.Plays.Gaps, playbooks.MissingRole) && isOfRunTimeGroup(s, definitions[0])
	}
	known, list := knownPlays.Of(s), inventory.IDOf(hosts)
	if _, isKnown := known[list]; !isKnown {
		known[list] = allPlaysAreKnown(s, hosts)
	}
	return known[list]
}

// localhostsOfMissingRoles holds the unlisted localhost of each play that lacks a role. It gets the variables of the group all.
var localhostsOfMissingRoles = check.Share(func(s *check.Subject) (hosts []*inventory.Host) {
	for _, target := range s.Plays.Targets {
		if hasGap(target.Play.Gaps, playbooks.MissingRole) {
			hosts = append(hosts, check.HostsWhere(target.Hosts, (*inventory.Host).Implicit)...)
		}
	}
	return hosts
})

// knownPlays keeps the answers of allPlaysAreKnown, since the variables of one file share their list of hosts.
var knownPlays = check.Share(func(*check.Subject) map[inventory.HostListID]bool { return map[inventory.HostListID]bool{} })

// allPlaysAreKnown reports whether some play reaches one of some hosts, and none that does lacks a role.
func allPlaysAreKnown(s *check.Subject, hosts []*inventory.Host) bool {
	isReached := s.Plays.HasTrees()
	var checked []*playbooks.Target
	for _, host := range hosts {
		targets := s.Plays.TargetsOf(host)
		if len(targets) == 0 || len(checked) > 0 && &checked[0] == &targets[0] && len(checked) == len(targets) {
			continue
		}
		if slices.ContainsFunc(targets, func(t *playbooks.Target) bool {
			return hasGap(t.Play.Gaps, playbooks.MissingRole)
		}) {
			return false
		}
		checked, isReached = targets, true
	}
	return isReached
}

func hasPrefixOfMissingRole(s *check.Subject, name string) bool {
	return slices.ContainsFunc(s.Plays.Gaps, func(gap playbooks.Gap) bool {
		role := gap.Name[strings.LastIndexAny(gap.Name, "./")+1:]
		return gap.Kind == playbooks.MissingRole && strings.HasPrefix(name+"_", strings.ReplaceAll(role, "-", "_")+"_")
	})
}

// isForOtherPlays is set if so few of the variables are read that the inventory's own playbooks must lie elsewhere.
var isForOtherPlays = check.Share(func(s *check.Subject) bool {
	const fewestUnread, unreadForEachRead = 5, 5
	// A role that is not installed explains as much, and has a note of its own.
	if s.Pack != nil || s.Plays.HasTrees() || hasGap(s.Plays.Gaps, playbooks.MissingRole, playbooks.MissingPlaybook) {
		return false
	}
	unread, read := unreadVariables.Of(s), 0
	for name := range definitionsByName.Of(s) {
		if unread[name] == nil && !isReadElsewhere(s, name) {
			read++
		}
	}
	return len(unread) >= max(fewestUnread, unreadForEachRead*read)
})
