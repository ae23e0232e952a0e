// Package jinja evaluates templates as Ansible 2.9 does. Unlike Jinja itself it
// reads variables on demand, carries on around values that are not known, and
// bounds its own time and memory.
package jinja

import "maps"

// The limits count steps. A step is one operation, one item of a list or
// bytesPerStep of text, so that they bound memory as well as time.
const (
	bytesPerStep = 16
	// freeSteps is what any evaluation may take. What it takes beyond that, up to
	// maxSteps, comes out of the sharedSteps of its Engine.
	freeSteps   = 1_000
	maxSteps    = 2_000_000
	sharedSteps = 12_000_000
	maxDepth    = 200
	maxTokens   = 200_000
)

// Scope is the world outside a template.
type Scope interface {
	// Variable returns a variable's value, which is Undefined or Unknown if it has none.
	Variable(name string) *Value
	// Lookup runs a lookup plugin on one term.
	Lookup(plugin, term string) *Value
	// Decode reads YAML, or JSON that is known to be well formed. It returns nil on an error.
	Decode(text string, isJSON bool) *Value
}

// Engine holds what the evaluations of one inventory share. It is not safe for concurrent use.
type Engine struct {
	filters, tests, methods, functions builtins

	templates map[string]*Template
	patterns  map[string]*pattern
	stepsLeft int
}

// NewEngine returns an engine with its whole allowance of work.
func NewEngine() *Engine {
	return &Engine{
		filters: joined(textFilters(), scalarFilters(), listFilters(), pickingFilters(), dictFilters(),
			encodingFilters(), regexFilters(), addressFilters()),
		tests:     joined(valueTests(), regexTests()),
		methods:   joined(stringMethods(), collectionMethods()),
		functions: globalFunctions(),
		templates: map[string]*Template{},
		patterns:  map[string]*pattern{},
		stepsLeft: sharedSteps,
	}
}

func joined(tables ...builtins) builtins {
	all := builtins{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}

// Template parses a text, once however often it is asked for.
func (e *Engine) Template(text string) *Template {
	if e.templates[text] == nil {
		e.templates[text] = Parse(text)
	}
	return e.templates[text]
}

// A frame is the state of one evaluation.
type frame struct {
	*Engine
	scope  Scope
	locals *locals
	// secret is set once a secret has had a say.
	secret bool
	// hasStored is set once a list or dict was changed, where a secret may since lie.
	hasStored    bool
	steps, depth int
}

// locals are the names that one block has set.
type locals struct {
	values map[string]*Value
	outer  *locals
}

func (f *frame) spend(steps int) {
	steps = min(steps, maxSteps+1)
	if f.steps += steps; f.steps <= freeSteps {
		return
	}
	if f.steps > maxSteps {
		fail(Limit, "its Jinja is past the limit of %d steps or %d MB of text", maxSteps, maxSteps*bytesPerStep/1_000_000)
	}
	if f.stepsLeft -= steps; f.stepsLeft < 0 {
		fail(Limit, "its Jinja takes the inventory past the limit of %d steps over all hosts", sharedSteps)
	}
}

func (f *frame) spendBytes(size int) { f.spend(size / bytesPerStep) }

// spendTimes pays for count copies of something, before they are made.
func (f *frame) spendTimes(count int64, bytesEach int) {
	f.spend(int(min(max(float64(count), 0)*float64(bytesEach)/bytesPerStep, maxSteps+1)))
}

// enter starts a step that may nest. leave ends it.
func (f *frame) enter() {
	f.spend(1)
	if f.depth++; f.depth > maxDepth {
		failTooDeep()
	}
}

func (f *frame) leave() { f.depth-- }

func failTooDeep() { fail(Limit, "its Jinja is past the limit of %d levels of nesting", maxDepth) }

// used notes that a value has a say in the result.
func (f *frame) used(v *Value) *Value {
	f.secret = f.secret || v.Secret
	return v
}
