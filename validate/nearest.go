package validate

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// nearestWord returns the candidate that a word is most likely a slip for, or "".
func nearestWord(word string, candidates []string) string {
	best, bestSlips := "", allowedSlips(word)+1
	for _, candidate := range candidates {
		if n := slips(word, candidate, bestSlips); n < min(bestSlips, len(candidate)) && candidate != word {
			best, bestSlips = candidate, n
		}
	}
	return best
}

// allowedSlips grows with the word, since long words are further apart.
func allowedSlips(word string) int { return min(1+len(word)/12, 3) }

// slips counts the edits between two words, up to a limit. Case is free, and
// swapping two neighbours is one edit.
func slips(a, b string, limit int) int {
	if max(len(a), len(b))-min(len(a), len(b)) >= limit {
		return limit
	}
	a, b = strings.ToLower(a), strings.ToLower(b)
	// An edit brings one letter in and takes one out, and counting those is much quicker.
	if bits.OnesCount64(letters(a)^letters(b)) >= 2*limit-1 {
		return limit
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) >= 2 && len(b) >= 2 && a[0] == b[1] && a[1] == b[0] {
		return min(1+levenshtein.ComputeDistance(a[2:], b[2:]), limit)
	}
	return min(levenshtein.ComputeDistance(a, b), limit)
}

// letters has a bit for each letter that a word holds an odd number of times.
func letters(word string) (set uint64) {
	for _, r := range word {
		set ^= 1 << (r % 64)
	}
	return set
}

// nearestByParts returns the candidate that shares most of a name's words, in
// any order, or "" if none shares enough.
func nearestByParts(name string, candidates []string) string {
	const enough = 0.6
	parts := nameParts(name)
	best, bestScore := "", 0.0
	for _, candidate := range candidates {
		// Most candidates are not worth splitting.
		if countFunc(parts, func(part string) bool { return strings.Contains(candidate, part) }) < 2 {
			continue
		}
		other := nameParts(candidate)
		shared := countFunc(parts, func(part string) bool { return slices.Contains(other, part) })
		score := 2 * float64(shared) / float64(len(parts)+len(other))
		if shared < 2 || score < enough {
			continue
		}
		// The last word says what a variable is, and the others what it is for.
		if parts[len(parts)-1] == other[len(other)-1] {
			score += 0.1
		}
		if score > bestScore || score == bestScore && slips(name, candidate, len(name)) < slips(name, best, len(name)) {
			best, bestScore = candidate, score
		}
	}
	return best
}

func countFunc(words []string, holds func(string) bool) (count int) {
	for _, word := range words {
		if holds(word) {
			count++
		}
	}
	return count
}

// nameParts returns a name's words in the singular, without the one that most names share.
func nameParts(name string) []string {
	parts := strings.Split(strings.TrimPrefix(name, "openshift_"), "_")
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(part, "s")
	}
	return parts
}
