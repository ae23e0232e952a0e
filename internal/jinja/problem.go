package jinja

import "fmt"

// Cause classifies a Problem.
type Cause uint8

// The causes of a Problem.
const (
	// NotDefined is a variable or key that does not exist.
	NotDefined Cause = iota
	// Invalid is a template that Ansible fails on.
	Invalid
	// Limit is a template that takes too much work.
	Limit
	// Unsupported is a template that Ansible may be able to evaluate.
	Unsupported
	// Inherited is a value that the Scope does not know.
	Inherited
)

// Problem says why there is no value. Inside the package it travels as a panic,
// which spares every operator and filter an error check.
type Problem struct {
	Cause Cause
	// Name is the variable that is not defined, or a path such as groups.web.
	Name string
	// Message is a clause that holds no secret.
	Message string
	// Offset is where in a template its syntax breaks.
	Offset int
	// UnsetEnv names the unset environment variable whose empty text the failure is about, if there is one.
	UnsetEnv string
	// Origin belongs to the Scope. For a missing key it is the Origin of the Dict.
	Origin any
}

func fail(cause Cause, format string, args ...any) {
	panic(&Problem{Cause: cause, Message: fmt.Sprintf(format, args...)})
}

func unsupported(what string) { panic(unsupportedProblem(what)) }

func unsupportedProblem(what string) *Problem {
	return &Problem{Cause: Unsupported, Name: what, Message: "it needs " + what + ", which is not evaluated here"}
}

// catch returns the Problem that ends a function, or nil.
func catch(do func()) (problem *Problem) {
	defer func() {
		if thrown := recover(); thrown != nil {
			if problem, _ = thrown.(*Problem); problem == nil {
				panic(thrown)
			}
		}
	}()
	do()
	return nil
}

// try turns a failure into an Unknown, so that it affects only what uses it.
func (f *frame) try(compute func() *Value) (v *Value) {
	depth, locals := f.depth, f.locals
	problem := catch(func() { v = compute() })
	if problem == nil {
		return v
	}
	if problem.Cause == Limit {
		panic(problem)
	}
	f.depth, f.locals = depth, locals
	return NewUnknown(problem)
}

// NewUnknown returns a value that may exist but cannot be had. Not even default() gets past it.
func NewUnknown(problem *Problem) *Value { return &Value{Kind: Unknown, Problem: problem} }

// NewUndefined returns the value of a name that does not exist.
func NewUndefined(name string) *Value { return undefined(name, name+" is not defined") }

func undefined(name, message string) *Value {
	return &Value{Kind: Undefined, Problem: &Problem{Cause: NotDefined, Name: name, Message: message}}
}

// need fails unless there is a value.
func need(v *Value) *Value {
	if v.Problem != nil {
		panic(v.Problem)
	}
	return v
}

// known fails on an Unknown, and lets an Undefined pass.
func known(v *Value) *Value {
	if v.Kind == Unknown {
		panic(v.Problem)
	}
	return v
}
