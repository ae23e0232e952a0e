package inventory

import "stocktake/internal/jinja"

// A viewScope is one evaluation of a formula in one view.
type viewScope struct {
	*evaluator
	view    View
	formula *formula
	inputs  []input
	// parts holds what byParts has made.
	parts map[*Value]*jinja.Value
}

// Variable notes each name that is read, since the result holds for every host that agrees on those.
func (s *viewScope) Variable(name string) *jinja.Value {
	if name == "vars" {
		return jinja.NewMapping(ownVariables{s})
	}
	// A name that is noted twice costs a little time, and a long search would cost more.
	for _, in := range s.inputs[:min(len(s.inputs), 64)] {
		if in.name == name && in.value != nil {
			return in.value
		}
	}
	identity := s.view.identify(name)
	s.inputs = append(s.inputs, input{name, identity, nil})
	at := len(s.inputs) - 1
	value := s.meaning(name, identity) // It may read more.
	s.inputs[at].value = value
	return value
}

// ownVariables is the variable `vars`.
type ownVariables struct{ *viewScope }

func (v ownVariables) Get(name string) *jinja.Value { return v.Variable(name) }

func (v ownVariables) Keys() []string {
	v.inputs = append(v.inputs, input{name: "vars", identity: v.view.identify("vars")})
	return v.view.namesInOrder()
}

// Decode reads text as an inventory's files are read.
func (e *evaluator) Decode(text string, notation jinja.Notation) *jinja.Value {
	decoded := decodeAt(text, notation, Position{})
	if decoded == nil {
		return nil
	}
	return e.convert(decoded)
}

// failedPart returns the first part of a value that Ansible fails on, or nil.
func (e *evaluator) failedPart(v *Value) *Value {
	part, known := e.failedParts[v]
	if !known && v.Kind >= List {
		fails := func(p *Value) bool { return p.Kind == Unknown && p.Why.Cause >= Undefined && !p.Why.Limit }
		if parts := partsWhere(nil, v, fails); len(parts) > 0 {
			part = parts[0]
		}
		e.failedParts[v] = part
	}
	return part
}

// convert returns a value in the engine's form.
func (e *evaluator) convert(v *Value) *jinja.Value {
	if known := e.converted[v]; known != nil {
		return known
	}
	made := &jinja.Value{}
	switch v.Kind {
	case Null:
	case Bool:
		if made.Kind = jinja.Bool; v.Bool {
			made.Int = 1
		}
	case Int:
		made.Kind, made.Int = jinja.Int, v.Int
	case Float:
		made.Kind, made.Float = jinja.Float, v.Float
		if digits := hugeDigits(v); digits != "" {
			made = jinja.NewHugeInt(digits)
		}
	case String:
		made.Kind, made.Text, made.Verbatim, made.IsDate = jinja.String, v.Text, e.verbatim[v], v.isDate
	case List:
		made.Kind, e.converted[v] = jinja.List, made
		made.IsRange = v.isRange && e.inv.dialect.NativeTypes
		for _, item := range v.Items {
			made.Items = append(made.Items, e.convert(item))
		}
	case Dict:
		made = jinja.NewDict()
		e.converted[v] = made
		for _, entry := range v.Entries {
			key := jinja.NewString(entry.Key)
			if entry.typedKey != nil && hugeDigits(entry.typedKey) == "" {
				key = e.convert(entry.typedKey)
			}
			key.Origin = entry.Pos
			made.Set(key, e.convert(e.valueNamed(entry.Key, entry.Value)))
		}
	case Unknown:
		if v.Why.open != nil {
			return v.Why.open
		}
		if v.Why.Cause == Undefined && e.engine.UndefinedSpreads {
			return &jinja.Value{Kind: jinja.Undefined, Problem: inherited(v).Problem}
		}
		return inherited(v)
	}
	made.Origin, made.Shared, made.Secret, made.Vaulted = v, true, v.Secret || holdsPrivateKey(v.Text), v.FromVault()
	if v.UnsetEnv != "" {
		made.UnsetEnv = e.engine.NewUnsetEnv(v.UnsetEnv).UnsetEnv
	}
	for _, part := range made.Items {
		made.Secret, made.Vaulted = made.Secret || part.Secret, made.Vaulted || part.Vaulted
	}
	return made
}

func inherited(unknown *Value) *jinja.Value {
	return jinja.NewUnknown(&jinja.Problem{Cause: jinja.Inherited, Origin: unknown})
}

// unavailable is a value that Ansible may have, but this machine has not.
func unavailable(cause Cause, name, message string) *jinja.Value {
	return inherited(unknownValue(Position{}, cause, name, message))
}
