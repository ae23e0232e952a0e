package constraint

import (
	"slices"

	"stocktake/inventory"
)

// Options adjust a check.
type Options struct {
	// Exact reports whether a scalar was written where its kind was a choice,
	// so that no other spelling is accepted. It may be nil.
	Exact func(*inventory.Value) bool
	// Variables says that the value is a dict of variables and not one value,
	// so that a missing key does not make the others Unknown.
	Variables bool
	// VariablesDepth counts the dicts around that of the variables.
	VariablesDepth int
	// Nearest returns the key that another is a misspelling of, or "". It may be nil.
	Nearest func(key string, keys []string) string
	// KeepFaulty leaves a faulty part as it was written.
	KeepFaulty bool
}

// Check returns the value in the type's own spelling, with defaults filled in
// and each faulty part made Unknown, and lists what is wrong with it. A value
// that needs no change is returned as it is. Unknown values are passed over.
func (t *Type) Check(value *inventory.Value, options Options) (*inventory.Value, []Violation) {
	notes := t.analyse().notes
	if t.plain && isScalar(value) && t.kinds&kindOf(value) != 0 && !notes.json && !notes.vaulted && !notes.deprecated {
		return value, nil
	}
	w := walker{options: options}
	checked := w.check(t, value, place{})
	w.checkAttributes(t, inventory.Entry{Value: value}, place{})
	return checked, w.violations
}

// Ignores reports whether the value counts as not set.
func (t *Type) Ignores(value *inventory.Value) bool {
	return value.IsBlank() && t.analyse().notes.blankIsUnset
}

type walker struct {
	options    Options
	violations []Violation
}

// A place is where the walk has got to.
type place struct {
	path  []Step
	dict  *inventory.Value
	notes Notes
	// root is what the schema calls the value that the walk began at.
	root string
}

func (p place) enter(step Step) place {
	p.path = append(slices.Clip(p.path), step)
	p.notes = Notes{}.within(p.notes)
	return p
}

// noting adds the notes on the value that the walk has reached.
func (p place) noting(notes Notes) place {
	p.notes = notes.orElse(p.notes)
	switch last := len(p.path) - 1; {
	case notes.Subject == "":
	case last < 0:
		p.root = notes.Subject
	default:
		p.path = slices.Clone(p.path)
		p.path[last].Subject = notes.Subject
	}
	return p
}

func (w *walker) report(at place, violation Violation) {
	violation.Root, violation.Path, violation.Dict, violation.Notes = at.root, at.path, at.dict, at.notes
	w.violations = append(w.violations, violation)
}

// standIn returns what is to stand for a value that has been reported.
func (w *walker) standIn(value *inventory.Value, at place) *inventory.Value {
	if at.notes.Warning || w.options.KeepFaulty {
		return value
	}
	return unknown(value)
}

// try runs a check aside, and returns its violations in place of recording them.
func (w *walker) try(t *Type, value *inventory.Value, at place) (*inventory.Value, []Violation) {
	aside := walker{options: w.options}
	return aside.check(t, value, at), aside.violations
}

func (w *walker) check(t *Type, value *inventory.Value, outer place) *inventory.Value {
	if value.Kind == inventory.Unknown {
		return value
	}
	at := outer.noting(t.analyse().notes)
	if at.notes.json && value.Kind == inventory.String {
		if parsed := value.Decoded(); parsed != nil {
			value = parsed
		}
	}
	switch {
	case isScalar(value):
		if spelt := w.spell(t, value, at); spelt != nil {
			return spelt
		}
		return w.refuse(t, value, outer)
	case t.kinds&kindOf(value) == 0 || t.forbidden():
		return w.refuse(t, value, outer)
	case t.plain:
		return value
	case len(t.options) > 0:
		return w.checkOptions(t, value, at)
	}
	return w.remembered(t, value, at, func() *inventory.Value { return w.checkParts(t, value, at, outer) })
}

// checkParts checks a list or dict.
func (w *walker) checkParts(t *Type, value *inventory.Value, at, outer place) *inventory.Value {
	before := len(w.violations)
	var checked *inventory.Value
	if value.Kind == inventory.List {
		checked = w.checkList(t, value, at)
	} else {
		checked = w.checkDict(t, value, at)
	}
	if len(w.violations) == before && t.hasValidator() && checked.FirstUnknown() == nil {
		for _, term := range t.terms {
			if term.isValidator() && !term.admits(checked) {
				return w.refuse(t, checked, outer)
			}
		}
	}
	return checked
}

// checkOptions takes the branch of a disjunction that the value is nearest to.
func (w *walker) checkOptions(t *Type, value *inventory.Value, at place) *inventory.Value {
	var best *inventory.Value
	var bestViolations []Violation
	for _, option := range t.options {
		if option.analyse().kinds&kindOf(value) == 0 {
			continue
		}
		checked, violations := w.try(option, value, at)
		if best == nil || distance(violations, at) < distance(bestViolations, at) {
			best, bestViolations = checked, violations
		}
		if len(bestViolations) == 0 {
			break
		}
	}
	if best == nil {
		return w.refuse(t, value, at)
	}
	w.violations = append(w.violations, bestViolations...)
	return best
}

// distance says how unlikely it is that a branch with these violations is the
// one that was meant. A key that must have one value tells branches apart.
func distance(violations []Violation, at place) int {
	total := 0
	for _, violation := range violations {
		switch depth := len(violation.Path) - len(at.path); {
		case depth == 0:
			total += 1000
		case depth == 1 && violation.Cause == WrongValue && len(violation.Choices) == 1:
			total += 100
		case depth == 1 && violation.Cause == UnknownKey:
			total += 10
		default:
			total++
		}
	}
	return total
}
