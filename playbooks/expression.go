package playbooks

import (
	"context"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"stocktake/internal/base/parallel"
	"stocktake/internal/jinja"
	"stocktake/inventory"
)

// Expression is a piece of Jinja: a string in a YAML file, or a whole template.
type Expression struct {
	File *File
	// Value is the string, with its position.
	Value *inventory.Value
	Place

	parsing sync.Once
	outline jinja.Outline
	problem *jinja.Problem
}

// Place says what a piece of Jinja is for.
type Place struct {
	// Task is the task that holds it, if any, and Keyword the key of the task or play that it is under.
	Task    *Task
	Keyword string
	// Definition is set if it is in the value of a variable.
	Definition *inventory.Definition
	// Bare is set if it is written without braces, and Condition if its truth decides something.
	Bare, Condition bool
}

// parse keeps only what can be told without evaluating, since the syntax tree is many times larger.
func (e *Expression) parse() {
	parse := jinja.Parse
	if e.Bare {
		parse = jinja.ParseExpression
	}
	template := parse(e.Value.Text)
	e.outline, e.problem = template.Outline(), template.Problem()
}

// Outline returns what the expression reads, and the plugins that it names.
func (e *Expression) Outline() *jinja.Outline {
	e.parsing.Do(e.parse)
	return &e.outline
}

// Problem returns why the expression cannot be parsed, or nil.
func (e *Expression) Problem() *jinja.Problem {
	e.parsing.Do(e.parse)
	return e.problem
}

// Evaluate returns what the expression comes to among some variables.
func (e *Expression) Evaluate(view inventory.View) *inventory.Value {
	if e.Bare || e.Condition {
		return view.Expression(e.Value.Text, e.Value.Pos)
	}
	return view.Template(e.Value.Text, e.Value.Pos)
}

// Pos returns the position of a byte of the expression.
func (e *Expression) Pos(offset int) inventory.Position {
	if e.File.yaml != nil {
		return e.File.yaml.PositionIn(e.Value, offset)
	}
	before := e.Value.Text[:min(offset, len(e.Value.Text))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return inventory.Position{File: e.File.Path, Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(line) + 1}
}

func (f *File) note(value *inventory.Value, place Place) {
	f.expressions = append(f.expressions, &Expression{File: f, Value: value, Place: place})
}

// noteValue notes the Jinja at any depth of a value.
func (f *File) noteValue(value *inventory.Value, place Place) {
	if value.Kind == inventory.String && !value.Unsafe {
		if isTemplate := jinja.IsTemplate(value.Text); isTemplate || place.Bare && value.Text != "" {
			place.Bare = !isTemplate
			f.note(value, place)
		}
	}
	for _, item := range value.Items {
		f.noteValue(item, place)
	}
	for _, entry := range value.Entries {
		f.noteValue(entry.Value, place)
	}
}

func (f *File) noteKeywords(dict *inventory.Value, task *Task, except []string) {
	for _, entry := range dict.Entries {
		if slices.Contains(except, entry.Key) {
			continue
		}
		isCondition := entry.Key == "when" || entry.Key == "failed_when" || entry.Key == "changed_when" || entry.Key == "until"
		place := Place{Task: task, Keyword: entry.Key, Bare: isCondition, Condition: isCondition}
		if action := jinja.BuiltinName(entry.Key); action == "assert" || action == "debug" {
			f.noteBareArguments(entry.Value, place)
		} else {
			f.noteValue(entry.Value, place)
		}
	}
}

// noteBareArguments notes the arguments of the two modules that take Jinja without braces.
func (f *File) noteBareArguments(args *inventory.Value, place Place) {
	if name, found := strings.CutPrefix(text(args), "var="); found && !strings.ContainsAny(name, " {\"'") {
		place.Bare, args = true, &inventory.Value{Kind: inventory.String, Text: name, Pos: args.Pos}
		args.Pos.Column += len("var=")
	}
	if args.Kind != inventory.Dict {
		f.noteValue(args, place)
	}
	for _, entry := range args.Entries {
		place.Bare, place.Condition = entry.Key == "that" || entry.Key == "var", entry.Key == "that"
		f.noteValue(entry.Value, place)
	}
}

func (f *File) noteTask(task *Task) {
	f.noteKeywords(task.Value, task, []string{"block", "rescue", "always", "vars"})
}

// Expressions yields all the Jinja of the project's plays, roles and templates.
func (p *Project) Expressions() iter.Seq[*Expression] {
	return func(yield func(*Expression) bool) {
		for _, file := range p.Files {
			if file.kind == plainFile && p.renderers[file] == nil {
				continue
			}
			for _, expression := range file.expressions {
				if !yield(expression) {
					return
				}
			}
		}
	}
}

// Use is one place that reads a variable.
type Use struct {
	jinja.Reference
	Expression *Expression
}

// Pos is the start of the variable's name.
func (u Use) Pos() inventory.Position { return u.Expression.Pos(u.Offset) }

// Rest returns the expression's text after the variable's name.
func (u Use) Rest() string {
	text := u.Expression.Value.Text
	return text[min(u.Offset+len(u.Name), len(text)):]
}

// Uses lists the places in plays, roles and templates that read a variable by its name.
func (p *Project) Uses(name string) []Use { return p.uses[name] }

// AllUses yields every place in plays, roles and templates that reads a variable, by name, in the order of reading.
func (p *Project) AllUses() iter.Seq2[string, []Use] {
	return func(yield func(string, []Use) bool) {
		for _, name := range p.usedNames {
			if !yield(name, p.uses[name]) {
				return
			}
		}
	}
}

func (p *Project) findUses(ctx context.Context) {
	expressions := slices.Collect(p.Expressions())
	parallel.Each(ctx, len(expressions), func(i int) { expressions[i].Outline() })
	p.uses = map[string][]Use{}
	for _, expression := range expressions {
		if ctx.Err() != nil {
			return
		}
		for _, reference := range expression.Outline().References {
			if p.uses[reference.Name] == nil {
				p.usedNames = append(p.usedNames, reference.Name)
			}
			p.uses[reference.Name] = append(p.uses[reference.Name], Use{reference, expression})
		}
	}
}

// Uses lists the variables that the expression reads.
func (e *Expression) Uses() []Use {
	var uses []Use
	for _, reference := range e.Outline().References {
		uses = append(uses, Use{reference, e})
	}
	return uses
}

// Expressions lists the Jinja in the file.
func (f *File) Expressions() []*Expression { return f.expressions }
