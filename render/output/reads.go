package output

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stocktake/inventory"
)

// reads holds the variables that an output depends on. One without a name
// stands for its host, and one without a host for its name on any.
type reads map[read]bool

type read struct {
	host *inventory.Host
	name string
}

func (r *reads) add(host *inventory.Host, name string) {
	if *r == nil {
		*r = reads{}
	}
	(*r)[read{host, name}] = true
}

func (r *reads) addAll(others reads) {
	for other := range others {
		r.add(other.host, other.name)
	}
}

// checkReads refuses output that would hold a default, or an empty text, where
// the inventory was meant to give a value.
func (p *Pass) checkReads() error {
	hosts, names := map[*inventory.Host]bool{}, map[string]bool{}
	for r := range p.reads {
		hosts[r.host], names[r.name] = true, true
	}
	delete(hosts, nil)
	if err := p.checkUnread(hosts); err != nil {
		return err
	}
	var reasons []string
	for _, f := range p.Findings {
		if f.Meant == "" || !names[f.Meant] || p.options.AllowMisspelt {
			continue
		}
		readOn := func(name string) bool {
			host := p.Inventory.Host(name)
			return p.reads[read{host, f.Meant}] || p.reads[read{host, ""}] && p.reads[read{nil, f.Meant}]
		}
		if len(f.Hosts) == 0 || slices.ContainsFunc(f.Hosts, readOn) {
			reasons = append(reasons, fmt.Sprintf("%s: the output reads %s, and %s looks like a misspelling of it; "+
				"correct the name or, if it is meant, suppress the finding", f.Pos, f.Meant, f.Variable))
		}
	}
	for r := range p.reads {
		if r.host == nil || r.name == "" {
			continue
		}
		if unset := r.host.Var(r.name).FirstUnsetEnv(); unset != nil {
			reasons = append(reasons, Needed(r.name, unset).Error())
		}
	}
	if reasons == nil {
		return nil
	}
	slices.Sort(reasons)
	return errors.New(strings.Join(slices.Compact(reasons), "\n"))
}

func (p *Pass) checkUnread(hosts map[*inventory.Host]bool) error {
	unread := map[string]bool{}
	add := func(files []inventory.UnreadFile) {
		for _, file := range files {
			unread[file.Pos.File+" "+unreadCauses[file.Cause]] = true
		}
	}
	// A built-in target that found no host to read may have missed it for this very reason.
	if p.Inventory.MissingHosts() || len(hosts) == 0 && p.Asked && p.target.Pack != "" {
		add(p.Inventory.Unread())
	}
	for host := range hosts {
		add(host.Unread())
	}
	if len(unread) == 0 {
		return nil
	}
	reasons := slices.Sorted(maps.Keys(unread))
	if p.options.AllowUnread {
		for _, reason := range reasons {
			p.Note("warning: the output has the default of anything that only an unread file sets: " + reason)
		}
		return nil
	}
	return fmt.Errorf("the output would lack whatever these files set, since they were not read (--allow-unread accepts that):\n  %s",
		strings.Join(reasons, "\n  "))
}

var unreadCauses = map[inventory.UnreadCause]string{
	inventory.LockedVault: "is encrypted; pass --vault-password-file or, for git-crypt, unlock it",
	inventory.Script:      "is a script, which is never run; pass what `ansible-inventory --list` prints instead",
	inventory.Plugin:      "configures a plugin, which is never run; pass what `ansible-inventory --list` prints instead",
}
