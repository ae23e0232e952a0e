package render

import (
	"errors"
	"io/fs"
	"slices"
	"sync"

	"stocktake/templates"
)

// parseBuiltin returns each target's evaluator, whose folder has the target's
// name. The given targets, or else the usual ones, are parsed ahead.
func parseBuiltin(ahead []Target) func(Target) *evaluator {
	evaluators := map[Target]func() *evaluator{}
	for _, target := range builtinTargets() {
		evaluators[target] = sync.OnceValue(func() *evaluator {
			e := newEvaluator(templates.Files.ReadFile, "templates")
			// Whatever fails here fails again in evaluation, which reports it.
			files, _ := fs.Glob(templates.Files, string(target)+"/*sonnet")
			for _, file := range files {
				_, _, _ = e.vm.ImportAST("", file)
			}
			return e
		})
	}
	if len(ahead) == 0 {
		ahead = []Target{Routers, Masters}
	}
	go func() {
		for _, target := range ahead {
			if parse := evaluators[target]; parse != nil {
				parse()
			}
		}
	}()
	return func(target Target) *evaluator { return evaluators[target]() }
}

// evaluate calls a target's template on its input and drops the null fields.
func (r *renderer) evaluate(target Target, input object) (any, error) {
	result, err := r.builtin(target).call(string(target)+"/"+entryTemplate, "f(input)", object{"input": input}, &converter{})
	dropNulls(result)
	return result, err
}

// reads lists the watched variables whose own values a template needs for one
// field of its result. Looking at a dict's keys, or at a default inside it,
// does not count. A path that leads into a list stands for the whole list.
func (r *renderer) reads(target Target, input object, path []string, watched func(name string) bool) ([]string, error) {
	const lookUp = "std.foldl(function(at, key) if std.isObject(at) then std.get(at, key) else at, path, f(input))"
	var names []string
	for {
		c := &converter{watched: func(name string) bool { return !slices.Contains(names, name) && watched(name) }}
		_, err := r.builtin(target).call(string(target)+"/"+entryTemplate, lookUp, object{"input": input, "path": path}, c)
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
