package inventory

import (
	"slices"

	"stocktake/internal/jinja"
)

func (s *viewScope) evaluate() *Value {
	if s.formula.expression != nil {
		return s.render(s.formula.expression, s.formula.definition.Value)
	}
	return s.resolve(s.formula.definition.Value)
}

// A rendering is one template that is being evaluated.
type rendering struct {
	source *Value
	view   View
	// unfinishedCount is the evaluator's at the start.
	unfinishedCount int
}

// resolve evaluates the templates in a value. Parts without any stay as they are.
func (s *viewScope) resolve(v *Value) *Value {
	if isTemplate(v) {
		return s.render(s.engine.Template(v.Text), v)
	}
	return withParts(v.Decrypted(), s.resolve)
}

func (s *viewScope) render(template *jinja.Template, source *Value) *Value {
	if slices.Contains(s.rendering, rendering{source, s.view, s.unfinishedCount}) {
		return cycleValue(source.Pos, "", "it refers to itself")
	}
	if len(s.rendering) > 2*maxReferences {
		return pastReferenceLimit(source.Pos)
	}
	s.rendering = append(s.rendering, rendering{source, s.view, s.unfinishedCount})
	out := output{pos: source.Pos, end: source.end, secret: source.Secret, vaulted: source.FromVault()}
	value := s.loneScalar(template, out)
	if value == nil {
		value = s.printed(template, out)
	}
	s.rendering = s.rendering[:len(s.rendering)-1]
	return value
}

// loneScalar returns the value of {{ name }} if that is a number, a boolean or null without
// any Jinja of its own, which keeps its type in every version. Otherwise it returns nil.
func (s *viewScope) loneScalar(template *jinja.Template, out output) *Value {
	name := template.LoneName()
	if name == "" {
		return nil
	}
	s.Variable(name)
	if v, _ := s.view.identify(name).(*Value); v != nil && v.Kind < String && v == s.view.Definition(name).Value {
		return out.placed(s.valueNamed(name, v))
	}
	return nil
}

func (s *viewScope) printed(template *jinja.Template, out output) *Value {
	result, problem := s.engine.Render(template, s)
	if problem != nil {
		unknown := out.unknown(problem)
		if problem.Cause == jinja.Limit {
			s.formula.runaway = unknown
		}
		return unknown
	}
	if out.vaulted = out.vaulted || result.Vaulted; result.Value != nil {
		value := out.value(result.Value, result.Secret)
		if value.Kind == Unknown {
			return value
		}
		out.secret = out.secret || result.Secret && value.Kind < List
		return out.placed(value)
	}
	if result.UnsetEnv != nil {
		out.unsetEnv = *result.UnsetEnv
	}
	if literal := decodeAt(result.Text, result.Notation, out.pos); literal != nil && literal.Kind != String {
		public := literal
		if result.Secret || out.secret {
			public = decodeAt(result.Public, result.Notation, out.pos)
		}
		return out.literal(&result, literal, public)
	}
	if problem := result.ProblemIn(result.Text); problem != nil {
		return out.unknown(problem)
	}
	text := &Value{
		Kind: String, Text: result.Text, Pos: out.pos, end: out.end,
		Secret: out.secret || result.Secret, inTheClear: !out.vaulted, UnsetEnv: out.unsetEnv,
	}
	if result.Verbatim && !s.engine.NativeTypes {
		s.verbatim[text] = true
	}
	return text
}
