package summary

import (
	"slices"

	"tokenrate/metrics"
)

// A showing is the point that stands for a series in a ranking.
type showing struct {
	*Series
	point *Point
}

// aboutLeaders names the best series, among those that may be ranked.
func (s *Summary) aboutLeaders(all []*Series) string {
	noun, best := s.Metric.Noun(), "highest "
	if s.Metric.ID().Direction() == metrics.LowerIsBetter {
		best = "lowest "
	}
	if s.IsAll(OfRequests) && slices.ContainsFunc(all, func(series *Series) bool { return series.Whole.N > 1 }) {
		noun = "median " + noun
	}
	var leaders []string
	var last []showing
	for _, family := range partition(all, func(series *Series) int { return series.family }) {
		ranking := s.rank(family)
		if len(ranking) < 2 {
			continue
		}
		figure := s.show(ranking[0].point)
		if !s.ranksByPeak() {
			figure += s.at(ranking[0].point)
		}
		leaders, last = append(leaders, ranking[0].Name+" ("+figure+")"), ranking
	}
	switch {
	case len(last) == len(all):
		return s.aboutLead(last[0], last[1], best+noun)
	case len(leaders) == 1:
		return "Of those that were measured alike, " + s.aboutLead(last[0], last[1], best+noun)
	case leaders != nil:
		return "For each " + s.familyNoun + ", the " + best + noun + " is that of " + listOf(leaders, " and ") + "."
	}
	var each []string
	for _, series := range all {
		p := s.highlight(series)
		each = append(each, s.show(p)+" for "+series.Name+s.at(p))
	}
	return "The " + noun + " is " + listOf(each, " and ") + ". Not all were measured alike, so no winner is named."
}

// aboutLead sets the best against the next, and says if that one starts out ahead.
func (s *Summary) aboutLead(first, second showing, title string) string {
	if first.point.Value(s.Metric) == second.point.Value(s.Metric) {
		return first.Name + " and " + second.Name + " share the " + title + ": " + s.show(first.point) + "."
	}
	sentence := first.Name + " has the " + title + s.at(first.point) + ": " +
		s.Metric.pair(first.point.Value(s.Metric), ", against ", second.point.Value(s.Metric)) + " for " + second.Name
	if second.point.Place() != first.point.Place() {
		sentence += s.at(second.point)
	}
	var ahead *Point
	for _, p := range second.Curve(s.Metric) {
		at := slices.IndexFunc(first.Points, func(other *Point) bool { return other.Place() == p.Place() && other.Has(s.Metric) })
		if at >= 0 && s.fromBest(p, first.Points[at]) >= 0 {
			break
		} else if at >= 0 {
			ahead = p
		}
	}
	if ahead != nil && s.X.IsLoad() {
		return sentence + ". Up to " + s.X.Where(ahead) + ", " + second.Name + " is ahead."
	}
	return sentence + "."
}

// ranksByPeak is for a server's total under load, which is highest wherever it saturates.
func (s *Summary) ranksByPeak() bool {
	growsWithLoad := slices.Contains([]Measure{Throughput, RequestThroughput, GPUThroughput, Goodput}, s.Metric)
	return s.X.IsLoad() && growsWithLoad
}

// rank orders a family from the best: by its peaks under load, or else at the
// last x that all have. It is nil if they may not be ranked.
func (s *Summary) rank(family []*Series) (ranking []showing) {
	isUnlike := func(p *Point) bool {
		return slices.ContainsFunc(p.Warnings, func(w metrics.Warning) bool { return w.Code == NotComparable })
	}
	if slices.ContainsFunc(family, func(series *Series) bool { return slices.ContainsFunc(s.compared(series), isUnlike) }) {
		return nil
	}
	for _, candidate := range slices.Backward(s.compared(family[0])) {
		ranking = nil
		for _, series := range family {
			points := s.compared(series)
			at := slices.IndexFunc(points, func(p *Point) bool { return p.Place() == candidate.Place() && p.Has(s.Metric) })
			if isLikeBaseline := series.Baseline == nil || slices.ContainsFunc(points, func(p *Point) bool { return p.Change != nil }); s.ranksByPeak() && isLikeBaseline {
				ranking = append(ranking, showing{series, s.highlight(series)})
			} else if at >= 0 {
				ranking = append(ranking, showing{series, points[at]})
			}
		}
		if len(ranking) == len(family) {
			slices.SortStableFunc(ranking, func(a, b showing) int { return s.fromBest(a.point, b.point) })
			return ranking
		}
	}
	return nil
}

// highlight is a series' best point, or all of its requests.
func (s *Summary) highlight(series *Series) *Point {
	if series.Whole != nil && series.Whole.Has(s.Metric) {
		return series.Whole
	}
	return slices.MinFunc(slices.DeleteFunc(slices.Clone(series.Points), func(p *Point) bool { return !p.Has(s.Metric) }), s.fromBest)
}
