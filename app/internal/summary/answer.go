package summary

import (
	"cmp"
	"math"
	"slices"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary/factor"
	"tokenrate/metrics"
)

// answer picks the question that the results speak to.
func (s *Summary) answer() Sentence {
	measured := having(s.Metric, s.Series)
	switch {
	case len(s.Series) == 0:
		return say("Every result is left out.")
	case len(measured) == 0:
		return say("No result has a speed yet: each needs its output tokens and a time.")
	case len(s.Limits) > 0:
		return s.aboutLimits()
	case len(measured) == 1:
		return s.aboutOne(measured[0])
	case len(s.contest.panels) == 0 && len(s.inTheRunning(measured)) == 1:
		return s.aboutOne(s.fullest())
	case len(s.contest.panels) == 0:
		return s.aboutUnranked(measured)
	case s.contest.isMinor:
		return s.aboutWidestLead()
	}
	if ofPrompts := s.aboutPromptsAlone(); ofPrompts != nil {
		return ofPrompts
	}
	if len(s.contest.panels) == 1 {
		return s.aboutPanel(s.contest.panels[0])
	}
	return s.aboutPanels(s.contest.panels)
}

func (s *Summary) show(p *Point) string { return s.Metric.Show(p.Value(s.Metric)) }

// at is " at 32 users", or "" for a point with no x.
func (s *Summary) at(p *Point) string {
	where := s.X.Where(p)
	switch {
	case where == "":
		return ""
	case s.X.Unit() == Context.Unit():
		return " with " + where
	}
	return " at " + where
}

// subject is "Throughput", or beside series that lack the metric, "The throughput of tp2".
func (s *Summary) subject(series *Series) Sentence {
	areOthersOfPrompts := s.IsAll(OfTests) && s.Panels[0].IsOfWorkloads
	if len(s.Series) > 1 && !areOthersOfPrompts {
		return say("The ", s.Metric.Noun(), " of ", named(series.Name))
	}
	return say("The ", s.Metric.Noun())
}

// aboutOne describes a lone series.
func (s *Summary) aboutOne(series *Series) Sentence {
	curve := series.Curve(s.Metric)
	switch {
	case series.Kind == OfLog && len(curve) > 1:
		low, high := slices.MaxFunc(curve, s.fromBest).Value(s.Metric), slices.MinFunc(curve, s.fromBest).Value(s.Metric)
		return say("While it was busy, the server wrote ", s.show(series.Whole), " for all its users together, in a range from ",
			s.Metric.span(low, high), ".")
	case series.Kind == OfRequests && series.Whole.N > 1:
		return s.aboutRequests(series)
	case len(curve) > 1:
		finding := s.aboutCurve(series, curve)
		if 2*len(factor.Keeping(curve, (*Point).isUnsteady)) > len(curve) {
			return firstToFit(say(finding[:len(finding)-1], ", but the repeats differ widely."), finding)
		}
		return firstToFit(finding)
	}
	p := s.Highlight(series)
	if figure := p.Figures[s.Metric]; figure.N > 1 {
		deviation := size(100 * figure.SD / figure.Mean)
		return firstToFit(say(s.subject(series), " is ", s.show(p), " ± ", deviation, ", the mean of ", result.Plural(figure.N, "repeat"), "."))
	}
	return firstToFit(say(s.subject(series), " is ", s.show(p), "."))
}

func (s *Summary) aboutRequests(series *Series) Sentence {
	d, isDistributed := series.Distributions[s.Metric]
	if !isDistributed {
		return say("The ", s.Metric.Noun(), " of ", result.Plural(series.Whole.N, "request"), " is ", s.show(series.Whole), ".")
	}
	median := say("The median ", s.Metric.Noun(), " of ", result.Plural(d.Count, "request"), " is ", s.Metric.Show(d.P50))
	if first, last := s.endsInContext(series); first != nil {
		change := metrics.PercentChange(first.Value(s.Metric), last.Value(s.Metric))
		if math.Abs(change) >= metrics.Noise {
			return say(median, ", and ", fallsOrRises(change), " from about ", roughly(first.X), " to ", roughly(last.X), " tokens of context.")
		}
	}
	return say(median, ", in a range from ", s.Metric.span(d.Min, d.Max), ".")
}

// endsInContext gives the first and the last bin that have enough requests to speak for them, or nil.
func (s *Summary) endsInContext(series *Series) (first, last *Point) {
	const fewest = 3
	curve := factor.Keeping(series.Curve(s.Metric), func(p *Point) bool { return p.N >= fewest })
	// In parallel slots the speed goes with the number of neighbours, far more than with the context.
	if s.X != Context || len(curve) < 2 || 2*series.Overlapped > series.Whole.N {
		return nil, nil
	}
	return curve[0], curve[len(curve)-1]
}

func (p *Point) isUnsteady() bool {
	return slices.ContainsFunc(p.Warnings, func(w metrics.Warning) bool { return w.Code == Unsteady })
}

func fallsOrRises(percent float64) string {
	if percent < 0 {
		return "falls " + size(percent)
	}
	return "rises " + size(percent)
}

// plateau gives the lowest load that comes within a twentieth of a curve's best.
func (s *Summary) plateau(curve []*Point) *Point {
	best := slices.MinFunc(curve, s.fromBest).Value(s.Metric)
	return curve[slices.IndexFunc(curve, func(p *Point) bool { return p.Value(s.Metric) >= 0.95*best })]
}

func (s *Summary) aboutCurve(series *Series, curve []*Point) Sentence {
	first, last, best := curve[0], curve[len(curve)-1], slices.MinFunc(curve, s.fromBest)
	from, to := first.Value(s.Metric), last.Value(s.Metric)
	subject := s.subject(series)
	if s.ranksByPeak(s.Metric) {
		switch plateau := s.plateau(curve); {
		case plateau == last:
			return say(subject, " rises from ", s.show(first), s.at(first), " to ", s.show(last), s.at(last), ", the highest load that was tried.")
		case to < 0.9*best.Value(s.Metric):
			return say(subject, " peaks at ", s.show(best), s.with(best), ", and falls to ", s.show(last), s.with(last), ".")
		case plateau == first:
			return say(subject, " stays at about ", s.show(best), " from ", s.X.Where(first), " to ", s.X.Where(last), ".")
		default:
			return say(subject, " levels off", s.at(plateau), ", at ", s.show(plateau), ".")
		}
	}
	course := say(" from ", s.show(first), s.at(first), " to ", s.show(last), s.at(last))
	change := metrics.PercentChange(from, to)
	isBestInside := math.Abs(metrics.PercentChange(slices.MinFunc([]*Point{first, last}, s.fromBest).Value(s.Metric), best.Value(s.Metric))) >= metrics.Noise
	isNoise := last.sample(series, s.Metric).ChangeFrom(first.sample(series, s.Metric), s.Metric.ID().Direction()).Verdict == metrics.Unclear
	switch {
	case isNoise && !isBestInside:
		return say(subject, " does not clearly change: it goes", course, ", which is within the noise.")
	case isBestInside && s.X != Context:
		return say(subject, " is best", s.at(best), ", at ", s.show(best), ", against ", s.show(first), s.at(first), ".")
	case math.Abs(change) < metrics.Noise || math.IsInf(change, 0) || change >= 100:
		return say(subject, " goes", course, ".")
	}
	return say(subject, " ", fallsOrRises(change), ",", course, ".")
}

// with is [Summary.at] after another "at".
func (s *Summary) with(p *Point) string { return " with " + s.X.Where(p) }

// aboutUnranked gives the range of series that are no rivals.
func (s *Summary) aboutUnranked(all []*Series) Sentence {
	byBest := func(a, b *Series) int { return s.fromBest(s.Highlight(a), s.Highlight(b)) }
	best, worst := slices.MinFunc(all, byBest), slices.MaxFunc(all, byBest)
	if best == worst {
		worst = all[len(all)-1]
	}
	high, low := s.Highlight(best), s.Highlight(worst)
	ends := say(s.show(high), " for ", named(best.Name), " to ", s.show(low), " for ", named(worst.Name))
	isOfWorkloads := len(s.Panels) > 1 || s.Panels[0].IsOfWorkloads
	areCurves := factor.Every(all, func(series *Series) bool { return len(series.Curve(s.Metric)) > 1 })
	switch {
	case isOfWorkloads && areCurves && s.ranksByPeak(s.Metric):
		return s.aboutPlateaus(all, best, worst)
	case isOfWorkloads && areCurves:
		return firstToFit(say("At its best, the ", s.Metric.Noun(), " ranges from ", ends, "."))
	case isOfWorkloads:
		return firstToFit(say("The ", s.Metric.Noun(), " ranges from ", ends, "."))
	}
	return firstToFit(
		say("The ", s.Metric.Noun(), " ranges from ", ends, ", but they were not measured alike."),
		say("The ", s.Metric.Noun(), " ranges from ", s.Metric.span(low.Value(s.Metric), high.Value(s.Metric)),
			", but the results were not measured alike, so none is ranked."),
	)
}

// aboutPlateaus is for one server under several workloads.
func (s *Summary) aboutPlateaus(all []*Series, best, worst *Series) Sentence {
	plateauOf := func(series *Series) *Point { return s.plateau(series.Curve(s.Metric)) }
	place := plateauOf(best)
	levelsOffThere := func(series *Series) bool {
		curve := series.Curve(s.Metric)
		return plateauOf(series).X == place.X && place.X < curve[len(curve)-1].X
	}
	ends := func(pointOf func(*Series) *Point) Sentence {
		return say(s.show(pointOf(best)), " for ", named(best.Name), ", down to ", s.show(pointOf(worst)), " for ", named(worst.Name), ".")
	}
	if factor.Every(all, levelsOffThere) {
		return firstToFit(say("The ", s.Metric.Noun(), " levels off", s.at(place), ": at ", ends(plateauOf)))
	}
	return firstToFit(say("The ", s.Metric.Noun(), " peaks at ", ends(s.Highlight)))
}

// aboutWidestLead is for panels that have no contender in common.
func (s *Summary) aboutWidestLead() Sentence {
	contested := factor.Keeping(s.Panels, func(p *Panel) bool { return p.Lead != nil })
	widest := slices.MaxFunc(contested, func(a, b *Panel) int { return cmp.Compare(a.Lead.gain(s.Metric), b.Lead.gain(s.Metric)) }).Lead
	if widest.Verdict != metrics.Better {
		return say("There is no clear difference", s.inMetric(), " on ", s.anyOf(contested), ".")
	}
	return firstToFit(say("Of ", s.counted(contested), ", the widest lead is that of ", widest.Of.named(), ", ",
		size(widest.Percent), " ahead of ", widest.Over.named(), "."))
}

func (s *Summary) counted(panels []*Panel) string {
	return result.Plural(len(panels), s.nounOf(panels))
}

// anyOf is "any of the 6 models", or "either model".
func (s *Summary) anyOf(panels []*Panel) string {
	if len(panels) == 2 {
		return "either " + s.nounOf(panels)
	}
	return "any of the " + s.counted(panels)
}

// nounOf calls some panels models if each has its own, whatever the rest differ in.
func (s *Summary) nounOf(panels []*Panel) string {
	models := factor.Partition(panels, func(p *Panel) string { return p.model })
	if s.PanelBy == nil && len(panels) > 1 && len(models) == len(panels) {
		return column.Model
	}
	return s.PanelNoun
}
