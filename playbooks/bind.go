package playbooks

import (
	"slices"
	"strings"

	"stocktake/internal/jinja"
	"stocktake/inventory"
)

// Binding is a project together with one inventory. Like the inventory, it is not safe for concurrent use.
type Binding struct {
	*Project
	Inventory *inventory.Inventory
	// Targets has one item for each of the project's plays, in the same order.
	Targets []*Target

	byPlay map[*Play]*Target
	// inRunTimeGroups holds the variables of the groups that a play may make.
	inRunTimeGroups map[string]bool
	layers          map[Step]*inventory.Layers
	playLayers      map[*Play]inventory.Layers
	byPlays         map[inventory.HostListID][][]*inventory.Host
	// These are nil until they are needed.
	inventoryFiles map[string]bool
	audiences      map[string]*audience
	aboveInventory map[string]bool
}

// Target is a play and the hosts that it reaches.
type Target struct {
	Play *Play
	// Inventory has the group_vars and host_vars beside the play's file. The hosts are its own.
	Inventory *inventory.Inventory
	// Hosts are those of a plain run. Possible adds those that -e or a group made at run time may bring.
	Hosts, Possible []*inventory.Host
	// Pattern is the play's with its Jinja evaluated, or empty if that cannot be done.
	Pattern string
	// Unmatched lists the parts of the pattern that name no group and no host, and Empty those that name only groups without hosts.
	Unmatched, Empty []string
}

// Bind finds the hosts of each play. The plays of a file that isForOthers accepts reach none; it may be nil.
// An error means that the variables beside a playbook cannot be opened.
func (p *Project) Bind(inv *inventory.Inventory, isForOthers func(path string) bool) (*Binding, error) {
	b := &Binding{
		Project: p, Inventory: inv,
		byPlay: map[*Play]*Target{}, inRunTimeGroups: map[string]bool{}, layers: map[Step]*inventory.Layers{},
		playLayers: map[*Play]inventory.Layers{}, byPlays: map[inventory.HostListID][][]*inventory.Host{},
	}
	type key struct{ dir, pattern string }
	byDir, matched := map[string]*inventory.Inventory{}, map[key]Target{}
	for _, play := range p.Plays {
		if byDir[play.Dir] == nil {
			beside, err := inv.WithPlaybookDir(play.Dir)
			if err == nil {
				beside, err = p.WithRunTimeGroups(beside)
			}
			if err != nil {
				return nil, err
			}
			byDir[play.Dir] = beside
			b.noteRunTimeGroups(beside)
		}
		at := key{play.Dir, play.Pattern()}
		target, known := matched[at]
		if !known || play.Vars != nil && jinja.IsTemplate(at.pattern) {
			target = b.match(play, byDir[play.Dir])
		}
		if play.Vars == nil || !jinja.IsTemplate(at.pattern) {
			matched[at] = target
		}
		if isForOthers != nil && isForOthers(play.File.Path) {
			target = Target{Inventory: target.Inventory}
		}
		target.Play = play
		b.Targets, b.byPlay[play] = append(b.Targets, &target), &target
	}
	return b, nil
}

// WithRunTimeGroups returns the inventory with the groups that a play may make
// and that have group_vars, so that those are read. The groups have no hosts.
func (p *Project) WithRunTimeGroups(inv *inventory.Inventory) (*inventory.Inventory, error) {
	var added []inventory.AddedGroup
	for _, file := range inv.VarsFiles() {
		if !file.ForHost && inv.Group(file.Name) == nil && p.MayMakeGroup(file.Name) {
			added = append(added, inventory.AddedGroup{Name: file.Name})
		}
	}
	return inv.WithGroups(added...)
}

func (b *Binding) noteRunTimeGroups(inv *inventory.Inventory) {
	if len(b.runTime.groups) == 0 {
		return
	}
	mayGetHosts := map[string]bool{}
	for _, group := range inv.Groups() {
		// A name that is wholly computed would fit every group, and so hide every variable.
		mayGetHosts[group.Name] = group.Name != "all" && (len(group.Hosts()) == 0 && b.MayMakeGroup(group.Name) || b.namesGroup(group.Name))
	}
	for _, definition := range inv.Definitions() {
		if mayGetHosts[definition.Group] {
			b.inRunTimeGroups[definition.Name] = true
		}
	}
}

// namesGroup is MayMakeGroup without the tasks whose group's name is wholly computed.
func (b *Binding) namesGroup(name string) bool {
	return slices.ContainsFunc(b.runTime.groups, func(group RunTimeGroup) bool {
		return group.Name != "*" && matchesWildcard(group.Name, name)
	})
}

func (b *Binding) match(play *Play, inv *inventory.Inventory) Target {
	target := Target{Inventory: inv, Pattern: play.Pattern()}
	isComputed := jinja.IsTemplate(target.Pattern)
	if isComputed {
		target.Pattern = evaluatePattern(play, inv)
	}
	if match, err := inv.Match(target.Pattern); err == nil && target.Pattern != "" {
		target.Hosts, target.Possible, target.Unmatched, target.Empty = match.Hosts, match.Hosts, match.Unmatched, match.Empty
	}
	parts := strings.FieldsFunc(target.Pattern, func(r rune) bool { return strings.ContainsRune(",:&! ", r) })
	if isComputed {
		if match, err := inv.Match(wildcardOf(play.Pattern())); err == nil && len(match.Hosts) > len(target.Hosts) {
			target.Possible = match.Hosts
		}
	}
	for _, part := range parts {
		name, _, _ := strings.Cut(part, "[")
		hasHosts := len(inv.Group(name).Hosts()) > 0 || inv.Host(name) != nil || name == "localhost"
		if !b.namesGroup(name) && (hasHosts || !b.MayMakeGroup(name)) {
			continue
		}
		if target.Possible = inv.Hosts(); strings.Contains(target.Pattern, "!"+name) {
			target.Hosts = nil
		}
	}
	return target
}

// evaluatePattern works out a pattern as a run without -e would. No host's variables count there.
func evaluatePattern(play *Play, inv *inventory.Inventory) string {
	host := inv.Localhost()
	layers := &inventory.Layers{Above: layersOf(play.above), Below: layersOf(play.below), RunTime: func(name string) bool {
		return host.Definition(name) != nil || slices.ContainsFunc(play.possible, func(s Source) bool { return s.Vars.Get(name) != nil })
	}}
	var parts []string
	for _, part := range asList(host.With(layers).Template(play.Pattern(), play.Pos())) {
		if !part.Is(inventory.String) || part.Secret {
			return ""
		}
		parts = append(parts, part.Text)
	}
	return strings.Join(parts, ",")
}

// Target returns the hosts of a play.
func (b *Binding) Target(play *Play) *Target { return b.byPlay[play] }
