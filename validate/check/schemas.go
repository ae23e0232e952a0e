package check

import (
	"context"
	"slices"

	"stocktake/schema"
)

// loadSchemas reads the pack's schema and the user's, once for all views of the project.
func (r *run) loadSchemas(ctx context.Context) (err error) {
	if r.Project.packSchema, err = r.Pack.LoadSchema(); err != nil {
		return err
	}
	for _, dir := range r.Project.Schemas {
		loaded, err := schema.LoadFolder(ctx, r.Project.Files, dir)
		if err != nil {
			return err
		}
		r.Project.userSchemas = append(r.Project.userSchemas, loaded)
	}
	return nil
}

// LoadSchema returns the pack's schema, which is read once. Without a pack, that says nothing.
func (p *Pack) LoadSchema() (*schema.Schema, error) {
	if p == nil || p.Schema == nil {
		return &schema.Schema{}, nil
	}
	p.load.Do(func() { p.loaded, p.unloadable = schema.Load(p.Schema, p.Catalogue) })
	return p.loaded, p.unloadable
}

// addStatedRules adds the rules that the schemas state. Their findings are in the report of the rule that applied the schema.
func (r *run) addStatedRules(ctx context.Context) error {
	stated, err := r.Project.packSchema.DescribedRules(ctx)
	if err != nil {
		return err
	}
	for _, own := range r.Project.userSchemas {
		rules, err := own.Rules(ctx)
		if err != nil {
			return err
		}
		stated = append(stated, rules...)
	}
	inGo := len(r.Rules)
	r.Rules = WithStated(r.Rules, stated)
	for _, rule := range r.Rules[inGo:] {
		r.reports[rule] = &report{}
	}
	return nil
}

// WithStated adds those of a schema's rules whose names are new.
func WithStated(rules []*Rule, stated []schema.Rule) []*Rule {
	rules = slices.Clip(rules)
	for _, rule := range stated {
		if rule.Summary == "" {
			rule.Summary = "The inventory breaks a schema of your own."
		}
		if !slices.ContainsFunc(rules, func(other *Rule) bool { return other.Name == rule.Name }) {
			rules = append(rules, &Rule{Name: rule.Name, Summary: rule.Summary, Why: rule.Why, Fix: rule.Fix})
		}
	}
	return rules
}

// UserSchemas are the loaded folders of Schemas.
func (p *Project) UserSchemas() []*schema.Schema { return p.userSchemas }
