package mask

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// selfEvident matches what is a secret under any name. The first group that
// took part is the secret.
var selfEvident = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:://|=['"]?|^)[^\s/:@'"=]*:([^\s'"/][^\s'"]*)@[\w\[{]` +
		`|-----BEGIN [A-Z ]*PRIVATE KEY-----((?s:.*?))(?:-----END|$)` +
		`|(\$(?:apr1|2[abxy]?|[156])\$[\w./$]+|\{SHA\}[\w+/=]+)`)
})

// Secrets hides a set of known texts, along with whatever looks like a secret.
type Secrets struct {
	known map[string]bool
	// inProse hides the secrets that cannot be taken for an ordinary word.
	inProse *strings.Replacer
}

// New returns a Secrets that knows the given texts.
func New(texts ...string) *Secrets {
	known := map[string]bool{}
	for _, text := range texts {
		known[text] = true
		for line := range strings.Lines(text) {
			known[strings.TrimSpace(line)] = true
		}
	}
	delete(known, "")
	longestFirst := slices.SortedFunc(maps.Keys(known), func(a, b string) int {
		return cmp.Or(len(b)-len(a), strings.Compare(a, b))
	})
	var pairs []string
	for _, text := range longestFirst {
		pairs = append(pairs, `"`+text+`"`, Hidden)
		if distinctive(text) {
			pairs = append(pairs, text, Hidden)
		}
	}
	return &Secrets{known: known, inProse: strings.NewReplacer(pairs...)}
}

// distinctive is false for a password such as "redhat": blanking that out of
// every sentence would garble the sentence and give the password away.
func distinctive(text string) bool {
	return len(text) >= 12 || len(text) >= 7 && strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLower(r) })
}

// Text hides the secrets in a message.
func (s *Secrets) Text(text string) string {
	text = s.inProse.Replace(text)
	for _, at := range slices.Backward(selfEvidentSpans(text)) {
		text = text[:at.start] + Hidden + text[at.end:]
	}
	return text
}

// In reports whether a file's content holds a secret.
func (s *Secrets) In(content string) bool {
	for text := range s.known {
		if strings.Contains(content, text) {
			return true
		}
	}
	return len(selfEvidentSpans(content)) > 0
}

// A span is a range of bytes.
type span struct{ start, end int }

func selfEvidentSpans(text string) []span {
	if !strings.ContainsAny(text, "@${") && !strings.Contains(text, "PRIVATE KEY") {
		return nil
	}
	var spans []span
	for _, match := range selfEvident().FindAllStringSubmatchIndex(text, -1) {
		if strings.HasPrefix(text[match[1]-1:], "sha256:") {
			continue // an image's port and digest, not a password and a host
		}
		for i := 2; i < len(match); i += 2 {
			if match[i] >= 0 {
				spans = append(spans, span{match[i], match[i+1]})
				break
			}
		}
	}
	return spans
}
