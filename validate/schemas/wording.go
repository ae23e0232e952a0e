package schemas

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stocktake/internal/base/mask"
	"stocktake/internal/base/prose"
	"stocktake/internal/base/spelling"
	"stocktake/internal/cue/constraint"
	"stocktake/inventory"
	"stocktake/schema"
	"stocktake/validate/check"
)

// wording puts a violation into words.
type wording struct {
	schema.Violation
	// owner is what the start of the path is called. Without one, the path starts with a variable.
	owner string
	// alsoMissing are the further variables that the message asks for.
	alsoMissing []string
}

// report words the violation as the schema does or, failing that, in the usual way.
func (w wording) report(pass *check.Pass, at check.Place) *check.Finding {
	help := w.expand(w.Notes.Help)
	switch {
	case w.Cause == constraint.MissingKey && len(w.Choices) == 1:
		help = prose.Then(typoHelp(w.Choices[0]), cmp.Or(help, w.Notes.Doc))
	case help == "":
		help = prose.Then(w.hint(), w.Notes.Doc)
	}
	message := cmp.Or(w.expand(w.Notes.Message), w.message())
	if w.Other != nil && w.Notes.Message != "" {
		message += " (" + w.Other.Name + " and " + w.Hosts[0].Name + ")"
	}
	if schema.IsRuleName(w.Notes.Rule) {
		pass = pass.For(w.Notes.Rule)
	}
	f := pass.Report(check.ErrorIf(!w.Notes.Warning), at, message, help)
	f.Confidential = w.Cause == constraint.NotVaulted
	return f
}

func typoHelp(written string) string { return "is " + written + " a typo for it?" }

func (w wording) message() string {
	last := len(w.Path) - 1
	switch w.Cause {
	case constraint.MissingKey:
		if owner := w.subject(w.Path[:last]); owner != "" {
			return owner + " has no " + w.key(last)
		}
		return w.key(last) + " is not set"
	case constraint.UnknownKey:
		if owner := w.subject(w.Path[:last]); owner != "" {
			return owner + " takes no key " + w.key(last)
		}
		return "the schema allows no variable " + w.key(last)
	case constraint.Forbidden:
		return w.subject(w.Path) + " must not be set"
	case constraint.Deprecated:
		return strings.TrimSuffix(w.subject(w.Path)+" is deprecated: "+w.Want, ": ")
	case constraint.NotVaulted:
		return w.subject(w.Path) + " must come from a vault, but is written in the clear"
	case constraint.BrokenRule:
		return w.brokenRule()
	}
	message := w.subject(w.Path) + " must " + w.Want
	switch found := w.found(); {
	case found == "":
		return message
	case strings.HasPrefix(w.Want, "be ") && w.Want != "be filled in":
		return message + ", not " + found
	default:
		return message + ", but is " + found
	}
}

func (w wording) brokenRule() string {
	rule := "a rule of the schema"
	if name := cmp.Or(w.Notes.Rule, w.Want); name != "" {
		rule = "the rule " + name
	}
	if w.Other != nil {
		return w.Other.Name + " and " + w.Hosts[0].Name + " together break " + rule
	}
	return cmp.Or(w.subject(w.Path), "a host") + " breaks " + rule
}

// found says what the faulty value is, or nothing if that would not help.
func (w wording) found() string {
	switch text := w.quoted(); {
	case w.Cause == constraint.WrongValue && (w.Value.Kind == inventory.List || w.Value.Kind == inventory.Dict):
		return ""
	case w.Value.Is(inventory.String) && w.Value.Text == "":
		return "empty"
	case text != mask.Hidden && text != check.Unquotable:
		if w.Cause == constraint.WrongKind && w.Value.Is(inventory.String) {
			return "the text " + text
		}
		return text
	case w.Cause == constraint.WrongKind && w.Value.Is(inventory.String):
		return "text"
	default:
		return ""
	}
}

func (w wording) quoted() string {
	secret := slices.ContainsFunc(w.Path, func(step constraint.Step) bool { return mask.IsSecretName(step.Key) })
	if secret && w.Value != nil && w.Value.Text != "" {
		return mask.Hidden
	}
	return check.Quote(w.Value)
}

// key returns a key of the path. That of a decrypted dict is as secret as its values.
func (w wording) key(step int) string {
	if w.Cause == constraint.UnknownKey && w.Value.Secret {
		return mask.Hidden
	}
	return w.Path[step].Key
}

// subject names the value at a path, as "url in the identity provider" or "item 2 of ports".
func (w wording) subject(path []constraint.Step) string {
	subject := cmp.Or(w.Root, w.owner)
	for _, step := range path {
		switch {
		case step.Subject != "":
			subject = step.Subject
		case step.Item > 0:
			subject = fmt.Sprintf("item %d of %s", step.Item, subject)
		case subject == "":
			subject = step.Key
		case strings.Contains(subject, " "):
			subject = step.Key + " in " + subject
		default:
			subject += "." + step.Key
		}
	}
	return subject
}

// expand fills in {key} and {.} in words from the schema. Other braces stay.
func (w wording) expand(text string) string {
	var expanded strings.Builder
	for {
		before, rest, opened := strings.Cut(text, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			return expanded.String() + text
		}
		expanded.WriteString(before)
		if value, known := w.placeholder(name); known && !strings.HasSuffix(before, "$") {
			expanded.WriteString(value)
			text = after
		} else {
			expanded.WriteString("{")
			text = rest
		}
	}
}

func (w wording) placeholder(name string) (text string, known bool) {
	if name == "." {
		return w.quoted(), true
	}
	if !slices.Equal(spelling.Identifiers(name), []string{name}) {
		return "", false
	}
	switch value := w.Lookup(name); {
	case value == nil:
		return "the " + name, true
	case mask.IsSecretName(name):
		return mask.Hidden, true
	default:
		return strings.Trim(check.Quote(value), `"`), true
	}
}

// hint suggests what to write, where the violation itself shows it.
func (w wording) hint() string {
	switch w.Cause {
	case constraint.MissingKey:
		return "add " + w.lastKey() + ", which must " + w.Want
	case constraint.UnknownKey:
		if near := spelling.Nearest(w.lastKey(), w.Choices); near != "" {
			return "did you mean " + near + "?"
		}
		if len(w.Choices) == 0 {
			return "remove it"
		}
		return "remove it; the keys are " + strings.Join(w.Choices, ", ")
	case constraint.Forbidden:
		return "remove it"
	case constraint.NotVaulted:
		return "encrypt it with ansible-vault, and change it if it has been committed"
	case constraint.WrongValue:
		if near := spelling.Nearest(w.Value.Text, w.Choices); near != "" && w.quoted() != mask.Hidden {
			return fmt.Sprintf("did you mean %q?", near)
		}
	case constraint.WrongKind:
		switch {
		case slices.Contains(w.Kinds, inventory.List) && w.Value.Kind == inventory.Dict:
			return "put it in square brackets, as a list of one"
		case slices.Contains(w.Kinds, inventory.List):
			return "write a list, such as ['one', 'two']"
		case slices.Contains(w.Kinds, inventory.Dict):
			return "write a dict, such as {'key': 'value'}"
		}
	}
	return ""
}
