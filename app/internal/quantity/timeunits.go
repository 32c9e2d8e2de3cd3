package quantity

import (
	"math"
	"math/big"
	"slices"
	"strings"
)

// A TimeUnit is a unit of time, whether typed, printed by a tool or in a table.
type TimeUnit uint8

// The units of time.
const (
	NoTimeUnit TimeUnit = iota
	Second
	Millisecond
	Microsecond
	Nanosecond
	Minute
	Hour
	Day
)

// TimeUnits lists them as a menu does, from the most usual.
var TimeUnits = []TimeUnit{Second, Millisecond, Microsecond, Nanosecond, Minute, Hour, Day}

var timeUnits = [...]struct {
	// spellings starts with the symbol and the name.
	spellings string
	// The unit is times × 10^power nanoseconds.
	times, power int
}{
	Second:      {"s seconds sec secs second сек с 秒 초", 1, 9},
	Millisecond: {"ms milliseconds msec msecs millis millisecond мс 毫秒 ミリ秒", 1, 6},
	Microsecond: {"us microseconds usec usecs micros microsecond", 1, 3},
	Nanosecond:  {"ns nanoseconds nsec nsecs nanos nanosecond", 1, 0},
	Minute:      {"min minutes m mins minute", 60, 9},
	Hour:        {"h hours hr hrs hour", 3600, 9},
	Day:         {"d days day", 86400, 9},
}

// TimeUnitNamed takes a word in lower case, and gives [NoTimeUnit] for one that is no unit.
func TimeUnitNamed(name string) TimeUnit {
	for _, unit := range TimeUnits {
		for spelling := range strings.SplitSeq(timeUnits[unit].spellings, " ") {
			if spelling == name {
				return unit
			}
		}
	}
	return NoTimeUnit
}

// Spellings lists the ways to write the unit, in lower case.
func (u TimeUnit) Spellings() []string { return strings.Fields(timeUnits[u].spellings) }

// Symbol is such as "ms".
func (u TimeUnit) Symbol() string { return u.Spellings()[0] }

// Name is such as "milliseconds".
func (u TimeUnit) Name() string { return u.Spellings()[1] }

// IsCoarse finds the units above a second.
func (u TimeUnit) IsCoarse() bool { return slices.Contains([]TimeUnit{Minute, Hour, Day}, u) }

// Nanoseconds is the unit's size.
func (u TimeUnit) Nanoseconds() int64 {
	return int64(timeUnits[u].times) * int64(powersOfTen[timeUnits[u].power])
}

// Seconds is the unit's size.
func (u TimeUnit) Seconds() *big.Rat { return big.NewRat(u.Nanoseconds(), 1e9) }

// Size is the unit in seconds. It is unknown for [NoTimeUnit].
func (u TimeUnit) Size() Number {
	return Exactly(uint64(u.Nanoseconds())).Positive().Over(Exactly(1e9))
}

// Read is [Scaled] for plain digits of the unit, and gives nanoseconds.
func (u TimeUnit) Read(plain string) (nanoseconds int64, ok bool) {
	n, ok := Scaled(plain, timeUnits[u].power)
	times := int64(timeUnits[u].times)
	if times > 1 && max(n, -n) > math.MaxInt64/2/times {
		return 0, false
	}
	return n * times, ok
}
