// Package templates embeds the Jsonnet files that give the built-in documents
// their shape. Each main.jsonnet is a function of one argument, input. A field
// that is null is left out of the document.
package templates

import "embed"

// Files holds the templates by their path in this folder.
//
//go:embed *
var Files embed.FS
