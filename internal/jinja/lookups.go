package jinja

import (
	"cmp"
	"slices"
	"strings"
)

// lookupPlugins are given the list of their terms as the input, and return a List.
func lookupPlugins() builtins {
	return builtins{
		"env": envLookup, "file": fileLookup, "vars": varsLookup, "varnames": varNamesLookup,
		"sequence": sequenceLookup, "subelements": subelementsLookup,
		"inventory_hostnames": func(c *call) *Value {
			return need(c.scope.Lookup(c.name, c.join(c.spread(c.in), ",").Text))
		},
		"list":  func(c *call) *Value { return c.in },
		"items": func(c *call) *Value { return newList(c.spread(c.in)) },
		"indexed_items": func(c *call) *Value {
			items := c.spread(c.in)
			return newList(c.rows([][]*Value{c.counted(0, int64(len(items)), 1), items}, nil))
		},
		"dict": func(c *call) *Value {
			var items []*Value
			for _, term := range c.in.Items {
				items = append(items, c.dictToItems(term, NewString("key"), NewString("value")).Items...)
			}
			return newList(items)
		},
		"nested":   func(c *call) *Value { return c.spreadRows(c.product(c.termLists())) },
		"together": func(c *call) *Value { return c.spreadRows(c.rows(c.termLists(), none())) },
	}
}

func lookup(c *call) *Value {
	plugin, wantsList := BuiltinName(textOf(c.required(0, ""))), c.flag(-1, "wantlist") || c.name != "lookup"
	if c.lookups[plugin] == nil {
		c.rest(0)
		return c.scope.Lookup(plugin, "")
	}
	c.arg(-1, "allow_unsafe")
	ignoresErrors, terms := c.text(-1, "errors", "strict") != "strict", newList(each(c.positional()[1:], c.term))
	var options []argument
	for i, a := range c.args {
		if c.taken&(1<<i) == 0 {
			options = append(options, a)
		}
	}
	c.rest(0)
	found := c.try(func() *Value { return c.invoke(c.lookups, "the lookup", plugin, terms, options) })
	switch {
	case found.Problem != nil && ignoresErrors && found.Problem.Cause == Invalid && wantsList:
		return newList(nil)
	case found.Problem != nil && ignoresErrors && found.Problem.Cause == Invalid:
		return none()
	case found.Problem != nil && ignoresErrors && found.Problem.Cause == NotDefined:
		c.unsupported()
	case found.Problem != nil:
		return found
	case wantsList:
		return found
	case len(found.Items) == 1:
		return c.used(found.Items[0])
	case len(found.Items) > 0 && !slices.ContainsFunc(found.Items, func(v *Value) bool { return need(v).Kind != String }):
		return c.carryUnsetEnv(c.join(found.Items, ","), found)
	}
	return found
}

// term evaluates the Jinja inside a lookup's argument, as in lookup('file', '{{ dir }}/ca.crt').
func (c *call) term(v *Value) *Value {
	if need(v).Kind != String || !IsTemplate(v.Text) {
		return v
	}
	c.spend(len(v.Text))
	t := c.Template(v.Text)
	if t.problem != nil {
		panic(t.problem)
	}
	return c.captured(c.run(t.body, nil))
}

// names returns the terms of a lookup that takes only text.
func (c *call) names() []string {
	return each(c.in.Items, func(term *Value) string {
		if need(term).Kind != String {
			c.unsupported()
		}
		return term.Text
	})
}

// spread replaces each list among the items by its own items.
func (f *frame) spread(list *Value) (items []*Value) {
	for _, item := range f.items(list) {
		if need(item).isSequence() {
			items = append(items, f.items(item)...)
		} else {
			items = append(items, item)
		}
	}
	return items
}

func (f *frame) spreadRows(rows []*Value) *Value {
	return newList(each(rows, func(row *Value) *Value { return newList(f.spread(row)) }))
}

func (c *call) termLists() [][]*Value {
	return each(c.some(c.in.Items), func(term *Value) []*Value {
		if !need(term).isSequence() { // The versions differ in whether they take it for a list of one.
			c.unsupported()
		}
		return c.items(term)
	})
}

func envLookup(c *call) *Value {
	fallback := c.arg(-1, "default")
	return newList(each(c.names(), func(name string) *Value {
		v := c.used(c.scope.Lookup("env", name))
		switch {
		case v.UnsetEnv == nil || fallback == nil:
			return v
		case fallback.Kind == Undefined: // It may well be set where Ansible runs.
			return NewUnknown(unsupportedProblem("an environment variable that is not set"))
		default:
			return fallback
		}
	}))
}

func fileLookup(c *call) *Value {
	left, right := c.flag(-1, "lstrip"), truth(cmp.Or(c.option(-1, "rstrip"), newBool(true)))
	return newList(each(c.names(), func(name string) *Value {
		text := c.str(c.used(c.scope.Lookup("file", name)))
		if left {
			text = strings.TrimLeft(text, blanks)
		}
		if right {
			text = strings.TrimRight(text, blanks)
		}
		return NewString(text)
	}))
}

func varsLookup(c *call) *Value {
	fallback, variables := c.option(-1, "default"), c.scope.Variable("vars")
	return newList(each(c.names(), func(name string) *Value {
		switch v := c.item(variables, NewString(name), nil); {
		case v.Kind != Undefined:
			return v
		case fallback != nil && v.Problem.Cause == NotDefined:
			return fallback
		case c.UndefinedPassesFilters:
			return v
		default:
			return need(v)
		}
	}))
}

func varNamesLookup(c *call) *Value {
	known(c.scope.Variable("any variable")) // No variable has this name, so it is unknown only if some were not read.
	found, names := newList(nil), c.items(c.scope.Variable("vars"))
	for _, source := range c.names() {
		p := c.compile(source, false, false)
		// Facts and Ansible's own variables are not among the names here.
		if slices.ContainsFunc(strings.Fields(namesOfAnsible), func(name string) bool { return c.search(p, name) != nil }) ||
			strings.Contains(source, "ansible") {
			c.unsupported()
		}
		for _, name := range names {
			if c.search(p, name.Text) != nil {
				found.Items = append(found.Items, name)
			}
		}
	}
	return found
}

const namesOfAnsible = `ansible_facts ansible_version ansible_check_mode ansible_config_file ansible_playbook_python ansible_run_tags
	groups group_names hostvars inventory_dir inventory_file inventory_hostname inventory_hostname_short omit playbook_dir vars`

func subelementsLookup(c *call) *Value {
	terms := c.in.Items
	if len(terms) < 2 || len(terms) > 3 {
		fail(Invalid, "it gives the subelements lookup neither two nor three terms")
	}
	skipsMissing := false
	if len(terms) == 3 {
		if flag := c.item(terms[2], NewString("skip_missing"), nil); flag.Kind != Undefined {
			skipsMissing = truth(strictBool(flag))
		}
	}
	pairs := c.subelements(terms[0], terms[1], skipsMissing)
	for _, pair := range pairs.Items { // Unlike the filter, it takes the list out of each element.
		pair.Items[0] = c.without(pair.Items[0], strings.Split(textOf(terms[1]), "."))
	}
	return pairs
}

// without returns a copy of a Dict that lacks the key at the end of a path.
func (f *frame) without(dict *Value, path []string) *Value {
	made := f.update(NewDict(), dict)
	if at := made.find(path[0]); len(path) > 1 {
		made.Items[at] = f.without(made.Items[at], path[1:])
	} else {
		made.remove(at)
	}
	return made
}
