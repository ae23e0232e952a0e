package userschema

import (
	"slices"
	"sort"
	"strings"

	"stocktake/internal/constraint"
	"stocktake/inventory"
)

// searchBudget bounds the hosts that are evaluated again, in all, to find out
// which of them break a rule about the whole.
const searchBudget = 20_000

func (c *check) checkInventory() error {
	definition := c.definition(inventoryDefinition)
	if !definition.Exists() {
		return nil
	}
	whole := &wholeCheck{check: c, typ: constraint.New(definition, c.source), budget: searchBudget}
	checked, violations, err := whole.evaluate(c.inv.Hosts())
	if err != nil {
		return err
	}
	for _, violation := range violations {
		if violation.Fault != constraint.BrokenRule || len(violation.Path) > 0 {
			c.violations = append(c.violations, c.reword(violation))
		} else if err := whole.locate(violation); err != nil {
			return err
		}
	}
	if hosts := checked.Get("hosts"); hosts != nil {
		for _, entry := range hosts.Entries {
			if host, vars := c.inv.Host(entry.Key), entry.Value.Get("vars"); host != nil && vars.Is(inventory.Dict) {
				c.variables[host] = vars
			}
		}
	}
	return nil
}

type wholeCheck struct {
	*check
	typ    *constraint.Type
	budget int
}

// evaluate checks the inventory as if it had only some of its hosts.
func (w *wholeCheck) evaluate(hosts []*inventory.Host) (*inventory.Value, []constraint.Violation, error) {
	data := w.data(hosts)
	var checked *inventory.Value
	var violations []constraint.Violation
	err := w.guarded(len(hosts)/hostsPerAllowance, func() error {
		checked, violations = w.typ.Check(data, w.options)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return checked, violations, nil
}

// hostsPerAllowance shortens the watchdog's allowance, which is made for templates.
const hostsPerAllowance = 10

func (w *wholeCheck) data(hosts []*inventory.Host) *inventory.Value {
	start := inventory.Position{Line: 1, Column: 1}
	if files := w.inv.Files(); len(files) > 0 {
		start.File = files[0]
	}
	dict := func(pos inventory.Position, entries ...inventory.Entry) *inventory.Value {
		return &inventory.Value{Kind: inventory.Dict, Pos: pos, Entries: entries}
	}
	byHost, byGroup := dict(start), dict(start)
	included := make(map[*inventory.Host]bool, len(hosts))
	for _, host := range hosts {
		included[host] = true
		vars := inventory.Entry{Key: "vars", Pos: host.Pos, Value: w.variables[host]}
		byHost.Entries = append(byHost.Entries, inventory.Entry{Key: host.Name, Pos: host.Pos, Value: dict(host.Pos, vars)})
	}
	for _, group := range w.inv.Groups() {
		names := &inventory.Value{Kind: inventory.List, Pos: group.Pos}
		if !names.Pos.IsValid() {
			names.Pos = start
		}
		for _, host := range group.Hosts() {
			if included[host] {
				pos, _ := group.Member(host)
				names.Items = append(names.Items, &inventory.Value{Kind: inventory.String, Text: host.Name, Pos: pos})
			}
		}
		byGroup.Entries = append(byGroup.Entries, inventory.Entry{Key: group.Name, Pos: names.Pos, Value: names})
	}
	return dict(start, inventory.Entry{Key: "hosts", Pos: start, Value: byHost}, inventory.Entry{Key: "groups", Pos: start, Value: byGroup})
}

// reword puts a violation in terms of hosts and groups, in place of dicts and lists.
func (c *check) reword(violation constraint.Violation) Violation {
	path := slices.Clone(violation.Path)
	violation.Path = path
	switch {
	case len(path) >= 3 && path[0].Key == "hosts" && path[2].Key == "vars" && c.inv.Host(path[1].Key) != nil:
		violation.Path = path[3:]
		return Violation{Violation: violation, Host: c.inv.Host(path[1].Key)}
	case len(path) >= 2 && (path[0].Key == "hosts" || path[0].Key == "groups"):
		name := strings.TrimSuffix(path[0].Key, "s") + " " + path[1].Key
		path[0].Subject, path[1].Key, path[1].Subject = "the inventory", name, "the "+name
		if len(path) == 3 && path[2].Item > 0 {
			path[2].Subject = "a host of the " + name
		}
		violation.Want = strings.Replace(violation.Want, " item", " host", 1)
	case len(path) == 0:
		violation.Root = "the inventory"
	}
	return Violation{Violation: violation}
}

// locate reports a broken rule about the whole at the line that breaks it. CUE
// does not say which that is, so a rule that reads variables is tried on fewer
// hosts: where it holds without a host and fails with it, that host is blamed.
func (w *wholeCheck) locate(rule constraint.Violation) error {
	rule.Root = "the inventory"
	variableOf := func(host *inventory.Host) string {
		i := slices.IndexFunc(rule.Reads, func(name string) bool { return host.Definition(name) != nil })
		if i < 0 {
			return ""
		}
		return rule.Reads[i]
	}
	hosts := slices.Clone(w.inv.Hosts())
	first := slices.IndexFunc(hosts, func(host *inventory.Host) bool { return variableOf(host) != "" })
	var err error
	broken := func(hosts []*inventory.Host) (constraint.Violation, bool) {
		var violations []constraint.Violation
		if w.budget -= len(hosts) + 1; err == nil {
			_, violations, err = w.evaluate(hosts)
		}
		for _, other := range violations {
			if other.Fault == rule.Fault && len(other.Path) == 0 && other.Want == rule.Want {
				return other, true
			}
		}
		return rule, false
	}
	breaks := func(hosts []*inventory.Host) bool { _, is := broken(hosts); return is }
	if first < 0 || w.budget < 0 || breaks(nil) {
		if i := slices.IndexFunc(rule.Reads, func(name string) bool { return w.inv.Group(name) != nil && w.inv.Group(name).Pos.IsValid() }); i >= 0 {
			rule.Pos = w.inv.Group(rule.Reads[i]).Pos
		} else if first >= 0 {
			rule.Pos = hosts[first].Definition(variableOf(hosts[first])).Pos
		}
		w.violations = append(w.violations, Violation{Violation: rule})
		return err
	}
	for more := true; more && err == nil; more = w.budget > 0 && breaks(hosts) {
		i := sort.Search(len(hosts)-1, func(i int) bool { return breaks(hosts[:i+1]) })
		blamed, _ := broken(hosts[:i+1])
		blamed.Root, blamed.Pos = "", hosts[i].Pos
		if name := variableOf(hosts[i]); name != "" {
			blamed.Path, blamed.Pos = []constraint.Step{{Key: name}}, hosts[i].Definition(name).Value.Pos
		}
		w.violations = append(w.violations, Violation{Violation: blamed, Host: hosts[i]})
		hosts = slices.Delete(hosts, i, i+1)
	}
	return err
}
