package schema

import (
	"math/bits"
	"slices"
	"sort"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// searchBudget bounds the hosts that are evaluated again, in all, to find out
// which of them break a rule about the whole.
const searchBudget = 20_000

// A search finds the hosts that break a rule about the whole inventory. CUE does
// not say which they are, so the rule is tried on fewer hosts: where it holds
// without a host and fails with it, that host is blamed.
type search struct {
	*wholeCheck
	rule constraint.Violation
}

// locate reports a broken rule at the hosts that break it or, failing that, at what it reads.
func (w *wholeCheck) locate(rule constraint.Violation) {
	s := &search{wholeCheck: w, rule: rule}
	hosts := w.hosts
	first := slices.IndexFunc(hosts, func(host *inventory.Host) bool { return s.variableOf(host) != nil })
	if first >= 0 && w.budget > 0 && !s.breaks(nil) && s.blame(slices.Clone(hosts)) {
		return
	}
	rule.Root = "the inventory"
	isGroup := func(name string) bool { return w.inv.Group(name) != nil && w.inv.Group(name).Pos.IsValid() }
	if i := slices.IndexFunc(rule.Reads, isGroup); i >= 0 {
		rule.Pos = w.inv.Group(rule.Reads[i]).Pos
	} else if first >= 0 {
		rule.Pos = s.variableOf(hosts[first]).Pos
	}
	w.Violations = append(w.Violations, Violation{Violation: rule, Scope: OfInventory})
}

// blame reports whether it found any host to blame.
func (s *search) blame(hosts []*inventory.Host) (found bool) {
	hosts, found = s.blameTwins(hosts)
	for s.Err() == nil && (!found || s.affordsSearch(hosts) && s.breaks(hosts)) {
		i := sort.Search(len(hosts)-1, func(i int) bool { return s.breaks(hosts[:i+1]) })
		blamed, _ := s.try(hosts[:i+1])
		if _, decided := s.try(hosts[:i]); blamed == nil || !decided {
			break
		}
		s.report(*blamed, hosts[i], s.partner(hosts[:i], hosts[i]))
		hosts, found = slices.Delete(hosts, i, i+1), true
	}
	return found
}

// affordsSearch reports whether the budget allows for halving some hosts down to one.
func (s *search) affordsSearch(hosts []*inventory.Host) bool {
	return s.budget > len(hosts)*bits.Len(uint(len(hosts)))
}

// blameTwins tries the few hosts that repeat another's value, and returns those that it does not blame.
// Most rules about the whole ask for unique values, and these tries take two hosts where the search takes thousands.
func (s *search) blameTwins(hosts []*inventory.Host) (rest []*inventory.Host, found bool) {
	first, twins := map[string]*inventory.Host{}, map[*inventory.Host]*inventory.Host{}
	for _, host := range hosts {
		if definition := s.variableOf(host); definition != nil {
			if key := string(constraint.AppendKey(nil, s.Value(host, definition.Name))); first[key] != nil {
				twins[host] = first[key]
			} else {
				first[key] = host
			}
		}
	}
	if len(twins) >= len(first) {
		return hosts, false
	}
	holdsAlone := func(host *inventory.Host) bool {
		broken, decided := s.try([]*inventory.Host{host})
		return broken == nil && decided
	}
	for _, host := range hosts {
		if twin := twins[host]; twin != nil && s.budget > 0 && holdsAlone(host) && holdsAlone(twin) {
			if broken, _ := s.try([]*inventory.Host{twin, host}); broken != nil {
				s.report(*broken, host, twin)
				continue
			}
		}
		rest = append(rest, host)
	}
	return rest, len(rest) < len(hosts)
}

// report blames a host. Its partner may be nil.
func (s *search) report(broken constraint.Violation, host, partner *inventory.Host) {
	broken.Pos = host.Pos
	if definition := s.variableOf(host); definition != nil {
		broken.Path, broken.Pos = []constraint.Step{{Key: definition.Name}}, definition.Value.Pos
	}
	v := s.ofHost(broken, host)
	v.Other = partner
	s.Violations = append(s.Violations, v)
}

// partner returns the one among some hosts with which another breaks the rule, if it takes just the two.
func (s *search) partner(others []*inventory.Host, host *inventory.Host) *inventory.Host {
	with := func(others []*inventory.Host) bool { return s.breaks(append(slices.Clip(others), host)) }
	if len(others) == 0 || with(nil) {
		return nil
	}
	i := sort.Search(len(others)-1, func(i int) bool { return with(others[:i+1]) })
	if !with(others[i : i+1]) {
		return nil
	}
	return others[i]
}

// variableOf returns a host's assignment of the first variable that the rule reads, or nil.
func (s *search) variableOf(host *inventory.Host) *inventory.Definition {
	for _, name := range s.rule.Reads {
		if definition := host.Definition(name); definition != nil {
			return definition
		}
	}
	return nil
}

// try returns the rule's violation on some hosts, or nil. Nothing is decided if
// they are too few for a group that the rule reads.
func (s *search) try(hosts []*inventory.Host) (broken *constraint.Violation, decided bool) {
	s.budget -= len(hosts) + 1
	_, violations := s.evaluate(hosts)
	decided = true
	for _, v := range violations {
		if v.Cause == s.rule.Cause && len(v.Path) == 0 && v.Want == s.rule.Want {
			return &v, true
		}
		decided = decided && (len(v.Path) < 2 || v.Path[0].Key != "groups" || !slices.Contains(s.rule.Reads, v.Path[1].Key))
	}
	return nil, decided
}

func (s *search) breaks(hosts []*inventory.Host) bool {
	broken, _ := s.try(hosts)
	return broken != nil
}
