package check

import (
	"io/fs"
	"slices"
	"strings"
	"sync"

	"stocktake/internal/base/spelling"
	"stocktake/inventory"
	"stocktake/schema"
)

// A Pack is what is known about one family of playbooks.
type Pack struct {
	// Name is what --pack takes, and Title what people call the product.
	Name, Title string
	Marks       Marks
	// Ansible is the version that its inventories are read as, unless the user names one.
	Ansible inventory.Version
	// Schema holds CUE in the users' dialect, and Catalogue says which release reads which name. Each may be nil.
	Schema    fs.FS
	Catalogue *schema.Catalogue
	// Ahead names the tables and the defaults that take long, and that the rules read of nearly every inventory, in that order.
	Ahead []string
	// Releases are oldest first. An upgrade passes through each in turn.
	Releases []string
	// ParseRelease returns the release that a version such as v3.11.0 belongs to.
	ParseRelease func(version string) (string, error)
	// Release returns the release that a project is for and, unless the project
	// names it, the others that may as well be meant.
	Release func(*Project) (candidates []string, named bool)
	// Unconfirmed tells the user what would show that the cluster runs the Installed release, where the project
	// may only have been repaired for it. Otherwise it returns "". It may be nil.
	Unconfirmed func(*Subject) string
	// AddGroups returns the inventory with the groups that the playbooks make when they start. It may be nil.
	AddGroups func(inv *inventory.Inventory, release string) (*inventory.Inventory, error)
	Installer Installer
	// Rules are those in Go. Those in CUE come from Schema.
	Rules []*Rule

	load       sync.Once
	loaded     *schema.Schema
	unloadable error
}

// Marks identify a pack's inventories.
type Marks struct {
	// Groups and Prefixes of variables each suffice alone. A group's case does not matter.
	Groups, Prefixes []string
	// CommonGroups are names that other projects use too. They suffice only all
	// together, beside variables with the installer's prefixes that are not mostly strangers to its catalogue.
	CommonGroups []string
}

// Claims reports whether an inventory has the pack's marks.
func (p *Pack) Claims(inv *inventory.Inventory) bool {
	isMark := func(group *inventory.Group) bool {
		return slices.ContainsFunc(p.Marks.Groups, func(mark string) bool { return strings.EqualFold(mark, group.Name) })
	}
	setsMark := func(d *inventory.Definition) bool { return spelling.HasPrefix(d.Name, p.Marks.Prefixes...) }
	lacks := func(name string) bool { return inv.Group(name) == nil }
	hasCommonGroups := len(p.Marks.CommonGroups) > 0 && !slices.ContainsFunc(p.Marks.CommonGroups, lacks)
	return slices.ContainsFunc(inv.Groups(), isMark) || slices.ContainsFunc(inv.Definitions(), setsMark) ||
		hasCommonGroups && p.knowsVariablesOf(inv)
}

// knowsVariablesOf tells an inventory with a few misspelt or own names from that of another installer with the same prefixes.
func (p *Pack) knowsVariablesOf(inv *inventory.Inventory) bool {
	const few = 3
	known, unknown := map[string]bool{}, map[string]bool{}
	for _, d := range inv.Definitions() {
		if known[d.Name] || unknown[d.Name] || !spelling.HasPrefix(d.Name, p.Installer.Prefixes...) {
			continue
		}
		if _, catalogued := p.Catalogue.Lookup(d.Name); catalogued {
			known[d.Name] = true
		} else {
			unknown[d.Name] = true
		}
	}
	return len(known)+len(unknown) > 0 && len(unknown) <= max(few, len(known))
}

// Installer tells the shared rules what a schema and a catalogue cannot say
// about a pack's playbooks. Each function may be nil.
type Installer struct {
	// Groups hold the hosts that it configures.
	Groups []string
	// SettingsGroup holds the hosts on which it reads the settings of the whole cluster.
	SettingsGroup string

	// Prefixes start names that only the installer has, the commonest first. Names are other such names.
	Prefixes, Names []string
	// ComponentPrefixes start names of the programs that it sets up, which other playbooks may have too.
	ComponentPrefixes []string
	// InternalPrefixes start the names of its working values, which the catalogue leaves out.
	InternalPrefixes []string
	// VersionVariables name the release, the most telling first.
	VersionVariables []string

	// Defines reports whether it defines a name, or a group as "groups.NAME", by the time that it evaluates a variable.
	Defines func(name, variable string) bool
	// Uses says how sure it is to evaluate, for a host, a variable that the release reads.
	Uses func(s *Subject, host *inventory.Host, variable string) Use
	// Idle reports whether another setting keeps it from using a variable, so that a wrong value breaks nothing yet.
	Idle func(s *Subject, variable string) bool
	// Overlooks reports whether it would miss a variable that the release refuses, as when its checks are turned off.
	Overlooks func(s *Subject, variable string) bool
}

// Use says how sure an installer is to evaluate a variable.
type Use uint8

// The degrees of Use.
const (
	Never Use = iota
	Sometimes
	Always
)

// CommonPrefix starts most of the installer's names, and so tells none of them apart. It may be empty.
func (i Installer) CommonPrefix() string {
	if len(i.Prefixes) == 0 {
		return ""
	}
	return i.Prefixes[0]
}
