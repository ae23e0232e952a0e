package validate

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"stocktake/internal/base/mask"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
	"stocktake/validate/secrets"
)

// Place is one assignment of a variable.
type Place struct {
	Definition *inventory.Definition
	// Owner says what it is set on or in, such as "on the group web" or "in the role vars of shop".
	Owner string
	// Source is its line, with secrets masked. Skipped counts the characters of a very long line that are left out before it.
	Source  string
	Skipped int
}

// Outcome is what comes of an assignment.
type Outcome struct {
	Place
	// Wins and Loses are the hosts that it applies to: those that get its value,
	// and those where another assignment takes precedence. On those in Varies, that differs from play to play.
	Wins, Loses, Varies []string
}

// Chain is one way in which a host comes to its value of a variable.
type Chain struct {
	// Value is in JSON, with secrets masked. If it cannot be worked out, Unknown says why instead.
	Value, Unknown string
	// Where names the plays and roles in which the host gets this value. It is empty if no play reaches it.
	Where []string
	// Places run from the winner down.
	Places []Place
}

// Account is what the files of a project say about a variable.
type Account struct {
	// Outcomes has the inventory's assignments in the order of reading, and then those of the plays and roles.
	Outcomes []*Outcome
	// Host is empty unless one was asked for and the inventory has it. Chains are its own.
	Host   string
	Chains []Chain
	// Assignments are the tasks and computed files that may set the variable while a play runs.
	Assignments []playbooks.Assignment
}

// IsKnown reports whether anything sets the variable.
func (a Account) IsKnown() bool { return len(a.Outcomes)+len(a.Assignments) > 0 }

// Explain tells where a variable is set and which place wins. The host may be empty.
func Explain(inv *inventory.Inventory, name, host string, options Options) (Account, error) {
	inv, pack, release, err := choosePack(inv, options)
	if err == nil {
		inv, err = withPackGroups(inv, pack, release)
	}
	if err != nil {
		return Account{}, err
	}
	e, err := newExplainer(inv, cmp.Or(options.Playbooks, &playbooks.Project{}), name)
	if err != nil {
		return Account{}, err
	}
	account := Account{Outcomes: e.outcomes(name), Assignments: e.Assignments(name)}
	if found := inv.HostOrLocalhost(host); found != nil {
		account.Host, account.Chains = host, e.chainsOf(name, found)
		account.Assignments = slices.Concat(account.Assignments, e.PossibleAssignments(name, found))
	}
	return account, nil
}

// withPackGroups adds the groups that a pack's playbooks make when they start. An empty release stands for the project's.
func withPackGroups(inv *inventory.Inventory, pack *check.Pack, release string) (*inventory.Inventory, error) {
	if pack == nil || pack.AddGroups == nil {
		return inv, nil
	}
	candidates, _ := pack.Release(&check.Project{Inventory: inv, Files: inv.FS()})
	return pack.AddGroups(inv, cmp.Or(release, candidates[0]))
}

type explainer struct {
	*playbooks.Binding
	secrets *secrets.Index
}

func newExplainer(inv *inventory.Inventory, project *playbooks.Project, name string) (*explainer, error) {
	binding, err := project.Bind(inv, nil)
	if err != nil {
		return nil, err
	}
	lines := func(path string) []string {
		if file := project.File(path); file != nil && !slices.Contains(inv.Files(), path) {
			return file.Lines()
		}
		for _, target := range binding.Targets {
			if lines := target.Inventory.Lines(path); lines != nil {
				return lines
			}
		}
		return inv.Lines(path)
	}
	e := &explainer{binding, secrets.Find(inv, lines, nil)}
	if e.feedsSecret(name, map[string]bool{}) {
		e.secrets.Mark(name)
	}
	return e, nil
}

func (e *explainer) place(link playbooks.Link) Place {
	definition := link.Definition
	excerpt := e.secrets.Excerpt(definition.Pos)
	place := Place{Definition: definition, Owner: "as an extra variable", Source: excerpt.Text, Skipped: excerpt.Skipped}
	switch {
	case link.Source != nil:
		place.Owner = "in " + link.Source.String()
	case definition.Group != "":
		place.Owner = "on the group " + definition.Group
	case definition.Host != "":
		place.Owner = "on the host " + definition.Host
	}
	return place
}

func (e *explainer) outcomes(name string) []*Outcome {
	var outcomes []*Outcome
	byPos := map[inventory.Position]*Outcome{}
	outcomeOf := func(link playbooks.Link) *Outcome {
		if pos := link.Definition.Pos; byPos[pos] == nil {
			byPos[pos] = &Outcome{Place: e.place(link)}
			outcomes = append(outcomes, byPos[pos])
		}
		return byPos[link.Definition.Pos]
	}
	for _, definition := range e.Inventory.Definitions() {
		if definition.Name == name {
			outcomeOf(playbooks.Link{Definition: definition})
		}
	}
	for host, chains := range e.AllChains(name) {
		var won, lost []*Outcome
		for _, chain := range chains {
			for _, link := range chain.Links[:len(chain.Links)-1] {
				lost = append(lost, outcomeOf(link))
			}
			won = append(won, outcomeOf(chain.Links[len(chain.Links)-1]))
		}
		all := slices.Concat(won, lost)
		for i, o := range all {
			switch {
			case slices.Contains(all[:i], o):
			case !slices.Contains(lost, o):
				o.Wins = append(o.Wins, host.Name)
			case !slices.Contains(won, o):
				o.Loses = append(o.Loses, host.Name)
			default:
				o.Varies = append(o.Varies, host.Name)
			}
		}
	}
	for _, link := range e.Links(name) {
		outcomeOf(link)
	}
	return outcomes
}

func (e *explainer) chainsOf(name string, host *inventory.Host) []Chain {
	var chains []Chain
	for _, found := range e.Chains(name, host) {
		var chain Chain
		if unknown := found.Value.FirstUnknown(); unknown != nil {
			chain.Unknown = unknown.Why.Message
		} else {
			chain.Value = e.masked(name, found.Value)
		}
		for _, step := range found.Steps {
			if where := whereIs(step); !slices.Contains(chain.Where, where) {
				chain.Where = append(chain.Where, where)
			}
		}
		for _, link := range slices.Backward(found.Links) {
			chain.Places = append(chain.Places, e.place(link))
		}
		chains = append(chains, chain)
	}
	return chains
}

func whereIs(step playbooks.Step) string {
	play := "the play at " + step.Scope.Play.Pos().String()
	if step.Scope.Role != nil {
		return "the role " + step.Scope.Role.Name + " of " + play
	}
	return play
}

func (e *explainer) masked(name string, value *inventory.Value) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(e.secrets.Masked(name, value).Data()); err != nil { // JSON has no infinity.
		return mask.Hidden
	}
	return strings.TrimSpace(text.String())
}

// feedsSecret follows a variable through the plays and roles, since the index of secrets knows the inventory alone.
func (e *explainer) feedsSecret(name string, seen map[string]bool) bool {
	seen[name] = true
	return slices.ContainsFunc(e.Uses(name), func(use playbooks.Use) bool {
		holder := use.Expression.Definition
		return holder != nil && !seen[holder.Name] && (e.secrets.IsSecret(holder.Name) || e.feedsSecret(holder.Name, seen))
	})
}
