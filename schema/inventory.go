package schema

import (
	"slices"
	"strings"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// variablesDepth counts the dicts around a host's variables: hosts.NAME.vars.
const variablesDepth = 3

// checkInventory checks some hosts together against #Inventory.
func (c *check) checkInventory(hosts []*inventory.Host) {
	if c.evaluator.named[inventoryDefinition] == nil {
		return
	}
	definitions := c.definitionsFor(nil)
	if definitions == nil {
		return
	}
	typ := constraint.New(definitions.lookup(inventoryDefinition), definitions.source)
	whole := &wholeCheck{check: c, hosts: hosts, typ: typ, budget: searchBudget}
	checked, violations := whole.evaluate(hosts)
	for _, violation := range violations {
		if violation.Cause != constraint.BrokenRule || len(violation.Path) > 0 {
			c.Violations = append(c.Violations, c.reword(violation))
		} else {
			whole.locate(violation)
		}
	}
	if hosts := checked.Get("hosts"); hosts != nil {
		for _, entry := range hosts.Entries {
			if host, vars := c.inv.Host(entry.Key), entry.Value.Get("vars"); host != nil && vars.Is(inventory.Dict) {
				c.Variables[host] = vars
			}
		}
	}
}

type wholeCheck struct {
	*check
	hosts  []*inventory.Host
	typ    *constraint.Type
	budget int
}

// evaluate checks the inventory as if it had only some of its hosts.
func (w *wholeCheck) evaluate(hosts []*inventory.Host) (*inventory.Value, []constraint.Violation) {
	data, options := w.data(hosts), w.checking
	options.VariablesDepth = variablesDepth
	var checked *inventory.Value
	var violations []constraint.Violation
	if !w.evaluator.guard(len(hosts)/hostsPerAllowance, func() { checked, violations = w.typ.Check(data, options) }) {
		return nil, nil
	}
	return checked, violations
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
		vars := inventory.Entry{Key: "vars", Pos: host.Pos, Value: w.Variables[host]}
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
		return c.ofHost(violation, c.inv.Host(path[1].Key))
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
	return Violation{Violation: violation, Scope: OfInventory}
}
