package summary

import (
	"cmp"
	"math"
	"slices"

	"tokenrate/app/internal/summary/factor"
	"tokenrate/metrics"
)

// This file words how contenders do over several panels.

// A record is how one contender did in some panels.
type record struct {
	*Contender
	// ran counts the panels that it is in, led those in which it is among the best, and won those in which it is alone.
	ran, led, won int
}

// recordsIn lists them from the best.
func recordsIn(panels []*Panel, rivalsIn, bestIn func(*Panel) []*Series) (records []*record) {
	of := map[*Contender]*record{}
	for _, panel := range panels {
		for _, series := range rivalsIn(panel) {
			if of[series.Contender] == nil {
				of[series.Contender] = &record{Contender: series.Contender}
				records = append(records, of[series.Contender])
			}
			of[series.Contender].ran++
		}
		best := bestIn(panel)
		for _, series := range best {
			if r := of[series.Contender]; r != nil {
				r.led++
				if len(best) == 1 {
					r.won++
				}
			}
		}
	}
	slices.SortStableFunc(records, func(a, b *record) int { return cmp.Or(b.led-a.led, b.won-a.won, b.ran-a.ran) })
	return records
}

// leadsOver sets one contender against another in each of some panels that has both.
func (s *Summary) leadsOver(panels []*Panel, contender, rival *Contender, m Measure) (leads []*Lead) {
	isAmong, theirs := setOf(panels), map[*Panel]*Series{}
	for _, series := range rival.Series {
		theirs[series.Panel] = series
	}
	for _, series := range contender.Series {
		if !isAmong[series.Panel] || theirs[series.Panel] == nil {
			continue
		}
		if lead := s.leadOf(series, theirs[series.Panel], m); lead != nil {
			leads = append(leads, lead)
		}
	}
	return leads
}

func (s *Summary) aboutPanels(panels []*Panel) Sentence {
	records := recordsIn(panels, s.rivalsIn, func(p *Panel) []*Series { return p.Best })
	if len(records) == 2 {
		return s.aboutDuel(panels, records[0].Contender, records[1].Contender)
	}
	if ends := s.aboutEnds(panels); ends != nil {
		return ends
	}
	first := records[0]
	switch {
	case first.won == 0 && first.led == len(panels):
		tied := factor.Keeping(panels[0].Best, func(series *Series) bool {
			return slices.ContainsFunc(records, func(r *record) bool { return r.Contender == series.Contender && r.led == len(panels) })
		})
		if len(tied) > 1 {
			return firstToFit(say(namesOf(tied), " share the lead", s.inMetric(), " on ", s.allOf(len(panels), panels), "."))
		}
	case first.led < first.ran || first.led == 1:
		return s.aboutNoWinner(panels, records)
	}
	finding := say(named(first.Name), superlative(s.Metric, 1))
	if first.won < first.led {
		finding = say(finding, ", alone or tied,")
	}
	finding = say(finding, " on ", s.allOf(first.led, panels))
	if first.ran < len(panels) {
		finding = say(finding, " that it ran")
	}
	return firstToFit(say(finding, s.marginOf(panels, first, records), "."), say(finding, "."))
}

func (s *Summary) allOf(count int, panels []*Panel) Sentence {
	return allOf(count, s.nounOf(panels)+"s")
}

// marginOf gives the winner's lead over the nearest of those that it met in most panels.
func (s *Summary) marginOf(panels []*Panel, winner *record, records []*record) Sentence {
	const mostTried = 50
	var nearest *Contender
	narrowest, percent := math.Inf(1), 0.0
	for _, r := range records[1:min(len(records), mostTried)] {
		leads := s.leadsOver(panels, winner.Contender, r.Contender, s.Metric)
		if 2*len(leads) <= winner.ran {
			continue
		}
		if gain := (&Lead{Percent: overallOf(leads)}).gain(s.Metric); gain < narrowest {
			nearest, narrowest, percent = r.Contender, gain, overallOf(leads)
		}
	}
	if nearest == nil || narrowest < metrics.Noise {
		return nil
	}
	return say(": on average ", s.margin(percent, nearest))
}

func (s *Summary) noWinner() string {
	if noun := s.layout.ContenderNoun; noun != "" {
		return "No " + noun + " wins everywhere: "
	}
	return "None wins everywhere: "
}

func (s *Summary) aboutNoWinner(panels []*Panel, records []*record) Sentence {
	first, second := records[0], records[1]
	verb := " leads"
	if first.won < first.led {
		verb = " leads or ties"
	}
	finding := say(s.noWinner(), named(first.Name), verb, s.inMetric(), " on ", first.led, " of ", s.counted(panels))
	if second.won == 0 || first.won < first.led {
		return firstToFit(say(finding, s.lastPlace(panels), "."), say(finding, "."))
	}
	return firstToFit(say(finding, ", and ", named(second.Name), " on ", second.won, "."), say(finding, "."))
}

// lastPlace is nil unless one contender trails in most panels.
func (s *Summary) lastPlace(panels []*Panel) Sentence {
	last := recordsIn(panels, s.rivalsIn, func(panel *Panel) []*Series {
		rivals := s.rivalsIn(panel)
		return factor.Keeping(rivals[len(rivals)-1:], func(series *Series) bool { return !slices.Contains(panel.Best, series) })
	})[0]
	if 2*last.led <= len(panels) {
		return nil
	}
	return say(", and ", named(last.Name), " comes last on ", last.led)
}

// aboutEnds is for curves that cross. It is nil unless one contender leads at their start, and clearly another at their end.
func (s *Summary) aboutEnds(panels []*Panel) Sentence {
	var shared []*Point
	for _, panel := range panels {
		shared = append(shared, factor.Keeping(panel.Lead.Of.Curve(s.Metric), func(p *Point) bool { return p.Range == "" })...)
	}
	if len(shared) == 0 || s.ranksByPeak(s.Metric) {
		return nil
	}
	start, end := slices.MinFunc(shared, byPlace), slices.MaxFunc(shared, byPlace)
	first, last := s.leaderAt(panels, start), s.leaderAt(panels, end)
	if first == nil || last == nil || first.Contender == last.Contender {
		return nil
	}
	if !s.beatsAt(panels, start, first.Contender, last.Contender) || !s.beatsAt(panels, end, last.Contender, first.Contender) {
		return nil
	}
	verb := " leads"
	if first.won < first.led || last.won < last.led {
		verb = " leads or ties"
	}
	var firstCount, lastCount Sentence
	if len(panels) > 1 {
		firstCount, lastCount = say(" on ", first.led, " of ", s.counted(panels)), say(" on ", last.led)
	}
	finding := say(named(first.Name), verb, s.inMetric(), firstCount, s.at(start), ", and ", named(last.Name), lastCount, s.at(end), ".")
	return firstToFit(say(s.noWinner(), finding), finding)
}

// valueAt is NaN if the series has no such point.
func (s *Summary) valueAt(series *Series, place *Point) float64 {
	if at := slices.IndexFunc(series.Points, func(p *Point) bool { return p.X == place.X }); at >= 0 {
		return series.Points[at].Value(s.Metric)
	}
	return math.NaN()
}

func (s *Summary) rankingAt(place *Point, series, rival *Series) metrics.Verdict {
	percent := metrics.PercentChange(s.valueAt(rival, place), s.valueAt(series, place))
	if math.IsNaN(percent) {
		return metrics.Unclear
	}
	return metrics.Change{Percent: percent}.Ranking(s.Metric.ID().Direction())
}

// leaderAt gives the contender that is among the best at one x in the most panels, or nil.
func (s *Summary) leaderAt(panels []*Panel, place *Point) *record {
	rivalsIn := func(panel *Panel) []*Series {
		return factor.Keeping(panel.Series, func(series *Series) bool { return !math.IsNaN(s.valueAt(series, place)) })
	}
	records := recordsIn(panels, rivalsIn, func(panel *Panel) []*Series {
		rivals := rivalsIn(panel)
		if len(rivals) < 2 {
			return nil
		}
		pick := slices.MaxFunc[[]*Series]
		if s.Metric.ID().Direction() == metrics.LowerIsBetter {
			pick = slices.MinFunc[[]*Series]
		}
		best := pick(rivals, func(a, b *Series) int { return cmp.Compare(s.valueAt(a, place), s.valueAt(b, place)) })
		return factor.Keeping(rivals, func(series *Series) bool { return s.rankingAt(place, series, best) != metrics.Worse })
	})
	if len(records) == 0 || records[0].led == 0 {
		return nil
	}
	return records[0]
}

// beatsAt reports whether one contender is ahead of another at an x in more panels than it is behind.
func (s *Summary) beatsAt(panels []*Panel, place *Point, contender, rival *Contender) bool {
	counts := map[metrics.Verdict]int{}
	for _, lead := range s.leadsOver(panels, contender, rival, s.Metric) {
		counts[s.rankingAt(place, lead.Of, lead.Over)]++
	}
	return counts[metrics.Better] > counts[metrics.Worse]
}

// byUpTo words the widest of the leads that are won.
func (s *Summary) byUpTo(leads []*Lead) string {
	won := factor.Keeping(leads, func(l *Lead) bool { return l.Verdict == metrics.Better })
	if len(won) == 0 {
		return ""
	}
	widest := slices.MaxFunc(won, func(a, b *Lead) int { return cmp.Compare(a.gain(s.Metric), b.gain(s.Metric)) })
	return either(len(won), ", by ", ", by up to ") + size(widest.Percent)
}

// aboutDuel is for two contenders.
func (s *Summary) aboutDuel(panels []*Panel, contender, rival *Contender) Sentence {
	if s.successor(contender, rival) == rival {
		contender, rival = rival, contender
	}
	leads := s.leadsOver(panels, contender, rival, s.Metric)
	counts := map[metrics.Verdict]int{}
	for _, lead := range leads {
		counts[lead.Verdict]++
	}
	ahead, behind, percent := counts[metrics.Better], counts[metrics.Worse], overallOf(leads)
	own, other := named(contender.Name), named(rival.Name)
	switch {
	case ahead > 0 && behind > 0:
		opening := say("Neither wins everywhere: ", own, " leads", s.inMetric(), " on ", ahead, " of ", s.counted(panels))
		closing := say(", and ", other, " on ", behind)
		if ties := counts[metrics.Unclear]; ties > 0 {
			return firstToFit(say(opening, closing, "; on ", ties, " they tie."))
		}
		ownBest, otherBest := s.byUpTo(leads), s.byUpTo(s.leadsOver(panels, rival, contender, s.Metric))
		return firstToFit(say(opening, ownBest, closing, otherBest, "."), say(opening, closing, "."))
	case ahead+behind == 0:
		if second := s.aboutSecond(contender, rival); second != nil && math.Abs(percent) < wideGap {
			return second
		}
		return firstToFit(say(own, " and ", other, " do not clearly differ", s.inMetric(), " on ", s.anyOf(panels), "."))
	}
	verdict, where := metrics.Better, s.allOf(len(leads), panels)
	if behind > 0 {
		verdict = metrics.Worse
	}
	if ahead+behind < len(leads) {
		where = say(ahead+behind, " of ", s.counted(panels))
	}
	isOfPeaks := slices.ContainsFunc(leads, (*Lead).isOfPeaks)
	finding := say(own, comparative(s.Metric, percent, isOfPeaks), other, " overall")
	standing := say(", and is ", aheadOrBehind(verdict), " on ", where)
	if prompts := s.promptsBeside(contender, rival, percent); prompts != nil {
		return firstToFit(say(finding, standing, prompts, "."), say(finding, prompts, "."))
	}
	return firstToFit(say(finding, standing, "."))
}
