package check

import (
	"context"
	"slices"

	"stocktake/schema"
)

// loadSchemas reads the pack's schema and the user's, once for all views of the project, and adds the rules that they state.
func (r *run) loadSchemas(ctx context.Context) (err error) {
	var stated []schema.Rule
	r.Project.packSchema = &schema.Schema{}
	if r.Pack != nil {
		if r.Project.packSchema, stated, err = r.Pack.LoadSchema(ctx); err != nil {
			return err
		}
	}
	for _, dir := range r.Project.Schemas {
		loaded, err := schema.LoadFolder(ctx, r.Project.Files, dir)
		if err != nil {
			return err
		}
		rules, err := loaded.Rules(ctx)
		if err != nil {
			return err
		}
		r.Project.userSchemas, stated = append(r.Project.userSchemas, loaded), append(stated, rules...)
	}
	r.Rules = WithStated(r.Rules, stated)
	return nil
}

// LoadSchema returns the pack's schema, and the rules that it describes.
func (p *Pack) LoadSchema(ctx context.Context) (*schema.Schema, []schema.Rule, error) {
	if p.Schema == nil {
		return &schema.Schema{}, nil, nil
	}
	loaded, err := schema.Load(p.Schema, p.Catalogue)
	if err != nil {
		return nil, nil, err
	}
	rules, err := loaded.DescribedRules(ctx)
	return loaded, rules, err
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
