package summary

import (
	"cmp"
	"math"
	"slices"

	"tokenrate/app/internal/summary/factor"
	"tokenrate/metrics"
)

// A Lead is how one series stands to a rival, over the points that both have.
type Lead struct {
	Of, Over *Series
	// Percent is the change from the rival's amount. Under load, that of a total is between their
	// peaks. Otherwise it is the overall change.
	Percent float64
	// Verdict is Better, Worse or Unclear.
	Verdict metrics.Verdict
	// At and Against are the points that Percent is between. They are nil if it sums up several.
	At, Against *Point
	// Points counts those that both have. At some it is clearly ahead, and at some behind.
	Points        int
	ahead, behind []*Point
	// last is the one with the highest x.
	last *Point
}

// ranksByPeak is for a server's total under load, which is highest wherever it saturates.
func (s *Summary) ranksByPeak(m Measure) bool {
	return s.X.IsLoad() && slices.Contains([]Measure{Throughput, RequestThroughput, GPUThroughput, Goodput}, m)
}

// leadOf is nil if the two share no point that they may be ranked at.
func (s *Summary) leadOf(series, rival *Series, m Measure) *Lead {
	pairs := factor.Keeping(s.pairs(series, rival, m), func(p pair) bool { return p.unlikeness == "" })
	if len(pairs) == 0 {
		return nil
	}
	better := m.ID().Direction()
	changeAt := func(own, other *Point) metrics.Change {
		return own.sample(series, m).ChangeFrom(other.sample(rival, m), better)
	}
	lead := &Lead{Of: series, Over: rival, Points: len(pairs), last: pairs[len(pairs)-1].own}
	var percents []float64
	for _, at := range pairs {
		change := changeAt(at.own, at.other)
		percents = append(percents, change.Percent)
		if verdict := change.Ranking(better); verdict == metrics.Better {
			lead.ahead = append(lead.ahead, at.own)
		} else if verdict == metrics.Worse {
			lead.behind = append(lead.behind, at.own)
		}
	}
	if len(pairs) > 1 && !s.ranksByPeak(m) {
		lead.Percent = metrics.OverallChange(percents)
		lead.Verdict = overallVerdict(lead.Percent, better, len(lead.ahead), len(lead.behind), len(pairs))
		return lead
	}
	lead.At = slices.MaxFunc(pairs, func(a, b pair) int { return cmp.Compare(a.own.Value(m), b.own.Value(m)) }).own
	lead.Against = slices.MaxFunc(pairs, func(a, b pair) int { return cmp.Compare(a.other.Value(m), b.other.Value(m)) }).other
	change := changeAt(lead.At, lead.Against)
	lead.Percent, lead.Verdict = change.Percent, change.Ranking(better)
	// Noise at the peak hides no difference that all other loads show.
	if lead.Verdict == metrics.Unclear && metrics.GoOneWay(percents) {
		lead.Verdict = metrics.Change{Percent: lead.Percent}.Ranking(better)
	}
	return lead
}

// overallVerdict wants some point to bear out an overall change, and most of them if it is small.
func overallVerdict(percent float64, better metrics.Direction, ahead, behind, points int) metrics.Verdict {
	verdict, bearing := metrics.Better, ahead
	if (metrics.Change{Percent: percent}).Loss(better) > 0 {
		verdict, bearing = metrics.Worse, behind
	}
	if bearing == 0 || math.Abs(percent) < metrics.Noise && 2*bearing <= points {
		return metrics.Unclear
	}
	return verdict
}

// gain is the lead in percent, and negative for a loss.
func (l *Lead) gain(m Measure) float64 {
	return -(metrics.Change{Percent: l.Percent}).Loss(m.ID().Direction())
}

// fromBest orders amounts of the metric from the best.
func (s *Summary) fromBest(a, b *Point) int {
	if s.Metric.ID().Direction() == metrics.HigherIsBetter {
		a, b = b, a
	}
	return cmp.Compare(a.Value(s.Metric), b.Value(s.Metric))
}

// Highlight is a series' best point, or all of its requests. It is nil if none has the metric.
func (s *Summary) Highlight(series *Series) *Point {
	if series.Whole != nil && series.Whole.Has(s.Metric) {
		return series.Whole
	}
	points := factor.Keeping(series.Points, func(p *Point) bool { return p.Has(s.Metric) })
	if points == nil {
		return nil
	}
	return slices.MinFunc(points, s.fromBest)
}

// rank orders each panel, and then finds what the answer is to be about.
func (s *Summary) rank() {
	for _, panel := range s.Panels {
		s.rankPanel(panel)
	}
	s.markLeaders()
	s.contest = s.mainContest()
}

func (s *Summary) rankPanel(panel *Panel) {
	measured := having(s.Metric, panel.Series)
	lacking := factor.Keeping(panel.Series, func(series *Series) bool { return !series.Has(s.Metric) })
	highlights := map[*Series]*Point{}
	for _, series := range measured {
		highlights[series] = s.Highlight(series)
	}
	slices.SortStableFunc(measured, func(a, b *Series) int { return s.fromBest(highlights[a], highlights[b]) })
	panel.Series = slices.Concat(measured, lacking)
	if panel.IsOfWorkloads || len(measured) < 2 {
		return
	}
	leads := s.leadsOfBest(s.inTheRunning(measured))
	if leads == nil {
		leads = s.leadsOfBest(measured)
	}
	if leads == nil {
		return
	}
	ranked := []*Series{leads[0].Of}
	panel.Best = slices.Clone(ranked)
	for _, lead := range leads {
		ranked = append(ranked, lead.Over)
		if lead.Verdict != metrics.Better {
			panel.Best = append(panel.Best, lead.Over)
		} else if panel.Lead == nil {
			panel.Lead = lead
		}
	}
	panel.Lead = cmp.Or(panel.Lead, leads[0])
	isRanked := setOf(ranked)
	panel.Series = slices.Concat(ranked, factor.Keeping(panel.Series, func(series *Series) bool { return !isRanked[series] }))
}

func setOf[T comparable](all []T) map[T]bool {
	set := make(map[T]bool, len(all))
	for _, one := range all {
		set[one] = true
	}
	return set
}

// inTheRunning leaves out side checks, which have under half the points of another series.
func (s *Summary) inTheRunning(all []*Series) []*Series {
	most := 0
	for _, series := range all {
		most = max(most, len(s.compared(series)))
	}
	return factor.Keeping(all, func(series *Series) bool { return 2*len(s.compared(series)) >= most })
}

// leadsOfBest finds the series that no other beats, and gives its lead over each, from the narrowest.
func (s *Summary) leadsOfBest(all []*Series) (leads []*Lead) {
	// One that was measured like no other can beat none, so the search starts at the likeliest to meet all.
	best := slices.MaxFunc(all, func(a, b *Series) int { return s.meetings(a) - s.meetings(b) })
	for _, rival := range all {
		if lead := s.leadOf(rival, best, s.Metric); rival != best && lead != nil && lead.gain(s.Metric) > 0 {
			best = rival
		}
	}
	for _, rival := range all {
		if lead := s.leadOf(best, rival, s.Metric); rival != best && lead != nil {
			leads = append(leads, lead)
		}
	}
	slices.SortStableFunc(leads, func(a, b *Lead) int { return cmp.Compare(a.gain(s.Metric), b.gain(s.Metric)) })
	return leads
}

// meetings counts the points at which a series is ranked against the baseline.
func (s *Summary) meetings(series *Series) int {
	return len(factor.Keeping(s.compared(series), func(p *Point) bool { return p.Change != nil && p.Change.Verdict != metrics.Unranked }))
}

// markLeaders picks the contenders that are best at the most points, and then those that are most often near the top.
func (s *Summary) markLeaders() {
	const mostLeaders = 8
	wins, merit := map[*Contender]int{}, map[*Contender]float64{}
	for _, panel := range factor.Keeping(s.Panels, func(p *Panel) bool { return len(p.Series) > 1 }) {
		type standing struct {
			*Contender
			*Point
		}
		var all []standing
		for place, series := range panel.Series {
			merit[series.Contender] += float64(len(series.Points)) / float64(place+1)
			for _, p := range factor.Keeping(s.compared(series), func(p *Point) bool { return p.Has(s.Metric) }) {
				all = append(all, standing{series.Contender, p})
			}
		}
		for _, rivals := range factor.Partition(all, func(one standing) string { return one.Place() }) {
			wins[slices.MinFunc(rivals, func(a, b standing) int { return s.fromBest(a.Point, b.Point) }).Contender]++
		}
	}
	order := slices.Clone(s.Contenders)
	slices.SortStableFunc(order, func(a, b *Contender) int { return cmp.Or(wins[b]-wins[a], cmp.Compare(merit[b], merit[a])) })
	for _, c := range order[:min(len(order), mostLeaders)] {
		c.IsLeader = true
	}
}

// A contest is some panels that have rivals, and that are joined by the contenders that they share.
type contest struct {
	panels []*Panel
	// isMinor says that most of the rivals are in other contests.
	isMinor bool
}

// mainContest gives the one with the most points. The others are side experiments.
func (s *Summary) mainContest() (main contest) {
	isSeen, isJoined := map[*Panel]bool{}, map[*Contender]bool{}
	most, total := 0, 0
	for _, start := range s.Panels {
		var panels []*Panel
		join := func(panel *Panel) {
			if !isSeen[panel] && panel.Lead != nil {
				isSeen[panel] = true
				panels = append(panels, panel)
			}
		}
		join(start)
		points := 0
		for i := 0; i < len(panels); i++ {
			for _, series := range panels[i].Series {
				points += len(s.compared(series))
				if !isJoined[series.Contender] {
					isJoined[series.Contender] = true
					for _, other := range series.Contender.Series {
						join(other.Panel)
					}
				}
			}
		}
		total += points
		if points > most {
			main.panels, most = panels, points
		}
	}
	main.isMinor = 2*most <= total && len(main.panels) == 1
	// Beside one long sweep, a few rivals are themselves the side experiment.
	if fullest := s.fullest(); fullest != nil && fullest.Panel.Lead == nil && len(s.compared(fullest)) > total {
		return contest{}
	}
	return main
}

// fullest gives the series with the most points, of those that have the metric, or nil.
func (s *Summary) fullest() *Series {
	measured := having(s.Metric, s.Series)
	if measured == nil {
		return nil
	}
	return slices.MaxFunc(measured, func(a, b *Series) int { return len(s.compared(a)) - len(s.compared(b)) })
}
