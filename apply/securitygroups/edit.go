package securitygroups

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stocktake/apply"
	"stocktake/render"
)

// An edit is all that changes in one group.
type edit struct {
	want render.SecurityGroup
	// live is nil for a group that is to be created.
	live *group
	tags map[string]string
	// These map rules to their stored descriptions.
	add, redescribe, revoke map[rule]string
	notes, refusals         []string
}

func newEdit(vpc *vpc, set *render.SecurityGroupSet, want render.SecurityGroup) *edit {
	e := &edit{want: want, live: vpc.group(want.Name), tags: map[string]string{}, add: map[rule]string{}, redescribe: map[rule]string{}, revoke: map[rule]string{}}
	live := cmp.Or(e.live, &group{description: want.Description})
	if live.description != want.Description {
		e.note("keeps its description %q, which AWS cannot change", live.description)
	}
	// The name counts too: the inventory may list such a group by itself.
	if want.Kubernetes || strings.HasSuffix(want.Name, "_k8s") {
		if len(live.rules)+len(want.Rules) > 0 {
			e.note("belongs to Kubernetes, so its inbound rules (%d) stay as they are", len(live.rules))
		}
		return e
	}
	wanted := map[rule]string{}
	for _, rendered := range want.Rules {
		name := rendered.GroupName
		if name != "" && vpc.group(name) == nil && !slices.ContainsFunc(set.Groups, func(g render.SecurityGroup) bool { return strings.EqualFold(g.Name, name) }) {
			e.refuse("has a rule for the group %s, which is neither in the inventory nor in %s", name, vpc.id)
		}
		r := vpc.ruleOf(rendered)
		if _, exists := live.rules[r]; r.kind == fromPeer && !exists {
			e.note("is to allow %s, which is not in %s: AWS accepts that only for a group of a peered VPC", r.source, vpc.id)
		}
		wanted[r] = mark(rendered.Description)
	}
	e.compare(live.rules, wanted)
	return e
}

// compareTags lets no default replace a live value: by its cluster tag being
// "owned" or "shared", tools decide whether to delete a group with the cluster.
func (e *edit) compareTags(wanted map[string]string, chosen bool) {
	live := cmp.Or(e.live, &group{}).tags
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		switch current, exists := live[key]; {
		case exists && current == wanted[key]:
		case exists && !chosen:
			e.note("keeps its tag %s at %q; %q is only the default of %s", key, current, wanted[key], tagsVariable)
		default:
			e.tags[key] = wanted[key]
		}
	}
}

func (e *edit) compare(live, wanted map[rule]string) {
	for r, description := range wanted {
		if _, exists := live[r]; !exists {
			e.add[r] = description
		}
	}
	for _, r := range sorted(live) {
		description, isWanted := wanted[r]
		switch format := markOf(live[r]); {
		case format > markFormat:
			e.refuse("has a rule from a newer Stocktake (format %d; this one reads %d): upgrade", format, markFormat)
			return
		case format == 0 && !isWanted:
			e.note("keeps a rule that Stocktake did not add: %s", r.with(live[r]))
		case format == 0: // someone else's rule does what ours would, and stays theirs
		case !isWanted:
			e.revoke[r] = live[r]
		case description != live[r]:
			e.redescribe[r] = description
		}
	}
}

func (e *edit) note(format string, args ...any) {
	e.notes = append(e.notes, e.want.Name+" "+fmt.Sprintf(format, args...))
}

func (e *edit) refuse(format string, args ...any) {
	e.refusals = append(e.refusals, e.want.Name+" "+fmt.Sprintf(format, args...))
}

func (e *edit) changes() bool {
	return e.live == nil || len(e.tags)+len(e.add)+len(e.redescribe)+len(e.revoke) > 0
}

func (e *edit) show(secrets []string) (apply.Change, error) {
	after := group{description: e.want.Description, tags: map[string]string{}, rules: map[rule]string{}}
	action, before := apply.Create, map[string]any(nil)
	if e.live != nil {
		action, before, after.description = apply.Update, e.live.document(), e.live.description
		maps.Copy(after.tags, e.live.tags)
		maps.Copy(after.rules, e.live.rules)
	}
	maps.Copy(after.tags, e.tags)
	maps.Copy(after.rules, e.add)
	maps.Copy(after.rules, e.redescribe)
	var reasons []string
	for _, r := range sorted(e.revoke) {
		delete(after.rules, r)
		reasons = append(reasons, fmt.Sprintf("revokes %s, which Stocktake added and the inventory no longer has", r))
	}
	change, err := apply.NewChange(action, "security-group/"+e.want.Name, before, after.document(), secrets)
	change.Reasons = reasons
	return change, err
}

func (g *group) document() map[string]any {
	tags, rules := map[string]any{}, []any{}
	for key, value := range g.tags {
		tags[key] = value
	}
	for _, r := range sorted(g.rules) {
		rules = append(rules, r.with(g.rules[r]))
	}
	return map[string]any{"description": g.description, "inbound": rules, "tags": tags}
}
