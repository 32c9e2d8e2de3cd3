// Package total has the one rule for rows that were worked out from other rows: sums, means,
// extremes and speed-ups. A row is one if its numbers show it. A label such as "Max" only
// says which formula to try, and lets fewer digits do as proof.
package total

import (
	"math"
	"slices"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/column"
)

// A Span sums up the values that the other rows have for one figure.
type Span struct{ count, sum, squares, least, most float64 }

// Add takes one more value.
func (s *Span) Add(value float64) {
	if s.count == 0 {
		s.least, s.most = value, value
	}
	s.count++
	s.sum += value
	s.squares += value * value
	s.least = min(s.least, value)
	s.most = max(s.most, value)
}

// A Suspect is a row that may have been worked out from others.
type Suspect struct {
	// Claim is what its label says: see [column.Claim].
	Claim string
	// StandsOut says that its label is of another kind than all the others', as a word is among numbers.
	StandsOut bool
	// IsLast says that no plain row follows it.
	IsLast bool
	// Figures may be unknown. The first is the one that a total would surely add up.
	Figures []quantity.Number
}

// A Verdict says whether a row sums up others.
type Verdict int

// The verdicts.
const (
	No Verdict = iota
	// Perhaps is for a row that is the others' sum, in numbers so round that it may be chance.
	Perhaps
	Yes
)

// tellingDigits is how many must agree for chance to be ruled out, where no label says anything.
const tellingDigits = 5

// A pair is one of a suspect's figures, and the others' values for it.
type pair struct {
	own quantity.Number
	Span
}

type pairs []pair

// SumsUp holds the row against a span for each of its figures.
func (s Suspect) SumsUp(others []Span) Verdict {
	var known pairs
	for i, own := range s.Figures {
		if own.Known() && others[i].count > 0 {
			known = append(known, pair{own, others[i]})
		}
	}
	hasClaim := s.Claim != "" && s.Claim != column.Change
	switch {
	case hasClaim && s.StandsOut:
		return Yes
	case len(known) == 0:
		return No
	case hasClaim && known.bearOut(s.Claim, s.IsLast):
		return Yes
	case !s.IsLast || known[0].count < 2:
		return No
	case s.StandsOut && (known[0].isSum() || known.all(pair.isMean)):
		return Yes
	case len(known) < 2 || known[0].count < 3 || !known.all(pair.isSum):
		return No
	case digitsOf(s.Figures) < tellingDigits:
		return Perhaps
	}
	return Yes
}

func (known pairs) bearOut(claim string, isLast bool) bool {
	if known[0].count == 1 {
		return known.all(pair.isExtreme)
	}
	// An average may be weighted, or leave out a warm-up, so under the last row it need only lie among the rest.
	isTypical := known.all(pair.isMean) || isLast && known.all(pair.isAmong)
	switch claim {
	case column.Total:
		return slices.ContainsFunc(known, pair.isSum) || known.all(pair.isMean)
	case column.Least, column.Most:
		return known.all(pair.isExtreme)
	case column.Deviation:
		return known.all(pair.isSpread)
	case column.Mean:
		return isTypical || isLast && slices.ContainsFunc(known, pair.isMean)
	}
	return isTypical
}

func (known pairs) all(fits func(pair) bool) bool {
	return !slices.ContainsFunc(known, func(p pair) bool { return !fits(p) })
}

// is allows for the figure's own rounding, and by a share for that of the others.
func (p pair) is(value, share float64) bool {
	return p.own.Near(quantity.FromFloat(value)) || math.Abs(p.own.Float()-value) <= share*value
}

func (p pair) isSum() bool     { return p.sum > p.most && p.is(p.sum, 0.002) }
func (p pair) isMean() bool    { return p.is(p.sum/p.count, 0.03) }
func (p pair) isExtreme() bool { return p.is(p.least, 0.002) || p.is(p.most, 0.002) }
func (p pair) isAmong() bool {
	return p.isExtreme() || p.least < p.own.Float() && p.own.Float() < p.most
}

// isSpread takes the deviation of a sample, or of a population.
func (p pair) isSpread() bool {
	scatter := max(0, p.squares-p.sum*p.sum/p.count)
	return p.is(math.Sqrt(scatter/p.count), 0.03) || p.is(math.Sqrt(scatter/(p.count-1)), 0.03)
}

func digitsOf(figures []quantity.Number) (digits int) {
	for _, n := range figures {
		digits += n.Written().Digits()
	}
	return digits
}

var hundred = quantity.Exactly(100)

// changes are the ways to say how one figure stands to another.
var changes = []func(a, b quantity.Number) quantity.Number{
	quantity.Number.Over,
	distance,
	func(a, b quantity.Number) quantity.Number { return a.Over(b).Times(hundred) },
	func(a, b quantity.Number) quantity.Number { return distance(a, b).Over(b).Times(hundred) },
}

func distance(a, b quantity.Number) quantity.Number { return a.Minus(b).Or(b.Minus(a)) }

// Compares reports whether the row is a ratio or a difference of two others, in that order.
func (s Suspect) Compares(a, b []quantity.Number) bool {
	for _, change := range changes {
		var agreeing []quantity.Number
		disagrees := false
		for i, own := range s.Figures {
			expected := change(a[i], b[i])
			switch {
			case !own.Known() || !expected.Known():
			case own.Near(expected):
				agreeing = append(agreeing, own)
			default:
				disagrees = true
			}
		}
		isClaimed := s.Claim == column.Change && len(agreeing) > 0
		isTelling := len(agreeing) > 1 && digitsOf(agreeing) >= tellingDigits
		if !disagrees && (isClaimed || isTelling) {
			return true
		}
	}
	return false
}
