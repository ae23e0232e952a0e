package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"stocktake/inventory"
	"stocktake/validate"
)

func inventoryCommand() command {
	return command{
		name:    "inventory",
		summary: "Print an inventory as Ansible reads it.",
		help: `Usage:
  render inventory -i PATH --list | --host HOST | --graph [GROUP]  [--resolve]

The output is that of ansible-inventory, secrets included.

Examples:
  render inventory -i hosts.ini --graph
  render inventory -i hosts.ini --host m1.example.com --resolve`,
		flags: []func(*options, *pflag.FlagSet){inventoryFlags, func(o *options, set *pflag.FlagSet) {
			set.BoolVar(&o.list, "list", false, "print all groups and hosts' variables as JSON")
			set.StringVar(&o.host, "host", "", "print the variables of `HOST` as JSON")
			set.BoolVar(&o.graph, "graph", false, "print the tree of groups and hosts")
			set.BoolVar(&o.resolve, "resolve", false, "evaluate Jinja and decrypt inline vault values")
		}},
		takesArgs: true,
		run:       runInventory,
	}
}

func runInventory(in *invocation) error {
	if asked := slices.DeleteFunc([]bool{in.list, in.graph, in.host != ""}, func(set bool) bool { return !set }); len(asked) != 1 {
		return errors.New("give one of --list, --host HOST and --graph")
	}
	group := "all"
	if in.graph && len(in.args) > 0 {
		group, in.args = in.args[0], in.args[1:]
	}
	if len(in.args) > 0 {
		return unexpected(in.args[0])
	}
	if err := in.settle(); err != nil {
		return err
	}
	inv, err := in.loadWhole()
	if err != nil {
		return err
	}
	switch {
	case in.list:
		return inv.WriteList(in.stdout, in.resolve)
	case in.graph && inv.Group(group) == nil:
		return fmt.Errorf("the inventory has no group %q", group)
	case in.graph:
		return inv.Group(group).WriteGraph(in.stdout)
	case inv.Host(in.host) == nil:
		return fmt.Errorf("the inventory has no host %q", in.host)
	}
	return inv.Host(in.host).WriteVars(in.stdout, in.resolve)
}

// loadWhole reads the inventory without checking it. It fails on a syntax
// error, and tells of what was not read, or is read only here.
func (in *invocation) loadWhole() (*inventory.Inventory, error) {
	inv, err := inventory.Load(in.inventoryOptions())
	if err != nil {
		return nil, err
	}
	for _, problem := range inv.Problems() {
		if problem.Kind == inventory.Unread || problem.Kind == inventory.Unportable {
			in.note("%s: %s", problem.Pos, problem.Message)
		}
		if problem.Kind == inventory.SyntaxError {
			result, err := validate.Run(inv, validate.Options{NoPack: true})
			if err != nil {
				return nil, err
			}
			in.errStyle.Text(in.stderr, result.Findings)
			return nil, errReported
		}
	}
	return inv, nil
}
