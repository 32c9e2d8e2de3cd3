package summary

import (
	"cmp"
	"math"
	"slices"

	"tokenrate/app/internal/summary/factor"
)

// This file words how series stand to the limits.

func (s *Summary) aboutLimits() Sentence {
	isChecked := func(series *Series) bool { return s.standingOfSeries(series) != Unchecked }
	if !slices.ContainsFunc(s.Series, isChecked) {
		return say("The ", s.limitWord(), " cannot be checked: the results have no ", s.lacking(), ".")
	}
	panels := s.contest.panels
	if len(panels) == 0 || s.contest.isMinor {
		panels = s.Panels
	}
	var wordings []Sentence
	if len(panels) == 1 {
		wordings = s.withinOnePanel(factor.Keeping(panels[0].Series, isChecked))
	} else {
		wordings = s.withinPanels(panels)
	}
	var limits []string
	for _, limit := range s.Limits {
		limits = append(limits, limit.String())
	}
	var all []Sentence
	for _, wording := range wordings {
		all = append(all, say("With ", listOf(limits, " and "), ", ", wording, "."), say("Given the ", s.limitWord(), ", ", wording, "."))
	}
	return firstToFit(all...)
}

func (s *Summary) limitWord() string { return either(len(s.Limits), "limit", "limits") }

func (s *Summary) it() string { return either(len(s.Limits), "it", "them") }

// standingOfSeries is that of its lowest load.
func (s *Summary) standingOfSeries(series *Series) Standing {
	if series.Whole != nil {
		return series.Whole.Standing
	}
	if trials := series.Trials(); len(trials) > 0 {
		return trials[0].Standing
	}
	return series.Points[0].Standing
}

func byCapacity(a, b *Series) int {
	return cmp.Or(cmp.Compare(b.Capacity.X, a.Capacity.X), cmp.Compare(b.Capacity.Value(Throughput), a.Capacity.Value(Throughput)))
}

// Holders lists the series of a panel that have a capacity, from the highest.
func (p *Panel) Holders() []*Series { return holdersAmong(p.Series) }

func holdersAmong(all []*Series) []*Series {
	holders := factor.Keeping(all, func(series *Series) bool { return series.Capacity != nil })
	slices.SortStableFunc(holders, byCapacity)
	return holders
}

// withinOnePanel gives wordings from the fullest.
func (s *Summary) withinOnePanel(all []*Series) []Sentence {
	if len(all) == 0 {
		return []Sentence{say("the rivals cannot be checked: their results have no ", s.lacking())}
	}
	if !s.hasCapacity() || factor.Every(all, func(series *Series) bool { return len(series.Trials()) == 0 }) {
		return s.whichMeet(all)
	}
	holders := holdersAmong(all)
	others := factor.Keeping(s.inTheRunning(all), func(series *Series) bool { return series.Capacity == nil })
	if len(holders) == 0 {
		return []Sentence{s.whyNoCapacity(others)}
	}
	steps := factor.Partition(holders, func(series *Series) float64 { return series.Capacity.X })
	var clauses []Sentence
	for _, alike := range steps {
		clauses = append(clauses, s.serves(alike))
	}
	top := say(clauses[0], s.edgeOf(steps[0]))
	var wordings []Sentence
	if p := holders[0].Capacity; len(s.Series) == 1 && p.Has(Throughput) {
		return []Sentence{say("the capacity is ", s.X.Where(p), s.edgeOf(holders), ", at ", Throughput.Show(p.Value(Throughput)))}
	}
	if len(clauses) > 1 {
		top = listed(clauses)
	}
	if len(others) > 0 {
		wordings = append(wordings, say(top, "; ", s.whyNoCapacity(others)))
	}
	wordings = append(wordings, top)
	if len(steps) > 1 {
		lowest := steps[len(steps)-1]
		wordings = append(wordings,
			say(clauses[0], ", down to ", s.X.Where(lowest[0].Capacity), " for ", namesOf(lowest)),
			say(len(steps[0]), " of the ", len(all), either(len(steps[0]), " serves ", " serve "), s.X.Where(holders[0].Capacity),
				", and the rest less, down to ", s.X.Where(lowest[0].Capacity), " for ", lowest[len(lowest)-1].named()))
	}
	if len(steps[0]) == 1 && len(steps) > 1 {
		wordings = slices.Insert(wordings, len(wordings)-1, say(clauses[0], ", the most of the ", len(all)))
	}
	return wordings
}

// serves is for series that have one capacity.
func (s *Summary) serves(alike []*Series) Sentence {
	verb := either(len(alike), " serves ", " serve ")
	if s.X == Context {
		verb = either(len(alike), " holds ", " hold ")
	}
	return say(namesOf(alike), verb, s.X.Where(alike[0].Capacity))
}

// edgeOf says why a capacity is no higher, unless that is the limit.
func (s *Summary) edgeOf(alike []*Series) Sentence {
	next := func(series *Series) *Point {
		trials := series.Trials()
		if at := slices.Index(trials, series.Capacity) + 1; at < len(trials) {
			return trials[at]
		}
		return nil
	}
	switch {
	case factor.Every(alike, func(series *Series) bool { return next(series) == nil }):
		return say(", the most that was tried")
	case factor.Every(alike, func(series *Series) bool { return next(series) != nil && next(series).Standing == Within }):
		return say(", the most that was reached")
	case factor.Every(alike, func(series *Series) bool { return next(series) != nil && next(series).Standing == Unchecked }):
		return say(", the most that can be checked")
	}
	return nil
}

func (s *Summary) whyNoCapacity(all []*Series) Sentence {
	missing := factor.Keeping(all, func(series *Series) bool { return s.standingOfSeries(series) == Outside })
	if len(missing) == 0 {
		return say(namesOf(all), " never reached the load that was offered")
	}
	finding := say(namesOf(missing), either(len(missing), " misses ", " miss "), s.it())
	var lowest []*Point
	for _, series := range missing {
		lowest = append(lowest, series.Trials()[:min(1, len(series.Trials()))]...)
	}
	if len(lowest) == len(missing) && factor.Every(lowest, func(p *Point) bool { return p.X == lowest[0].X }) {
		return say(finding, " even", s.at(lowest[0]))
	}
	return say(finding, " even at the lowest load")
}

// passes reports whether all of a series is within the limits.
func (s *Series) passes() bool {
	if s.Whole != nil {
		return s.Whole.Standing == Within
	}
	return factor.Every(slices.Concat(s.Points, s.Crashes), func(p *Point) bool { return p.Standing == Within })
}

// whichMeet is for results with no load to turn up. They come from the best.
func (s *Summary) whichMeet(all []*Series) []Sentence {
	meeting := factor.Keeping(all, (*Series).passes)
	missing := factor.Keeping(all, func(series *Series) bool { return !series.passes() })
	meets := say(namesOf(meeting), either(len(meeting), " passes", " pass"))
	misses := say(namesOf(missing), either(len(missing), " fails", " fail"))
	if slices.ContainsFunc(missing, func(series *Series) bool {
		return series.Whole == nil && slices.ContainsFunc(series.Points, func(p *Point) bool { return p.Standing == Within })
	}) {
		misses = say(misses, " at some points")
	}
	switch p := cmp.Or(all[0].Whole, all[0].Points[0]); {
	case len(all) == 1 && len(s.Limits) == 1 && (all[0].Whole != nil || len(all[0].Points) == 1) && p.Has(s.Limits[0].Measure):
		m := s.Limits[0].Measure
		return []Sentence{say(all[0].named(), either(len(meeting), " passes", " fails"), ", at ", m.Show(p.judged(all[0], m)))}
	case len(meeting) == 0:
		return []Sentence{misses}
	case len(missing) == 0:
		return []Sentence{meets}
	}
	return []Sentence{say(meets, ", and ", misses), say(meets, ", and ", len(missing), either(len(missing), " other fails", " others fail"))}
}

// bestWithin gives those with the highest capacity, or with no load to turn up, the best that passes.
func (s *Summary) bestWithin(panel *Panel) []*Series {
	if !s.hasCapacity() {
		passing := factor.Keeping(panel.Series, (*Series).passes)
		return passing[:min(1, len(passing))]
	}
	holders := panel.Holders()
	return factor.Keeping(holders, func(series *Series) bool { return series.Capacity.X == holders[0].Capacity.X })
}

func (s *Summary) withinPanels(panels []*Panel) []Sentence {
	served := factor.Keeping(panels, func(p *Panel) bool { return len(s.bestWithin(p)) > 0 })
	if len(served) == 0 {
		return []Sentence{say("nothing passes on ", s.anyOf(panels))}
	}
	first := recordsIn(served, func(p *Panel) []*Series { return p.Series }, s.bestWithin)[0]
	where := say(first.led, " of ", s.counted(panels))
	if first.led == len(panels) {
		where = s.allOf(len(panels), panels)
	}
	if !s.hasCapacity() {
		return []Sentence{say(named(first.Name), " is the best that passes on ", where)}
	}
	least, most := &Point{X: math.Inf(1)}, &Point{}
	for _, series := range first.Series {
		if slices.Contains(served, series.Panel) && slices.Contains(s.bestWithin(series.Panel), series) {
			least, most = slices.MinFunc([]*Point{least, series.Capacity}, byPlace), slices.MaxFunc([]*Point{series.Capacity, most}, byPlace)
		}
	}
	loads := s.X.Where(most)
	if least.X != most.X {
		loads = "from " + s.X.Where(least) + " to " + loads
	}
	verb := " serves the most on "
	if first.won < first.led {
		verb = " serves the most, alone or tied, on "
	}
	return []Sentence{say(named(first.Name), verb, where, ": ", loads), say(named(first.Name), verb, where)}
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
