package openshift3

import (
	"embed"
	"io/fs"
	"sync"

	"stocktake/schema"
)

var (
	//go:embed *.cue
	files embed.FS
	//go:embed catalogue.tsv
	catalogue string
)

// Files returns the CUE files, for schema.Load.
func Files() fs.FS { return files }

// Catalogue says which release reads which name.
var Catalogue = sync.OnceValue(func() *schema.Catalogue {
	// Only the heading is read here, and the tests verify the whole file.
	opened, _ := schema.OpenCatalogue(catalogue, ReleaseNames())
	return opened
})
