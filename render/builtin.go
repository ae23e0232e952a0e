package render

import (
	"errors"
	"slices"
)

// evaluate calls a built-in template on its input and drops the null fields.
func (r *renderer) evaluate(template string, input object) (any, error) {
	result, err := r.builtin.call(template, "f(input)", object{"input": input}, &converter{})
	dropNulls(result)
	return result, err
}

// reads lists the watched variables whose own values a template needs for one
// field of its result. Looking at a dict's keys, or at a default inside it,
// does not count. A path that leads into a list stands for the whole list.
func (r *renderer) reads(template string, input object, path []string, watched func(name string) bool) ([]string, error) {
	const lookUp = "std.foldl(function(at, key) if std.isObject(at) then std.get(at, key) else at, path, f(input))"
	var names []string
	for {
		c := &converter{watched: func(name string) bool { return !slices.Contains(names, name) && watched(name) }}
		_, err := r.builtin.call(template, lookUp, object{"input": input, "path": path}, c)
		var needed *neededError
		if !errors.As(err, &needed) || !c.watched(needed.name) {
			slices.Sort(names)
			return names, err
		}
		names = append(names, needed.name)
	}
}

func dropNulls(data any) {
	switch typed := data.(type) {
	case object:
		for key, value := range typed {
			if value == nil {
				delete(typed, key)
			}
			dropNulls(value)
		}
	case []any:
		for _, item := range typed {
			dropNulls(item)
		}
	}
}
