package workspace

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/internal/base/prose"
	"stocktake/internal/workflow/discover"
	"stocktake/inventory"
	"stocktake/playbooks"
)

// Playbooks returns the plays and roles of the environment's root, and of the further trees that it names.
// Environments share them.
func (e *Environment) Playbooks(ctx context.Context) (*playbooks.Project, error) {
	return e.plays.get(func() (*playbooks.Project, error) {
		e, err := e.withReader()
		if err != nil {
			return nil, err
		}
		return playbooks.Load(ctx, playbooks.Options{
			Dir: e.Root, Trees: e.settings.Playbooks, Config: e.Sources.Config,
			Reader: e.Sources.Reader, FS: e.Sources.FS, Cache: e.layout.PlaybookCache,
		})
	})
}

// isForOthers reports whether a playbook is named for another environment,
// as deploy-prod.yml is for production and lab.yml for inventory_lab.
func (e *Environment) isForOthers(playbook string) bool {
	name := strings.TrimSuffix(filepath.Base(playbook), filepath.Ext(playbook))
	named, own := discover.Stages(name), discover.Stages(e.Name)
	if named != 0 && own != 0 {
		isNamed := func(other *Environment) bool { return discover.Stages(other.Name)&named != 0 }
		return named&own == 0 && slices.ContainsFunc(e.layout.all(), isNamed)
	}
	isNamed := func(other *Environment) bool { return discover.IsNamed(other.Name, name) }
	return !isNamed(e) && slices.ContainsFunc(e.layout.usual(), isNamed)
}

// withReader returns the environment for one run, in which the inventory and the playbooks parse the files that they share only once.
func (e *Environment) withReader() (_ *Environment, err error) {
	run := *e
	if run.Sources.Reader == nil {
		run.Sources.Reader, err = inventory.NewReader(e.Sources)
	}
	return &run, err
}

// describePlaybooks says which plays and roles were read. It returns "" if there is no play.
func (e *Environment) describePlaybooks(project *playbooks.Project) string {
	if len(project.Plays) == 0 {
		return ""
	}
	text := "read " + prose.Count(len(project.Plays), "play") + " and " + prose.Count(len(project.Roles), "role")
	if !samePath(e.Root, e.layout.Dir) {
		text += " for " + e.Root
	}
	return text
}
