package inventory

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// A constructor does the work of the plugin constructed: it gives the hosts of
// the earlier sources more variables and groups, from expressions.
type constructor struct {
	*pluginRun
	strict, leadingSeparator bool
	// distrusts is set if the text that compose makes can be no template.
	distrusts bool
	// folders holds the group_vars and host_vars that count under use_vars_plugins.
	folders map[string][]varsFolder
	walker  *walker
	// lineages holds the lineage of each set of groups, as it is before the groups are put under all.
	lineages map[string]*lineage
	// withExtraVars is what compose and keyed_groups see besides a host's variables.
	withExtraVars *Layers
}

func (r *pluginRun) construct() error {
	c := &constructor{
		pluginRun: r, strict: r.flag("strict", false), leadingSeparator: r.flag("leading_separator", true),
		folders: map[string][]varsFolder{}, walker: &walker{fs: r.FS()}, lineages: map[string]*lineage{},
	}
	if err := cmp.Or(c.listVarsFolders(), c.readOwnExtraVars(), r.readFacts()); err != nil {
		return err
	}
	first, _ := r.firstSyntax()
	c.distrusts = r.dialect.TrustTags && first != TOML
	r.measureGroups()
	for _, host := range r.hosts {
		host.lineage = c.lineage(host)
	}
	for _, host := range r.hosts {
		if r.failed || r.halted {
			break
		}
		if err := r.ctx.Err(); err != nil {
			return err
		}
		c.compose(host)
		snapshot := c.snapshot(host)
		c.addToGroups(host, snapshot.With(pluginLayers))
		for _, rule := range r.list("keyed_groups", r.doc.root) {
			c.addToKeyedGroups(host, snapshot.With(c.withExtraVars), rule)
		}
	}
	return nil
}

func (c *constructor) listVarsFolders() error {
	if !c.flag("use_vars_plugins", false) {
		return nil
	}
	for _, dir := range c.readDirs {
		for _, name := range []string{groupVarsFolder, hostVarsFolder} {
			folder, err := c.walker.listVarsFolder(filepath.Join(dir, name))
			if err != nil {
				return err
			}
			c.folders[name] = append(c.folders[name], folder)
		}
	}
	return nil
}

func (c *constructor) readOwnExtraVars() error {
	if c.withExtraVars = pluginLayers; !c.flag("use_extra_vars", false) {
		return nil
	}
	apart := newLoader(c.ctx, c.options)
	err := apart.readExtraVars(c.options.ExtraVars)
	c.withExtraVars = &Layers{forPlugin: true, Above: []*Layer{NewLayer(apart.extraVars.list)}}
	return err
}

// varsOf reads the files of a group or host in one folder. What is wrong with
// them is reported later, when they are read for the inventory itself.
func (c *constructor) varsOf(folder varsFolder, name string, to *scope) {
	paths, _ := c.walker.varsFiles(folder, name, c.Config().yamlExtensions())
	for _, path := range paths {
		switch doc, err := c.reader.parseVariables(path); {
		case err != nil:
		case doc.locked.IsValid():
			to.unread = append(to.unread, UnreadFile{doc.locked, LockedVault})
		case doc.root != nil:
			to.add(doc.definitions(doc.root, YAML)...)
		}
	}
}

func (c *constructor) lineage(host *Host) *lineage {
	key := string(appendListingKey(nil, host.listed))
	if known := c.lineages[key]; known != nil {
		return known
	}
	made := &lineage{groups: slices.SortedFunc(slices.Values(reach(listedGroups(host.listed), (*Group).Parents)), compareGroups)}
	fromFiles := &scope{}
	for _, folder := range c.folders[groupVarsFolder] {
		for _, group := range made.groups {
			c.varsOf(folder, group.Name, fromFiles)
		}
	}
	made.scopes, made.unread = append(c.appendScopes(nil, made.groups, "inventory"), fromFiles), fromFiles.unread
	c.lineages[key] = made
	return made
}

// snapshot returns a copy of the host with its variables as they are now.
func (c *constructor) snapshot(host *Host) *Host {
	snapshot := *host
	snapshot.own = scope{}
	snapshot.own.add(host.own.list...)
	for _, folder := range c.folders[hostVarsFolder] {
		c.varsOf(folder, host.Name, &snapshot.own)
	}
	return &snapshot
}

// expression evaluates Jinja that is written without braces, with the types that a template gives.
func (c *constructor) expression(view View, source *Value) *Value {
	if !source.Is(String) {
		return source
	}
	return view.Template("{{ "+source.Text+" }}", source.Pos)
}

// usable reports whether a result is known. Like Ansible it passes over a failure, unless strict is set.
func (c *constructor) usable(result, source *Value, host *Host) bool {
	switch unknown := result.FirstUnknown(); {
	case unknown == nil:
		return true
	case unknown.Why.Cause < Undefined:
		c.incomplete(source.Pos, unknown)
	case c.strict:
		c.fail(source.Pos, "this fails for the host "+host.Name+": "+unknown.Why.Message,
			"give the variable a default, or set strict: false")
	}
	return false
}

func (c *constructor) compose(host *Host) {
	view := c.snapshot(host).With(c.withExtraVars)
	var defs []*Definition
	for _, entry := range c.entries("compose", c.doc.root) {
		value := c.expression(view, entry.Value)
		if unknown := value.FirstUnknown(); unknown != nil && unknown.Why.Cause < Undefined || c.usable(value, entry.Value, host) {
			if c.distrusts && !passesOn(view, entry.Value) {
				value = markMadeUnsafe(value, entry.Value.Pos)
			}
			defs = append(defs, &Definition{Name: entry.Key, Value: evaluated(value), Syntax: YAML, Pos: entry.Pos, End: entry.End})
		}
	}
	if c.spend(len(defs), c.doc.root.Pos) {
		c.addHostVariables(host, defs)
	}
}

// passesOn reports whether an expression does nothing but name a variable, or a part of one.
func passesOn(view View, source *Value) bool {
	return view.Definition(leadingWord(source.Text)) != nil && !strings.ContainsAny(source.Text, "|~+*%( ")
}

// markMadeUnsafe marks the strings that the template at a place made.
func markMadeUnsafe(v *Value, template Position) *Value {
	if v.Kind == String && v.Pos == template {
		marked := *v
		marked.Unsafe = true
		return &marked
	}
	return withParts(v, func(part *Value) *Value { return markMadeUnsafe(part, template) })
}
