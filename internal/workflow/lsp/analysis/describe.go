package analysis

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stocktake/internal/base/mask"
	"stocktake/playbooks"
	"stocktake/schema"
	catalogue "stocktake/schema/ansible"
	"stocktake/validate"
	"stocktake/validate/schemas"
)

// providedVariables are those that Ansible sets, beyond the catalogue's magic ones.
var providedVariables = map[string]string{
	"ansible_facts":  "The facts that were gathered on the host.",
	"ansible_limit":  "The pattern that was given to --limit.",
	"ansible_loop":   "Where the loop stands, if loop_control has extended set.",
	"inventory_dir":  "The folder of the source that first names the host.",
	"inventory_file": "The source that first names the host.",
	"item":           "The present item of the loop.",
	"omit":           "A value that leaves a module's argument out.",
}

// describe says what the schemas, the roles and Ansible know of a variable.
func (v *view) describe(ctx context.Context, name string) schemas.Description {
	d, _ := validate.DescribeVariable(ctx, name, v.options) // The check reports a schema that cannot be used.
	if option := v.argument(name); option != nil {
		d.Doc = cmp.Or(d.Doc, strings.Join(option.Description, " "))
		if d.Facts == nil {
			d.Facts = argumentFacts(option)
		}
	}
	d.Doc = cmp.Or(d.Doc, providedVariables[name], catalogue.Summary(name), v.comment(name))
	return d
}

func (v *view) argument(name string) *playbooks.Option {
	options := v.arguments()
	if i := slices.IndexFunc(options, func(o *playbooks.Option) bool { return o.Name == name }); i >= 0 {
		return options[i]
	}
	return nil
}

func argumentFacts(option *playbooks.Option) []schemas.Fact {
	facts := []schemas.Fact{{Label: "Type", Text: option.Type}}
	if option.Elements != "" {
		facts[0].Text += " of " + option.Elements
	}
	if choices := choicesOf(option); len(choices) > 0 {
		facts = append(facts, schemas.Fact{Label: "Choices", Text: strings.Join(choices, ", ")})
	}
	if option.Required {
		facts = append(facts, schemas.Fact{Label: "Required", Text: "yes"})
	}
	return facts
}

// comment returns the one directly above a role's default, which is where most roles describe their variables.
func (v *view) comment(name string) string {
	for _, role := range v.Roles {
		for _, defaults := range role.Defaults {
			definition := defaults.Get(name)
			if definition == nil || v.File(definition.Pos.File) == nil {
				continue
			}
			lines := v.File(definition.Pos.File).Lines()
			if words := commentAtEnd(lines[:min(definition.Pos.Line-1, len(lines))]); words != "" {
				return words
			}
		}
	}
	return ""
}

// commentAtEnd leaves out the assignments that were commented out, and what stands above them.
func commentAtEnd(lines []string) string {
	var words []string
	for _, line := range slices.Backward(lines) {
		line, isComment := strings.CutPrefix(line, "#")
		key := pattern().yamlLine.FindStringSubmatch(line)[3]
		if !isComment || key != "" && key == strings.ToLower(key) || strings.HasPrefix(line, "  ") {
			break
		}
		words = append(strings.Fields(mask.Line(strings.Trim(line, "#-= "), mask.IsSecretName)), words...)
	}
	return strings.Join(words, " ")
}

// A namedSchema is the pack's or one of the user's.
type namedSchema struct {
	*schema.Schema
	name, release string
}

// schemas leaves out those that cannot be loaded, which the check reports.
func (v *view) schemas(ctx context.Context) []namedSchema {
	var loaded []namedSchema
	if v.pack != nil {
		if s, err := v.pack.LoadSchema(); err == nil {
			loaded = append(loaded, namedSchema{s, v.pack.Title, v.options.Release})
		}
	}
	for _, dir := range v.options.Schemas {
		if s, err := schema.LoadFolder(ctx, v.Inventory.FS(), dir); err == nil {
			loaded = append(loaded, namedSchema{s, "schema", v.options.Release})
		}
	}
	return loaded
}
