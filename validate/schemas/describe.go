package schemas

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/schema"
	"stocktake/validate/check"
)

// Description is what is known about a variable.
type Description struct {
	Doc string
	// Facts is empty if nothing knows the name. Nearest may then hold a suggestion.
	Facts   []Fact
	Nearest string
}

// Fact is one line of a description, such as "Type" and "a list".
type Fact struct{ Label, Text string }

func (d *Description) add(label, text string) {
	if text != "" {
		d.Facts = append(d.Facts, Fact{label, text})
	}
}

// Describe says what the first of some packs that knows a variable knows of it or, failing that,
// the first of the user's schemas that declares it. Without a release, a pack's newest is meant.
func Describe(ctx context.Context, name string, packs []*check.Pack, release string, dirs []string) (Description, error) {
	var nearestInPack, nearestOwn string
	for _, pack := range packs {
		loaded, err := pack.LoadSchema()
		if err != nil {
			return Description{}, err
		}
		wanted, err := pack.ParseRelease(cmp.Or(release, pack.Releases[len(pack.Releases)-1]))
		if err != nil {
			return Description{}, err
		}
		if d, err := describeInPack(ctx, loaded, pack.Releases, wanted, name); err != nil || d.Facts != nil {
			return d, err
		}
		if nearestInPack == "" {
			nearestInPack, _ = newVocabulary(pack.Installer, loaded.Catalogue(), wanted).meant(name)
		}
	}
	for _, dir := range dirs {
		d, err := describeInFolder(ctx, dir, name)
		if err != nil || d.Facts != nil {
			return d, err
		}
		nearestOwn = cmp.Or(nearestOwn, d.Nearest)
	}
	return Description{Nearest: cmp.Or(nearestOwn, nearestInPack)}, nil
}

func describeInFolder(ctx context.Context, dir, name string) (d Description, err error) {
	loaded, err := schema.LoadFolder(ctx, nil, dir)
	if err != nil {
		return d, err
	}
	declared, err := loaded.Describe(ctx, "", name)
	if err != nil {
		return d, err
	}
	if declared == nil {
		names, err := loaded.Variables(ctx, "")
		return Description{Nearest: spelling.Nearest(name, names)}, err
	}
	d.addType(declared)
	d.add("Default", defaultWords(declared))
	if declared.Deprecated {
		d.add("Deprecated", cmp.Or(declared.Advice, "yes"))
	}
	d.add("Schema", dir)
	return d, nil
}

func (d *Description) addType(declared *schema.Description) {
	d.Doc = declared.Doc
	d.add("Type", declared.Type)
	d.add("Keys", strings.Join(declared.Keys, ", "))
}

// describeInPack gives the type in the wanted release, or the nearest that reads the variable, and the default in each.
func describeInPack(ctx context.Context, loaded *schema.Schema, releases []string, wanted, name string) (d Description, err error) {
	entry, known := loaded.Catalogue().Lookup(name)
	live := schema.NewReleaseSet(releases, func(release string) bool { return !known || entry.Live(release) })
	var nearest *schema.Description
	var defaults []string
	defaultIn := map[string]string{}
	for _, release := range live.List() {
		declared, err := loaded.Describe(ctx, release, name)
		if err != nil {
			return d, err
		}
		if declared == nil {
			continue
		}
		if nearest == nil || slices.Index(releases, release) <= slices.Index(releases, wanted) {
			nearest = declared
		}
		if defaultIn[release] = defaultWords(declared); !slices.Contains(defaults, defaultIn[release]) {
			defaults = append(defaults, defaultIn[release])
		}
	}
	if nearest != nil {
		d.addType(nearest)
	}
	for _, words := range defaults {
		label := "Default"
		if len(defaults) > 1 {
			label += " in " + schema.NewReleaseSet(releases, func(release string) bool { return defaultIn[release] == words }).String()
		}
		d.add(label, words)
	}
	if known {
		d.add("Read by", cmp.Or(live.String(), "no release"))
		d.add("Read by early builds of", entry.Early.String())
		d.add("Deprecated in", entry.Deprecated.String())
		d.add("Refused by", entry.Refused.String())
		d.add("Overridden by", entry.Overridden.String())
		d.add("Replaced by", strings.Join(entry.Replacements, ", "))
		d.add("Advice", entry.Advice)
	}
	return d, nil
}

// defaultWords gives a default as it is if nothing else is set, and says what it follows.
func defaultWords(declared *schema.Description) string {
	words, follows := asJSON(declared.Default), declared.Follows
	if len(follows) > maxFollowed {
		follows = append(follows[:maxFollowed:maxFollowed], "and others")
	}
	switch list := strings.Join(follows, ", "); {
	case list == "":
		return words
	case words == "":
		return "follows " + list
	default:
		return words + " (follows " + list + ")"
	}
}

// maxFollowed keeps the variables that a default follows to one line.
const maxFollowed = 3

func asJSON(value *inventory.Value) string {
	if value == nil {
		return ""
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value.Data()); err != nil {
		return ""
	}
	return strings.TrimSpace(text.String())
}
