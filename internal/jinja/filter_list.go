package jinja

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

func listFilters() builtins {
	return builtins{
		"list":   func(c *call) *Value { return newList(slices.Clone(c.items(c.in))) },
		"length": length,
		"count":  length,
		"first":  func(c *call) *Value { return c.end(0) },
		"last":   func(c *call) *Value { return c.end(-1) },
		"join":   func(c *call) *Value { return c.join(c.attributes(c.option(1, "attribute")), c.text(0, "d", "")) },
		"reverse": func(c *call) *Value {
			items := slices.Clone(c.items(c.in))
			if slices.Reverse(items); c.in.Kind == String {
				return c.join(items, "")
			}
			return newList(items)
		},
		"sort": func(c *call) *Value {
			return c.sorted(c.items(c.in), c.flag(0, "reverse"), c.sortKey(c.flag(1, "case_sensitive"), c.option(2, "attribute")))
		},
		"min": func(c *call) *Value { return slices.MinFunc(c.someItems(), c.compare) },
		"max": func(c *call) *Value { return slices.MaxFunc(c.someItems(), c.compare) },
		"sum": func(c *call) *Value {
			sum := cmp.Or(c.option(1, "start"), newInt(0))
			for _, item := range c.attributes(c.option(0, "attribute")) {
				sum = c.binary("+", sum, item)
			}
			return sum
		},
		"unique": func(c *call) *Value {
			return c.unique(c.items(c.in), c.sortKey(c.flag(0, "case_sensitive"), c.option(1, "attribute")))
		},
		"union":                setOperation(func(_, _ bool) bool { return true }),
		"intersect":            setOperation(func(left, right bool) bool { return left && right }),
		"difference":           setOperation(func(_, right bool) bool { return !right }),
		"symmetric_difference": setOperation(func(left, right bool) bool { return left != right }),
		"flatten":              func(c *call) *Value { return newList(c.flatten(nil, c.in, c.number(0, "levels", maxDepth))) },
		"zip":                  zip,
		"product":              product,
		"batch":                batch,
	}
}

func length(c *call) *Value {
	switch {
	case c.in.Kind == String:
		return newInt(utf8.RuneCountInString(c.in.Text))
	case c.in.isLazy():
		return newInt(len(c.items(c.in)))
	case c.in.Kind < String:
		fail(Invalid, "it asks for the length of %s", c.in.Kind)
	}
	return newInt(len(c.in.Items))
}

func (c *call) end(index int) *Value {
	if c.in.isSequence() {
		return c.item(c.in, newInt(index), nil)
	}
	return c.item(newList(c.items(c.in)), newInt(index), nil)
}

func (c *call) someItems() []*Value {
	items := c.items(c.in)
	if len(items) == 0 {
		fail(Invalid, "it gives %s an empty list", c.name)
	}
	return items
}

// attributes returns an attribute of each item, or without one the items.
func (c *call) attributes(path *Value) []*Value { return each(c.items(c.in), c.sortKey(true, path)) }

func (f *frame) sortKey(caseSensitive bool, path *Value) func(*Value) *Value {
	return func(v *Value) *Value {
		if path != nil {
			v = f.attribute(v, path)
		}
		if v.Kind == String && !caseSensitive {
			return NewString(strings.ToLower(f.str(v)))
		}
		return v
	}
}

func (f *frame) sorted(items []*Value, reverse bool, key func(*Value) *Value) *Value {
	keyed := each(items, func(item *Value) [2]*Value { return [2]*Value{key(item), item} })
	slices.SortStableFunc(keyed, func(a, b [2]*Value) int {
		if reverse {
			a, b = b, a
		}
		return f.compare(a[0], b[0])
	})
	return newList(each(keyed, func(pair [2]*Value) *Value { return pair[1] }))
}

// identity is a text that equal values share.
func (f *frame) identity(v *Value) string {
	if v.Kind == String {
		return "s" + f.str(v)
	}
	return strings.TrimSuffix((&speller{frame: f, isSorted: true, comma: ",", colon: ":"}).spell(v), ".0")
}

func (f *frame) unique(items []*Value, key func(*Value) *Value) *Value {
	seen := map[string]bool{}
	return newList(slices.DeleteFunc(slices.Clone(items), func(item *Value) (repeats bool) {
		id := f.identity(key(item))
		repeats, seen[id] = seen[id], true
		return repeats
	}))
}

// setOperation keeps each item by which of the two lists it is in.
func setOperation(keeps func(left, right bool) bool) func(*call) *Value {
	return func(c *call) *Value {
		sides := [2][]*Value{c.items(c.in), c.items(c.required(0, "b"))}
		places := map[string][2]bool{}
		for side, items := range sides {
			for _, id := range each(items, c.identity) {
				place := places[id]
				place[side] = true
				places[id] = place
			}
		}
		return c.unique(slices.DeleteFunc(slices.Concat(sides[:]...), func(item *Value) bool {
			place := places[c.identity(item)]
			return !keeps(place[0], place[1])
		}), c.sortKey(false, nil))
	}
}

func (f *frame) flatten(flat []*Value, list *Value, levels int64) []*Value {
	f.enter()
	defer f.leave()
	for _, item := range f.items(list) {
		switch {
		case need(item).Kind == None || item.Text == "None" || item.Text == "null":
			return flat // Ansible 2.9 stops at the first null.
		case item.isSequence() && levels > 0:
			flat = f.flatten(flat, item, levels-1)
		default:
			flat = append(flat, item)
		}
	}
	return flat
}

func zip(c *call) *Value {
	lists := each(append([]*Value{c.in}, c.positional()...), c.items)
	rows := make([]*Value, len(slices.MinFunc(lists, func(a, b []*Value) int { return len(a) - len(b) })))
	for i := range rows {
		rows[i] = newTuple(each(lists, func(list []*Value) *Value { return list[i] })...)
	}
	return newList(rows)
}

func product(c *call) *Value {
	rows := []*Value{newTuple()}
	for _, list := range each(append([]*Value{c.in}, c.positional()...), c.items) {
		var longer []*Value
		c.spendTimes(int64(len(rows))*int64(len(list)), (2+len(c.args))*bytesPerStep)
		for _, row := range rows {
			for _, item := range list {
				longer = append(longer, newTuple(append(slices.Clip(row.Items), item)...))
			}
		}
		rows = longer
	}
	return newList(rows)
}

func batch(c *call) *Value {
	size := whole(c.required(0, "linecount"))
	if size < 1 {
		c.unsupported()
	}
	return newList(each(slices.Collect(slices.Chunk(slices.Clone(c.items(c.in)), int(size))), newList))
}
