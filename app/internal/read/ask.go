package read

import (
	"errors"
	"slices"
	"strings"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/table"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

const errLongTable finding.Refusal = "A table of runs is read up to 512 KiB. Split it."

// A head is the start of an input, kept for a second look.
type head struct {
	lines []text.Line
	bytes int
	// isPartial says that the input goes on.
	isPartial bool
}

func (h *head) add(line *text.Line) {
	const mostLines, mostBytes = 20_000, 512 << 10
	if h.isPartial = len(h.lines) == mostLines || h.bytes > mostBytes; !h.isPartial {
		h.lines, h.bytes = append(h.lines, *line), h.bytes+len(line.Whole)
	}
}

func (h *head) texts() (texts []string) {
	for _, line := range h.lines {
		if !strings.HasPrefix(line.Whole, "# ") {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

func isTimed(r *result.Result) bool {
	return slices.ContainsFunc(r.Values, func(v result.Value) bool { return v.ID.Unit() != "tokens" })
}

// askAbout takes what the readers gave. If that has no timings, it looks for a table of
// runs, or else for the shortest way on.
func (p *pass) askAbout(results []*result.Result, err error) (Reading, error) {
	if slices.ContainsFunc(results, isTimed) && !p.Plan.IsOfRuns() {
		return p.explain(results)
	}
	if fragment := linkIn(p.head.lines); fragment != "" {
		return Reading{Link: fragment}, errLink
	}
	if deadEnd := deadEndIn(p.head.lines, len(results) > 0); deadEnd != nil {
		return Reading{}, deadEnd
	}

	sample := p.tables.Sample(p.head.lines)
	if sample != nil && !p.tables.HasRead() {
		if runs, refusal := p.runsIn(sample); len(runs) > 0 || refusal != nil {
			return p.withTable(sample, runs, refusal)
		}
	}
	switch {
	case len(results) > 0 && !p.Plan.NamesColumns(): // Counts, to which the user adds the times.
		if sample == nil || !p.Explains || len(results) == 1 {
			return Reading{Results: results}, nil
		}
		return p.withTable(sample, results, nil)
	case sample == nil && err != nil:
		return Reading{}, err
	case sample == nil:
		return offerNumbers(numbersIn(p.head.texts()))
	case p.tables.HasRead():
		return p.withTable(sample, nil, err)
	}
	return p.askAboutColumns(sample, err)
}

// explain adds to timed results how their table was read, if anyone asks.
func (p *pass) explain(results []*result.Result) (Reading, error) {
	if reading := p.asOwnRuns(results); reading.Results != nil {
		return reading, nil
	}
	if isAsked := p.Explains || !p.Plan.IsEmpty(); !isAsked || !p.tables.HasRead() {
		return Reading{Results: results}, nil
	}
	return p.withTable(p.tables.Sample(p.head.lines), results, nil)
}

// askAboutColumns is for a table that nothing could read. err is a reader's refusal, if there is one.
func (p *pass) askAboutColumns(sample *table.Sample, err error) (Reading, error) {
	if isToolsOwn := err != nil && sample.AsSummary() != nil; isToolsOwn && !p.Plan.NamesColumns() {
		return Reading{}, err
	}
	// A few rows, or one object, may be a small part of some tool's report.
	if p.Plan.IsEmpty() && sample.IsSlight(len(p.head.lines)) {
		if numbers := numbersIn(p.head.texts()); slices.ContainsFunc(numbers, func(n Number) bool { return n.MayBeTime }) {
			return offerNumbers(numbers)
		}
	}
	if err == nil || errors.Is(err, errTooLong) || p.Plan.NamesColumns() {
		err = finding.Refusal(p.tables.Lack(sample))
	}
	reading, err := p.withTable(sample, nil, err)
	reading.Numbers = numbersIn(sample.AsSummary())
	return reading, err
}

// offerNumbers refuses text that nothing recognised. The way on is to pick from its numbers, or else to measure.
func offerNumbers(numbers []Number) (Reading, error) {
	if slices.ContainsFunc(numbers, func(n Number) bool { return n.MayBeCount || n.MayBeTime }) {
		return Reading{Numbers: numbers}, errUnknown
	}
	return Reading{Numbers: numbers}, errNoNumbers
}

// asOwnRuns reads a table whole, of which a tool's reader knew only a label or two.
func (p *pass) asOwnRuns(results []*result.Result) Reading {
	hasThroughput := func(r *result.Result) bool {
		return r.Has(metrics.OutputThroughput) || r.Has(metrics.Tokens, metrics.Elapsed)
	}
	isSure := func(r *result.Result) bool {
		return r.Mode != metrics.Run || r.Requests != nil || r.Tool.Name != tool.OtherName && hasThroughput(r)
	}
	if p.tables.HasRead() || slices.ContainsFunc(results, isSure) {
		return Reading{}
	}
	if sample := p.tables.Sample(p.head.lines); sample != nil {
		if runs, _ := p.runsIn(sample); len(runs) == len(results) && slices.ContainsFunc(runs, hasThroughput) {
			reading, _ := p.withTable(sample, runs, nil)
			return reading
		}
	}
	return Reading{}
}

func (p *pass) runsIn(sample *table.Sample) ([]*result.Result, error) {
	var found finding.List
	runs := p.tables.Runs(sample)
	if found.Add(runs...); runs != nil && p.head.isPartial {
		found.Stop(errLongTable)
	}
	if found.Err != nil {
		return nil, found.Err
	}
	return found.Results(func(all []*finding.Finding) []*finding.Finding { return all })
}

// withTable adds the table's layout, and holds the plan against its headers.
func (p *pass) withTable(sample *table.Sample, results []*result.Result, err error) (Reading, error) {
	if sample == nil {
		return Reading{Results: results}, err
	}
	reading := Reading{Results: results, Table: p.tables.Layout(sample)}
	switch lack := p.tables.Unmatched(sample); {
	case lack == "":
	case err != nil || !p.Plan.IsForMany:
		reading.Results, err = nil, finding.Refusal(lack)
	default:
		first, _, _ := strings.Cut(lack, " Headers")
		results[0].Warn(result.Assumed, first+" It is read by its own headers.")
	}
	return reading, err
}
