package check

import (
	"cmp"
	"strings"

	"stocktake/playbooks"
	"stocktake/playbooks/names"
)

// bindPlays also adds the groups that a play may make to the inventory, so that every rule sees their group_vars.
func (s *Subject) bindPlays() (err error) {
	project := cmp.Or(s.Playbooks, &playbooks.Project{})
	if s.Inventory, err = project.WithRunTimeGroups(s.Inventory); err == nil {
		s.Plays, err = project.Bind(s.Inventory, s.IsForOthers)
	}
	return err
}

// ReadNames returns the index of what the playbooks may read or supply.
func (s *Subject) ReadNames() *names.Index { return readNames.Of(s) }

var readNames = Share(func(s *Subject) *names.Index {
	index := s.Plays.Names()
	if len(s.Plays.Files) == 0 {
		return index
	}
	// The inventory may hold the name of a variable, or build one, for a task to look up.
	var words names.Words
	for _, definition := range s.Inventory.Definitions() {
		for _, value := range definition.Value.ItemsOrSelf() {
			if value.Text != definition.Name {
				words.Mention(value.KnownText())
			}
		}
		for _, template := range definition.Value.Templates() {
			if strings.Contains(template.Text, "vars") || strings.Contains(template.Text, "varnames") {
				words.LearnJinja(template.Text)
			}
		}
	}
	index.AddInventory(&words)
	return index
})
