package changes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"stocktake/internal/base/mask"
	"stocktake/inventory"
)

// smallValue is the length of JSON up to which a value is shown whole.
const smallValue = 60

// A difference is a change to a value, yet without its hosts and its cause.
type difference struct {
	Change
	// written is what the two definitions have in the place that differs. Either may be nil.
	written [2]*inventory.Value
}

// differences describes how a variable's two values differ, with their secrets hidden.
func (s *secrets) differences(variable string, before, after part) []difference {
	d := &differ{secrets: s, variable: variable}
	d.compare("", variable, before, after)
	if len(d.found) > 0 && d.found[0].Path != "" {
		if whole := d.describe("", variable, before, after); !whole.Secret && max(len(whole.Before.JSON), len(whole.After.JSON)) <= smallValue {
			whole.written = d.found[0].written
			return []difference{whole}
		}
	}
	return d.found
}

type differ struct {
	*secrets
	variable string
	found    []difference
}

// compare looks for the smallest parts that differ. name is the variable or key that holds the two.
func (d *differ) compare(path, name string, a, b part) {
	switch {
	case equal(a, b):
	case a.Value == nil || b.Value == nil || a.Kind != b.Kind || d.hides(name, a) || d.hides(name, b):
		d.found = append(d.found, d.describe(path, name, a, b))
	case a.Kind == inventory.Dict:
		for _, k := range pairKeys(a, b) {
			name := nameOf(b, k.key)
			if old := nameOf(a, k.key); d.isName(old) {
				name = old
			}
			d.compare(path+keyStep(k.key), name, k.a, k.b)
		}
	case a.Kind == inventory.List:
		d.compareItems(a.items(), b.items(), func(i int, item part) string { return path + d.itemStep(i, item) })
	case d.isLongText(a) && d.isLongText(b):
		d.compareItems(lines(a), lines(b), func(i int, _ part) string { return fmt.Sprintf("%s[line %d]", path, i+1) })
	default:
		d.found = append(d.found, d.describe(path, name, a, b))
	}
}

// compareItems sets the items that both lists have aside, and pairs the rest by their names or else by their order.
func (d *differ) compareItems(before, after []part, pathOf func(index int, item part) string) {
	gone, come := unmatched(before, after), unmatched(after, before)
	if len(gone)+len(come) == 0 { // Only the order differs.
		for i := range after {
			if !equal(before[i], after[i]) {
				d.found = append(d.found, d.describe(pathOf(i, part{}), "", before[i], after[i]))
			}
		}
		return
	}
	byName := map[string][]int{}
	for _, i := range gone {
		byName[itemName(before[i])] = append(byName[itemName(before[i])], i)
	}
	paired := map[int]bool{}
	for _, i := range come {
		var old part
		if name := itemName(after[i]); len(byName[name]) > 0 {
			j := byName[name][0]
			old, paired[j], byName[name] = before[j], true, byName[name][1:]
		}
		d.compare(pathOf(i, after[i]), "", old, after[i])
	}
	for _, i := range gone {
		if !paired[i] {
			d.compare(pathOf(i, before[i]), "", before[i], part{})
		}
	}
}

// unmatched lists the indexes of the items that the others have no equal of.
func unmatched(items, others []part) (indexes []int) {
	identity := func(p part) string { return encode("", p, func(string, part) (string, bool) { return "", false }) }
	left := map[string]int{}
	for _, other := range others {
		left[identity(other)]++
	}
	for i, item := range items {
		id := identity(item)
		if left[id]--; left[id] < 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func itemName(item part) string { return item.Get("name").KnownText() }

func (d *differ) itemStep(index int, item part) string {
	if name := itemName(item); name != "" && len(name) <= smallValue && !d.hides("", item) && !d.hides("", item.key("name")) {
		return "[name=" + d.value(name) + "]"
	}
	return fmt.Sprintf("[%d]", index)
}

func keyStep(key string) string {
	needsQuotes := func(r rune) bool { return r != '_' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if key == "" || strings.ContainsFunc(key, needsQuotes) {
		return "[" + quote(key) + "]"
	}
	return "." + key
}

// isLongText reports whether a text is better compared by its lines. One line may not show that it is part of a secret.
func (d *differ) isLongText(p part) bool {
	return p.Kind == inventory.String && len(p.Text) > smallValue && strings.Count(p.Text, "\n") > 1 && d.value(p.Text) == p.Text
}

func lines(p part) (items []part) {
	for line := range strings.SplitSeq(p.Text, "\n") {
		items = append(items, part{&inventory.Value{Kind: inventory.String, Text: line}, p.written})
	}
	return items
}

func (d *differ) describe(path, name string, a, b part) difference {
	change := Change{Kind: Changed, Variable: d.variable, Path: d.text(path)}
	if a.Value == nil {
		change.Kind = Added
	} else if b.Value == nil {
		change.Kind = Removed
	}
	// What is secret in one version is no less so for having been written in the open in the other.
	hidden := d.hides(name, a) || d.hides(name, b)
	show := func(p part) (value Value) {
		if p.Value == nil {
			return value
		}
		value.JSON = encode(name, p, func(name string, p part) (string, bool) {
			text := p.Text
			if p.Kind == inventory.Unknown {
				text = p.template()
			}
			masked := mask.Hidden
			if hidden || d.hides(name, p) {
				d.remember(p)
			} else if isText := slices.Contains([]inventory.Kind{inventory.String, inventory.Unknown}, p.Kind); !isText {
				return "", false
			} else if masked = d.value(text); masked == text {
				return "", false
			}
			change.Secret = true
			return quote(masked), true
		})
		if unknown := p.FirstUnknown(); unknown != nil && !hidden {
			value.Unknown = d.text(cmp.Or(unknown.Why.Message, "it cannot be worked out here"))
		}
		return value
	}
	before, after := show(a), show(b)
	change.Before, change.After = before, after
	return difference{change, [2]*inventory.Value{a.written, b.written}}
}
