package playbooks

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"stocktake/internal/jinja"
	"stocktake/inventory"
)

// Play is one play of a playbook.
type Play struct {
	File *File
	// Value is the play as it is written.
	Value *inventory.Value
	// Vars is nil if the play has none.
	Vars *Vars
	// Dir is the folder of its file, where Ansible looks for roles, group_vars and host_vars.
	Dir string
	// Scopes are the places where it runs tasks. The first holds its own.
	Scopes []*Scope
	// Gaps lists what it uses but could not be read.
	Gaps []Gap
	// Conditional is set if a playbook imports it under a condition.
	Conditional bool

	tasks, handlers []*Task
	// below and above are the variables that all its tasks see, beside the inventory's.
	below, above []Source
	// possible holds the variables that it may have, by way of files that are chosen at run time.
	possible []Source
	// ends holds the tasks that may stop it early for a host.
	ends []Step
}

// Pos is where the play starts.
func (p *Play) Pos() inventory.Position { return p.Value.Pos }

// Name is the play's name or, failing that, its pattern.
func (p *Play) Name() string {
	if name := text(p.Value.Get("name")); name != "" {
		return name
	}
	return p.Pattern()
}

// Pattern is what the play gives as hosts, with commas between the items of a list.
func (p *Play) Pattern() string {
	var parts []string
	for _, part := range asList(p.Value.Get("hosts")) {
		parts = append(parts, text(part))
	}
	return strings.Join(parts, ",")
}

// AimsAt reports whether a part of some play's pattern is a name.
func (p *Project) AimsAt(name string) bool {
	return slices.ContainsFunc(p.Plays, func(play *Play) bool {
		return slices.Contains(strings.FieldsFunc(play.Pattern(), func(r rune) bool { return strings.ContainsRune(",:&![ ", r) }), name)
	})
}

func isPlaybookEntry(entry *inventory.Value) bool {
	return entry.Get("hosts") != nil && slices.ContainsFunc(entry.Entries, hasWork) || importedPlaybook(entry) != nil ||
		lacksOnlyHosts(entry) ||
		entry.Get("hosts") != nil && !slices.ContainsFunc(entry.Entries, isForeignToPlays)
}

// lacksOnlyHosts reports whether an entry without hosts can only be meant as a play. A name and roles may as well describe a user.
func lacksOnlyHosts(entry *inventory.Value) bool {
	isForeign := func(e inventory.Entry) bool { return !hasWork(e) && isForeignToPlays(e) }
	isTelling := func(e inventory.Entry) bool {
		return e.Key == "become" || e.Key == "gather_facts" ||
			slices.Contains(taskSections, e.Key) && len(e.Value.Items) > 0 && e.Value.Items[0].Is(inventory.Dict)
	}
	return entry.Get("hosts") == nil && slices.ContainsFunc(entry.Entries, hasWork) &&
		slices.ContainsFunc(entry.Entries, isTelling) && !slices.ContainsFunc(entry.Entries, isForeign)
}

// requireHosts notes a play that names no hosts, for which Ansible refuses the whole playbook.
func (f *File) requireHosts(play *inventory.Value) {
	hosts := play.Get("hosts")
	if hosts == nil || hosts.Is(inventory.Null) || hosts.IsText("") || hosts.Is(inventory.List) && len(hosts.Items) == 0 {
		f.Problems = append(slices.Clip(f.Problems), inventory.Problem{
			Kind: inventory.SyntaxError, Pos: play.Pos, Message: "this play names no hosts", Help: "give it a pattern, as in hosts: all",
		})
	}
}

var (
	taskSections = []string{"pre_tasks", "tasks", "post_tasks", "handlers"}
	playKeywords = []string{
		"fact_path", "force_handlers", "gather_facts", "gather_subset", "gather_timeout", "hosts", "max_fail_percentage",
		"order", "serial", "strategy", "user", "vars_files", "vars_prompt",
	}
)

func hasWork(entry inventory.Entry) bool {
	return entry.Key == "roles" || slices.Contains(taskSections, entry.Key)
}

func isForeignToPlays(entry inventory.Entry) bool {
	return !slices.Contains(commonKeywords, entry.Key) && !slices.Contains(playKeywords, entry.Key)
}

// A playbookImport is an import_playbook.
type playbookImport struct {
	entry *inventory.Value
	vars  *Vars
}

// importedPlaybook returns the name that an import_playbook gives, or nil.
func importedPlaybook(entry *inventory.Value) *inventory.Value {
	for _, e := range entry.Entries {
		if jinja.BuiltinName(e.Key) == "import_playbook" {
			return e.Value
		}
	}
	return nil
}

func (f *File) parsePlaybook(root *inventory.Value) {
	for _, value := range root.Items {
		if value.Get("hosts") != nil || lacksOnlyHosts(value) {
			f.requireHosts(value)
			f.plays = append(f.plays, &Play{
				File: f, Value: value, Vars: f.parseVars(value.Get("vars"), nil),
				tasks:    f.parseTasks(value.Get("pre_tasks"), value.Get("tasks"), value.Get("post_tasks")),
				handlers: f.parseTasks(value.Get("handlers")),
			})
			f.parseRoleEntries(value.Get("roles"))
			f.noteKeywords(value, nil, append([]string{"roles", "vars"}, taskSections...))
		} else if value.Kind == inventory.Dict {
			f.imports = append(f.imports, playbookImport{value, f.parseVars(value.Get("vars"), nil)})
			f.noteKeywords(value, nil, []string{"vars"})
		}
	}
}

func looksLikePlaybook(text string) bool {
	return playLine().MatchString(text) && topLevelItem().MatchString(text)
}

// These allow for the typos that break a file: a tab, a no-break space, or a blank too many or too few.
var (
	playLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(-[\t\pZ]+|[\t\pZ]{1,3})(hosts|(ansible\.builtin\.)?import_playbook):`)
	})
	topLevelItem = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^-[\t\pZ]`) })
)
