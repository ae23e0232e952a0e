package schema

import (
	"context"
	"maps"

	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
)

// ahead is what another processor works out from the schema alone. Each function waits for its result.
type ahead struct {
	types    func() map[string]*constraint.Type
	defaults map[string]func() *inventory.Value
}

// WorkAhead starts on what a check with a pack's schema will need, in the order in which it will: the rules,
// the types of the inventory's variables, the defaults of some names, and the rules' words. It changes no result.
func (v *Values) WorkAhead(defaults ...string) {
	s, release := v.Schema(), v.options.Release
	var jobs queue
	add(&jobs, s.rules)
	v.ahead.types = add(&jobs, func() map[string]*constraint.Type { return s.typesOf(release, v.names) })
	unset := s.Bind(context.Background(), &inventory.Inventory{}, Options{Release: release})
	v.ahead.defaults = map[string]func() *inventory.Value{}
	for _, name := range defaults {
		v.ahead.defaults[name] = add(&jobs, func() *inventory.Value { return unset.Value(nil, name) })
	}
	go func() {
		for _, job := range jobs {
			job()
		}
		_, _ = s.DescribedRules(context.Background()) // Whoever needs them asks again, and gets the error.
	}()
}

// A queue's jobs are done one after the other, since they may share an evaluator.
type queue []func()

// add returns a function that waits for the job's result.
func add[T any](q *queue, job func() T) func() T {
	var result T
	done := make(chan struct{})
	*q = append(*q, func() {
		result = job()
		close(done)
	})
	return func() T {
		<-done
		return result
	}
}

// typesOf compiles the types of some variables, as an evaluator keeps them. One that fails is left for its check to report.
func (s *Schema) typesOf(release string, names []string) map[string]*constraint.Type {
	e := s.newEvaluator(context.Background(), release)
	for _, name := range names {
		if v := e.variable(name); v != nil && v.simple && !isPrivate(name) {
			e.guard(0, func() { e.typeOf(v) })
		}
	}
	return e.types
}

// adoptTypes takes over those that were compiled ahead.
func (v *Values) adoptTypes() {
	if v.ahead.types != nil {
		maps.Copy(v.evaluator.types, v.ahead.types())
	}
}

// defaultAhead returns the default of a variable where nothing is set, or nil if that was not worked out ahead.
func (v *Values) defaultAhead(name string) *inventory.Value {
	if wait := v.ahead.defaults[name]; wait != nil {
		return wait()
	}
	return nil
}
