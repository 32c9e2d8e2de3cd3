package table

import (
	"cmp"
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// A runTable is a sample that is taken to have a row for each run.
type runTable struct {
	*Finder
	*Sample
	columns []runHeading
	// chosen has the surest column for each figure.
	chosen map[runFigure]int
	marks  quantity.Marks
}

// figures are the numbers of one run. Times are in seconds.
type figures map[runFigure]quantity.Number

func (n figures) of(id metrics.ID) quantity.Number { return n[runFigure{id: id}] }

func (f *Finder) runTable(s *Sample) *runTable {
	t := &runTable{Finder: f, Sample: s, chosen: map[runFigure]int{}}
	for i, header := range s.headers {
		h := f.runHeading(header)
		if i < len(s.units) && !h.hasUnit {
			h.timeUnit, h.hasUnit = timeUnitNamed(s.units[i])
		}
		if best, known := t.chosen[h.runFigure]; h.id != "" && s.isNumeric(i) && (!known || t.columns[best].rank < h.rank) {
			t.chosen[h.runFigure] = i
		}
		t.columns = append(t.columns, h)
	}
	t.marks = cmp.Or(f.Plan.marks(), t.shownMarks())
	return t
}

func (t *runTable) has(id metrics.ID, statistic string) bool {
	_, known := t.chosen[runFigure{id, statistic}]
	return known
}

// headingOf is for a figure that the table has.
func (t *runTable) headingOf(id metrics.ID, statistic string) runHeading {
	return t.columns[t.chosen[runFigure{id, statistic}]]
}

// isChosen reports whether a column is the one that is read for its figure.
func (t *runTable) isChosen(column int) bool {
	at, known := t.chosen[t.columns[column].runFigure]
	return known && at == column
}

// isOfRuns reports whether a row surely is a run.
func (t *runTable) isOfRuns() bool {
	if kind := t.Plan.rowKind(); kind != "" {
		return kind == runRows
	}
	isStatistic := func(h runHeading) bool {
		return (h.id == metrics.TTFT || h.id == metrics.Latency) && len(plainWords(h.header)) > 1 &&
			slices.ContainsFunc(plainWords(h.header), func(word string) bool { return statisticWords[word] != "" })
	}
	if slices.ContainsFunc(t.columns, isStatistic) {
		return true
	}
	if at, isCounted := t.chosen[runFigure{id: sentRequests}]; isCounted {
		countsTheRows := tally.Count(t.rows[0].cell(at)) == int64(len(t.rows)) // A table of requests may repeat their number in each.
		return !countsTheRows && !t.rolesOf(t.headers).has(firstTokenRole)
	}
	if at, isCounted := t.chosen[runFigure{id: metrics.Requests}]; isCounted && // In a table of requests, "ok" may be 1.
		slices.ContainsFunc(t.rows, func(row sampleRow) bool { return tally.Count(row.cell(at)) > 1 }) {
		return true
	}
	isLoad := func(h runHeading) bool { return h.role == loadRole }
	isSweep := t.has(metrics.OutputThroughput, "") && slices.ContainsFunc(t.columns, isLoad) && !t.HasRead()
	return isSweep || t.has(metrics.RequestThroughput, "")
}

// suffices reports whether the rows are runs, and give some speed.
func (t *runTable) suffices() bool {
	hasGaps := t.has(metrics.ITL, mean) && t.headingOf(metrics.ITL, mean).rank > looseRank
	hasRate := t.has(metrics.OutputThroughput, "") || t.has(metrics.DecodeRate, "") || hasGaps
	hasTotals := t.has(metrics.Tokens, "") && t.has(metrics.Elapsed, "")
	return len(t.rows) > 0 && t.isOfRuns() && (hasRate || hasTotals || t.has(metrics.Tokens, mean) && t.timesAReply())
}

// timesAReply reports whether the columns would turn a reply's mean length into a speed.
func (t *runTable) timesAReply() bool {
	isCounted := t.has(metrics.Requests, "") || t.has(sentRequests, "")
	return t.has(metrics.RequestThroughput, "") || t.has(metrics.Decoding, mean) ||
		t.has(metrics.Elapsed, "") && isCounted || t.has(metrics.Latency, mean) && (isCounted || t.has(metrics.TTFT, mean))
}

// Runs reads a sample that has a row for each run, and gives nil for any other.
func (f *Finder) Runs(s *Sample) (runs []*finding.Finding) {
	t := f.runTable(s)
	if !t.suffices() {
		return nil
	}
	totals, settings := 0, t.settings()
	for _, row := range s.rows {
		if len(s.rows) > 1 && leadOf(row.cells, nil) >= totalWord {
			totals++
			continue
		}
		run, err := t.read(row)
		if err != nil {
			return []*finding.Finding{finding.Refuse(&row.start, err.Error())}
		}
		for _, s := range settings {
			s.describe(run, row)
		}
		runs = append(runs, run)
	}
	if len(runs) > 0 {
		if s.losses.Tell(runs[0]); totals > 0 {
			runs[0].Warn(result.LeftOut, "Left out "+result.Plural(totals, "summary row")+".")
		}
	}
	return runs
}

func (t *runTable) read(row sampleRow) (*finding.Finding, error) {
	n, err := t.numbers(row)
	if err != nil {
		return nil, err
	}
	f := finding.New(&tool.TableOfRuns, metrics.Run, &row.start)
	t.tellOfAssumptions(f, row)
	failed := n.of(metrics.Failed)
	f.Report(metrics.Requests, n.of(metrics.Requests))
	if failed.Positive().Known() {
		f.Derive(metrics.Requests, n.of(sentRequests).Minus(failed))
	}
	f.Report(metrics.Requests, n.of(sentRequests))
	f.Report(metrics.Failed, failed)
	f.Derive(metrics.Failed, n.of(sentRequests).Minus(n.of(metrics.Requests)))
	f.Report(metrics.Elapsed, n.of(metrics.Elapsed))
	length, err := t.countTokens(f, n)
	err = cmp.Or(err, t.checkThroughput(f, n))
	f.State(metrics.OutputThroughput, n.of(metrics.OutputThroughput))
	f.State(metrics.RequestThroughput, n.of(metrics.RequestThroughput))
	f.Derive(metrics.OutputThroughput, n.of(metrics.RequestThroughput).Times(length))

	f.Report(metrics.TTFT, n[runFigure{metrics.TTFT, mean}])
	f.Report(metrics.Latency, n[runFigure{metrics.Latency, mean}])
	f.Estimate(metrics.ITL, n[runFigure{metrics.ITL, mean}])
	f.Estimate(metrics.ITL, finding.MeanGap(n[runFigure{metrics.Decoding, mean}], length))
	if f.EstimateITL(length); !f.Has(metrics.ITL) {
		f.Estimate(metrics.DecodeRate, n.of(metrics.DecodeRate))
	}
	for _, id := range result.Limited {
		f.Distribute(id, func(statistic string) quantity.Number { return n[runFigure{id, statistic}] })
	}
	if !f.IsUsable() {
		f.Refusal = "The run on " + row.place.String() + " has too few figures."
	}
	return f, err
}

// countTokens settles whether a column such as output_tokens is the run's total, or
// the length that each request asked for. It gives the mean length.
func (t *runTable) countTokens(f *finding.Finding, n figures) (length quantity.Number, _ error) {
	count, requests := n.of(metrics.Tokens), f.Amount(metrics.Requests)
	length = n[runFigure{metrics.Tokens, mean}]
	if count.Known() {
		h, rate := t.headingOf(metrics.Tokens, ""), n.of(metrics.OutputThroughput).Or(n.of(someRate))
		gives := func(total quantity.Number) bool { return total.Over(n.of(metrics.Elapsed)).Near(rate) }
		isSaid := h.rank == chosenRank || mentions(plainWords(h.header), []string{"total"})
		switch {
		case isSaid, gives(count):
			f.Report(metrics.Tokens, count)
			return count.Over(requests), nil
		case gives(count.Times(requests)):
			length = count
		case n.of(metrics.OutputThroughput).Known(): // The throughput is given, so the count is not needed.
		default:
			return length, t.ask("It is not clear whether "+quote(h.header)+" counts all of a run's output tokens, or those of one request.",
				Answer{"All of a run's", "output_tokens=" + h.header}, Answer{"One request's", "mean_output_tokens=" + h.header})
		}
	}
	if total := length.Times(requests); total.Known() && n.of(metrics.Elapsed).Or(n[runFigure{metrics.Latency, mean}]).Known() {
		f.Estimate(metrics.Tokens, quantity.Exactly(uint64(total.Float()+0.5)))
	}
	return length, nil
}

// checkThroughput asks about "output tokens/s", which is as often one user's speed, unless the counts bear it out.
func (t *runTable) checkThroughput(f *finding.Finding, n figures) error {
	rate := n.of(metrics.OutputThroughput)
	if !rate.Known() {
		return nil
	}
	h := t.headingOf(metrics.OutputThroughput, "")
	if h.rank == chosenRank || mentions(plainWords(h.header), []string{"throughput", "aggregate", "total"}) ||
		f.Amount(metrics.Tokens).Over(f.Amount(metrics.Elapsed)).Near(rate) {
		return nil
	}
	return t.ask("It is not clear whether "+quote(h.header)+" is of all users together, or one user's speed.", rateAnswers(h.header)...)
}

// tellOfAssumptions names the times whose unit or statistic the headers leave open.
func (t *runTable) tellOfAssumptions(f *finding.Finding, row sampleRow) {
	var bare, unnamed []string
	for i, h := range t.columns {
		if t.isChosen(i) && h.isTime() {
			if _, unit := splitUnit(row.cell(i)); !h.hasUnit && unit == "" {
				bare = append(bare, quote(h.header))
			}
			if h.statistic == mean && h.rank == looseRank && !mentions(plainWords(h.header), []string{"mean", "avg", "average"}) {
				unnamed = append(unnamed, quote(h.header))
			}
		}
	}
	if bare != nil {
		f.Note("With no unit given, times in " + strings.Join(bare, ", ") + " are read as seconds.")
	}
	if unnamed != nil {
		f.Warn(result.Assumed, "The times in "+strings.Join(unnamed, ", ")+" are taken to be means.")
	}
}

func (t *runTable) numbers(row sampleRow) (figures, error) {
	n := figures{}
	for i, h := range t.columns {
		if t.isChosen(i) {
			var err error
			if n[h.runFigure], err = t.number(i, row); err != nil {
				return nil, err
			}
		}
	}
	return n, nil
}

// likelierInMilliseconds is the least that speaks against seconds, for a time with no unit.
var likelierInMilliseconds = map[metrics.ID]float64{metrics.Elapsed: 7200, metrics.TTFT: 10, metrics.ITL: 1, metrics.Latency: 200, metrics.Decoding: 200}

func (t *runTable) number(column int, row sampleRow) (quantity.Number, error) {
	h := t.columns[column]
	cell, _, _ := strings.Cut(bare(row.cell(column)), "±")
	if cell = strings.TrimSpace(cell); isBlank(cell) {
		return quantity.Number{}, nil
	}
	written, suffix := splitUnit(cell)
	if h.isTime() && strings.ContainsAny(written, "hm:") { // 14m36s or 14:36
		if seconds, _ := quantity.Parse(quantity.Seconds, cell); seconds != nil {
			return quantity.FromRat(seconds), nil
		}
	}
	mantissa, exponent := quantity.CutExponent(written)
	isCount := h.statistic == "" && !h.isTime() && !h.isRate()
	plain, ambiguous := quantity.Plain(mantissa, t.marks, isCount)
	if ambiguous {
		return quantity.Number{}, t.askDecimal(h.header, row.place, mantissa)
	}
	n := quantity.Decimal(plain + exponent)
	unit, cellHasUnit := timeUnitNamed(strings.TrimSpace(suffix))
	switch {
	case isCount && suffix != "%" && n.Counted().Known():
		return n.Counted(), nil
	case isCount, plain == "", !n.Known(), h.isTime() && suffix != "" && !cellHasUnit:
		return n, t.askCell(h.header, row.place, cell, "cannot be read.", Answer{"Leave the column out", ignoreKey + "=" + h.header})
	case !h.isTime():
		return n, nil
	case !cellHasUnit && h.hasUnit:
		unit = h.timeUnit
	case !cellHasUnit && n.Float() >= likelierInMilliseconds[h.id]:
		key := runRoles[slices.IndexFunc(runRoles, func(r runRole) bool { return r.runFigure == h.runFigure })].key
		return n, t.askCell(h.header, row.place, cell, "has no unit, and is long for seconds.", unitAnswers(key, h.header, "ms", "s")...)
	}
	nanoseconds := tally.Time("1", unit.unit) * max(unit.seconds, 1)
	return n.Times(quantity.Exactly(uint64(nanoseconds))).Times(text.Nanosecond), nil
}

// shownMarks is the decimal mark that the table shows, if it shows one.
func (t *runTable) shownMarks() (shown quantity.Marks) {
	if t.delimiter == 0 {
		return quantity.Point
	}
	for _, row := range t.rows[:min(len(t.rows), enoughRows)] {
		for _, at := range t.chosen {
			written, _ := splitUnit(row.cell(at))
			shown |= quantity.Shown(written)
		}
	}
	return shown
}

// takeSummary gives a run that has no starts the wall time which the object around its list states, or
// implies by its rates. Names there are loose, so it takes two figures that agree, or one that is plain.
func (l *List) takeSummary(run *finding.Finding, around *text.Block) {
	var s Sample
	s.addObject(around)
	t := l.runTable(&s)
	for i, h := range t.columns {
		if group, name, isInner := strings.Cut(h.header, "."); isInner && len(group) < len("parameters ") && settingNamed(name).role.isSetting() {
			run.Setting(heading{header: name}.settingName(), s.rows[0].cell(i))
		}
	}
	n, err := t.numbers(s.rows[0])
	if err != nil || run.Has(metrics.Elapsed) || len(run.Requests) == 0 {
		return
	}
	walls := slices.DeleteFunc([]quantity.Number{
		n.of(metrics.Elapsed),
		run.Amount(metrics.Tokens).Over(n.of(metrics.OutputThroughput).Or(n.of(someRate))),
		run.Amount(metrics.Requests).Over(n.of(metrics.RequestThroughput)),
	}, func(wall quantity.Number) bool { return !wall.Known() })
	isPlain := n.of(metrics.Elapsed).Known() && mentions(plainWords(t.headingOf(metrics.Elapsed, "").header), []string{"wall"})
	longest := run.Distribution(metrics.Latency)
	if (isPlain || len(walls) > 1 && slices.ContainsFunc(walls[1:], walls[0].Near)) && !longest.Figure("max").Exceeds(walls[0]) {
		run.Derive(metrics.Elapsed, walls[0])
		run.Note("The wall time is from the summary beside the requests.")
	}
}
