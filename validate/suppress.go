package validate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"stocktake/inventory"
)

const syntaxRuleName = "syntax"

var ruleUnusedSuppression = &Rule{
	Name:    "unused-suppression",
	Summary: "A suppression comment suppresses nothing.",
	Why:     "It would hide the next real mistake on that line, or it was meant for another line or rule.",
	Fix:     "Remove it, or put it on a line of its own directly above the line that has the finding.",
}

// Suppressions are checked after every other family, so this one only holds the rule.
func suppressionFamily() family {
	return family{title: "Suppressions", rules: []*Rule{ruleUnusedSuppression}, check: func(*pass) {}}
}

var suppressionComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[#;]\s*stocktake:\s*ignore\b[ \t=:]*([\w, \t-]*?)\s*(?:$|\s--|[^\w, \t-])`)
})

// A suppression is one rule name in a comment. It covers the next line that is
// not a comment, and all of a value that starts there.
type suppression struct {
	rule        string
	pos         inventory.Position
	first, last int
	used        bool
}

// suppress drops the findings that a comment or an option names, and reports
// the comments that drop none.
func (p *pass) suppress() {
	type line struct {
		file   string
		number int
	}
	comments := p.suppressions()
	covering := map[line][]*suppression{}
	for _, s := range comments {
		for number := s.first; number <= s.last; number++ {
			at := line{s.pos.File, number}
			covering[at] = append(covering[at], s)
		}
	}
	p.findings = slices.DeleteFunc(p.findings, func(f Finding) (drop bool) {
		for _, s := range covering[line{f.Pos.File, f.Pos.Line}] {
			drop = drop || s.rule == f.Rule
			// Where a file is missing here, another machine may find more.
			s.used = s.used || s.rule == f.Rule || f.Advisory && isRule(s.rule)
		}
		return drop
	})
	for _, s := range comments {
		if !s.used && !p.skipped(s.rule) {
			p.report(ruleUnusedSuppression, s.finding())
		}
	}
	p.findings = slices.DeleteFunc(p.findings, func(f Finding) bool {
		ignored := slices.Contains(p.options.Ignore, f.Rule)
		if ignored && !slices.Contains(p.result.Ignored, f.Rule) {
			p.result.Ignored = append(p.result.Ignored, f.Rule)
		}
		return ignored
	})
}

// skipped reports whether this run's options kept a rule from being checked.
func (p *pass) skipped(rule string) bool {
	var idle []family
	if p.options.NoPack {
		idle = openshiftFamilies()
	}
	if len(p.options.Schemas) == 0 {
		idle = append(idle, userSchemaFamily())
	}
	if len(p.options.Playbooks) == 0 {
		idle = append(idle, playbookFamily())
	}
	return slices.ContainsFunc(rulesOf(idle), func(r Rule) bool { return r.Name == rule })
}

func (s *suppression) finding() Finding {
	f := Finding{Severity: Warning, Pos: s.pos, Help: "write it as `# stocktake: ignore RULE -- reason`; `render explain` lists the rules"}
	switch {
	case s.rule == "":
		f.Message = "this suppression names no rule"
	case !isRule(s.rule):
		f.Message = fmt.Sprintf("there is no rule %s to suppress%s", s.rule, suggestRule(s.rule))
	case s.first == 0:
		f.Message, f.Help = "a suppression at the end of a line suppresses nothing", "move it to a line of its own, above this one"
	default:
		f.Message, f.Help = fmt.Sprintf("the next line has no %s finding to suppress", s.rule), "remove the suppression"
	}
	return f
}

func (p *pass) suppressions() []*suppression {
	var found []*suppression
	for _, file := range p.inv.Files() {
		lines := p.inv.Lines(file)
		for i, text := range lines {
			if strings.Contains(text, "stocktake:") {
				found = append(found, parseSuppression(file, lines, i)...)
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	ends := map[inventory.Position]int{}
	for _, definition := range p.inv.Definitions() {
		if definition.End.Line > definition.Pos.Line {
			ends[inventory.Position{File: definition.Pos.File, Line: definition.Pos.Line}] = definition.End.Line
		}
	}
	for _, s := range found {
		s.last = max(s.last, ends[inventory.Position{File: s.pos.File, Line: s.first}])
	}
	return found
}

func parseSuppression(file string, lines []string, index int) []*suppression {
	text := lines[index]
	match := suppressionComment().FindStringSubmatchIndex(text)
	if match == nil {
		return nil
	}
	first, last := 0, -1
	if isComment(text) {
		first = index + 2
		for first <= len(lines) && isComment(lines[first-1]) {
			first++
		}
		last = first
	}
	names := strings.Fields(strings.ReplaceAll(text[match[2]:match[3]], ",", " "))
	if len(names) == 0 {
		names = []string{""}
	}
	found := make([]*suppression, len(names))
	for i, name := range names {
		column := utf8.RuneCountInString(text[:match[2]+strings.Index(text[match[2]:], name)]) + 1
		found[i] = &suppression{rule: name, pos: inventory.Position{File: file, Line: index + 1, Column: column}, first: first, last: last}
	}
	return found
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";")
}
