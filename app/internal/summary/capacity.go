package summary

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// aboutLimits gives each series' capacity, from the highest, and then how the others stand.
func (s *Summary) aboutLimits() string {
	var limits, clauses []string
	for _, limit := range s.Limits {
		limits = append(limits, limit.String())
	}
	holding := slices.DeleteFunc(slices.Clone(s.Series), func(series *Series) bool { return series.Capacity == nil })
	slices.SortStableFunc(holding, func(a, b *Series) int {
		return cmp.Or(cmp.Compare(b.Capacity.X, a.Capacity.X), cmp.Compare(b.Capacity.Value(Throughput), a.Capacity.Value(Throughput)))
	})
	var held []string
	for i, series := range holding {
		held = append(held, s.capacityOf(series, i == 0))
	}
	if held != nil {
		const mostNamed = 12
		clauses = append(clauses, listUpTo(mostNamed, held, ", and "))
	}

	unchecked := ""
	for _, alike := range partition(slices.DeleteFunc(slices.Clone(s.Series), func(series *Series) bool { return series.Capacity != nil }), s.fateOf) {
		var names []string
		for _, series := range alike {
			names = append(names, series.Name)
		}
		switch fate := s.fateOf(alike[0]); {
		case fate.verb == "":
			unchecked = " The limits cannot be checked for " + listOf(names, " and ") + ": the results have no " + s.lacking() + "."
		case len(names) == 1:
			clauses = append(clauses, names[0]+" "+fate.ofOne+fate.rest)
		default:
			clauses = append(clauses, listOf(names, " and ")+" "+fate.verb+fate.rest)
		}
	}
	if clauses == nil {
		return strings.TrimSpace(unchecked)
	}
	return "With " + listOf(limits, " and ") + ", " + strings.Join(clauses, "; ") + "." + unchecked
}

// A fate words how a series with no capacity stands. It is empty if that is unknown.
type fate struct{ verb, ofOne, rest string }

func (s *Summary) fateOf(series *Series) fate {
	points := series.Points
	if series.Whole != nil {
		points = []*Point{series.Whole}
	}
	allAre := func(standing Standing) bool {
		return !slices.ContainsFunc(points, func(p *Point) bool { return p.Standing != standing })
	}
	switch first := points[0]; {
	case first.Standing == Unchecked:
		return fate{}
	case allAre(Within):
		return fate{"pass", "passes", ""}
	case s.hasCapacity() && !math.IsNaN(first.X):
		return fate{"fail", "fails", " already" + s.at(first)}
	case allAre(Outside):
		return fate{"fail", "fails", ""}
	}
	return fate{"fail", "fails", " at some points"}
}

// capacityOf spells out the units only for the first series.
func (s *Summary) capacityOf(series *Series, isFirst bool) string {
	p, curve := series.Capacity, slices.DeleteFunc(slices.Clone(series.Points), func(p *Point) bool { return math.IsNaN(p.X) })
	phrase, unit := series.Name+" "+p.Place(), ""
	if isFirst || math.IsInf(p.X, 1) {
		phrase, unit = series.Name+" holds "+s.X.Where(p), " tokens/s"
	}
	if p.Has(Throughput) {
		phrase += " at " + Round(p.Value(Throughput)) + unit
	}
	switch next := slices.Index(curve, p) + 1; {
	case next == len(curve):
		phrase += " (the highest tried)"
	case curve[next].Standing == Unchecked:
		phrase += " (the next cannot be checked)"
	}
	return phrase
}

// lacking names the limited statistics that some point is unchecked for.
func (s *Summary) lacking() string {
	var nouns []string
	for _, limit := range s.Limits {
		if s.Any(func(p *Point) bool { return p.Standing == Unchecked && !p.Has(limit.Measure) }) {
			nouns = append(nouns, limit.noun())
		}
	}
	return listOf(nouns, " or ")
}
