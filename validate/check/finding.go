package check

import "stocktake/inventory"

// Severity says how much a finding matters.
type Severity string

const (
	// Error means that the run would fail or the result would not work.
	Error Severity = "error"
	// Warning means that a setting will not do what its author thinks.
	Warning Severity = "warning"
)

// ErrorIf is Error where a mistake is sure to break something, and Warning elsewhere.
func ErrorIf(breaks bool) Severity {
	if breaks {
		return Error
	}
	return Warning
}

// Finding is one mistake, however many hosts inherit it. It holds no secret.
type Finding struct {
	Rule     string
	Severity Severity
	Message  string
	// Help says what to do.
	Help string
	// Pos is the start of the faulty text, and End is just past it.
	Pos, End inventory.Position
	Variable string
	// Hosts may be shared with other findings, and so must not be changed in place.
	Hosts []string
	// Source is what may be shown of the line at Pos, with its columns unchanged.
	// Of a very long line it is only the part around Pos, and Skipped counts the characters before that.
	Source  string
	Skipped int
	// Advisory marks a warning about this machine rather than the project,
	// such as a missing key file. A strict run does not count it.
	Advisory bool
	// Confidential marks a finding about a value that is secret whatever its name, so that its line is not shown.
	Confidential bool
	// Repair is set if the mistake has a mechanical repair.
	Repair *Repair
	// Mistake is set where Message also tells what follows in one environment. It is the same in all of them.
	Mistake string

	// The fields below let the runner make one finding of a cause and its effects.

	// Meant is the name that a misspelt Variable stands for.
	Meant string
	// Resembles are further names that it may stand for. They count only if one turns out to be missing.
	Resembles []string
	// Unset are variables that would mend this finding if they were set. A misspelling of one takes its place.
	Unset []string
	// Unloaded has the file of each variable that Ansible never loads. An error for the lack of one names the file, and a warning is dropped.
	Unloaded map[string]string
	// Covers is text that Ansible misreads. Other findings in it are mere effects:
	// they are dropped, and an error among them makes this finding one.
	Covers Span
	// Explains marks the likely cause of any error at the same place, which then tells of it.
	Explains bool
	// Fallback marks a finding that is dropped if another rule has one at the same place.
	Fallback bool
}

// Span is the text from Start up to End, which lie in one file.
type Span struct{ Start, End inventory.Position }

func (s Span) contains(pos inventory.Position) bool {
	return s.Start.IsValid() && s.Start.Compare(pos) <= 0 && pos.Compare(s.End) <= 0
}

func isError(f *Finding) bool { return f.Severity == Error }
