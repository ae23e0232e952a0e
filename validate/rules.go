package validate

import (
	"context"
	"slices"

	"stocktake/internal/base/spelling"
	"stocktake/schema"
	"stocktake/validate/ansible"
	"stocktake/validate/ansible/plays"
	"stocktake/validate/check"
	"stocktake/validate/schemas"
)

// A RuleSet is the rules that run together.
type RuleSet struct {
	// Name is a pack's, "ansible" for the rules that always run, or "packs" for those that run with any pack.
	Name, Title string
	Rules       []*check.Rule
}

// RuleSets lists every rule, set by set. Two packs may each have a rule of one name.
func RuleSets() []RuleSet {
	sets := []RuleSet{{"ansible", "Any Ansible project", rulesFor(nil)}, {"packs", "Every pack", schemas.PackRules}}
	for _, pack := range Packs {
		sets = append(sets, RuleSet{pack.Name, pack.Title, check.WithStated(pack.Rules, statedRules(pack))})
	}
	return sets
}

// statedRules lists the rules that a pack's schema describes. A schema that does not load fails any run with its pack.
func statedRules(pack *check.Pack) (rules []schema.Rule) {
	if loaded, err := pack.LoadSchema(); err == nil {
		rules, _ = loaded.DescribedRules(context.Background())
	}
	return rules
}

// Rules lists the first rule of each name.
func Rules() []*check.Rule {
	var rules []*check.Rule
	listed := map[string]bool{}
	for _, set := range RuleSets() {
		for _, rule := range set.Rules {
			if !listed[rule.Name] {
				rules, listed[rule.Name] = append(rules, rule), true
			}
		}
	}
	return rules
}

// NearestRule returns the rule that a name is a typo for, or "".
func NearestRule(name string) string {
	var names []string
	for _, rule := range Rules() {
		names = append(names, rule.Name)
	}
	return spelling.Nearest(name, names)
}

// rulesFor lists the rules that run with a pack, which may be nil.
func rulesFor(pack *check.Pack) []*check.Rule {
	rules := slices.Concat(ansible.Rules, plays.Rules, schemas.UserRules, []*check.Rule{check.UnusedSuppression})
	if pack != nil {
		rules = slices.Concat(rules, schemas.PackRules, pack.Rules)
	}
	return rules
}
