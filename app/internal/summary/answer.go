package summary

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// answer picks the question that the results speak to.
func (s *Summary) answer() string {
	measured := s.seriesWith(s.Metric)
	changes := s.Changes()
	switch {
	case len(s.Series) == 0:
		return "Every result is left out."
	case len(measured) == 0:
		return "No result has a speed yet: each needs its output tokens and a time."
	case len(s.Limits) > 0:
		return s.aboutLimits()
	case len(measured) == 1:
		return s.aboutOne(measured[0])
	case len(changes) == 1 && len(measured) == 2 && (changes[0].Tested || len(s.compared(measured[0]))+len(s.compared(measured[1])) == 2):
		return s.aboutChange(changes[0])
	case slices.ContainsFunc(changes, func(c *Change) bool { return c.Tested && c.Verdict != metrics.Unranked }):
		return strings.TrimSpace(s.aboutVerdicts(changes) + " " + s.aboutContext(measured))
	}
	trend := s.aboutContext(measured)
	if trend != "" && measured[0].family != measured[len(measured)-1].family { // A leader for each would bury it.
		return trend
	}
	return strings.TrimSpace(trend + " " + s.aboutLeaders(measured))
}

func (s *Summary) show(p *Point) string { return s.Metric.Show(p.Value(s.Metric)) }

// at is " at 32 users", or "" for a point with no x.
func (s *Summary) at(p *Point) string { return strings.TrimSuffix(" at "+s.X.Where(p), " at ") }

// fromBest orders amounts of the metric from the best.
func (s *Summary) fromBest(a, b *Point) int {
	if s.Metric.ID().Direction() == metrics.HigherIsBetter {
		a, b = b, a
	}
	return cmp.Compare(a.Value(s.Metric), b.Value(s.Metric))
}

// aboutOne describes a lone series.
func (s *Summary) aboutOne(series *Series) string {
	curve, noun := series.Curve(s.Metric), s.Metric.Noun()
	of := ""
	if len(s.Series) > 1 {
		of = " of " + series.Name
	}
	switch {
	case series.Kind == OfLog && len(curve) > 1:
		return "While it was busy, the server wrote " + s.show(series.Whole) + " on average, for all its users together. Over time, that ranged from " +
			Round(slices.MaxFunc(curve, s.fromBest).Value(s.Metric)) + " to " + Round(slices.MinFunc(curve, s.fromBest).Value(s.Metric)) + "."
	case series.Kind == OfRequests && series.Whole.N > 1:
		return strings.Join(strings.Fields(s.aboutRequests(series)+" "+s.aboutOverlap(series)+" "+s.aboutContext([]*Series{series})), " ")
	case len(curve) < 2:
		p := series.Points[slices.IndexFunc(series.Points, func(p *Point) bool { return p.Has(s.Metric) })]
		if figure := p.Figures[s.Metric]; figure.N > 1 {
			return "The " + noun + of + " is " + s.show(p) + " ± " + size(100*figure.SD/figure.Mean) + ", the mean of " + result.Plural(figure.N, "repeat") + "."
		}
		return "The " + noun + of + " is " + s.show(p) + "."
	case s.X == Context:
		return s.aboutContext([]*Series{series})
	}
	first, last, best := curve[0], curve[len(curve)-1], slices.MinFunc(curve, s.fromBest)
	sentence := "The " + noun + of + " goes from " + s.Metric.pair(first.Value(s.Metric), s.at(first)+" to ", last.Value(s.Metric)) + s.at(last)
	if best != first && best != last {
		sentence += ", and is best" + s.at(best) + ": " + s.show(best)
	}
	return sentence + "."
}

func (s *Summary) aboutRequests(series *Series) string {
	d, isDistributed := series.Distributions[s.Metric]
	if !isDistributed {
		return "The " + s.Metric.Noun() + " of " + result.Plural(series.Whole.N, "request") + " is " + s.show(series.Whole) + "."
	}
	scale := s.Metric.Scale(d.Max)
	return "The median " + s.Metric.Noun() + " of " + result.Plural(d.Count, "request") + " is " + scale.Number(d.P50) + " " + scale.Unit +
		", in a range from " + scale.Number(d.Min) + " to " + scale.Number(d.Max) + "."
}

func (s *Summary) aboutOverlap(series *Series) string {
	if series.Overlapped == 0 {
		return ""
	}
	of := ""
	if len(s.Series) > 1 {
		of = " of " + series.Name
	}
	return strconv.Itoa(series.Overlapped) + " of the " + strconv.Itoa(series.Whole.N) + " requests" + of +
		" overlapped with others in parallel slots, which slows each of them."
}

// aboutContext says what a growing context does, over the stretch that all series cover.
func (s *Summary) aboutContext(all []*Series) string {
	const fewest = 3 // requests for a median to speak for its bin
	var places []string
	curves := map[*Series]map[string]*Point{}
	for i, series := range all {
		curves[series] = map[string]*Point{}
		for _, p := range series.Curve(s.Metric) {
			if series.Kind == OfRequests && p.N < fewest {
				continue
			}
			if curves[series][p.Place()] = p; i == 0 {
				places = append(places, p.Place())
			}
		}
		places = slices.DeleteFunc(places, func(place string) bool { return curves[series][place] == nil })
	}
	// In parallel slots the speed goes with the number of neighbours, far more than with the context.
	if s.X != Context || len(places) < 2 || slices.ContainsFunc(all, func(series *Series) bool { return series.Whole != nil && 2*series.Overlapped > series.Whole.N }) {
		return ""
	}
	ends := func(series *Series) (first, last *Point) {
		return curves[series][places[0]], curves[series][places[len(places)-1]]
	}
	change := func(series *Series) float64 {
		first, last := ends(series)
		return metrics.PercentChange(first.Value(s.Metric), last.Value(s.Metric))
	}
	first, last := ends(all[0])
	stretch := first.Place() + " to " + last.Place()
	if first.Range != "" {
		stretch = "about " + roughly(first.X) + " to " + roughly(last.X)
	}
	lead := "From a context of " + stretch + " tokens, the " + s.Metric.Noun() + " "
	byChange := func(a, b *Series) int { return cmp.Compare(math.Abs(change(a)), math.Abs(change(b))) }
	least, most := slices.MinFunc(all, byChange), slices.MaxFunc(all, byChange)
	verb := map[bool]string{true: "falls", false: "rises"}[change(most) < 0]
	switch {
	case slices.ContainsFunc(all, func(series *Series) bool { return math.IsNaN(change(series) * 0) }):
		return ""
	case math.Abs(change(most)) < 1:
		return lead + "stays within 1%."
	case len(all) == 1:
		return lead + verb + " by " + size(change(most)) + ", from " + s.Metric.pair(first.Value(s.Metric), " to ", last.Value(s.Metric)) + "."
	case slices.ContainsFunc(all, func(series *Series) bool { return change(series)*change(most) < 0 }):
		return lead + "changes by up to " + Percent(change(most)) + " (" + most.Name + ")."
	case math.Abs(change(most)-change(least)) < 1:
		return lead + verb + " by about " + exactly(math.Round(math.Abs(change(most)))) + "% in each series."
	}
	return lead + verb + " by between " + size(change(least)) + " (" + least.Name + ") and " + size(change(most)) + " (" + most.Name + ")."
}
