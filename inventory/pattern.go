package inventory

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var (
	rangePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\[([0-9a-f]+:[0-9a-f]+|[a-z]:[a-z])(:[0-9]+)?\]`)
	})
	hostNamePattern = sync.OnceValue(func() *regexp.Regexp {
		const label = `([\pL\pN_][\pL\pN_-]*)?[\pL\pN]`
		return regexp.MustCompile(`^` + label + `(\.` + label + `)*$`)
	})

	errTooManyHosts = fmt.Errorf("this range is past the limit of %d hosts", maxHosts)
)

// splitPort separates the port from a host pattern. What is not an address with
// a port is a name as a whole, colons included.
func splitPort(pattern string) (host, port string) {
	colon := strings.LastIndexByte(pattern, ':')
	if colon < 1 || !allDigits(pattern[colon+1:]) {
		return pattern, ""
	}
	host, port = pattern[:colon], pattern[colon+1:]
	bracketed := host[0] == '[' && host[len(host)-1] == ']'
	if bracketed {
		host = host[1 : len(host)-1]
	}
	sample := rangePattern().ReplaceAllString(host, "0")
	if _, err := netip.ParseAddr(sample); bracketed && err == nil || hostNamePattern().MatchString(sample) {
		return host, port
	}
	return pattern, ""
}

// expandRanges appends the names that a pattern such as rack[1:2]-[a:c] stands for.
func expandRanges(names []string, pattern string) ([]string, error) {
	if !strings.Contains(pattern, "[") {
		return append(names, pattern), nil
	}
	heads := []string{""}
	for {
		head, rest, found := strings.Cut(pattern, "[")
		if !found {
			break
		}
		bounds, tail, closed := strings.Cut(rest, "]")
		if !closed || strings.Contains(head, "]") {
			return nil, errors.New("the brackets of this host range do not match")
		}
		steps, err := rangeSteps(bounds)
		if err != nil {
			return nil, err
		}
		if len(steps) > maxHosts/max(len(heads), 1) {
			return nil, errTooManyHosts
		}
		longer := make([]string, 0, len(heads)*len(steps))
		for _, prefix := range heads {
			for _, step := range steps {
				longer = append(longer, prefix+head+step)
			}
		}
		heads, pattern = longer, tail
	}
	for _, prefix := range heads {
		names = append(names, prefix+pattern)
	}
	return names, nil
}

// rangeSteps lists the members of a range that is given as first:last or first:last:stride.
func rangeSteps(bounds string) ([]string, error) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	parts := strings.Split(bounds, ":")
	if len(parts) == 2 {
		parts = append(parts, "1")
	}
	if len(parts) != 3 || parts[1] == "" {
		return nil, errors.New("a host range must be [first:last] or [first:last:stride]")
	}
	stride, err := strconv.ParseInt(parts[2], 10, 32)
	if err != nil || stride == 0 {
		return nil, errors.New("the stride of a host range must be a whole number other than 0")
	}
	width := 0
	if len(parts[0]) > 1 && parts[0][0] == '0' {
		if width = len(parts[0]); width != len(parts[1]) {
			return nil, errors.New("a host range with leading zeros needs as many digits in its last number as in its first")
		}
	}
	var steps []string
	if first, last := strings.Index(letters, parts[0]), strings.Index(letters, parts[1]); parts[0] != "" && first >= 0 && last >= 0 {
		if first > last {
			return nil, errors.New("this host range runs backwards")
		}
		for i := int64(first); stride > 0 && i <= int64(last); i += stride {
			steps = append(steps, letters[i:i+1])
		}
		return steps, nil
	}
	first, firstErr := strconv.ParseUint("0"+parts[0], 10, 62)
	last, lastErr := strconv.ParseUint(parts[1], 10, 62)
	if err := errors.Join(firstErr, lastErr); errors.Is(err, strconv.ErrRange) {
		return nil, errTooManyHosts
	} else if err != nil {
		return nil, errors.New("the ends of a host range must be two numbers or two letters")
	}
	for i, stop := int64(first), int64(last)+1; stride > 0 && i < stop || stride < 0 && i > stop; i += stride {
		if len(steps) == maxHosts {
			return nil, errTooManyHosts
		}
		steps = append(steps, fmt.Sprintf("%0*d", width, i))
	}
	return steps, nil
}
