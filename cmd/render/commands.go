package main

import (
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// version is set by the release build.
var version string

type command struct {
	// name is empty for the main job.
	name, summary, help string
	flags               []func(*options, *pflag.FlagSet)
	takesArgs           bool
	run                 func(*invocation) error
}

func commands() []command {
	return []command{renderCommand(), validateCommand(), explainCommand(), inventoryCommand(), diffCommand(), applyCommand(), completionCommand()}
}

func commandNames() []string {
	var names []string
	for _, c := range commands()[1:] {
		names = append(names, c.name)
	}
	return names
}

func (c command) title() string { return strings.TrimSpace("render " + c.name) }

func (c command) flagSet(o *options) *pflag.FlagSet {
	set := pflag.NewFlagSet(c.title(), pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.SortFlags = false
	for _, add := range c.flags {
		add(o, set)
	}
	set.BoolVarP(&o.help, "help", "h", false, "show this help")
	return set
}

func (in *invocation) dispatch(args []string) error {
	if len(args) > 0 && args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	c := renderCommand()
	if len(args) > 0 && slices.Contains(commandNames(), args[0]) {
		c, args = commands()[1+slices.Index(commandNames(), args[0])], args[1:]
	}
	set := c.flagSet(&in.options)
	if err := set.Parse(args); err != nil {
		return fmt.Errorf("%w; see `%s --help`", err, c.title())
	}
	in.args = set.Args()
	switch {
	case in.help:
		c.writeHelp(in.stdout, set)
		return nil
	case len(in.args) > 0 && c.name == "":
		return fmt.Errorf("unexpected %q: name the inventory with -i, and put a command (%s) first", in.args[0], strings.Join(commandNames(), ", "))
	case len(in.args) > 0 && !c.takesArgs:
		return unexpected(in.args[0])
	}
	return c.run(in)
}

func unexpected(arg string) error {
	return fmt.Errorf("unexpected %q: name the inventory with -i", arg)
}

func (c command) writeHelp(w io.Writer, set *pflag.FlagSet) {
	fmt.Fprintf(w, "%s\n\n%s\n", c.summary, c.help)
	if c.name == "" {
		fmt.Fprintln(w, "\nCommands:")
		for _, other := range commands()[1:] {
			fmt.Fprintf(w, "  %-11s %s\n", other.name, other.summary)
		}
	}
	const switchValues = "[=true|false]" // pflag puts this after every switch
	fmt.Fprint(w, "\nFlags:\n", strings.ReplaceAll(set.FlagUsagesWrapped(100), switchValues, strings.Repeat(" ", len(switchValues))))
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
