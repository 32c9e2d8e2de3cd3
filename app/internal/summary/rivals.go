package summary

import (
	"cmp"
	"math"
	"slices"

	"tokenrate/app/internal/summary/factor"
	"tokenrate/metrics"
)

// This file words how rivals stand to one another.

// isSpeed reports whether "faster" says all there is to say of the measure.
func (m Measure) isSpeed() bool { return m == Throughput || m == DecodeRate || m == ReplyRate }

// comparative is " is 6.6% faster than ", or " has a 12% lower latency than ".
func comparative(m Measure, percent float64, isOfPeaks bool) string {
	isManyTimes := percent >= 100
	higher, faster := "higher", "faster"
	if percent < 0 {
		higher, faster = "lower", "slower"
	}
	switch {
	case isOfPeaks && isManyTimes && m.isSpeed():
		return " peaks at " + times(percent) + " the " + m.Noun() + " of "
	case isOfPeaks && m.isSpeed():
		return " peaks " + size(percent) + " " + higher + " than "
	case m.isSpeed() && isManyTimes:
		return " is " + times(percent) + " as fast as "
	case m.isSpeed():
		return " is " + size(percent) + " " + faster + " than "
	case m == PromptRate && !isManyTimes:
		return " reads prompts " + size(percent) + " " + faster + " than "
	case isManyTimes:
		return " has " + times(percent) + " the " + m.Noun() + " of "
	}
	return " has " + size(percent) + " " + higher + " " + m.Noun() + " than "
}

// superlative is " is fastest", or " have the lowest latency".
func superlative(m Measure, count int) string {
	switch {
	case m.isSpeed():
		return either(count, " is", " are") + " fastest"
	case m.ID().Direction() == metrics.LowerIsBetter:
		return either(count, " has", " have") + " the lowest " + m.Noun()
	}
	return either(count, " has", " have") + " the highest " + m.Noun()
}

func (l *Lead) isOfPeaks() bool { return l.At != nil && l.Points > 1 }

// successor gives the later of two contenders, if their names show that one is a change to the other.
func (s *Summary) successor(a, b *Contender) *Contender {
	if factor.Earliest([]string{a.Name, b.Name}) < 0 || a != s.Baseline && b != s.Baseline {
		return nil
	}
	if a == s.Baseline {
		return b
	}
	return a
}

// rivalsIn counts the series that a panel's best was set against, and that one.
func (s *Summary) rivalsIn(panel *Panel) []*Series {
	running := s.inTheRunning(having(s.Metric, panel.Series))
	if len(running) < 2 {
		return having(s.Metric, panel.Series)
	}
	return running
}

// scope is " on qwen3", where other panels have the contender too.
func (s *Summary) scope(panel *Panel) Sentence {
	isElsewhere := func(series *Series) bool { return len(series.Contender.Series) > 1 }
	if slices.ContainsFunc([]*Series{panel.Lead.Of, panel.Lead.Over}, isElsewhere) {
		return say(" on ", named(panel.Name))
	}
	return nil
}

// aboutPanel is for the only panel that has rivals.
func (s *Summary) aboutPanel(panel *Panel) Sentence {
	lead, rivals, scope := panel.Lead, s.rivalsIn(panel), s.scope(panel)
	if len(rivals) == 2 && s.successor(lead.Of.Contender, lead.Over.Contender) == lead.Over.Contender {
		lead = cmp.Or(s.leadOf(lead.Over, lead.Of, s.Metric), lead)
	}
	switch {
	case lead.Verdict == metrics.Unclear:
		return s.aboutTie(panel, lead, scope)
	case len(rivals) == 2:
		finding := say(lead.Of.named(), comparative(s.Metric, lead.Percent, lead.isOfPeaks()), lead.Over.named(), scope)
		caveat := s.caveat(lead)
		if caveat == nil {
			caveat = s.promptsBeside(lead.Of.Contender, lead.Over.Contender, lead.Percent)
		}
		return firstToFit(say(finding, s.figuresOf(lead), caveat, "."), say(finding, caveat, "."), say(finding, "."))
	}
	finding := say(namesOf(panel.Best), superlative(s.Metric, len(panel.Best)), scope)
	margin := s.margin(lead.Percent, lead.Over.Contender)
	if lead.At == nil {
		if ends := s.aboutEnds([]*Panel{panel}); ends != nil {
			return ends
		}
		finding = say(finding, " on average over ", lead.Points, " ", s.X.plural())
		return firstToFit(say(finding, ": ", margin, "."), say(finding, "."))
	}
	figure := say(", at ", s.show(lead.At))
	if lead.isOfPeaks() {
		figure = say(", peaking at ", s.show(s.Highlight(lead.Of)))
	}
	if len(panel.Best) > 1 {
		figure = say(", at up to ", s.show(lead.At))
	}
	if len(panel.Best) > 1 && math.Abs(lead.Percent) < metrics.Noise { // It may be narrower than the gap between those that tie.
		return firstToFit(say(finding, figure, "."))
	}
	return firstToFit(say(finding, figure, ": ", margin, "."), say(finding, figure, "."))
}

// margin is "55% ahead of gemma3", or "8.1 times as fast as gemma3".
func (s *Summary) margin(percent float64, rival *Contender) Sentence {
	switch {
	case percent >= 100 && s.Metric.isSpeed():
		return say(times(percent), " as fast as ", named(rival.Name))
	case percent < 0:
		return say(size(percent), " below ", named(rival.Name))
	}
	return say(size(percent), " ahead of ", named(rival.Name))
}

func times(percent float64) string { return roughly(1+percent/100) + " times" }

// figuresOf is ": 51.4 against 33.1 tokens/s", or for several points, " on average".
func (s *Summary) figuresOf(lead *Lead) Sentence {
	switch {
	case lead.At != nil:
		return say(s.reach(lead), ": ", s.Metric.against(lead.At.Value(s.Metric), lead.Against.Value(s.Metric)))
	case len(lead.ahead) == lead.Points || len(lead.behind) == lead.Points:
		return say(" on average, and is ", aheadOrBehind(lead.Verdict), " at ", allOf(lead.Points, s.X.plural()))
	}
	return say(" on average over ", lead.Points, " ", s.X.plural())
}

// reach says where two series meet, if either goes beyond that.
func (s *Summary) reach(lead *Lead) string {
	trials := slices.Concat(lead.Of.Trials(), lead.Over.Trials())
	switch {
	case lead.Points == 1 && len(trials) > 2:
		return s.at(lead.At)
	case lead.Points > 1 && slices.ContainsFunc(trials, func(p *Point) bool { return p.X > lead.last.X }):
		return " up to " + s.X.Where(lead.last)
	}
	return ""
}

// allOf is "all 6 models", or "both models".
func allOf(count int, plural string) Sentence {
	if count == 2 {
		return say("both ", plural)
	}
	return say("all ", count, " ", plural)
}

func aheadOrBehind(verdict metrics.Verdict) string {
	if verdict == metrics.Worse {
		return "behind"
	}
	return "ahead"
}

// caveat says where a lead is the other way round, if it is anywhere.
func (s *Summary) caveat(lead *Lead) Sentence {
	usual, other, ahead := lead.ahead, lead.behind, lead.Over
	if lead.Verdict == metrics.Worse {
		usual, other, ahead = other, usual, lead.Of
	}
	if crash := s.crashOf(lead); crash != nil || len(other) == 0 {
		return crash
	}
	first, last, where := other[0], other[len(other)-1], say(" at ", len(other), " of ", lead.Points, " ", s.X.plural())
	switch {
	case len(other) == 1:
		where = say(s.at(first))
	case len(usual) > 0 && last.X < usual[0].X:
		where = say(" up to ", s.X.Where(last))
	case len(usual) > 0 && first.X > usual[len(usual)-1].X:
		where = say(" from ", s.X.Where(first), " on")
	}
	return say(", but ", ahead.named(), " is ahead", where)
}

// crashOf is nil unless one of the two gave no result at a load where the other did, or failed many of its requests there.
func (s *Summary) crashOf(lead *Lead) Sentence {
	for _, sides := range [][2]*Series{{lead.Of, lead.Over}, {lead.Over, lead.Of}} {
		for _, at := range slices.Backward(s.pairs(sides[0], sides[1], s.Metric)) {
			if share := at.own.failedPercent(); share >= wideGap && at.other.failedPercent() < share/2 {
				return say(", but ", sides[0].named(), " failed ", exactly(math.Round(share)), "% of its requests", s.at(at.own))
			}
		}
		for _, crash := range sides[0].Crashes {
			if !math.IsNaN(s.valueAt(sides[1], crash)) {
				return say(", but ", sides[0].named(), " gave no result", s.at(crash))
			}
		}
	}
	return nil
}

// within is "within 1%", rounded up.
func within(percent float64) string {
	return "within " + exactly(max(1, math.Ceil(math.Abs(percent)))) + "%"
}

func (s *Summary) aboutTie(panel *Panel, lead *Lead, scope Sentence) Sentence {
	names := namesOf(panel.Best)
	if len(panel.Best) == 2 {
		names = listed([]Sentence{lead.Of.named(), lead.Over.named()})
	}
	isLevel := len(panel.Best) == 2 && math.Abs(lead.Percent) < wideGap && s.crashOf(lead) == nil
	if second := s.aboutSecond(lead.Of.Contender, lead.Over.Contender); second != nil && isLevel {
		return second
	}
	widest := cmp.Or(s.leadOf(lead.Of, panel.Best[len(panel.Best)-1], s.Metric), lead).Percent
	widest = max(math.Abs(widest), math.Abs(lead.Percent))
	isSplit := len(lead.ahead) > 0 && len(lead.behind) > 0 && !lead.isOfPeaks()
	switch isDuel := len(panel.Best) == 2; {
	case isDuel && isSplit:
		return firstToFit(say("Neither wins everywhere: ", lead.Of.named(), " is ahead", s.inMetric(), " at ", len(lead.ahead), " of ",
			lead.Points, " ", s.X.plural(), ", and ", lead.Over.named(), " at ", len(lead.behind), "."))
	case isDuel && widest >= wideGap:
		return firstToFit(say(lead.Of.named(), comparative(s.Metric, lead.Percent, lead.isOfPeaks()), lead.Over.named(), scope,
			", but the measurements vary too much to be sure."))
	case widest >= metrics.Noise:
		return firstToFit(say(names, " do not clearly differ", s.inMetric(), scope, ": the gap of ", size(widest), " is within the noise."))
	}
	finding := say(names, " are ", within(widest), " of each other", s.inMetric(), scope, s.reach(lead))
	var figure Sentence
	switch {
	case s.crashOf(lead) != nil:
		figure = s.crashOf(lead)
	case lead.isOfPeaks():
		figure = say(", peaking at about ", s.show(lead.At))
	case lead.At != nil:
		figure = say(", at about ", s.show(lead.At))
	default:
		figure = say(", on average over ", lead.Points, " ", s.X.plural())
	}
	return firstToFit(say(finding, figure, "."), say(finding, "."))
}

// wideGap is a percentage that the answer must tell of.
const wideGap = 10

// inMetric is " in latency", and "" for the speeds that go without saying.
func (s *Summary) inMetric() string {
	if s.Metric.isSpeed() {
		return ""
	}
	return " in " + s.Metric.Noun()
}

// secondMeasure is the one that the answer turns to where the metric does not tell all: the prompt
// rate of tests, and each user's speed where both servers may have done all that was asked.
func (s *Summary) secondMeasure(contender *Contender) (_ Measure, found bool) {
	switch kind := contender.Series[0].Kind; {
	case kind == OfTests && s.Metric == DecodeRate:
		return PromptRate, true
	case kind == OfRuns && s.Metric == Throughput:
		return DecodeRate, true
	}
	return 0, false
}

// clearLead is a contender's overall lead in a measure, or 0 if it is not clear.
func (s *Summary) clearLead(contender, rival *Contender, m Measure) (percent float64) {
	leads := s.leadsOver(s.Panels, contender, rival, m)
	isClear := slices.ContainsFunc(leads, func(l *Lead) bool { return l.Verdict != metrics.Unclear })
	if !isClear || math.Abs(overallOf(leads)) < metrics.Noise {
		return 0
	}
	return overallOf(leads)
}

// aboutSecond is for two that tie. It is nil unless they clearly differ in the second measure.
func (s *Summary) aboutSecond(contender, rival *Contender) Sentence {
	m, found := s.secondMeasure(contender)
	if !found {
		return nil
	}
	own, other := named(contender.Name), named(rival.Name)
	switch percent := s.clearLead(contender, rival, m); {
	case m == PromptRate && percent != 0:
		return firstToFit(say(own, comparative(PromptRate, percent, false), other, ", and decodes about as fast."))
	case math.Abs(percent) >= wideGap:
		return firstToFit(say(own, " has about the throughput of ", other, ", and is ", fasterOrSlower(percent), " for each user."))
	}
	return nil
}

func fasterOrSlower(percent float64) string {
	if percent < 0 {
		return size(percent) + " slower"
	}
	return size(percent) + " faster"
}

// promptsBeside is nil unless the prompt rate goes the other way from the decode rate, or much further.
func (s *Summary) promptsBeside(contender, rival *Contender, decodePercent float64) Sentence {
	if m, _ := s.secondMeasure(contender); m != PromptRate {
		return nil
	}
	switch percent := s.clearLead(contender, rival, PromptRate); {
	case percent*decodePercent < 0:
		return say(", but it reads prompts ", fasterOrSlower(percent))
	case math.Abs(percent) > max(wideGap, 2*math.Abs(decodePercent)):
		return say("; it reads prompts ", fasterOrSlower(percent))
	}
	return nil
}

// overallOf weighs each lead by the points that it sums up.
func overallOf(leads []*Lead) float64 {
	var percents []float64
	for _, lead := range leads {
		weight := lead.Points
		if lead.At != nil {
			weight = 1
		}
		percents = append(percents, slices.Repeat([]float64{lead.Percent}, weight)...)
	}
	return metrics.OverallChange(percents)
}
