package summary

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"tokenrate/app/internal/summary/factor"
	"tokenrate/metrics"
)

// A Change sets a point against the baseline's, in the summary's metric.
type Change struct {
	metrics.Change
	Series      *Series
	Point, From *Point
	// Printed is the percentage by the tools' own figures, or NaN unless that is another one.
	Printed float64
}

// An Overall sums up a contender's changes from one baseline, in all panels.
type Overall struct {
	Contender, Baseline *Contender
	Percent             float64
	Points              int
}

// Changes lists them all.
func (s *Summary) Changes() (changes []*Change) {
	for _, series := range s.Series {
		for _, p := range s.compared(series) {
			if p.Change != nil {
				changes = append(changes, p.Change)
			}
		}
	}
	return changes
}

func (s *Summary) rankedChanges() []*Change {
	return factor.Keeping(s.Changes(), func(c *Change) bool { return c.Verdict != metrics.Unranked })
}

// Overall has one for each contender that may be ranked against a baseline.
func (s *Summary) Overall() (all []Overall) {
	pairOf := func(c *Change) [2]*Contender { return [2]*Contender{c.Series.Contender, c.Series.Baseline.Contender} }
	for _, changes := range factor.Partition(s.rankedChanges(), pairOf) {
		var percents []float64
		for _, c := range changes {
			percents = append(percents, c.Percent)
		}
		pair := pairOf(changes[0])
		all = append(all, Overall{pair[0], pair[1], metrics.OverallChange(percents), len(percents)})
	}
	return all
}

// compared gives the points that can meet another series'. The third request of
// one log has nothing to do with the third of another.
func (s *Summary) compared(series *Series) []*Point {
	if series.Whole != nil && (s.X == Order || s.X == Time) {
		return []*Point{series.Whole}
	}
	return series.Points
}

// WorseBy gives the first change that is a loss of more than a percentage, and is
// not put down to noise. It fails if nothing could be ranked.
func (s *Summary) WorseBy(percent float64) (*Change, error) {
	ranked := s.rankedChanges()
	if len(ranked) == 0 {
		return nil, errors.New("there is nothing to compare: it takes two series of like workloads that share an x")
	}
	for _, c := range ranked {
		if c.Verdict != metrics.Unclear && c.Loss(s.Metric.ID().Direction()) > percent {
			return c, nil
		}
	}
	return nil, nil
}

// compare sets each series against its panel's baseline.
func (s *Summary) compare() {
	if len(s.Series) == 0 {
		return
	}
	s.chooseBaseline()
	for _, panel := range s.Panels {
		rivals := having(s.Metric, panel.Series)
		if panel.IsOfWorkloads || len(rivals) < 2 {
			continue
		}
		baseline := s.baselineAmong(rivals)
		for _, series := range rivals {
			if series != baseline {
				series.Baseline = baseline
				s.setAgainstBaseline(series)
			}
		}
	}
}

// A pair is the points of two series at one x.
type pair struct {
	own, other *Point
	// unlikeness says why the two may not be ranked, or is "".
	unlikeness string
}

// pairs lists those that both have a measure.
func (s *Summary) pairs(series, rival *Series, m Measure) (all []pair) {
	type spot struct {
		x   uint64
		bin string
	}
	spotOf := func(p *Point) spot {
		if p.Range != "" {
			return spot{bin: p.Range}
		}
		return spot{x: math.Float64bits(p.X)}
	}
	theirs := map[spot]*Point{}
	for _, p := range s.compared(rival) {
		theirs[spotOf(p)] = p
	}
	for _, p := range s.compared(series) {
		if other := theirs[spotOf(p)]; other != nil && p.Has(m) && other.Figures[m].Value > 0 {
			all = append(all, pair{p, other, s.unlikeness(series, rival, p, other, m)})
		}
	}
	return all
}

// sample is what a change is worked out from. That of single requests is their median, as in the table.
func (p *Point) sample(series *Series, m Measure) metrics.Sample {
	figure := p.Figures[m]
	if series.Kind == OfRequests {
		return figure.AroundMedian(figure.Value)
	}
	return figure.Sample
}

func (s *Summary) setAgainstBaseline(series *Series) {
	m := s.Metric
	for _, at := range s.pairs(series, series.Baseline, m) {
		direction := m.ID().Direction()
		if at.unlikeness != "" {
			at.own.warn(NotComparable, "It is not ranked against "+series.Baseline.Name+". "+at.unlikeness)
			if !m.isOfOneUser() {
				continue
			}
			direction = ""
		}
		change := at.own.sample(series, m).ChangeFrom(at.other.sample(series.Baseline, m), direction)
		at.own.Change = &Change{change, series, at.own, at.other, math.NaN()}
		if series.Kind != OfRequests || at.own.N == 1 && at.other.N == 1 {
			at.own.Change.takePrinted(at.own.Figures[m].Printed, at.other.Figures[m].Printed)
		}
	}
}

func (c *Change) takePrinted(own, other float64) {
	const rounding = 0.1
	if printed := metrics.PercentChange(other, own); min(own, other) > 0 && math.Abs(printed-c.Percent) > rounding {
		c.Printed = printed
	}
}

// Interval is "−4.4% to −0.7%".
func (c *Change) Interval() string { return Percent(c.Low) + " to " + Percent(c.High) }

func (s *Summary) unlikeness(series, rival *Series, p, from *Point, m Measure) string {
	own, other := p.workload(series), from.workload(rival)
	rate := series.Settings.Get(string(RequestRate))
	hasNoCap := series.Settings.Get(string(Users))+rival.Settings.Get(string(Users)) == ""
	isOneBurst := hasNoCap && p.Figures[Requests].Value == from.Figures[Requests].Value
	isAtOneRate := rate != "" && rate == rival.Settings.Get(string(RequestRate)) && (rate != "inf" || isOneBurst)
	// At one load, a slower server has more requests in flight. That is its result, and not its job.
	if s.X.IsLoad() && !math.IsNaN(p.X) || isAtOneRate {
		own.Concurrency = 0
	}
	switch {
	case series.Kind == OfTests && rival.Kind == OfTests && m == PromptRate:
		own.IsRun, other.IsRun, own.ReplyTokens = true, true, 0 // It is the prompts that must be alike.
	case series.Kind == OfRequests && rival.Kind == OfRequests && m.isOfOneUser():
		own.ReplyTokens = 0 // Each model writes as much as it likes.
		if s.X == Context && metrics.ContextsDiffer(p.X, from.X) {
			return "Their requests' contexts (about " + roughly(from.X) + " and " + roughly(p.X) + " tokens) differ, and speed goes with the context."
		}
	case series.Kind == OfRuns && m != Throughput && slices.ContainsFunc(p.Items, s.isTraffic):
		own = metrics.Workload{IsRun: true}
	}
	return cmp.Or(other.Unlike(own), s.layout.Unlikeness(series.laid, rival.laid))
}

func (p *Point) workload(series *Series) metrics.Workload {
	w := metrics.Workload{
		IsRun:        series.Kind == OfRuns || series.Kind == OfLog,
		PromptTokens: p.Figures[PromptTokens].Value, ReplyTokens: p.Figures[ReplyTokens].Value,
	}
	if stated := factor.NumberIn(series.Settings.Get(string(Users))); !math.IsNaN(stated) {
		w.Concurrency = stated
	} else if len(p.Items) > 0 {
		w.Concurrency = p.Items[0].atOnce
	}
	return w
}
