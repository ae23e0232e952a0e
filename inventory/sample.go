package inventory

import (
	"regexp"
	"sync"
)

// A word that a domain follows, as in example.com.ini, names a site.
var sampleWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^a-z])(sample|example|dist|skeleton|template)($|[^a-z.]|\.(ini|ya?ml|json|toml|cfg)$)`)
})

// NamesSample reports whether the name of a file or folder says that it is there to be copied and filled in.
func NamesSample(name string) bool { return sampleWord().MatchString(name) }
