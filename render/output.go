// Package render turns checked values into documents, through Jsonnet templates.
package render

// Target is a kind of output.
type Target string

// The built-in targets.
const (
	Routers        Target = "routers"
	Masters        Target = "masters"
	SecurityGroups Target = "security-groups"
)

// File is one rendered file.
type File struct {
	// Path is relative to the output folder, with forward slashes.
	Path    string
	Content []byte
	// Secret marks a file that only its owner may read.
	Secret bool
}
