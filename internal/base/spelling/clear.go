package spelling

import "math/rand/v2"

// shortestClearWord is the length below which one letter more or less often makes another word, as in pod and prod.
const shortestClearWord = 5

// IsClearTypo reports whether a name can hardly be meant beside another. Either two neighbouring letters of a word
// are swapped, or one is added or dropped inside it. Other edits often make another word: id and ip, or ftp and sftp.
func IsClearTypo(name, meant string) bool {
	longer, shorter := meant, name
	if len(name) > len(meant) {
		longer, shorter = name, meant
	}
	at := firstDifference(longer, shorter)
	start, end := wordAround(longer, at)
	if len(longer) == len(shorter) {
		return at+1 < end && end-start >= shortestClearWord-1 &&
			longer[at] == shorter[at+1] && longer[at+1] == shorter[at] && longer[at+2:] == shorter[at+2:]
	}
	return end-start >= shortestClearWord && at > start && at+1 < end && longer[at+1:] == shorter[at:]
}

// MistypedWord returns the word of a name in which it first differs from another.
func MistypedWord(name, meant string) string {
	start, end := wordAround(name, firstDifference(name, meant))
	return name[start:end]
}

func firstDifference(a, b string) (at int) {
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	return at
}

// wordAround returns the run of letters that holds an offset. It is empty if there is no letter.
func wordAround(text string, at int) (start, end int) {
	isLetter := func(i int) bool { return i >= 0 && i < len(text) && 'a' <= text[i]|0x20 && text[i]|0x20 <= 'z' }
	start, end = at, at
	for isLetter(end) {
		end++
	}
	for end > at && isLetter(start-1) {
		start--
	}
	return start, end
}

// A TypoIndex finds the name that another is a clear typo for. It files names by the sum of
// their characters' hashes, which a swap leaves alone and one letter more or less changes by a known amount.
type TypoIndex map[uint64][]string

// Add files some names.
func (x TypoIndex) Add(names ...string) {
	for _, name := range names {
		sum := sumOf(name)
		x[sum] = append(x[sum], name)
	}
}

// Meant returns the first name in the alphabet that a name is a clear typo for, or "".
func (x TypoIndex) Meant(name string) (meant string) {
	if len(x) == 0 {
		return ""
	}
	try := func(sum uint64) {
		for _, candidate := range x[sum] {
			if IsClearTypo(name, candidate) && (meant == "" || candidate < meant) {
				meant = candidate
			}
		}
	}
	sum := sumOf(name)
	try(sum)
	for _, letter := range []byte("abcdefghijklmnopqrstuvwxyz") {
		try(sum + hashOf(letter))
		try(sum - hashOf(letter))
	}
	return meant
}

func sumOf(name string) (sum uint64) {
	for i := range len(name) {
		sum += hashOf(name[i])
	}
	return sum
}

// hashOf ignores the case of a letter.
func hashOf(c byte) uint64 { return characterHashes[c|0x20] }

var characterHashes = func() (hashes [256]uint64) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range hashes {
		hashes[i] = random.Uint64()
	}
	return hashes
}()
