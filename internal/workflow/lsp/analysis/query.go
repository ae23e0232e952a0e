package analysis

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"go.lsp.dev/protocol"

	"stocktake/internal/base/files"
	"stocktake/playbooks"
	"stocktake/validate"
	"stocktake/validate/check"
)

// A query is a question about one place in a file.
type query struct {
	sources
	file   *source
	offset int
	// own are the environments that read the file, and all adds the others of their projects.
	own, all []*view
	// inInventory is set if the file is a part of an inventory.
	inInventory bool
	// parsed is set if the views know the file's present text.
	parsed   bool
	standIns map[string][]byte
}

// A view is an environment as its checks see it.
type view struct {
	*playbooks.Binding
	name, root string
	// pack may be nil. options name it and its release, and leave out schemas that run away.
	pack    *check.Pack
	options validate.Options
}

// newQuery returns nil if there is no such file.
func (a *Analyzer) newQuery(ctx context.Context, snapshot Snapshot, at protocol.TextDocumentPositionParams) (*query, error) {
	q := &query{sources: newSources(snapshot), standIns: map[string][]byte{}}
	if q.file = q.get(at.TextDocument.URI.FsPath()); q.file == nil || !at.TextDocument.URI.IsFile() {
		return nil, nil
	}
	q.offset = q.file.Offset(at.Position)
	r := a.read(ctx, snapshot, nil)
	isBroken := slices.ContainsFunc(slices.Collect(maps.Keys(r.broken)), q.isFile)
	for added := a.newStandIns(r, nil); len(added) > 0 && ctx.Err() == nil; added = a.newStandIns(r, q.standIns) {
		maps.Copy(q.standIns, added)
		r = a.read(ctx, snapshot, q.standIns)
	}
	readers, inInventory := r.readersOf(q.file.path)
	q.inInventory, q.parsed = inInventory, len(readers) > 0 && !isBroken && !hasProblem(readers[0].plays.File(q.file.path))
	if len(readers) == 0 {
		readers = r.where(func(e *environment) bool {
			return files.Within(files.Resolve(r, e.Root), files.Resolve(r, q.file.path))
		})
	}
	for _, e := range r.environments {
		if !slices.ContainsFunc(readers, func(reader *environment) bool { return reader.Root == e.Root }) {
			continue
		}
		v, err := newView(ctx, e, snapshot.Runaways)
		if err != nil { // The check reports it.
			continue
		}
		if q.all = append(q.all, v); slices.Contains(readers, e) {
			q.own = append(q.own, v)
		}
	}
	return q, ctx.Err()
}

func hasProblem(file *playbooks.File) bool {
	return file != nil && slices.ContainsFunc(file.Expressions(), func(e *playbooks.Expression) bool { return e.Problem() != nil })
}

func newView(ctx context.Context, e *environment, runaways []Runaway) (*view, error) {
	v := &view{name: e.Name, root: e.Root, options: e.Checks}
	if e.runawayAmong(runaways) != nil {
		v.options.Schemas = nil
	}
	subject, err := validate.SubjectOf(ctx, e.inv, validate.Options{Pack: e.Checks.Pack, Release: e.Checks.Release, Playbooks: e.plays})
	if err != nil {
		return nil, err
	}
	v.Binding, v.pack = subject.Plays, subject.Pack
	v.options.Pack, v.options.Release = cmp.Or(v.pack, &check.Pack{Name: validate.NoPack}).Name, subject.Release
	return v, nil
}

// isFile reports whether a path is a name of the file that the query is about.
func (q *query) isFile(path string) bool {
	return path == q.file.path || files.Resolve(files.Disk, path) == files.Resolve(files.Disk, q.file.path)
}
