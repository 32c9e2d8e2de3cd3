package table

import (
	"cmp"
	"slices"
	"strconv"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// read turns a whole grid into runs, or into one refusal.
func (g *grid) read() (runs []*finding.Finding) {
	p := &parser{grid: g, gateway: g.gateway()}
	if p.shared = finding.New(cmp.Or(p.gateway, &tool.Table), metrics.Run, &g.start); g.first == nil {
		g.first = p
	}
	p.shared.Notes = g.notes
	n, err := p.readNumbers()
	if err != nil {
		return []*finding.Finding{finding.Refuse(&g.start, err.Error())}
	}
	for _, part := range p.parts(n) {
		f := *p.shared
		f.Notes, f.Warnings = slices.Clone(f.Notes), slices.Clone(f.Warnings)
		p.describe(&f, part)
		runs = append(runs, p.tallyRun(&f, part.rows, n))
	}
	return runs
}

func (p *parser) readNumbers() (*numbers, error) {
	if p.isElided {
		return nil, finding.Refusal("This print leaves out the table's middle rows. Save it whole, as with df.to_csv().")
	}
	if err := cmp.Or(p.choose(), p.settleOutcomes()); err != nil {
		return nil, err
	}
	p.setLabelledAside()
	if err := p.survey(); err != nil {
		return nil, err
	}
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
	p.completeTimes(n)
	return n, p.checkUnits()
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
