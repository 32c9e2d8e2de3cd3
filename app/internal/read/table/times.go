package table

import (
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/tally"
)

// time reads a duration or a moment, in nanoseconds.
func (p *parser) time(c *column, at tally.Place, cell string) (int64, error) {
	if date, clock, ok := cutDate(cell); ok && c.role.isMoment() {
		switch moment, why := p.dates.moment(date, clock); why {
		case "":
			return moment, nil
		case unsettledOrder:
			return 0, p.askCell(c.header, at, cell, why, dateAnswers...)
		default:
			return 0, p.askCell(c.header, at, cell, why)
		}
	}
	number, suffix := splitUnit(cell)
	unit, cellHasUnit := tally.Seconds, false
	if suffix != "" {
		unit, cellHasUnit = unitOf(suffix)
	}
	if suffix == "" && c.hasUnit {
		unit = c.unit
	}
	plain, err := p.plain(c, at, number, unit == tally.Seconds)
	if err != nil || plain == "" || suffix != "" && !cellHasUnit {
		return p.spelledTime(c, cell), err
	}
	if !cellHasUnit && !c.hasUnit {
		if unit = c.bareUnit(plain); c.role.isMoment() && unit == tally.Seconds && tally.Time(plain, tally.Nanoseconds) >= 2.2e9 {
			return 0, p.askCell(c.header, at, cell, "has no unit, is too large for seconds, and is no epoch time.", c.unitAnswers("ns", "us", "ms")...)
		}
	}
	time := tally.Time(plain, unit)
	if !cellHasUnit && c.seconds > 0 && tally.Known(time) {
		if max(time, -time) > math.MaxInt64/2/c.seconds {
			return tally.Unreadable, nil
		}
		return time * c.seconds, nil
	}
	if isEpoch(time) && c.role.isMoment() {
		const digitsToTheSecond = len("1.700000000")
		if mantissa, exponent := quantity.CutExponent(plain); exponent != "" && len(mantissa) < digitsToTheSecond {
			return 0, p.askCell(c.header, at, cell, "has lost its last digits, as happens in a spreadsheet. Use the original file.")
		}
		p.dates.zoned = true
	}
	return time, nil
}

// spelledTime reads a time of day, a date with its month in words, or what a typed field would: "1m30s", "1:30".
func (p *parser) spelledTime(c *column, cell string) int64 {
	if c.role.isMoment() {
		if time, _ := p.dates.timeOfDay(cell); tally.Known(time) {
			c.isOfDay = true
			return time
		}
		if moment := wordedDate(cell); tally.Known(moment) {
			return moment
		}
		c.isClock = c.isClock || strings.Count(cell, ":") == 1
	}
	seconds, _ := quantity.Parse(quantity.Seconds, strings.TrimPrefix(cell, "0 days "))
	if bare, _ := quantity.Parse(quantity.Kind{}, cell); seconds == nil || bare != nil { // A bare number is in its column's unit.
		return tally.Unreadable
	}
	return tally.Time(seconds.FloatString(9), tally.Seconds)
}

var epochUnits = [...]struct {
	unit tally.Unit
	name string
}{{tally.Seconds, "seconds"}, {tally.Milliseconds, "milliseconds"}, {tally.Microseconds, "microseconds"}, {tally.Nanoseconds, "nanoseconds"}}

// isEpoch reports whether nanoseconds fall in the years 2014 to 2039. Outside
// them, a large number is more likely a machine's uptime.
func isEpoch(time int64) bool { return time >= 1.4e18 && time < 2.2e18 }

// bareUnit is the unit of a number that has none: an epoch's by its size, and
// seconds otherwise.
func (c *column) bareUnit(plain string) tally.Unit {
	if c.role.isMoment() {
		for _, epoch := range epochUnits {
			if isEpoch(tally.Time(plain, epoch.unit)) {
				c.epoch = epoch.name
				return epoch.unit
			}
		}
	}
	const hours = 1e5 // seconds, which no request takes
	if slices.Contains(ollamasTimes, c.header) && tally.Time(plain, tally.Nanoseconds) > hours {
		return tally.Nanoseconds
	}
	c.isBare = c.isBare || plain != "0" || !slices.Contains(ollamasTimes, c.header)
	return tally.Seconds
}

// ollamasTimes are in nanoseconds, unless a script has converted them.
var ollamasTimes = []string{"total_duration", "load_duration", "prompt_eval_duration", "eval_duration"}
