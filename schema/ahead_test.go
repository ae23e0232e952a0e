package schema

import (
	"sync"
	"testing"
	"testing/fstest"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"
	"github.com/google/go-cmp/cmp"

	"stocktake/internal/base/files"
	"stocktake/inventory"
)

const everyKindOfSyntax = `
import "strings"

let usual = 80

// The port.
port: #Port | *usual
#Port: int & >0 & <(1 + 65535)
url: string | *"http://\(_hosts[0]):\(port)" // Where it listens.
_hosts: [for i, name in ["a", "b", "c"][0:2] if i >= 0 let upper = strings.ToUpper(name) {upper}]
owner?: {Name="the-name": string, label: Name, tags: [...string], [=~"^x"]: _, ...} @json()
if port == 443 {
	// It needs a key.
	@warning()
	key!: string
	{url: !~"^http:"}
}
`

func TestACopyIsTheSameAndSharesNoName(t *testing.T) {
	original, err := parser.ParseFile("a.cue", everyKindOfSyntax, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	text := func(node ast.Node) string {
		printed, err := format.Node(node)
		if err != nil {
			t.Fatal(err)
		}
		return string(printed)
	}
	before, names := text(original), map[ast.Node]bool{}
	if diff := cmp.Diff(before, text(deep(original))); diff != "" {
		t.Error(diff)
	}
	ast.Walk(original, nil, func(node ast.Node) { _, names[node] = node.(*ast.Ident) })
	ast.Walk(copyOf(original), nil, func(node ast.Node) {
		if names[node] {
			t.Errorf("%s is shared", node)
		}
	})
	if diff := cmp.Diff(before, text(original)); diff != "" {
		t.Errorf("the original has changed: %s", diff)
	}
}

// With -race, this also shows that checks can share a schema.
func TestWorkingAheadChangesNoResult(t *testing.T) {
	s, err := Load(fstest.MapFS{"a.cue": {Data: []byte(everyKindOfSyntax)}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var checks sync.WaitGroup
	defer checks.Wait()
	for _, c := range []struct {
		variables, url string
		violations     int
	}{
		{"", "http://A:80", 0},
		{"port=8080 owner=1", "http://A:8080", 1},
		{"port=443", "http://A:443", 2},
		{"url=own", "own", 0},
	} {
		for _, ahead := range []bool{false, true} {
			checks.Go(func() {
				path := t.TempDir() + "/hosts"
				fsys := files.Overlay(nil, map[string][]byte{path: []byte("h " + c.variables)})
				inv, err := inventory.Load(inventory.Options{Paths: []string{path}, FS: fsys})
				if err != nil {
					t.Error(err)
					return
				}
				values := s.Bind(t.Context(), inv, Options{})
				if ahead {
					values.WorkAhead("url", "_hosts", "owner", "no_such_name")
				}
				result, err := values.Check(inv.Hosts())
				if url := values.Value(inv.Host("h"), "url").KnownText(); err != nil || url != c.url || len(result.Violations) != c.violations {
					t.Errorf("with %q, ahead %v: got %q, %d violations, %v", c.variables, ahead, url, len(result.Violations), err)
				}
			})
		}
	}
}
