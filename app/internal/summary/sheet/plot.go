package sheet

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/chart"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
	"tokenrate/metrics"
)

// The most that a chart can show and still be read.
const (
	mostLines = 24
	mostBars  = 60
	mostDots  = 1000
	mostMarks = 1500
)

// A plotting is the chart of one summary.
type plotting struct {
	*summary.Summary
	shown  []*summary.Series
	isBars bool
	// timeUnit is how many seconds x counts in.
	timeUnit float64
}

// Plot is the summary's chart. ok is false if there is nothing to draw.
func Plot(s *summary.Summary) (_ chart.Plot, ok bool) {
	p := plotting{Summary: s, shown: s.Series[:min(len(s.Series), mostLines)], timeUnit: 1}
	if p.isBars = p.suitsBars(); p.isBars {
		p.shown = s.Series[:min(len(s.Series), mostBars)]
	}
	plot := chart.Plot{Title: summary.Capital(s.Metric.Noun()), Description: s.Answer.String() + " The table has the values.", Key: p.key()}
	if !p.isBars {
		plot.XLabel = p.xLabel()
		plot.XMayBeLog = !s.PerUser && s.X != summary.Order && s.X != summary.Time
		plot.Title += " against " + strings.ToLower(plot.XLabel)
	}
	for _, series := range p.shown {
		plot.Names = append(plot.Names, series.Name)
	}
	for i, m := range p.measures() {
		panel := p.panel(m)
		if slices.ContainsFunc(panel.Curves, func(c chart.Curve) bool { return len(c.Marks) > 0 }) {
			plot.Panels = append(plot.Panels, panel)
		} else if i == 0 {
			return plot, false
		}
	}
	return plot, true
}

func (p plotting) suitsBars() bool {
	if p.PerUser {
		return false
	}
	var places []string
	for _, series := range p.Series {
		for _, point := range series.Curve(p.Metric) {
			places = append(places, point.Place())
		}
	}
	hasDots := len(p.Series) == 1 && p.Series[0].Kind == summary.OfRequests && len(p.Series[0].Items) > 1 && places != nil
	return len(slices.Compact(places)) <= 1 && !hasDots
}

// measures has the metric, and under it what is limited, or else its usual companion.
func (p plotting) measures() []summary.Measure {
	measures := []summary.Measure{p.Metric}
	for _, limit := range p.Limits {
		if limit.Measure != p.Metric && !p.PerUser {
			measures = append(measures, limit.Measure)
		}
	}
	switch {
	case len(measures) > 1 || p.PerUser:
	case p.X == summary.Time:
		measures = append(measures, summary.Concurrency)
	case p.Metric == summary.DecodeRate && (p.IsAll(summary.OfTests) || p.X == summary.Context):
		measures = append(measures, summary.PromptRate)
	}
	return measures
}

func (p *plotting) xLabel() string {
	switch {
	case p.PerUser:
		return "Decode rate per user (tokens/s)"
	case p.X == summary.Time && !p.Series[0].HasClock():
		return "Log lines in order"
	case p.X == summary.Time && p.Any(func(point *summary.Point) bool { return point.X > 600 }):
		p.timeUnit = 60
		return "Time (minutes)"
	}
	return Column{Title: p.X.Label(), Unit: p.X.Unit()}.Heading()
}

func (p plotting) key() string {
	var parts []string
	say := func(holds bool, sentence string) {
		if holds {
			parts = append(parts, sentence)
		}
	}
	hasCapacity := slices.ContainsFunc(p.shown, func(series *summary.Series) bool { return series.Capacity != nil })
	isOfRequests := p.IsAll(summary.OfRequests)
	say(len(p.shown) < len(p.Series), "The first "+strconv.Itoa(len(p.shown))+" of "+strconv.Itoa(len(p.Series))+" series.")
	say(p.Any(func(point *summary.Point) bool { return point.Standing == summary.Outside }), "Hollow: misses the limits.")
	say(hasCapacity && !p.isBars, "Ringed: the capacity.")
	say(!isOfRequests && p.Any(func(point *summary.Point) bool { return point.Figures[p.Metric].SD > 0 }), "Whiskers: ± one standard deviation.")
	say(isOfRequests && p.Any(func(point *summary.Point) bool { return point.N > 1 }), "Medians.")
	say(isOfRequests && !p.isBars && !p.Series[0].Items[0].IsStored(), "Each faint dot is a request.")
	say(p.PerUser && p.X != summary.NoAxis, "Labels: "+strings.ToLower(p.X.Label())+".")
	return strings.Join(parts, " ")
}

func (p plotting) panel(m summary.Measure) chart.Panel {
	largest, isEstimated := 0.0, false
	for _, series := range p.shown {
		for _, point := range series.Points {
			largest, isEstimated = max(largest, point.Figures[m].Value), isEstimated || point.Figures[m].Basis == metrics.Estimated
		}
	}
	scale := m.Scale(largest)
	panel := chart.Panel{Label: summary.Capital(m.Noun()) + " (" + scale.Unit + ")", MayBeLog: m.IsTime() || p.IsAll(summary.OfRequests)}
	if of, percentile := m.Split(); percentile != "" {
		panel.Label = summary.Capital(of.Noun()) + ", " + percentile + " (" + scale.Unit + ")"
	}
	if isEstimated {
		panel.Label += ", estimated"
	}
	for _, limit := range p.Limits {
		if limit.Measure == m {
			panel.Limit, panel.LimitLabel = limit.Seconds*scale.Factor, "Limit: "+limit.Amount()
		}
	}
	for _, series := range p.shown {
		curve := chart.Curve{Dots: p.dots(series, m, scale)}
		for _, point := range evenly(series.Points, mostMarks/len(p.shown)) {
			if mark, ok := p.mark(series, point, m, scale); ok {
				curve.Marks = append(curve.Marks, mark)
			}
		}
		panel.Curves = append(panel.Curves, curve)
	}
	return panel
}

func (p plotting) mark(series *summary.Series, point *summary.Point, m summary.Measure, scale summary.Scale) (_ chart.Mark, ok bool) {
	figure := point.Figures[m]
	mark := chart.Mark{
		X: point.X / p.timeUnit, Y: figure.Value * scale.Factor,
		Tip:    p.About(series, point) + ": " + m.Noun() + " " + exact(m, figure.Value),
		Hollow: point.Standing == summary.Outside, Ringed: point == series.Capacity,
	}
	if series.Kind == summary.OfLog && !math.IsNaN(point.X) {
		mark.Tip = p.X.Where(point) + ", " + mark.Tip
	}
	if series.Kind == summary.OfRequests {
		mark.Tip += ", the median of " + result.Plural(figure.N, "request")
	} else if mark.Spread = figure.SD * scale.Factor; figure.SD > 0 {
		mark.Tip += " ± " + exact(m, figure.SD)
	}
	switch {
	case p.isBars:
		mark.X, mark.Label = 0, scale.Number(figure.Value)
	case p.PerUser:
		if mark.X = point.Value(summary.DecodeRate); point.Has(summary.DecodeRate) {
			mark.Label, mark.Tip = strings.TrimPrefix(point.Place(), nothing), mark.Tip+", at "+exact(summary.DecodeRate, mark.X)+" per user"
		}
	}
	return mark, point.Has(m) && !math.IsNaN(mark.X)
}

// exact has the calculator's three decimals.
func exact(m summary.Measure, amount float64) string { return chart.Show(m.ID(), amount) }

func (p plotting) dots(series *summary.Series, m summary.Measure, scale summary.Scale) (dots [][2]float64) {
	if series.Kind != summary.OfRequests || p.isBars || p.PerUser || series.Items[0].IsStored() || p.X != summary.Context && p.X != summary.Order {
		return nil
	}
	for i, it := range series.Items {
		x := float64(i + 1)
		if p.X == summary.Context {
			x = it.Value(summary.PromptTokens)
		}
		if !math.IsNaN(x + it.Value(m)) {
			dots = append(dots, [2]float64{x, it.Value(m) * scale.Factor})
		}
	}
	return evenly(dots, mostDots/len(p.shown))
}

// evenly picks so many of a list, its first and last among them.
func evenly[T any](all []T, most int) []T {
	if len(all) <= most {
		return all
	}
	picked := make([]T, most)
	for i := range picked {
		picked[i] = all[i*(len(all)-1)/(most-1)]
	}
	return picked
}
