package tools

import (
	"math"
	"slices"
	"strings"
	"time"
)

// A stamp is when a line was logged. The parts of a date that it lacks are 0.
type stamp struct {
	// clock is the time of day in seconds, or NaN.
	clock       float64
	year        int16
	month, date int8
}

const day = 24 * 3600

// stampIn takes the last in a line's lead, which is the server's own.
func stampIn(lead string) stamp {
	for at := len(lead) - len(time.TimeOnly); at >= 0; at-- {
		if lead[at+2] != ':' || lead[at+5] != ':' {
			continue
		}
		if t, err := time.Parse(time.TimeOnly, lead[at:at+len(time.TimeOnly)]); err == nil {
			s := dateBefore(strings.TrimRight(lead[:at], " T"))
			s.clock = float64(t.Hour()*3600 + t.Minute()*60 + t.Second())
			return s
		}
	}
	return stamp{clock: math.NaN()}
}

func dateBefore(lead string) stamp {
	for _, layout := range [...]string{time.DateOnly, "2006/01/02", "01-02", "Jan _2"} {
		if t, err := time.Parse(layout, lead[max(0, len(lead)-len(layout)):]); err == nil {
			return stamp{year: int16(t.Year()), month: int8(t.Month()), date: int8(t.Day())}
		}
	}
	return stamp{}
}

// since gives the seconds from an earlier stamp. Where the dates do not tell, it takes the fewest days.
func (s stamp) since(earlier stamp) float64 {
	gap := s.clock - earlier.clock
	if s.month == 0 || earlier.month == 0 {
		return math.Mod(gap+day+mostDisorder, day) - mostDisorder
	}
	if s.year == 0 || earlier.year == 0 {
		const common, leap = 2001, 2004
		if earlier.year = common; s.isLeapDay() || earlier.isLeapDay() {
			earlier.year = leap
		}
		if s.year = earlier.year; earlier.month-s.month > 6 {
			s.year++
		}
	}
	return gap + float64(s.midnight()-earlier.midnight())
}

func (s stamp) isLeapDay() bool { return s.month == 2 && s.date == 29 }

func (s stamp) midnight() int64 {
	return time.Date(int(s.year), time.Month(s.month), int(s.date), 0, 0, 0, 0, time.UTC).Unix()
}

// mostDisorder is by how many seconds the lines of several processes may be out of order.
const mostDisorder = 60

// timeline gives the seconds from the first stamp, which never fall. All are NaN
// if one has no clock, or the clock goes back, as in logs that were joined.
func timeline(stamps []stamp) []float64 {
	times, at := make([]float64, len(stamps)), 0.0
	for i, s := range stamps {
		before := max(i-1, 0)
		gap := s.since(stamps[before])
		if !(gap >= -mostDisorder) {
			return slices.Repeat([]float64{math.NaN()}, len(stamps))
		}
		at += gap
		times[i] = max(at, times[before])
	}
	return times
}
