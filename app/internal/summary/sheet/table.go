// Package sheet lays a summary out: as tables, a chart, and the four formats. The
// page and the command line share it, so that they say the same.
package sheet

import (
	"math"
	"slices"
	"strconv"

	"tokenrate/app/internal/summary"
	"tokenrate/metrics"
)

// A Table has a group of rows for each series.
type Table struct {
	Columns []Column
	Groups  []Group
}

// A Column is a heading. A terminal drops those that are Optional, from the last, until the rest fit.
type Column struct {
	Title, Unit string
	Optional    bool
}

// A Group is a series' rows.
type Group struct {
	Series *summary.Series
	Rows   []Row
}

// A Row has a cell for each column.
type Row struct {
	Point *summary.Point
	Cells []string
}

const nothing = "–"

// Points is the summary's table.
func Points(s *summary.Summary) Table {
	var t Table
	for _, series := range s.Series {
		group := Group{Series: series}
		for _, p := range series.Points {
			group.Rows = append(group.Rows, Row{Point: p})
		}
		if series.Whole != nil && (len(series.Points) > 1 || series.Whole.Change != nil && series.Points[0] != series.Whole) {
			group.Rows = append(group.Rows, Row{Point: series.Whole})
		}
		t.Groups = append(t.Groups, group)
	}
	if s.X != summary.NoAxis {
		t.add(Column{Title: s.X.Label(), Unit: s.X.Unit()}, func(series *summary.Series, p *summary.Point) string {
			if p == series.Whole {
				return "all"
			}
			return p.Place()
		})
	}
	if s.Any(func(p *summary.Point) bool { return p.N > 1 }) {
		title := "Repeats"
		if s.IsAll(summary.OfRequests) {
			title = "Requests"
		}
		t.add(Column{Title: title}, func(_ *summary.Series, p *summary.Point) string { return strconv.Itoa(p.N) })
	}
	t.addMeasure(s.Metric, false)
	t.addChanges(s)
	for _, limit := range s.Limits {
		if limit.Measure != s.Metric {
			t.addMeasure(limit.Measure, false)
		}
	}
	t.add(Column{Title: "Limits"}, func(_ *summary.Series, p *summary.Point) string { return standings[p.Standing] })
	for _, m := range furtherMeasures(s) {
		t.addMeasure(m, true)
	}
	return t
}

var standings = map[summary.Standing]string{summary.Within: "met", summary.Outside: "missed", summary.Unchecked: "unknown"}

// add adds a column, unless it would be empty.
func (t *Table) add(column Column, cell func(*summary.Series, *summary.Point) string) {
	isEmpty := true
	t.eachRow(func(series *summary.Series, row *Row) {
		row.Cells = append(row.Cells, cell(series, row.Point))
		isEmpty = isEmpty && (row.Cells[len(t.Columns)] == "" || row.Cells[len(t.Columns)] == nothing)
	})
	if isEmpty {
		t.eachRow(func(_ *summary.Series, row *Row) { row.Cells = row.Cells[:len(t.Columns)] })
		return
	}
	t.Columns = append(t.Columns, column)
}

func (t *Table) eachRow(do func(*summary.Series, *Row)) {
	for _, group := range t.Groups {
		for i := range group.Rows {
			do(group.Series, &group.Rows[i])
		}
	}
}

// addMeasure gives the deviation of repeats only where the measure is in question.
func (t *Table) addMeasure(m summary.Measure, isOptional bool) {
	largest, known, estimated := 0.0, 0, 0
	t.eachRow(func(_ *summary.Series, row *Row) {
		if figure := row.Point.Figures[m]; row.Point.Has(m) {
			if largest, known = max(largest, figure.Value), known+1; figure.Basis == metrics.Estimated {
				estimated++
			}
		}
	})
	scale := m.Scale(largest)
	t.add(Column{m.Short(), unitOf(scale, estimated, known), isOptional}, func(series *summary.Series, p *summary.Point) string {
		switch figure := p.Figures[m]; {
		case !p.Has(m):
			return nothing
		case figure.SD > 0 && series.Kind != summary.OfRequests && !isOptional:
			return scale.Number(figure.Value) + " ± " + scale.Deviation(figure.SD, figure.Value)
		default:
			return scale.Number(figure.Value)
		}
	})
}

// unitOf also marks a column of estimates.
func unitOf(scale summary.Scale, estimated, among int) string {
	switch estimated {
	case 0:
		return scale.Unit
	case among:
		return scale.Unit + ", est."
	}
	return scale.Unit + ", some est."
}

func (t *Table) addChanges(s *summary.Summary) {
	isBaseline := map[*summary.Point]bool{}
	for _, c := range s.Changes() {
		isBaseline[c.Series.Baseline.Points[0]] = true
	}
	ofChange := func(title string, isOptional bool, cell func(*summary.Change) string) {
		t.add(Column{Title: title, Optional: isOptional}, func(_ *summary.Series, p *summary.Point) string {
			if p.Change != nil {
				return cell(p.Change)
			} else if isBaseline[p] && title == "Change" {
				return "baseline"
			}
			return ""
		})
	}
	ofChange("Change", false, func(c *summary.Change) string {
		if c.Verdict == metrics.Unrepeated {
			return summary.Percent(c.Percent)
		}
		return summary.Percent(c.Percent) + " " + string(c.Verdict)
	})
	ofChange("95% interval", false, func(c *summary.Change) string {
		if !c.Tested {
			return ""
		}
		return c.Interval()
	})
	ofChange("As printed", true, func(c *summary.Change) string {
		if math.IsNaN(c.Printed) {
			return ""
		}
		return summary.Percent(c.Printed)
	})
}

// furtherMeasures lists what else is worth a column, from the most telling.
func furtherMeasures(s *summary.Summary) []summary.Measure {
	has := func(m summary.Measure) bool { return s.Any(func(p *summary.Point) bool { return p.Has(m) }) }
	all := []summary.Measure{summary.DecodeRate, summary.PromptRate, summary.TTFT, summary.Throughput}
	switch {
	case s.IsAll(summary.OfLog):
		all = []summary.Measure{summary.Concurrency}
	case s.IsAll(summary.OfRequests):
		all = append(all, summary.ReplyTokens)
	case s.IsAll(summary.OfTests) && s.X != summary.Context && promptsDiffer(s):
		all = slices.Insert(all, 2, summary.PromptTokens)
	case slices.ContainsFunc(s.Series, func(series *summary.Series) bool { return series.Kind == summary.OfRuns }):
		all = []summary.Measure{summary.Throughput, summary.DecodeRate, summary.ReplyRate, summary.Goodput}
		if s.Any(func(p *summary.Point) bool { return p.Value(summary.Failed) > 0 }) {
			all = append(all, summary.Failed)
		}
		for _, m := range summary.Limited {
			statistics := []summary.Measure{m.At(s.At), m, m.At("p50"), m.At("p99"), m.At("p95"), m.At("p90")}
			all = append(all, statistics[max(slices.IndexFunc(statistics, has), 0)])
		}
		all = append(all, summary.GPUThroughput, summary.PromptRate)
	}
	return slices.DeleteFunc(all, func(m summary.Measure) bool {
		return m == s.Metric || slices.ContainsFunc(s.Limits, func(l summary.Limit) bool { return l.Measure == m })
	})
}

// promptsDiffer reports whether the prompt rates are of more than one length.
func promptsDiffer(s *summary.Summary) bool {
	lengths := map[float64]bool{}
	return s.Any(func(p *summary.Point) bool {
		if p.Has(summary.PromptTokens) {
			lengths[p.Value(summary.PromptTokens)] = true
		}
		return len(lengths) > 1
	})
}

// Spread has the distributions of each series of requests, or no groups.
func Spread(s *summary.Summary) (t Table) {
	for _, title := range []string{"Per request", "Minimum", "Median", "Mean", "p90", "p99", "Maximum"} {
		t.Columns = append(t.Columns, Column{Title: title})
	}
	for _, series := range s.Series {
		group := Group{Series: series}
		for _, m := range requestMeasures {
			d := series.Distributions[m]
			if d.Count < 2 {
				continue
			}
			scale := m.Scale(d.Max)
			estimated := map[metrics.Basis]int{metrics.Estimated: 1}[series.Whole.Figures[m].Basis]
			cells := []string{Column{Title: m.Short(), Unit: unitOf(scale, estimated, 1)}.Heading()}
			for _, figure := range []float64{d.Min, d.P50, d.Mean, d.P90, d.P99, d.Max} {
				cells = append(cells, scale.Number(figure))
			}
			group.Rows = append(group.Rows, Row{Cells: cells})
		}
		if group.Rows != nil {
			t.Groups = append(t.Groups, group)
		}
	}
	return t
}

var requestMeasures = []summary.Measure{
	summary.DecodeRate, summary.PromptRate, summary.TTFT, summary.Latency, summary.PromptTokens, summary.ReplyTokens,
}

// Heading is the column's title with its unit.
func (c Column) Heading() string {
	if c.Unit == "" {
		return c.Title
	}
	return c.Title + " (" + c.Unit + ")"
}
