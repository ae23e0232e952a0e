package inventory

import (
	"cmp"
	"slices"

	"stocktake/internal/jinja"
)

// An output turns what one template printed into Values.
type output struct {
	pos Position
	end [2]int32
	// secret is set if the template itself was decrypted.
	secret bool
	// vaulted is set if it was, or if it read what was.
	vaulted bool
	// unsetEnv is the UnsetEnv of the text that was printed.
	unsetEnv string
}

// placed moves a value to the template. Its parts stay where they are written.
func (o output) placed(v *Value) *Value {
	moved := *v
	moved.Pos, moved.end, moved.Secret = o.pos, o.end, v.Secret || o.secret
	moved.inTheClear = !v.FromVault() && !o.vaulted
	return &moved
}

func (o output) value(v *jinja.Value, secret bool) *Value {
	if digits := v.HugeDigits(); digits != "" {
		v = &jinja.Value{Kind: jinja.Float, Float: decimalFraction(digits).Float, Text: digits, Origin: v.Origin, Secret: v.Secret}
	}
	if v.Problem != nil {
		return o.unknown(v.Problem)
	}
	if v.Open() != nil {
		return openValue(o.pos, v)
	}
	if origin, isPassedOn := v.Origin.(*Value); isPassedOn && origin.Pos.IsValid() {
		if len(v.Items) == 0 && v.Secret && !origin.Secret {
			return markedSecret(origin)
		}
		return origin
	}
	made := &Value{Pos: o.pos, Secret: secret || o.secret, inTheClear: !o.vaulted, Text: v.Text, Float: v.Float}
	if v.UnsetEnv != nil {
		made.UnsetEnv = *v.UnsetEnv
	}
	switch v.Kind {
	case jinja.None:
	case jinja.Bool:
		made.Kind, made.Bool = Bool, v.Int != 0
	case jinja.Int:
		made.Kind, made.Int = Int, v.Int
	case jinja.Float:
		made.Kind = Float
	case jinja.List, jinja.Tuple:
		made.Kind, made.isRange = List, v.IsRange
		for _, item := range v.Items {
			made.Items = append(made.Items, o.value(item, secret))
		}
	case jinja.Dict:
		made.Kind = Dict
		for i, key := range v.Keys() {
			pos, _ := key.Origin.(Position)
			if !pos.IsValid() {
				pos = o.pos
			}
			entry := Entry{Key: key.KeyText(), Pos: pos, Value: o.value(v.Items[i], secret)}
			if key.Kind < jinja.String {
				entry.typedKey = o.value(key, false)
			}
			made.Entries = append(made.Entries, entry)
		}
	default:
		made.Kind = String
	}
	return made
}

// literal finishes a value that was read back from text. public is the same
// part as it reads without the secrets, so whatever differs from it is secret.
func (o output) literal(result *jinja.Result, v, public *Value) *Value {
	problem := result.ProblemIn(v.Text)
	if public == nil || o.secret || public.Kind != v.Kind || len(public.Items) != len(v.Items) ||
		public.Text != v.Text || public.Bool != v.Bool ||
		!slices.EqualFunc(public.Entries, v.Entries, func(a, b Entry) bool { return a.Key == b.Key }) {
		v.Secret, v.inTheClear, public = true, !o.vaulted, &Value{Items: make([]*Value, len(v.Items))}
	}
	for i, item := range v.Items {
		v.Items[i] = o.literal(result, item, public.Items[i])
	}
	for i, entry := range v.Entries {
		var twin *Value
		if !v.Secret {
			twin = public.Entries[i].Value
		}
		problem = cmp.Or(problem, result.ProblemIn(entry.Key))
		v.Entries[i].Value, v.Entries[i].End = o.literal(result, entry.Value, twin), Position{}
	}
	if problem != nil {
		return o.unknown(problem)
	}
	if v.Kind == String { // There is no telling which of the strings it went into.
		v.UnsetEnv = o.unsetEnv
	}
	return v
}

// unknown returns the value for a problem. One that comes from another variable keeps its place.
func (o output) unknown(problem *jinja.Problem) *Value {
	origin, _ := problem.Origin.(*Value)
	if problem.Cause == jinja.Inherited {
		if origin.Pos.IsValid() {
			return origin
		}
		return o.placed(origin)
	}
	if problem.UnsetEnv != "" {
		return unknownValue(o.pos, NeedsLookup, problem.UnsetEnv, "it needs the environment variable "+problem.UnsetEnv+", which is not set")
	}
	cause := Invalid
	switch problem.Cause {
	case jinja.NotDefined:
		cause = Undefined
	case jinja.Unsupported:
		cause = NeedsPlugin
	}
	unknown := unknownValue(o.pos, cause, problem.Name, problem.Message)
	if unknown.Why.Limit = problem.Cause == jinja.Limit; origin.Is(Dict) {
		unknown.Why.Dict = origin.Pos
	} else if host, isHost := problem.Origin.(*Host); isHost {
		unknown.Why.Host = host.Name
	}
	if o.secret && cause != Invalid { // The name is a part of the decrypted text.
		unknown.Secret, unknown.Why.Message = true, "its encrypted Jinja needs something that is not defined here"
	}
	return unknown
}
