package plays

import (
	"slices"
	"strings"

	"stocktake/internal/base/prose"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var unmatchedPattern = &check.Rule{
	Name:    "unmatched-pattern",
	Summary: "The hosts of a play, or a part of them, match no host.",
	Why: "Ansible prints a warning, skips the play and ends with success. After `!`, the play runs on the hosts that were to be left " +
		"out. A group is not reported if a play may make it, another inventory has it, or Jinja asks whether it exists.",
	Fix: "Correct the name. To say that a group is empty on purpose, declare it without hosts.",
	Run: check.Infallible(func(pass *check.Pass) {
		reported := map[string]bool{}
		var otherDirs []string
		for _, target := range pass.Plays.Targets {
			if isDisjoint(pass.Subject, target) {
				at := check.Place{Pos: target.Play.Value.Get("hosts").Pos}
				pass.Warn(at, "no host is in all of "+target.Pattern+", so the play is skipped",
					"& keeps only the hosts that are in both groups; write : or , to take those of either")
			}
			for _, part := range target.Unmatched {
				name, _, _ := strings.Cut(part, "[")
				switch {
				case !reported[part] && isClearTypo(pass.Subject, name) && strings.Contains(target.Play.Pattern(), name):
					reported[part] = reportUnmatched(pass, target, part, name)
				case reported[part] || slices.Contains(otherDirs, target.Play.Dir) || mayMatchLater(pass.Subject, target, name):
				case isForOtherInventory(pass.Subject, target.Play.Dir):
					otherDirs = append(otherDirs, target.Play.Dir)
				default:
					reported[part] = reportUnmatched(pass, target, part, name)
				}
			}
		}
		if len(otherDirs) > 0 {
			pass.Note("no play in " + prose.List(otherDirs) + " names a group or host of this inventory")
		}
	}),
}

// isDisjoint reports whether a play is for the hosts that some groups share, and no inventory can have any.
func isDisjoint(s *check.Subject, target *playbooks.Target) bool {
	return strings.Contains(target.Pattern, "&") && target.Pattern == target.Play.Pattern() && !s.Inventory.MissingHosts() &&
		len(target.Possible)+len(target.Unmatched)+len(target.Empty) == 0 && (s.Others == nil || len(s.Others()) == 0)
}

// isForOtherInventory reports whether the playbooks of a folder name several groups, and the inventory has none of them.
func isForOtherInventory(s *check.Subject, dir string) bool {
	const several = 3
	unmatched := map[string]bool{}
	for _, target := range s.Plays.Targets {
		if target.Play.Dir != dir {
			continue
		}
		if len(target.Hosts) > 0 && target.Pattern != "all" && !target.Hosts[0].Implicit() {
			return false
		}
		for _, part := range target.Unmatched {
			unmatched[part] = true
		}
	}
	return len(unmatched) >= several
}

func mayMatchLater(s *check.Subject, target *playbooks.Target, name string) bool {
	isWildcard := strings.HasPrefix(name, "~") || strings.ContainsAny(name, "*?")
	// What -e can change may be a default that matches nothing on purpose.
	return mayHaveGroup(s, name) || s.Plays.MayAddHost(name) || !strings.Contains(target.Play.Pattern(), name) ||
		isWildcard && len(s.Plays.RunTimeGroups()) > 0 || followsMissingRole(s, target.Play)
}

// followsMissingRole reports whether an earlier play of the same playbook has a role that may have made any group.
func followsMissingRole(s *check.Subject, play *playbooks.Play) bool {
	return slices.ContainsFunc(s.Plays.Plays, func(earlier *playbooks.Play) bool {
		return earlier.File == play.File && earlier.Pos().Compare(play.Pos()) < 0 && hasGap(earlier.Gaps, playbooks.MissingRole)
	})
}

func reportUnmatched(pass *check.Pass, target *playbooks.Target, part, name string) (reported bool) {
	hosts := target.Play.Value.Get("hosts")
	if before, _, _ := strings.Cut(target.Play.Pattern(), name); strings.Count(before, "{{") > strings.Count(before, "}}") {
		return false
	}
	meant := nearestInPattern(pass.Subject, name)
	// A group that other inventories have is optional, unless this one has its misspelling.
	if isOptionalGroup(pass.Subject, name) && (meant == "" || isKnownToPlays(pass.Subject, meant)) {
		return false
	}
	message, help := "no group and no host matches "+part, "add it to the inventory, if only as a group without hosts"
	switch {
	case strings.Contains(target.Pattern, "!"+part):
		message += ", so the play leaves nothing out for it"
	case len(target.Hosts) == 0:
		message += ", so the play is skipped"
	}
	if meant == "localhost" {
		help = "did you mean localhost?"
	} else if meant != "" {
		help = "the inventory has " + meant + "; use one spelling for both"
	}
	end := hosts.Pos
	end.Line += len(hosts.Items)
	pass.Warn(check.Place{Pos: wordAfter(pass.Subject, hosts.Pos, end, part, 0)}, message, help).Mistake = part
	return true
}

// isOptionalGroup reports whether the project knows of inventories with a group and without it.
func isOptionalGroup(s *check.Subject, name string) bool {
	return s.Plays.Declares(name) || slices.ContainsFunc(groupTests.Of(s), func(test groupTest) bool { return test.group == name })
}

// isKnownToPlays reports whether the plays name a group, which is then no misspelling of another.
func isKnownToPlays(s *check.Subject, group string) bool {
	return s.ReadNames().Supplies(group) || s.Plays.AimsAt(group)
}
