package jinja

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"
)

func timeFilters() builtins {
	return builtins{
		"to_datetime": toDate,
		"strftime": func(c *call) *Value {
			second := c.option(0, "second")
			if second == nil || asFloat(second) == nil { // It would need the clock.
				c.unsupported()
			}
			t := time.Unix(truncated(asFloat(second)).Int, 0)
			if c.flag(1, "utc") {
				t = t.UTC()
			}
			return c.formatTime(textOf(c.in), t)
		},
	}
}

// timeLayouts has Go's spelling of each directive of strftime that means the same everywhere.
var timeLayouts = map[string]string{
	"%Y": "2006", "%y": "06", "%m": "01", "%d": "02", "%e": "_2", "%j": "002", "%H": "15", "%I": "03", "%M": "04", "%S": "05", "%p": "PM",
	"%a": "Mon", "%A": "Monday", "%b": "Jan", "%B": "January", "%F": "2006-01-02", "%T": "15:04:05", "%%": "%",
	"%D": "01/02/06", "%R": "15:04", "%-d": "2", "%-m": "1",
}

var timeDirective = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%-?.?`) })

func (c *call) formatTime(format string, t time.Time) *Value {
	c.spend(len(format))
	return NewString(timeDirective().ReplaceAllStringFunc(format, func(directive string) string {
		switch {
		case directive == "%s":
			return strconv.FormatInt(localSeconds(t), 10)
		case directive == "%w":
			return strconv.Itoa(int(t.Weekday()))
		case timeLayouts[directive] == "" || t.Year() < 1000 || t.Year() > 9999:
			c.unsupported()
		}
		return t.Format(timeLayouts[directive])
	}))
}

// localSeconds takes the time's day and clock for those of this machine's zone, as Python does.
func localSeconds(t time.Time) int64 {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.Local).Unix()
}

var plainTimeFormat = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:%[YymdHMSbB]|[-/:., TZ])*$`) })

// toDate gives up where Go and Python may read a text differently.
func toDate(c *call) *Value {
	format := c.text(0, "format", "%Y-%m-%d %H:%M:%S")
	if !plainTimeFormat().MatchString(format) {
		c.unsupported()
	}
	for _, unpadded := range []map[string]string{nil, {"%m": "1", "%d": "2"}} {
		t, err := time.Parse(timeDirective().ReplaceAllStringFunc(format, func(directive string) string {
			if layout, differs := unpadded[directive]; differs {
				return layout
			}
			return timeLayouts[directive]
		}), textOf(c.in))
		if err == nil && t.Year() > 0 && t.Nanosecond() == 0 {
			return newObject(date{t}, "a date")
		}
	}
	c.unsupported()
	return nil
}

// A date is Python's datetime, without a zone.
type date struct{ time.Time }

func (d date) String() string { return d.Format(time.DateTime) }

var dateFields = []string{"year", "month", "day", "hour", "minute", "second"}

func (d date) member(name string) *Value {
	if i := slices.Index(dateFields, name); i >= 0 {
		return newInt([]int{d.Year(), int(d.Month()), d.Day(), d.Hour(), d.Minute(), d.Second()}[i])
	}
	switch name {
	case "strftime":
		return newFunction(func(c *call) *Value { return c.formatTime(textOf(c.required(0, "format")), d.Time) })
	case "isoformat":
		return newFunction(func(*call) *Value { return NewString(d.Format("2006-01-02T15:04:05")) })
	case "timestamp":
		return newFunction(func(*call) *Value { return newFloat(float64(localSeconds(d.Time))) })
	case "weekday":
		return newFunction(func(*call) *Value { return newInt((int(d.Weekday()) + 6) % 7) })
	}
	return nil
}

// memberOfDate returns an attribute or a method of a date that a file holds.
func memberOfDate(text, name string) *Value {
	var member *Value
	if name == "isoformat" {
		member = newFunction(func(*call) *Value { return NewString(text) })
	} else if t, err := time.Parse("2006-01-02T15:04:05", text); err == nil {
		member = date{t}.member(name)
	} else if t, err := time.Parse(time.DateOnly, text); err == nil && !slices.Contains(dateFields[3:], name) && name != "timestamp" {
		member = date{t}.member(name)
	}
	return cmp.Or(member, NewUnknown(unsupportedProblem("this use of a date")))
}

// A period is Python's timedelta.
type period struct{ seconds int64 }

func (p period) member(name string) *Value {
	const day = 24 * 60 * 60
	switch name {
	case "days":
		return arithmetic("//", newInt(p.seconds), newInt(day))
	case "seconds":
		return arithmetic("%", newInt(p.seconds), newInt(day))
	case "total_seconds":
		return newFunction(func(*call) *Value { return newFloat(float64(p.seconds)) })
	}
	return nil
}
