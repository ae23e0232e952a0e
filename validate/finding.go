package validate

import "stocktake/inventory"

// Severity says how much a finding matters.
type Severity string

const (
	// Error means that the installer would fail or the cluster would not work.
	Error Severity = "error"
	// Warning means that a setting will not do what its author thinks.
	Warning Severity = "warning"
)

// Finding is one mistake, however many hosts inherit it. It holds no secret.
type Finding struct {
	Rule     string
	Severity Severity
	Message  string
	// Help says what to do.
	Help     string
	Pos      inventory.Position
	Variable string
	Hosts    []string
	// Source is the line at Pos, with secrets masked and its columns unchanged.
	Source string
	// Advisory marks a warning about this machine rather than the inventory,
	// such as a missing key file. A strict run does not count it.
	Advisory bool
	// Repair is set if the mistake has a mechanical repair.
	Repair *Repair
}

// Repair replaces the text from Start up to End, which lie in one file.
type Repair struct {
	Start, End inventory.Position
	Text       string
	// Summary is an imperative phrase, such as "quote the release".
	Summary string
}
