package quantity

import (
	"math/big"
	"slices"
	"strings"
)

const letters = "abcdefghijklmnopqrstuvwxyz"

var millisecond = powerOfTen(-3)

var timeUnits = []struct {
	names   string
	seconds *big.Rat
}{
	{"h hr hrs hour hours", big.NewRat(3600, 1)},
	{"m min mins minute minutes", big.NewRat(60, 1)},
	{"s sec secs second seconds", big.NewRat(1, 1)},
	{"ms msec msecs millisecond milliseconds", millisecond},
	{"us usec usecs microsecond microseconds", powerOfTen(-6)},
	{"ns nsec nsecs nanosecond nanoseconds", powerOfTen(-9)},
}

func isOneOf(names, name string) bool { return slices.Contains(strings.Fields(names), name) }

// TimeUnit gives the seconds in a unit such as "ms", or nil for another word.
func TimeUnit(name string) *big.Rat {
	name = Normalize(name)
	for _, unit := range timeUnits {
		if isOneOf(unit.names, name) {
			return new(big.Rat).Set(unit.seconds)
		}
	}
	return nil
}

func (s *scanner) amount() *big.Rat {
	switch {
	case !s.kind.IsTime():
		return s.numberOf(spellings[s.kind.Unit])
	case strings.Contains(s.text, ":"):
		return s.clock()
	}
	return s.duration()
}

func (s *scanner) numberOf(units string) *big.Rat {
	amount := s.number()
	if s.rest() != "" && isOneOf(units, strings.ReplaceAll(s.rest(), " ", "")) {
		s.at = len(s.text)
	}
	return amount
}

// duration reads a bare number, or numbers with ever smaller units: "1h 5m".
func (s *scanner) duration() *big.Rat {
	total := new(big.Rat)
	var previous *big.Rat
	for {
		amount := s.number()
		if amount == nil {
			return nil
		}
		if previous == nil && s.rest() == "" {
			if s.kind == Milliseconds {
				amount.Mul(amount, millisecond)
			}
			return amount
		}
		unit := TimeUnit(s.take(letters))
		if unit == nil || previous != nil && unit.Cmp(previous) >= 0 {
			return nil
		}
		total.Add(total, amount.Mul(amount, unit))
		previous = unit
		if s.take(" "); s.rest() == "" {
			return total
		}
	}
}

// clock reads m:ss or h:mm:ss. The seconds may have a fraction.
func (s *scanner) clock() *big.Rat {
	sixty := big.NewRat(60, 1)
	total := exactly(s.take(digits))
	for colons := 0; total != nil && colons < 2 && s.skip(":"); colons++ {
		part := s.take(digits)
		if len(part) != 2 || part >= "60" {
			return nil
		}
		if s.skip(".") || s.skip(",") {
			part += "." + s.take(digits)
			colons = 2
		}
		total.Add(total.Mul(total, sixty), exactly(part))
	}
	return total
}
