package inventory

import (
	"encoding/json"

	"stocktake/internal/jinja"
)

// A world is what the templates of all hosts share.
type world struct {
	inv    *Inventory
	engine *jinja.Engine
	// converted holds lists and dicts in the engine's form.
	converted        map[*Value]*jinja.Value
	groups, hostvars *jinja.Value
	files            map[string]*jinja.Value
}

func newWorld(inv *Inventory) *world {
	return &world{
		inv: inv, engine: jinja.NewEngine(), converted: map[*Value]*jinja.Value{}, files: map[string]*jinja.Value{},
		groups:   jinja.NewMapping(&groupsVariable{inv: inv, members: map[string]*jinja.Value{}}),
		hostvars: jinja.NewMapping(hostvarsVariable{inv}),
	}
}

// A hostScope is one evaluation of a formula on one host.
type hostScope struct {
	*world
	host    *Host
	formula *formula
	inputs  []input
}

// Variable notes each name that is read, since the result holds for every host that agrees on those.
func (s *hostScope) Variable(name string) *jinja.Value {
	if name == "vars" {
		return jinja.NewMapping(ownVariables{s})
	}
	// A name that is noted twice costs a little time, and a long search would cost more.
	for _, in := range s.inputs[:min(len(s.inputs), 64)] {
		if in.name == name {
			return in.value
		}
	}
	identity := s.host.identify(name)
	s.inputs = append(s.inputs, input{name, identity, s.host.meaning(name, identity)})
	return s.inputs[len(s.inputs)-1].value
}

// ownVariables is the variable `vars`.
type ownVariables struct{ *hostScope }

func (v ownVariables) Get(name string) *jinja.Value { return v.Variable(name) }

func (v ownVariables) Keys() []string {
	v.Variable("inventory_hostname") // The answer holds for this host alone.
	return v.host.Names()
}

// Decode reads text as an inventory's files are read.
func (w *world) Decode(text string, isJSON bool) *jinja.Value {
	var decoded *Value
	if isJSON || json.Valid([]byte(text)) {
		decoded = (&literalParser{text: text, dialect: validJSON, locate: nowhere}).parse()
	} else {
		doc := &document{src: newSource("", text)}
		if doc.parse(); len(doc.sealed) == 0 {
			decoded = doc.root
		}
	}
	if decoded == nil {
		return nil
	}
	return w.convert(decoded)
}

// convert returns a value in the engine's form.
func (w *world) convert(v *Value) *jinja.Value {
	if known := w.converted[v]; known != nil {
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
	case String:
		made.Kind, made.Text = jinja.String, v.Text
	case List:
		made.Kind, w.converted[v] = jinja.List, made
		for _, item := range v.Items {
			made.Items = append(made.Items, w.convert(item))
		}
	case Dict:
		made = jinja.NewDict()
		w.converted[v] = made
		for _, entry := range v.Entries {
			made.Set(&jinja.Value{Kind: jinja.String, Text: entry.Key, Origin: entry.Pos}, w.convert(entry.Value))
		}
	case Unknown:
		return inherited(v)
	}
	made.Origin, made.Shared, made.Secret = v, true, v.Secret
	for _, part := range made.Items {
		made.Secret = made.Secret || part.Secret
	}
	return made
}

func inherited(unknown *Value) *jinja.Value {
	return jinja.NewUnknown(&jinja.Fault{Cause: jinja.Inherited, Origin: unknown})
}

// unavailable is a value that Ansible may have, but this machine has not.
func unavailable(cause Cause, name, message string) *jinja.Value {
	return inherited(unknownValue(Position{}, cause, name, message))
}
