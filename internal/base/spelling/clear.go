package spelling

// shortestClearWord is the length below which one letter more or less often makes another word, as in pod and prod.
const shortestClearWord = 5

// IsClearTypo reports whether a name can hardly be meant beside another. Either two neighbouring letters of a word
// are swapped, or one is added or dropped inside it. Other edits often make another word: id and ip, or ftp and sftp.
func IsClearTypo(name, meant string) bool {
	longer, shorter := meant, name
	if len(name) > len(meant) {
		longer, shorter = name, meant
	}
	at := 0
	for at < len(shorter) && longer[at] == shorter[at] {
		at++
	}
	start, end := wordAround(longer, at)
	if len(longer) == len(shorter) {
		return at+1 < end && end-start >= shortestClearWord-1 &&
			longer[at] == shorter[at+1] && longer[at+1] == shorter[at] && longer[at+2:] == shorter[at+2:]
	}
	return end-start >= shortestClearWord && at > start && at+1 < end && longer[at+1:] == shorter[at:]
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

// ClearlyMeant returns the name that another is a clear typo for, or "".
func (v Vocabulary) ClearlyMeant(name string) string {
	if meant := v.Nearest(name); IsClearTypo(name, meant) {
		return meant
	}
	return ""
}
