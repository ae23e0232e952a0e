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
	// expression is set if the value is Jinja without braces.
	expression *jinja.Template
	outcomes   outcome
	latest     latest
	// cycle is the value of a cycle that is blamed on this definition.
	cycle *Value
	// runaway is set once a limit was passed, so that other hosts do not try again.
	runaway *Value
}

// latest spares a second walk through outcomes when two variables refer to the same one.
type latest struct {
	view         View
	value        *Value
	dependencies dependencies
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
	view    View
	// unfinishedCount is the evaluator's at the start.
	unfinishedCount int
}

// formula returns nil for a definition that needs no evaluation.
func (inv *Inventory) formula(definition *Definition) *formula {
	if v := definition.Value; v.Kind != List && v.Kind != Dict && !needsEvaluation(v) {
		return nil
	}
	e := inv.evaluator()
	f, known := e.formulas[definition]
	if !known {
		if len(partsWhere(nil, definition.Value, needsEvaluation)) > 0 {
			f = &formula{definition: definition}
		}
		e.formulas[definition] = f
	}
	return f
}

func (f *formula) valueIn(view View) *Value {
	e := view.host.inv.evaluator()
	if f.latest.view == view {
		e.dependOn(f.latest.dependencies...)
		return f.latest.value
	}
	this := evaluation{f, view, e.unfinishedCount}
	if i := slices.Index(e.active, this); i >= 0 {
		return cycleOf(e.active[i:])
	}
	pos := f.definition.Value.Pos
	if len(e.active) == maxReferences && f.runaway == nil {
		f.runaway = pastReferenceLimit(pos)
	}
	if e.ctx != nil && e.ctx.Err() != nil && f.runaway == nil {
		f.runaway = unknownValue(pos, NeedsPlugin, "", "its evaluation was cancelled")
	}
	if f.runaway != nil {
		return f.runaway
	}
	if len(e.active) == 0 && e.count > maxResults+len(e.formulas) {
		e.dropResults()
	}
	outer := e.dependencies
	e.active, e.dependencies = append(e.active, this), nil
	if e.hasLazyParts(f.definition) {
		e.unfinishedCount++
	}
	value := f.recall(view)
	if value == nil {
		s := &viewScope{evaluator: e, view: view, formula: f}
		value = s.evaluate()
		f.remember(s.inputs, value)
		e.count, e.evaluations = e.count+1, e.evaluations+1
	}
	f.latest = latest{view, value, e.dependencies}
	if e.active, e.unfinishedCount = e.active[:len(e.active)-1], this.unfinishedCount; len(e.active) > 0 {
		e.dependencies = outer
		e.dependOn(f.latest.dependencies...)
	}
	return value
}

func (f *formula) recall(view View) *Value {
	at := &f.outcomes
	for at.next != nil {
		if at = at.after(view.identify(at.asks)); at == nil {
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
		blamed.cycle = cycleValue(blamed.definition.Value.Pos, names[first], message)
	}
	return blamed.cycle
}

func cycleValue(pos Position, name, message string) *Value {
	value := unknownValue(pos, Invalid, name, message)
	value.Why.Cycle = true
	return value
}

func pastReferenceLimit(pos Position) *Value {
	return pastLimitValue(pos, fmt.Sprintf("it is past the limit of %d references in a row", maxReferences))
}

func pastLimitValue(pos Position, message string) *Value {
	return &Value{Kind: Unknown, Pos: pos, Why: &Reason{Cause: Invalid, Message: message, Limit: true}}
}

func unknownValue(pos Position, cause Cause, name, message string) *Value {
	return &Value{Kind: Unknown, Pos: pos, Why: &Reason{Cause: cause, Name: name, Message: message}}
}
