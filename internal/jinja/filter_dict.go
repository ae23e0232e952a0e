package jinja

func dictFilters() builtins {
	return builtins{
		"combine": combine,
		"dictsort": func(c *call) *Value {
			by := newInt(0)
			if c.text(1, "by", "key") == "value" {
				by = newInt(1)
			}
			return c.sorted(c.pairs(c.in), c.flag(2, "reverse"), c.sortKey(c.flag(0, "case_sensitive"), by))
		},
		"dict2items": func(c *call) *Value {
			key, value := c.itemKeys()
			return newList(each(c.pairs(c.in), func(pair *Value) *Value {
				item := NewDict()
				item.Set(key, pair.Items[0])
				item.Set(value, pair.Items[1])
				return item
			}))
		},
		"items2dict": func(c *call) *Value {
			key, value := c.itemKeys()
			dict := NewDict()
			for _, item := range c.items(c.in) {
				dict.Set(c.item(item, key, nil), c.item(item, value, nil))
			}
			return dict
		},
	}
}

func (c *call) itemKeys() (key, value *Value) {
	return NewString(c.text(0, "key_name", "key")), NewString(c.text(1, "value_name", "value"))
}

func combine(c *call) *Value {
	combined, recursive := NewDict(), c.flag(-1, "recursive")
	for _, term := range append([]*Value{c.in}, c.positional()...) {
		dicts := []*Value{term}
		if term.Kind == List {
			dicts = c.flatten(nil, term, maxDepth)
		}
		for _, dict := range dicts {
			c.merge(combined, dict, recursive)
		}
	}
	return combined
}

// merge lays a Dict over one that may be changed, and returns that.
func (f *frame) merge(into, from *Value, recursive bool) *Value {
	f.enter()
	defer f.leave()
	keys, values := f.entries(from)
	for i, value := range values {
		if old := f.get(into, keys[i].KeyText()); recursive && old != nil && value.Kind == Dict {
			if old.Kind == Unknown {
				continue
			}
			if old.Kind == Dict {
				value = f.merge(f.merge(NewDict(), old, false), value, true)
			}
		}
		into.Set(keys[i], value)
	}
	return into
}
