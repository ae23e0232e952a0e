package inventory

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// arrangeGroups puts every group under all and every host in some group, once
// all inventory files are read.
func (l *loader) arrangeGroups() {
	all, ungrouped := l.Group(groupAll), l.Group(groupUngrouped)
	for _, group := range l.groups {
		if group != all && len(group.parents) == 0 {
			l.addChild(all, group, group.Pos)
		}
	}
	measured := make([]bool, len(l.groups))
	for _, group := range l.groups {
		l.measure(group, nil, measured)
	}

	grouped := func(host *Host) bool {
		return slices.ContainsFunc(host.listed, func(in listing) bool { return in.group != all && in.group != ungrouped })
	}
	for _, host := range ungrouped.members {
		if grouped(host) {
			host.listed = slices.DeleteFunc(host.listed, func(in listing) bool { return in.group == ungrouped })
		}
	}
	ungrouped.members = slices.DeleteFunc(ungrouped.members, grouped)
	for _, host := range l.hosts {
		if !grouped(host) {
			l.join(host, ungrouped, host.Pos)
		}
	}
}

// measure works out a group's depth. The path holds the descendants that led
// here, so meeting one of them again is a cycle.
func (l *loader) measure(group *Group, path []*Group, measured []bool) {
	if measured[group.number] || l.halted {
		return
	}
	path = append(path, group)
	for _, parent := range group.parents {
		if i := slices.Index(path, parent.group); i >= 0 {
			l.report(groupCycle(path[i:], cmp.Or(parent.pos, group.Pos)))
			continue
		}
		if len(path) <= maxDepth {
			l.measure(parent.group, path, measured)
		}
		group.depth = max(group.depth, parent.group.depth+1)
		if group.depth > maxDepth || len(path) > maxDepth {
			l.halt(pastLimit(parent.pos, "the nesting of groups", maxDepth, "levels"))
		}
	}
	measured[group.number] = true
}

// groupCycle describes a cycle in which each group is a child of the next.
func groupCycle(cycle []*Group, pos Position) Problem {
	names := []string{cycle[0].Name}
	for _, group := range slices.Backward(cycle) {
		names = append(names, group.Name)
	}
	return syntaxError(pos, fmt.Sprintf("the group %s contains itself: %s", names[0], strings.Join(names, " > ")),
		"remove one of these groups from the children of the one before it")
}

// traceLineages gives each host its groups and their variables in order of precedence.
func (l *loader) traceLineages() {
	lineages := make(map[string]*lineage)
	var key []byte
	for _, host := range l.hosts {
		key = key[:0]
		for _, in := range host.listed {
			key = binary.AppendUvarint(key, uint64(in.group.number))
		}
		switch host.lineage = lineages[string(key)]; {
		case host.lineage != nil:
		case l.halted:
			host.lineage = &lineage{}
		default:
			host.lineage = l.newLineage(host.listed)
			lineages[string(key)] = host.lineage
			for _, group := range host.lineage.groups {
				l.spend(len(group.parents), host.Pos)
			}
		}
	}
}

// newLineage serves the hosts that are listed in the given places.
func (inv *Inventory) newLineage(listed []listing) *lineage {
	groups := reach(append([]*Group{inv.Group(groupAll)}, listedGroups(listed)...), (*Group).parentGroups)
	others := groups[1:]
	slices.SortFunc(others, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.priority, b.priority), strings.Compare(a.Name, b.Name))
	})

	// Whatever inventory files set on any group comes first, then group_vars/all
	// of every source, then the other group_vars source by source.
	var scopes []*scope
	for _, group := range groups {
		scopes = append(scopes, &group.vars)
	}
	for _, tier := range [][]*Group{groups[:1], others} {
		for folder := range inv.folders {
			for _, group := range tier {
				if folder < len(group.files) {
					scopes = append(scopes, &group.files[folder])
				}
			}
		}
	}
	return &lineage{groups: groups, scopes: slices.DeleteFunc(scopes, func(s *scope) bool { return len(s.list) == 0 && !s.unread })}
}
