package summary

import (
	"cmp"
	"math"
	"slices"

	"tokenrate/metrics"
)

// place gives the series its points, in the order of x. One with no x comes last.
func (s *Series) place(x Axis, bins contextBins) {
	switch {
	case s.Kind == OfRequests && s.Items[0].IsStored():
		s.placeStored(x)
	case s.Kind == OfRequests:
		s.placeRequests(x, bins)
	case s.Kind == OfLog:
		s.placeLog(x)
	default:
		for _, items := range partition(s.Items, func(it *Item) uint64 { return math.Float64bits(x.of(it)) }) {
			s.Points = append(s.Points, pointOfRepeats(x.of(items[0]), items))
		}
	}
	slices.SortStableFunc(s.Points, func(a, b *Point) int { return cmp.Compare(-b.X, -a.X) }) // NaN is least to cmp.
}

func pointOfRepeats(x float64, items []*Item) *Point {
	p := &Point{X: x, Items: items, Figures: map[Measure]Figure{}}
	for m := range allMeasures {
		figure, _ := figureOf(items, m)
		if figure.N == 0 {
			continue
		}
		if at := slices.IndexFunc(items, func(it *Item) bool { return it.has(m) }); figure.N == 1 && items[at].samples[m].N > 0 {
			figure.Sample = items[at].samples[m]
		}
		if p.Figures[m] = figure; m <= PromptRate {
			p.N = max(p.N, figure.N)
		}
	}
	p.N = max(p.N, 1)
	p.warnOf(items)
	return p
}

// figureOf gives the mean of a measure over the items that have it, and their values.
func figureOf(items []*Item, m Measure) (Figure, []float64) {
	var values, printed []float64
	basis := metrics.Reported
	for _, it := range items {
		if !it.has(m) {
			continue
		}
		if values = append(values, it.Value(m)); it.IsEstimated(m) {
			basis = metrics.Estimated
		} else if basis == metrics.Reported && (it.reported&(1<<m) == 0 || len(values) > 1) {
			basis = metrics.Derived
		}
		if int(m) < len(it.printed) && it.printed[m] > 0 {
			printed = append(printed, it.printed[m])
		}
	}
	figure := Figure{Sample: metrics.SampleOf(values), Basis: basis}
	if figure.Value = figure.Mean; len(printed) == len(values) {
		figure.Printed = metrics.SampleOf(printed).Mean
	}
	return figure, values
}

// warnOf takes the first warning of each code among some items.
func (p *Point) warnOf(items []*Item) {
	for _, it := range items {
		for _, warning := range it.Warnings() {
			p.warn(warning.Code, warning.Message)
		}
	}
}

func (p *Point) warn(code, message string) {
	if !slices.ContainsFunc(p.Warnings, func(w metrics.Warning) bool { return w.Code == code }) {
		p.Warnings = append(p.Warnings, metrics.Warning{Code: code, Message: message})
	}
}
