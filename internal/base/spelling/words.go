package spelling

import (
	"slices"
	"strings"
)

// NearestByWords returns the candidate that shares most of a name's words, in any
// order, or "" if none shares enough. The prefix that most names have does not count.
func NearestByWords(name string, candidates []string, commonPrefix string) string {
	const enough = 0.6
	words := singularWords(strings.TrimPrefix(name, commonPrefix))
	best, bestScore := "", 0.0
	for _, candidate := range candidates {
		// Most candidates are not worth splitting.
		if count(words, func(word string) bool { return strings.Contains(candidate, word) }) < 2 {
			continue
		}
		others := singularWords(strings.TrimPrefix(candidate, commonPrefix))
		shared := count(words, func(word string) bool { return slices.Contains(others, word) })
		score := 2 * float64(shared) / float64(len(words)+len(others))
		if shared < 2 || score < enough {
			continue
		}
		// The last word says what a variable is, and the others what it is for.
		if words[len(words)-1] == others[len(others)-1] {
			score += 0.1
		}
		if score > bestScore || score == bestScore && Distance(name, candidate, len(name)) < Distance(name, best, len(name)) {
			best, bestScore = candidate, score
		}
	}
	return best
}

// A WordIndex is NearestByWords for many names and many candidates.
type WordIndex struct {
	candidates   []string
	commonPrefix string
	// holders has the positions of the candidates that hold each word.
	holders map[string][]int
}

// commonWord is the number of candidates from which a word no longer tells which is meant.
const commonWord = 200

// NewWordIndex indexes some candidates.
func NewWordIndex(candidates []string, commonPrefix string) *WordIndex {
	x := &WordIndex{candidates, commonPrefix, map[string][]int{}}
	for i, candidate := range candidates {
		for _, word := range singularWords(strings.TrimPrefix(candidate, commonPrefix)) {
			x.holders[word] = append(x.holders[word], i)
		}
	}
	return x
}

// Nearest passes over the candidates that share only common words with the name.
func (x *WordIndex) Nearest(name string) string {
	var positions []int
	for _, word := range singularWords(strings.TrimPrefix(name, x.commonPrefix)) {
		if holders := x.holders[word]; len(holders) < commonWord {
			positions = append(positions, holders...)
		}
	}
	slices.Sort(positions)
	var sharing []string
	for _, position := range slices.Compact(positions) {
		sharing = append(sharing, x.candidates[position])
	}
	return NearestByWords(name, sharing, x.commonPrefix)
}

func count(words []string, holds func(string) bool) (n int) {
	for _, word := range words {
		if holds(word) {
			n++
		}
	}
	return n
}

func singularWords(name string) []string {
	words := strings.Split(name, "_")
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, "s")
	}
	return words
}

// HasWord reports whether one of some words is a part of a name such as image_tag or imageTag.
func HasWord(name string, words ...string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' || r == '.' || r == '/' })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.ContainsFunc(parts, func(part string) bool {
			return strings.EqualFold(part, word) || strings.HasSuffix(part, strings.ToUpper(word[:1])+word[1:])
		})
	})
}

// HasPrefix reports whether a name starts with one of some prefixes.
func HasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// Identifiers lists all in a text that could be the name of a variable.
func Identifiers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !InIdentifier(r) })
}

// InIdentifier reports whether a character is an ASCII letter, a digit or an underscore.
func InIdentifier[Character byte | rune](c Character) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
