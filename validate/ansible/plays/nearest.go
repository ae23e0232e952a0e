package plays

import (
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/validate/check"
)

var groupVocabulary = check.Share(func(s *check.Subject) spelling.Vocabulary {
	var groups []string
	for _, group := range s.Inventory.Groups() {
		groups = append(groups, group.Name)
	}
	return spelling.NewVocabulary(groups)
})

func nearestGroup(s *check.Subject, name string) string { return groupVocabulary.Of(s).Nearest(name) }

var hostVocabulary = check.Share(func(s *check.Subject) spelling.Vocabulary {
	return spelling.NewVocabulary(check.HostNames(s.Inventory.Hosts()))
})

// nearestInPattern returns the group or host that a part of a pattern is spelt almost like, or "".
func nearestInPattern(s *check.Subject, name string) string {
	if spelling.IsClearTypo(name, "localhost") {
		return "localhost"
	}
	if group := nearestGroup(s, name); group != "" {
		return group
	}
	return nearestHost(s, name)
}

// isClearTypo reports whether a name is so like a group or host that nothing which was not read is likely to explain it.
func isClearTypo(s *check.Subject, name string) bool {
	return spelling.IsClearTypo(name, nearestInPattern(s, name)) && !s.Plays.NamesGroup(name) && !s.Plays.Declares(name)
}

// nearestHost also finds the host whose short name is given.
func nearestHost(s *check.Subject, name string) string {
	hosts, start := s.Inventory.Hosts(), name+"."
	if i := slices.IndexFunc(hosts, func(host *inventory.Host) bool { return strings.HasPrefix(host.Name, start) }); i >= 0 {
		return hosts[i].Name
	}
	return hostVocabulary.Of(s).Nearest(name)
}
