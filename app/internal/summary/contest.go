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
func (s *Summary) leadsOver(panels []*Panel, contender, rival *Contender) (leads []*Lead) {
	isAmong, theirs := setOf(panels), map[*Panel]*Series{}
	for _, series := range rival.Series {
		theirs[series.Panel] = series
	}
	for _, series := range contender.Series {
		if !isAmong[series.Panel] || theirs[series.Panel] == nil {
			continue
		}
		if lead := s.leadOf(series, theirs[series.Panel], s.Metric); lead != nil {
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
	first := records[0]
	switch {
	case first.won == 0 && first.led == len(panels):
		tied := factor.Keeping(panels[0].Best, func(series *Series) bool {
			return slices.ContainsFunc(records, func(r *record) bool { return r.Contender == series.Contender && r.led == len(panels) })
		})
		if len(tied) > 1 {
			return firstToFit(say(namesOf(tied), " share the lead", s.inMetric(), " on ", s.allOf(len(panels)), "."))
		}
	case first.led < first.ran || first.led == 1:
		return s.aboutNoWinner(panels, records)
	}
	finding := say(named(first.Name), superlative(s.Metric, 1))
	if first.won < first.led {
		finding = say(finding, ", or level with the best,")
	}
	finding = say(finding, " on ", s.allOf(first.led))
	if first.ran < len(panels) {
		finding = say(finding, " that it ran")
	}
	return firstToFit(say(finding, s.marginOf(panels, first, records), "."), say(finding, "."))
}

// allOf is "all 6 models", or "both models".
func (s *Summary) allOf(count int) Sentence {
	if count == 2 {
		return say("both ", s.PanelNoun, "s")
	}
	return say("all ", count, " ", s.PanelNoun, "s")
}

// marginOf gives the winner's lead over the nearest of those that it met in most panels.
func (s *Summary) marginOf(panels []*Panel, winner *record, records []*record) Sentence {
	const mostTried = 50
	var nearest *Contender
	narrowest := math.Inf(1)
	for _, r := range records[1:min(len(records), mostTried)] {
		leads := s.leadsOver(panels, winner.Contender, r.Contender)
		if 2*len(leads) <= winner.ran {
			continue
		}
		if gain := (&Lead{Percent: overallOf(leads)}).gain(s.Metric); gain < narrowest {
			nearest, narrowest = r.Contender, gain
		}
	}
	if nearest == nil || narrowest < metrics.Noise {
		return nil
	}
	return say(": on average ", size(narrowest), " ahead of ", named(nearest.Name))
}

func (s *Summary) aboutNoWinner(panels []*Panel, records []*record) Sentence {
	opening := "None wins everywhere: "
	switch noun := s.layout.ContenderNoun; {
	case noun != "":
		opening = "No " + noun + " wins everywhere: "
	case len(records) == 2:
		opening = "Neither wins everywhere: "
	}
	first, second := records[0], records[1]
	finding := say(opening, named(first.Name), " leads", s.inMetric(), " on ", first.led, " of ", s.counted(panels))
	if second.led == 0 {
		return firstToFit(say(finding, "."))
	}
	return firstToFit(say(finding, ", and ", named(second.Name), " on ", second.led, "."), say(finding, "."))
}

// aboutDuel is for two contenders.
func (s *Summary) aboutDuel(panels []*Panel, contender, rival *Contender) Sentence {
	if s.successor(contender, rival) == rival {
		contender, rival = rival, contender
	}
	leads := s.leadsOver(panels, contender, rival)
	counts := map[metrics.Verdict]int{}
	for _, lead := range leads {
		counts[lead.Verdict]++
	}
	ahead, behind, percent := counts[metrics.Better], counts[metrics.Worse], overallOf(leads)
	own, other := named(contender.Name), named(rival.Name)
	switch {
	case ahead > 0 && behind > 0:
		lowest := slices.MinFunc(leads, func(a, b *Lead) int { return cmp.Compare(a.Percent, b.Percent) }).Percent
		highest := slices.MaxFunc(leads, func(a, b *Lead) int { return cmp.Compare(a.Percent, b.Percent) }).Percent
		finding := say("Neither wins everywhere: ", own, " leads", s.inMetric(), " on ", ahead, " of ", s.counted(panels), ", and ", other, " on ", behind)
		return firstToFit(say(finding, ", with gaps from ", Percent(lowest), " to ", Percent(highest), "."), say(finding, "."))
	case ahead+behind == 0:
		if prompts := s.aboutPrompts(leads); prompts != nil {
			return prompts
		}
		return firstToFit(say(own, " and ", other, " do not clearly differ", s.inMetric(), " on any of the ", s.counted(panels), "."))
	}
	verdict, where := metrics.Better, s.allOf(len(leads))
	if behind > 0 {
		verdict = metrics.Worse
	}
	if ahead+behind < len(leads) {
		where = say(ahead+behind, " of ", s.counted(panels))
	}
	isOfPeaks := slices.ContainsFunc(leads, (*Lead).isOfPeaks)
	return firstToFit(say(own, comparative(s.Metric, percent, isOfPeaks), other, " overall, and is ", aheadOrBehind(verdict), " on ", where, "."))
}
