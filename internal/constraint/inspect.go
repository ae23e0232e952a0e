package constraint

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"stocktake/inventory"
)

// Declared is what a struct says about one of its keys.
type Declared struct {
	// Type is in words. It is empty if the struct lacks the key.
	Type, Doc string
	Keys      []string
	Default   *inventory.Value
	// Deprecated is set by the attribute, and Advice holds its words.
	Deprecated bool
	Advice     string
}

// Declared describes a key that the struct declares by name.
func (t *Type) Declared(key string) Declared {
	f := t.fields().byKey[key]
	if f == nil {
		return Declared{}
	}
	notes := f.typ.analyse().notes
	declared := Declared{Type: f.typ.Describe(), Doc: notes.Doc, Keys: f.typ.Keys(), Deprecated: notes.deprecated, Advice: notes.deprecation}
	if f.presence == 0 {
		declared.Default = f.value()
	}
	return declared
}

// Contradictions lists the fields, at any depth, that no value could satisfy.
// It leaves out those that forbid a key on purpose, and those that read other
// fields, since data may mend them.
func (t *Type) Contradictions() []cue.Value { return t.contradictions(map[token.Pos]bool{}) }

func (t *Type) contradictions(seen map[token.Pos]bool) []cue.Value {
	var inner []cue.Value
	fields, _ := t.value.Fields(cue.All(), cue.Patterns(true))
	for fields.Next() {
		inner = append(inner, fields.Value())
	}
	inner = append(inner, t.value.LookupPath(cue.MakePath(cue.AnyIndex)))
	var found []cue.Value
	for _, value := range inner {
		// A type may contain itself.
		if value.Exists() && !seen[value.Pos()] {
			seen[value.Pos()] = true
			found = append(found, t.child(value).contradictions(seen)...)
		}
	}
	inherited := slices.ContainsFunc(inner, func(value cue.Value) bool { return value.Exists() && failed(value) })
	if !inherited && failed(t.value) && !t.analyse().forbidden() && !t.dependsOnData() {
		found = append(found, t.value)
	}
	return found
}

func (t *Type) dependsOnData() bool {
	if _, pos := t.source.errorText(t.value); pos.IsValid() {
		return true
	}
	if _, isStruct := expression(t.value).(*ast.StructLit); isStruct {
		return slices.ContainsFunc(t.source.conditions, func(c *ast.Comprehension) bool { return encloses(expression(t.value), c.Pos()) })
	}
	return slices.ContainsFunc(t.reads(), func(name string) bool { return name[0] != '#' && t.source.labels[name] })
}
