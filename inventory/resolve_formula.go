package inventory

import (
	"fmt"
	"slices"
	"strings"

	"stocktake/internal/jinja"
)

// maxReferences bounds a chain of variables that each refer to the next.
const maxReferences = 200

// A formula is a definition with Jinja, and the values that it has had.
type formula struct {
	definition *Definition
	outcomes   outcome
	// latest spares a second walk through outcomes when two variables refer to this one.
	latestHost *Host
	latest     *Value
	// cycle is the value of a cycle that is blamed on this definition.
	cycle *Value
	// runaway is set once a limit was passed, so that other hosts do not try again.
	runaway *Value
}

// An outcome is a node in a tree of past evaluations. Each step down asks for
// one variable, so hosts that agree on all that was read end at the same value.
type outcome struct {
	asks string
	// The first answer is kept out of the map, since most nodes never get a second.
	answer any
	next   *outcome
	others map[any]*outcome
	value  *Value
}

func (o *outcome) after(answer any) *outcome {
	if o.answer == answer {
		return o.next
	}
	return o.others[answer]
}

// An input is a variable that an evaluation read, and what identifies its value.
type input struct {
	name     string
	identity any
	value    *jinja.Value
}

type evaluation struct {
	formula *formula
	host    *Host
}

func (f *formula) valueOn(h *Host) *Value {
	if f.latestHost == h {
		return f.latest
	}
	r := &h.inv.resolver
	if i := slices.Index(r.active, evaluation{f, h}); i >= 0 {
		return cycleOf(r.active[i:])
	}
	if len(r.active) == maxReferences && f.runaway == nil {
		f.runaway = unknownValue(f.definition.Value.Pos, Invalid, "", fmt.Sprintf("it is past the limit of %d references in a row", maxReferences))
	}
	if f.runaway != nil {
		return f.runaway
	}
	r.active = append(r.active, evaluation{f, h})
	value := f.recall(h)
	if value == nil {
		s := &hostScope{world: r.world, host: h, formula: f}
		value = s.resolve(f.definition.Value)
		f.remember(s.inputs, value)
	}
	r.active = r.active[:len(r.active)-1]
	f.latestHost, f.latest = h, value
	return value
}

func (f *formula) recall(h *Host) *Value {
	at := &f.outcomes
	for at.next != nil {
		if at = at.after(h.identify(at.asks)); at == nil {
			return nil
		}
	}
	return at.value
}

func (f *formula) remember(inputs []input, value *Value) {
	at := &f.outcomes
	for _, in := range inputs {
		if at.asks != in.name || at.next == nil {
			*at = outcome{asks: in.name, answer: in.identity, next: &outcome{}}
		}
		next := at.after(in.identity)
		if next == nil {
			if next = new(outcome); at.others == nil {
				at.others = map[any]*outcome{}
			}
			at.others[in.identity] = next
		}
		at = next
	}
	*at = outcome{value: value}
}

// cycleOf blames a cycle on the same member wherever it is entered, so that it is reported once.
func cycleOf(chain []evaluation) *Value {
	names := make([]string, len(chain))
	for i, link := range chain {
		names[i] = link.formula.definition.Name
	}
	first := slices.Index(names, slices.Min(names))
	blamed := chain[first].formula
	if blamed.cycle == nil {
		message := "it refers to itself"
		if others := slices.Compact(slices.Concat(names[first:], names[:first]))[1:]; len(others) > 0 {
			message += " through " + strings.Join(others[:min(len(others), 5)], ", then ")
		}
		blamed.cycle = unknownValue(blamed.definition.Value.Pos, Invalid, names[first], message)
	}
	return blamed.cycle
}

func unknownValue(pos Position, cause Cause, name, message string) *Value {
	return &Value{Kind: Unknown, Pos: pos, Why: &Reason{Cause: cause, Name: name, Message: message}}
}
