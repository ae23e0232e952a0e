package schema

import (
	"embed"
	"io/fs"
)

//go:embed *.cue
var files embed.FS

// Files returns the CUE files, which make up one package.
func Files() fs.FS { return files }
