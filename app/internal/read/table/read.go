package table

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// read turns a whole grid into runs, or into one refusal.
func (g *grid) read() (runs []*finding.Finding) {
	p := &parser{grid: g, shared: finding.New(&tool.Table, metrics.Run, &g.start)}
	p.shared.Notes = g.notes
	n, err := p.readNumbers()
	if err != nil {
		return []*finding.Finding{finding.Refuse(&g.start, err.Error())}
	}
	groups, by := p.groups(n)
	for i, rows := range groups {
		f := *p.shared
		f.Notes, f.Warnings = slices.Clone(f.Notes), slices.Clone(f.Warnings)
		if p.describe(&f, rows); by != nil {
			f.Entitle(by.header, f.Settings.Get(by.settingName()))
		} else if len(groups) > 1 {
			f.Entitle("part", strconv.Itoa(i+1))
		}
		runs = append(runs, p.tallyRun(&f, rows, n))
	}
	return runs
}

func (p *parser) readNumbers() (*numbers, error) {
	if err := p.choose(); err != nil {
		return nil, err
	}
	p.setLabelledAside()
	p.survey()
	n := new(numbers)
	for r := tokensRole; r <= cachedRole; r++ {
		var err error
		if p.chosen[r] == nil && (r == firstTokenRole || r >= endRole) {
			continue
		}
		if n[r], err = p.readColumn(p.chosen[r]); err != nil {
			return nil, err
		}
	}
	if err := p.checkClocks(n); err != nil {
		return nil, err
	}
	n.fillIn()
	if doubt := p.setTotalsAside(n); doubt != 0 {
		p.shared.Warn(result.Assumed, "The last row, "+doubt.String()+", is the sum of the others. It is counted as a request, not as their total.")
	}
	p.tellOfTotals()
	if c := p.chosen[firstTokenRole]; c != nil && n.takeFirstTokens() {
		p.shared.Warn(result.Assumed, quote(c.header)+" is read as the time from each request's start, since it does not fit as a moment.")
	}
	return n, p.checkUnits()
}

// choose picks the columns to read, or says which is ambiguous.
func (p *parser) choose() error {
	numbers := slices.DeleteFunc(slices.Clone(p.columns), func(c *column) bool { return !c.role.isNumber() })
	for _, c := range numbers {
		if best := p.chosen[c.role]; best == nil || best.vague && !c.vague {
			p.chosen[c.role] = c
		}
	}
	for _, c := range numbers {
		switch best := p.chosen[c.role]; {
		case c.role > endRole:
		case c == best && c.hasOddUnit:
			return finding.Refusal("The unit of " + quote(c.header) + " cannot be read. Give its times in s, ms, us or ns, and name that unit in the header.")
		case c == best:
		case c.vague != best.vague:
			p.shared.Note("The " + names[c.role].label + " column is " + quote(best.header) + ", not " + quote(c.header) + ".")
		default:
			return finding.Refusal(withHeaders("Both "+quote(best.header)+" and "+quote(c.header)+" could be the "+names[c.role].label+" column. Remove or rename one.", p.headers()))
		}
	}
	if p.chosen[ttftRole] != nil {
		p.chosen[firstTokenRole] = nil
	}
	if c := p.chosen[promptTimeRole]; c != nil && c.hasOddUnit {
		p.chosen[promptTimeRole] = nil
	}
	if p.clock() == nil {
		return p.explainNoClock()
	}
	return nil
}

// explainNoClock looks at a table with no starts. One row for each load, with only
// a duration, is a table of runs.
func (p *parser) explainNoClock() error {
	isOfRuns := func(c *column) bool { return c.role == loadRole && len(c.texts)-1 == len(p.rows) && len(p.rows) > 1 }
	if latency := p.chosen[latencyRole]; latency != nil && latency.vague && slices.ContainsFunc(p.columns, isOfRuns) {
		return finding.Refusal(withHeaders(rowForEachRun, p.headers()))
	}
	for _, name := range slices.Sorted(maps.Keys(p.byName)) {
		if strings.HasPrefix(compact(name), "timestamp") {
			p.shared.Note(quote(name) + " could be a start or an end, so it is not read. Rename it to start or end to get the wall time.")
		}
	}
	return nil
}

// fillIn gets the latency or the start of each row from the other and the end.
func (n *numbers) fillIn() {
	starts, latencies := n[startRole], n[latencyRole]
	for i, end := range n[endRole] {
		latencies[i] = tally.Either(latencies[i], tally.Between(starts[i], end))
		starts[i] = tally.Either(starts[i], tally.Between(latencies[i], end))
	}
}

// takeFirstTokens turns first_token into TTFT. It is a moment, unless it lies
// within more of the requests as a duration.
func (n *numbers) takeFirstTokens() (asDuration bool) {
	asMoments, asDurations := 0, 0
	for i, first := range n[firstTokenRole] {
		n[ttftRole][i] = tally.Between(n[startRole][i], first)
		if ttft := n[ttftRole][i]; ttft >= 0 && ttft <= n[latencyRole][i] {
			asMoments++
		}
		if first >= 0 && first <= n[latencyRole][i] {
			asDurations++
		}
	}
	if asDurations > asMoments {
		copy(n[ttftRole], n[firstTokenRole])
	}
	return asDurations > asMoments
}

// at gives a role's number in a row. A role that has no column may have no numbers.
func (n *numbers) at(r role, row int) int64 {
	if n[r] == nil {
		return tally.Missing
	}
	return n[r][row]
}

func (n *numbers) record(row int) tally.Record {
	r := tally.Record{
		Start: n[startRole][row], TTFT: n[ttftRole][row], Latency: n[latencyRole][row], End: tally.Missing, Tokens: n[tokensRole][row],
		Prompt: n.at(promptRole, row), Cached: n.at(cachedRole, row), PromptTime: n.at(promptTimeRole, row),
	}
	if r.PromptTime > r.Latency {
		r.PromptTime = 0
	}
	return r
}

func (p *parser) tellOfTotals() {
	isTotal := func(r row) bool { return r.state == summary }
	first, count := slices.IndexFunc(p.rows, isTotal), 0
	for _, row := range p.rows[max(first, 0):] {
		if isTotal(row) {
			count++
		}
	}
	if count == 1 {
		p.shared.Warn(result.LeftOut, "Left out the summary row on "+p.rows[first].place.String()+".")
	} else if count > 1 {
		p.shared.Warn(result.LeftOut, "Left out "+strconv.Itoa(count)+" summary rows, from "+p.rows[first].place.String()+" on.")
	}
}
