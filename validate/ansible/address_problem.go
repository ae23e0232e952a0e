package ansible

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"stocktake/inventory"
	"stocktake/validate/check"
)

// An addressProblem is what is wrong with an address. Its zero value is none.
type addressProblem struct {
	what, help string
	breaks     bool
}

func (f addressProblem) report(pass *check.Pass, at check.Place, subject string, value *inventory.Value) {
	quoted := check.Quote(value)
	user, _, hasUser := strings.Cut(value.Text, "@")
	mayHavePassword := hasUser && strings.Contains(user, ":")
	if mayHavePassword || quoted == check.Unquotable {
		quoted = "here"
	}
	finding := pass.Report(check.ErrorIf(f.breaks), at, subject+quoted+" "+f.what, f.help)
	// A pack may have more to say about its own hosts.
	finding.Confidential, finding.Fallback = mayHavePassword, !f.breaks
}

const ipv4Help = "write four numbers from 0 to 255"

func problemOfAddressValue(value *inventory.Value) addressProblem {
	switch {
	case value.Kind == inventory.List || value.Kind == inventory.Dict:
		return addressProblem{"is read as a list or dict, and not as one address", "write one address, with no comma or brackets", true}
	case value.Kind == inventory.Float:
		return addressProblem{"is not an IP address", ipv4Help, false}
	case value.IsText("") && value.UnsetEnv == "":
		return addressProblem{"is empty", "write the address, or remove the variable to use the host's name", false}
	}
	return problemOfAddress(value.KnownText())
}

// isPastIPv4 reports whether a text is four numbers, with or without a prefix length, of which one is too large.
func isPastIPv4(text string) bool {
	// One that ends in a dot is there to have a host's number appended.
	if strings.Count(text, ".") != 3 || strings.HasSuffix(text, ".") {
		return false
	}
	address, _, _ := strings.Cut(text, "/")
	return isNumber(strings.ReplaceAll(address, ".", "")) && slices.ContainsFunc(strings.Split(address, "."), func(part string) bool {
		_, err := strconv.ParseUint(part, 10, 8)
		return err != nil
	})
}

func problemOfAddress(text string) addressProblem {
	odd := strings.IndexAny(text, "@:/ ,;[]{}()\"'\\=")
	if odd < 0 {
		return problemOfNumbers(text)
	}
	if _, err := netip.ParseAddr(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]")); err == nil && strings.Contains(text, ":") {
		return addressProblem{}
	}
	_, prefixErr := netip.ParsePrefix(text)
	_, port, _ := strings.Cut(text[strings.LastIndexByte(text, ']')+1:], ":")
	switch {
	case strings.Contains(text, "://"):
		return addressProblem{"is a web address", "write only the host's name, without the scheme", true}
	case strings.Contains(text, "@") && isNumber(port):
		return addressProblem{"holds a user and a port, which Ansible does not take apart", "set ansible_user and ansible_port instead", true}
	case strings.Contains(text, "@"):
		return addressProblem{"holds a user, which Ansible takes for a part of the name", "set ansible_user instead", false}
	case prefixErr == nil:
		return addressProblem{"has a prefix length", "write only the address", true}
	case isNumber(port):
		return addressProblem{"holds a port, which Ansible takes for a part of the name", "set ansible_port instead", true}
	case strings.Count(text, ":") == 1 && strings.Index(text, "[") < strings.Index(text, ":") && strings.Contains(text, "]") && text[0] != '[':
		return addressProblem{"holds a range, which Ansible expands only in a host's name", "give each host its own address", false}
	case strings.Count(text, ":") > 1 && strings.Trim(strings.ToLower(text), "0123456789abcdefg:") == "":
		return addressProblem{"is not an IPv6 address", "write eight groups of up to four hexadecimal digits, with :: at most once", true}
	}
	return addressProblem{"has the stray character '" + text[odd:odd+1] + "'",
		"remove it; each host has a line of its own, and only blanks separate its variables", false}
}

// problemOfNumbers finds what was meant as an IPv4 address and is none.
func problemOfNumbers(text string) addressProblem {
	if strings.Contains(text, "..") {
		return addressProblem{"has two dots in a row", "remove one", true}
	}
	if strings.Count(text, ".") < 2 || !isNumber(text[:1]) {
		return addressProblem{}
	}
	if _, err := netip.ParseAddr(text); err == nil {
		return addressProblem{}
	}
	parts := strings.Split(strings.TrimSuffix(text, "."), ".")
	words, hasZeros := []string{}, false
	for _, part := range parts {
		if !isNumber(part) {
			words = append(words, part)
		}
		hasZeros = hasZeros || len(part) > 1 && part[0] == '0'
	}
	switch {
	case len(words) == 0 && len(parts) == 4 && hasZeros:
		return addressProblem{"has a number with a leading zero, which SSH reads as octal", "remove the zero", false}
	case len(words) == 0:
		// The C library fills in an address of three numbers, though never as it was meant.
		return addressProblem{"is not an IP address", ipv4Help, len(parts) > 3}
	case len(words) == 1 && len(parts) == 4 && len(words[0]) <= 3 && strings.Trim(words[0], "0123456789OolIxX") == "":
		return addressProblem{"is not an IP address", ipv4Help, false}
	}
	return addressProblem{}
}
