package summary

import (
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// remark gathers what must be said beside the figures, each thing once.
func (s *Summary) remark() {
	for _, series := range s.Series {
		for _, p := range series.Points {
			if series.Whole == nil {
				s.checkRepeats(series, p)
			}
		}
	}
	s.gatherWarnings()
	s.noteMethod()
	s.noteOmissions()
}

func (s *Summary) checkRepeats(series *Series, p *Point) {
	m := Throughput
	if series.Kind == OfTests {
		m = s.Metric
	}
	if figure := p.Figures[m]; figure.N > 1 && figure.IsUnsteady() {
		p.warn(Unsteady, "The repeats differ so much ("+m.Show(figure.Mean)+" ± "+size(100*figure.SD/figure.Mean)+
			") that they may not be repeats. Look for a warm-up run, or a setting that the files do not state.")
	}
	for _, name := range varying(p.Items, false) {
		if clash(p.Items, s.X, func(it *Item) string { return it.setting(name) }) {
			p.warn(string(result.MixedSettings), "Results that differ in "+result.Plain(name)+" are averaged as if they were repeats.")
		}
	}
}

// gatherWarnings words each code for the first point that has it, and counts the others.
func (s *Summary) gatherWarnings() {
	type sighting struct {
		metrics.Warning
		where string
	}
	var all []sighting
	points := 0
	for _, series := range s.Series {
		if series.Whole != nil {
			points++
			for _, warning := range series.Whole.Warnings {
				all = append(all, sighting{warning, series.Name})
			}
		}
		for _, p := range series.Points {
			if series.Whole == nil {
				points++
			}
			for _, warning := range p.Warnings {
				if series.Whole == nil || p != series.Whole && warning.Code == NotComparable { // The whole has the rest.
					all = append(all, sighting{warning, s.About(series, p)})
				}
			}
		}
	}
	for _, alike := range partition(all, func(w sighting) string { return w.Code }) {
		first, others := alike[0], len(alike)-1
		isSame := !slices.ContainsFunc(alike, func(w sighting) bool { return w.Message != first.Message })
		if !isSame || len(alike) < points {
			first.Message = first.where + ": " + first.Message
			if others > 0 {
				first.Message += " Likewise at " + result.Plural(others, "more point") + "."
			}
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
	for _, series := range s.Series {
		s.note(!strings.Contains(s.Answer, s.aboutOverlap(series)), s.aboutOverlap(series))
		s.note(!series.HasClock(), "The log has no times, so its lines are counted in their place.")
	}
	for _, c := range s.Changes() {
		own, other := c.Point.Figures[s.Metric], c.From.Figures[s.Metric]
		s.note(c.Tested && c.Series.Kind == OfTests && own.N > len(c.Point.Items), "Samples from one process understate the noise. "+
			"For a small change, run the benchmark several times.")
		s.note(c.Series.Kind == OfRequests && max(own.N, other.N) > 1, "The table has medians, and each change is of the requests' means.")
		if c.Verdict == metrics.Unrepeated && min(own.SD, other.SD) > 0 {
			s.note(true, "The tool's table does not count the repeats behind its ±, so the changes cannot be tested. Its JSON does.")
		} else {
			s.note(c.Verdict == metrics.Unrepeated, "With no repeats, a small change may be noise.")
		}
	}
	s.note(s.Any(func(p *Point) bool { return p.Standing == Outside && p.failsTooOften() }), "A point with over 1% of failed requests misses the limits.")

	const mostOfReaders = 3
	for had, i := len(s.Notes), 0; i < len(s.items) && len(s.Notes) < had+mostOfReaders; i++ {
		for _, note := range s.items[i].Result.Notes {
			s.note(true, result.Plain(note))
		}
	}
}

// noteOmissions accounts for each result that is not in the figures.
func (s *Summary) noteOmissions() {
	var lacking, unplaced []string
	for _, series := range s.Series {
		if !series.Has(s.Metric) {
			lacking = append(lacking, series.Name)
		} else if s.X != NoAxis && slices.ContainsFunc(series.Points, func(p *Point) bool { return math.IsNaN(p.X) }) {
			unplaced = append(unplaced, series.Name)
		}
	}
	s.note(lacking != nil && len(s.Metrics) > 0, "There is no "+s.Metric.Noun()+" for "+listOf(lacking, " or ")+".")
	s.note(unplaced != nil, "Results of "+listOf(unplaced, " and ")+" that state no "+result.Plain(string(s.X))+" are in the table, but not in the chart.")
	twice, out := s.collection.twice, len(s.collection.Items)-len(s.items)+s.collection.gone
	s.note(twice > 0, "Counted once: "+result.Plural(twice, "result")+" that came twice.")
	s.note(out > 0, "Left out by choice: "+result.Plural(out, "result")+".")
}
