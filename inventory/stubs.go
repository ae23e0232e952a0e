package inventory

import "os"

type document struct {
	src    *source
	root   *Value
	locked bool
}

func (d *document) parse()                              {}
func isScript(string, []byte) bool                      { return false }
func yamlExtensions() []string                          { return nil }
func looksLikeYAML(*source) bool                        { return false }
func isInventoryEntry()                                 {}
func (l *loader) walk(string, func()) ([]string, error) { panic("not built yet") }
func (l *loader) readStructured(*document)              {}
func (l *loader) readVarsFolders() error                { return nil }
func (l *loader) readExtraVars([]string) error          { return nil }
func (l *loader) readFacts(Options) error               { return nil }
func (l *loader) accept(d *document) {
	l.files = append(l.files, d.src.name)
	l.sources[d.src.name] = d.src
}
func (l *loader) open(path string) (*document, error) {
	data, err := os.ReadFile(path)
	return &document{src: newSource(path, string(data))}, err
}
