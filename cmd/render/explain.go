package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"stocktake/validate"
)

func explainCommand() command {
	return command{
		name:    "explain",
		summary: "Describe a rule or a variable, and show where an inventory sets it.",
		help: `Usage:
  render explain [NAME] [-i PATH] [flags]

For a rule it says why it matters and how to fix it. For a variable it gives the
type, default and releases and, with an inventory, every place that sets it and
which one wins. Without a name it lists the rules.

Examples:
  render explain router-certificate
  render explain openshift_hosted_router_selector -i hosts.ini`,
		flags:     []func(*options, *pflag.FlagSet){inventoryFlags, checkFlags},
		takesArgs: true,
		run:       runExplain,
	}
}

func runExplain(in *invocation) error {
	rules := validate.Rules()
	if len(in.args) == 0 {
		in.outStyle.Rules(in.stdout, rules)
		return nil
	}
	if len(in.args) > 1 {
		return unexpected(in.args[1])
	}
	name := in.args[0]
	if i := slices.IndexFunc(rules, func(rule validate.Rule) bool { return rule.Name == name }); i >= 0 {
		in.outStyle.Rule(in.stdout, rules[i])
		return nil
	}
	return in.explainVariable(name)
}

func (in *invocation) explainVariable(name string) error {
	if err := in.settle(); err != nil && !errors.Is(err, errNoInventory) {
		return err
	}
	checks, err := in.validateOptions()
	if err != nil {
		return err
	}
	description, err := validate.DescribeVariable(name, checks)
	if err != nil {
		return err
	}
	var places []validate.Place
	if len(in.Inventory) > 0 {
		inv, err := in.loadWhole()
		if err != nil {
			return err
		}
		places = validate.Places(inv, name)
	}
	if len(description.Facts) == 0 && len(places) == 0 {
		hint := "`render explain` lists the rules"
		if nearest := cmp.Or(validate.NearestRule(name), description.Nearest); nearest != "" {
			hint = "did you mean " + nearest + "?"
		}
		return fmt.Errorf("%s is neither a rule nor a known variable; %s", name, hint)
	}
	in.outStyle.Variable(in.stdout, name, description)
	if len(in.Inventory) > 0 {
		in.outStyle.Places(in.stdout, places)
	}
	return nil
}
