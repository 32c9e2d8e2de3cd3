package summary

import (
	"math"
	"slices"
	"strconv"

	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary/factor"
	"tokenrate/metrics"
)

// remark gathers what must be said beside the figures, each thing once.
func (s *Summary) remark() {
	s.Warnings, s.Notes = nil, nil
	s.gatherWarnings()
	s.noteMethod()
	s.noteLimits()
	s.noteReaders()
	s.noteOmissions()
}

func (s *Summary) checkRepeats() {
	for _, series := range s.Series {
		if series.Whole != nil {
			continue
		}
		m := Throughput
		if series.Kind == OfTests {
			m = s.Metric
		}
		for _, p := range series.Points {
			if figure := p.Figures[m]; figure.N > 1 && figure.IsUnsteady() {
				p.warn(Unsteady, "The repeats differ so much ("+m.Show(figure.Mean)+" ± "+size(100*figure.SD/figure.Mean)+
					") that they may not be repeats. Look for a warm-up run, or a setting that the files do not state.")
			}
			if name := s.mixedIn(p); name != "" {
				p.warn(string(result.MixedSettings), "Results that differ in "+result.Plain(name)+" are averaged as if they were repeats.")
			}
		}
	}
}

// mixedIn names a factor that the user's keys have pooled, or gives "".
func (s *Summary) mixedIn(p *Point) string {
	if s.By == nil || len(p.Items) < 2 {
		return ""
	}
	var rows []*factor.Row
	for _, it := range p.Items {
		rows = append(rows, s.rows.of[it])
	}
	return s.layout.MixedIn(rows)
}

// gatherWarnings words each code for the first point that has it, and counts the others.
func (s *Summary) gatherWarnings() {
	type sighting struct {
		metrics.Warning
		series *Series
		point  *Point
	}
	var all []sighting
	points := 0
	for _, series := range s.Series {
		checked := series.Points
		if series.Whole != nil {
			checked = []*Point{series.Whole}
		}
		points += len(checked)
		for _, p := range checked {
			for _, warning := range p.Warnings {
				all = append(all, sighting{warning, series, p})
			}
		}
		for _, p := range factor.Keeping(series.Points, func(p *Point) bool { return series.Whole != nil && p != series.Whole }) {
			if at := slices.IndexFunc(p.Warnings, func(w metrics.Warning) bool { return w.Code == NotComparable }); at >= 0 {
				all = append(all, sighting{p.Warnings[at], series, p})
			}
		}
	}
	for _, alike := range factor.Partition(all, func(w sighting) string { return w.Code }) {
		first, others := alike[0], len(alike)-1
		isOfAll := len(alike) >= points && factor.Every(alike, func(w sighting) bool { return w.Message == first.Message })
		if !isOfAll {
			first.Message = s.About(first.series, first.point) + ": " + first.Message
		}
		if !isOfAll && others > 0 {
			first.Message += " " + result.Plural(others, "other point") + either(others, " has", " have") + " this warning too."
		}
		s.Warnings = append(s.Warnings, first.Warning)
	}
}

func (s *Summary) note(holds bool, sentence string) {
	if holds && !slices.Contains(s.Notes, sentence) {
		s.Notes = append(s.Notes, sentence)
	}
}

// noteMethod says how the figures came about, where that changes how far they can be trusted.
func (s *Summary) noteMethod() {
	const mostOverlapping, small = 3, 10
	overlapping := factor.Keeping(s.Series, func(series *Series) bool { return series.Overlapped > 0 })
	for _, series := range overlapping[:min(len(overlapping), mostOverlapping)] {
		s.note(true, s.aboutOverlap(series))
	}
	s.note(!factor.Every(s.Series, (*Series).HasClock), "The log has no times, so its lines are counted in their place.")
	for _, c := range s.Changes() {
		if math.Abs(c.Percent) >= small {
			continue
		}
		own, other := c.Point.Figures[s.Metric], c.From.Figures[s.Metric]
		s.note(c.Tested && c.Series.Kind == OfTests && own.N > len(c.Point.Items),
			"Samples from one process understate the noise. For a small change, run the benchmark several times.")
		if c.Verdict == metrics.Unrepeated && min(own.SD, other.SD) > 0 {
			s.note(true, "The tool's table does not count the repeats behind its ±, so the changes cannot be tested. Its JSON does.")
		} else {
			s.note(c.Verdict == metrics.Unrepeated, "With no repeats, a small change may be noise.")
		}
	}
}

func (s *Summary) aboutOverlap(series *Series) string {
	of := ""
	if len(s.Series) > 1 {
		of = " of " + series.Name
	}
	return strconv.Itoa(series.Overlapped) + " of the " + strconv.Itoa(series.Whole.N) + " requests" + of +
		" overlapped with others in parallel slots, which slows each of them."
}

// noteLimits explains the standings that the figures on show do not.
func (s *Summary) noteLimits() {
	if len(s.Limits) == 0 {
		return
	}
	missesByARepeat := func(p *Point) bool {
		return p.Standing == Outside && !p.failsTooOften() &&
			factor.Every(s.Limits, func(l Limit) bool { return !p.Has(l.Measure) || metrics.IsWithin(p.Figures[l.Measure].Mean, l.Seconds) })
	}
	isUnreached := func(p *Point) bool { return p.Standing == Within && !s.IsReached(p) && !math.IsInf(p.X, 1) }
	s.note(s.Any(func(p *Point) bool { return p.Standing == Outside && p.failsTooOften() }),
		"A point misses the limit if over 1% of its requests failed.")
	s.note(s.Any(missesByARepeat), "A point misses the limit if one of its repeats does, even where their mean is within it.")
	s.note(s.X == Users && s.Any(isUnreached), "A run with fewer requests than users never had that many users, so it shows no capacity.")
	s.note(s.X == RequestRate && s.Any(isUnreached), "A rate of which the server completed under 90% shows no capacity.")

	unchecked := factor.Keeping(s.Series, func(series *Series) bool { return s.standingOfSeries(series) == Unchecked })
	s.note(len(unchecked) > 0 && len(unchecked) < len(s.Series),
		"The "+s.limitWord()+" cannot be checked for "+listOf(seriesNames(unchecked), " and ")+": the results have no "+s.lacking()+".")
}

func seriesNames(all []*Series) (names []string) {
	for _, series := range all {
		names = append(names, series.Name)
	}
	return names
}

func (s *Summary) noteReaders() {
	const most = 3
	had := len(s.Notes)
	for _, it := range s.items {
		for _, note := range it.Result.Notes {
			s.note(len(s.Notes) < had+most, result.Plain(note))
		}
		if len(s.Notes) >= had+most {
			return
		}
	}
}

// noteOmissions accounts for each result that is not in the figures.
func (s *Summary) noteOmissions() {
	var lacking, unplaced, crashed []string
	for _, series := range s.Series {
		if !series.Has(s.Metric) {
			lacking = append(lacking, series.Name)
		} else if s.X != NoAxis && slices.ContainsFunc(series.Points, func(p *Point) bool { return math.IsNaN(p.X) }) {
			unplaced = append(unplaced, series.Name)
		}
		for _, p := range series.Crashes {
			crashed = append(crashed, s.About(series, p))
		}
	}
	s.note(lacking != nil && len(s.Metrics) > 0, "There is no "+s.Metric.Noun()+" for "+listOf(lacking, " or ")+".")
	s.note(unplaced != nil, "Results of "+listOf(unplaced, " and ")+" that state no "+result.Plain(string(s.X))+" are in the table, but not in the chart.")
	s.note(crashed != nil, "Tried, but with no result: "+listOf(crashed, " and ")+".")

	out := len(factor.Keeping(s.chosen, func(it *Item) bool { return it.LeftOut }))
	hidden := len(s.chosen) - len(s.items) - out
	twice := s.collection.twice
	s.note(twice > 0, "Counted once: "+result.Plural(twice, "result")+" that came twice.")
	s.note(out+s.collection.gone > 0, "Left out by choice: "+result.Plural(out+s.collection.gone, "result")+".")
	s.note(hidden > 0, "Hidden by “only "+result.Plain(s.collection.Choices.Only)+"”: "+result.Plural(hidden, "result")+".")
}
