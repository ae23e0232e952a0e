package main

import (
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"stocktake/schema"
	"stocktake/validate"
)

//go:embed completion.bash completion.zsh completion.fish
var completionScripts embed.FS

func completionCommand() command {
	return command{
		name:    "completion",
		summary: "Print a completion script for bash, zsh or fish.",
		help: `Usage:
  render completion bash|zsh|fish

Examples:
  source <(render completion bash)      in ~/.bashrc
  source <(render completion zsh)       in ~/.zshrc, after compinit
  render completion fish | source       in config.fish`,
		takesArgs: true,
		run:       runCompletion,
	}
}

// The scripts call `render completion words -- WORD...` with the words so far,
// and offer file names if that prints nothing.
func runCompletion(in *invocation) error {
	if len(in.args) > 1 && in.args[0] == "words" {
		words := in.args[1:]
		for _, candidate := range candidates(words) {
			if strings.HasPrefix(candidate, words[len(words)-1]) {
				fmt.Fprintln(in.stdout, candidate)
			}
		}
		return nil
	}
	script, err := completionScripts.ReadFile("completion." + strings.Join(in.args, " "))
	if err != nil {
		return errors.New("name a shell: bash, zsh or fish")
	}
	_, err = in.stdout.Write(script)
	return err
}

func candidates(words []string) []string {
	current, before := words[len(words)-1], words[:len(words)-1]
	if len(before) == 0 && !strings.HasPrefix(current, "-") {
		return commandNames()
	}
	c := commands()[1+slices.Index(commandNames(), words[0])]
	set := c.flagSet(&options{})
	var found []string
	if strings.HasPrefix(current, "-") {
		set.VisitAll(func(flag *pflag.Flag) { found = append(found, "--"+flag.Name) })
		return found
	}
	// Bash makes a word of the = in --format=json.
	before = slices.DeleteFunc(slices.Clone(before), func(word string) bool { return word == "=" })
	if len(before) == 0 {
		return nil
	}
	switch previous := before[len(before)-1]; previous {
	case "--format":
		return formats()
	case "--pack":
		return []string{"openshift", "none"}
	case "--target":
		return []string{"routers", "masters", "security-groups"}
	case "completion":
		return []string{"bash", "zsh", "fish"}
	case "--release":
		for _, release := range schema.Releases() {
			found = append(found, release.String())
		}
	case "--ignore", "explain":
		for _, rule := range validate.Rules() {
			found = append(found, rule.Name)
		}
	}
	return found
}
