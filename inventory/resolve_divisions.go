package inventory

import (
	"slices"
	"strconv"
)

// A division sorts hosts into sets that get the same from a name, before any Jinja is evaluated.
// Names that are set in the same places share one, so that a thousand variables in
// group_vars/all take one pass over the hosts.
type division struct {
	// key is equal for the hosts of one set. It is the host itself for one that stands alone, and nil if all do.
	key func(*Host) any
	// rough is the division that is enough where a value is only printed. It is nil if that is this one.
	rough *division
	// owners are the groups that set the name, and setters the hosts that do so themselves.
	owners  []*Group
	setters []*Host
	reached []*Host
	splits  map[HostListID][][]*Host
}

// split keeps the order of the hosts. Callers share the result.
func (d *division) split(hosts []*Host) [][]*Host {
	if len(hosts) == 0 {
		return nil
	}
	list := IDOf(hosts)
	if d.splits[list] == nil {
		if d.splits == nil {
			d.splits = map[HostListID][][]*Host{}
		}
		d.splits[list] = SplitBy(hosts, d.key)
	}
	return d.splits[list]
}

// divisions holds an inventory's divisions, and makes those of variables on demand.
type divisions struct {
	inv *Inventory
	// byName sets every host apart unless its name is only printed, and byHost does so in any case.
	byName, byHost            division
	whole, byGroups, bySource division

	places map[string]*places
	// shared has a division for each list of scopes.
	shared map[string]*division
}

// places says where one variable is set.
type places struct {
	// scopes spells out the scopes of groups and of the extra variables.
	scopes  []byte
	owners  []*Group
	setters []*Host
	// notPlain is set if some host sets it to a value for which isPlain is false.
	notPlain bool
	division *division
	winners  []Setting
}

func (e *evaluator) divisions() *divisions {
	if e.divided == nil {
		e.divided = newDivisions(e.inv)
	}
	return e.divided
}

func newDivisions(inv *Inventory) *divisions {
	all := &divisions{
		inv: inv, places: map[string]*places{}, shared: map[string]*division{},
		whole:    division{key: func(*Host) any { return nil }},
		byGroups: division{key: func(host *Host) any { return host.lineage }},
		bySource: division{key: func(host *Host) any { return host.source }},
	}
	all.byName.rough = &all.whole
	number := int64(0)
	note := func(owner *Group, s *scope) {
		number++
		for _, definition := range s.list {
			if s.get(definition.Name) == definition {
				p := all.placesOf(definition.Name)
				p.scopes, p.owners = append(strconv.AppendInt(p.scopes, number, 10), ' '), append(p.owners, owner)
			}
		}
	}
	note(inv.Group(groupAll), &inv.extraVars)
	for _, group := range inv.groups {
		note(group, &group.vars)
		for i := range group.files {
			note(group, &group.files[i])
		}
	}
	for _, host := range inv.hosts {
		for _, definition := range host.own.list {
			p := all.placesOf(definition.Name)
			if p.notPlain = p.notPlain || !isPlain(definition.Value); len(p.setters) == 0 || p.setters[len(p.setters)-1] != host {
				p.setters = append(p.setters, host)
			}
		}
	}
	return all
}

func (all *divisions) placesOf(name string) *places {
	p := all.places[name]
	if p == nil {
		p = &places{}
		all.places[name] = p
	}
	return p
}

// byReading returns the division by what Jinja gets for a name, which Ansible may set itself.
func (all *divisions) byReading(name string) *division {
	switch name {
	case "groups", "hostvars":
		return &all.whole
	case "inventory_hostname", "inventory_hostname_short":
		return &all.byName
	case "vars":
		return &all.byHost
	case "group_names":
		return &all.byGroups
	case "inventory_file", "inventory_dir":
		return &all.bySource
	}
	return all.of(name)
}

// of returns the division by the definition of a variable that wins.
func (all *divisions) of(name string) *division {
	p := all.placesOf(name)
	if p.division != nil {
		return p.division
	}
	isShared := p.setters == nil && !all.inv.isFact(name) && !all.inv.dialect.MergeHashes
	if p.division = all.shared[string(p.scopes)]; isShared && p.division != nil {
		return p.division
	}
	p.division = &division{key: func(host *Host) any { return origin(host, name) }, owners: p.owners, setters: p.setters}
	if isShared {
		all.shared[string(p.scopes)] = p.division
		return p.division
	}
	p.division.rough = &division{key: func(host *Host) any {
		switch key := origin(host, name); {
		case host.own.get(name) != nil:
			return nil
		case key == host:
			return absence{}
		default:
			return key
		}
	}}
	return p.division
}

// origin identifies where a host gets a variable from, or why it has none. It is the host itself if no other can share that.
func origin(host *Host, name string) any {
	switch definition := host.Definition(name); {
	case definition == nil && host.inv.isFact(name), definition != nil && definition.Host == host.Name && host.own.get(name) == definition:
		return host
	case definition == nil:
		return host.absence()
	default:
		return definition
	}
}

// reach lists, in the inventory's order, the hosts that may have a definition.
func (d *division) reach(inv *Inventory) []*Host {
	switch {
	case d.owners == nil:
		return slices.Clip(d.setters)
	case d.owners[0].Name == groupAll: // It is the first of all groups.
		return slices.Clip(inv.hosts)
	case d.reached == nil:
		d.reached = slices.Clone(d.setters)
		for _, group := range d.owners {
			d.reached = append(d.reached, group.Hosts()...)
		}
		slices.SortFunc(d.reached, compareHosts)
		d.reached = slices.Clip(slices.Compact(d.reached))
	}
	return d.reached
}

func compareHosts(a, b *Host) int { return a.number - b.number }

// ByDefinition sorts hosts of one inventory into sets that get a variable from the same definition, or from none.
// The list must not change afterwards, since the work is kept for it. Callers share the result.
func ByDefinition(hosts []*Host, name string) [][]*Host {
	if len(hosts) == 0 {
		return nil
	}
	return hosts[0].inv.evaluator().divisions().of(name).split(hosts)
}

// dependencies are the divisions of all that an evaluation has read: its value holds for the hosts that none of them sets apart.
type dependencies []*division

// maxDependencies keeps a search of them quick. A value with more is taken to differ on every host.
const maxDependencies = 64

// dependOn adds to the dependencies of the evaluation that is under way. Lists are shared, and so never changed.
func (e *evaluator) dependOn(more ...*division) {
	for _, d := range more {
		switch {
		case len(e.dependencies) > maxDependencies, slices.Contains(e.dependencies, d):
		case len(e.dependencies) == maxDependencies:
			e.dependencies = append(slices.Clip(e.dependencies), &e.divisions().byHost)
		default:
			e.dependencies = append(slices.Clip(e.dependencies), d)
		}
	}
}
