package table

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// choose picks the columns to read, or says which is ambiguous.
func (p *parser) choose() error {
	numbers := slices.DeleteFunc(slices.Clone(p.columns), func(c *column) bool { return !c.role.isNumber() || p.gatewayIgnores(c) })
	for _, c := range numbers {
		if best := p.chosen[c.role]; best == nil || best.rank < c.rank {
			p.chosen[c.role] = c
		}
	}
	for _, c := range numbers {
		if err := p.checkRival(c); err != nil {
			return err
		}
	}
	switch ttft, first := p.chosen[ttftRole], p.chosen[firstTokenRole]; {
	case ttft == nil || first == nil:
	case first.rank == chosenRank && ttft.rank < chosenRank:
		p.chosen[ttftRole] = nil
	default:
		p.chosen[firstTokenRole] = nil
	}
	for r := promptTimeRole; r <= loadTimeRole; r++ {
		if c := p.chosen[r]; c != nil && (c.hasOddUnit || r == decodeTimeRole && !p.rolesOf(p.headers()).timesDecoding()) {
			p.chosen[r] = nil
		}
	}
	if p.clock() == nil {
		return p.explainNoClock()
	}
	return nil
}

// checkRival holds a column against the one that was chosen for its role.
func (p *parser) checkRival(c *column) error {
	switch best, label := p.chosen[c.role], names[c.role].label; {
	case c.role > endRole:
	case c == best && c.hasOddUnit:
		return p.ask("The unit of "+quote(c.header)+" cannot be read.", c.unitAnswers("s", "ms", "min")...)
	case c == best, best.rank == chosenRank, c.cells.String() == best.cells.String() && c.unit == best.unit:
	case c.rank < best.rank:
		p.shared.Note("The " + label + " column is " + quote(best.header) + ", not " + quote(c.header) + ".")
	default:
		return p.ask("Both "+quote(best.header)+" and "+quote(c.header)+" could be the "+label+" column.",
			best.answerAs(c.role), c.answerAs(c.role))
	}
	return nil
}

// explainNoClock is for a table with no starts. If it has one row for each load and a
// time such as "duration", its rows may be runs, so it asks.
func (p *parser) explainNoClock() error {
	isOfRuns := func(c *column) bool { return c.role == loadRole && len(c.texts)-1 == len(p.rows) && len(p.rows) > 1 }
	if c := p.chosen[latencyRole]; c != nil && c.rank < clearRank && p.Plan.rowKind() == "" && slices.ContainsFunc(p.columns, isOfRuns) {
		return p.ask("This table may have a row for each run, in which "+quote(c.header)+" is the wall time, or a row for each request.", rowAnswers...)
	}
	for _, name := range slices.Sorted(maps.Keys(p.byName)) {
		if strings.HasPrefix(compact(name), "timestamp") {
			p.shared.Note(quote(name) + " could be a start or an end, so it is not read. Say which it is to get the wall time.")
		}
	}
	return nil
}

// settleOutcomes asks about a status column in which no word is known, since every request would count as failed.
func (p *parser) settleOutcomes() error {
	for _, c := range p.columns {
		isUnderstood := func(word string) bool { return p.Plan.isUnderstood(c.role, word) }
		completes := func(word string) bool { return p.Plan.outcome(c.role, word) == completed }
		if unknown := slices.DeleteFunc(slices.Clone(c.words), isUnderstood); c.role != errorRole && len(unknown) > 0 && !slices.ContainsFunc(c.words, completes) {
			return p.ask("It is not clear whether "+quote(unknown[0])+" in "+quote(c.header)+" means that a request completed.", wordAnswers(unknown[0])...)
		}
	}
	if p.gateway != nil {
		p.setCallsAside()
		return nil
	}
	for i := range p.rows {
		if row := &p.rows[i]; row.isUnstated {
			row.state, p.firstFailure = max(row.state, failed), cmp.Or(p.firstFailure, "its blank status")
		}
	}
	return nil
}
