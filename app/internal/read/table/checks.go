package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// The speeds of one reply, in tokens/s, that show a unit to be wrong.
const (
	neverSlower  = 0.1
	rarelySlower = 3
	rarelyFaster = 10_000
)

// checkClocks refuses moments that may have turned over. Their wall time would be a day or an hour off.
func (p *parser) checkClocks(n *numbers) error {
	start, end := p.chosen[startRole], p.chosen[endRole]
	for _, c := range []*column{start, end} {
		if c == nil || !c.isOfDay && !c.isClock {
			continue
		}
		moments := slices.Sorted(slices.Values(slices.DeleteFunc(slices.Concat(n[startRole], n[endRole]), func(m int64) bool { return !tally.Known(m) })))
		for i := 1; i < len(moments); i++ {
			switch gap := moments[i] - moments[i-1]; {
			case c.isOfDay && (gap > 6*3600e9 || moments[i]-moments[0] > 12*3600e9):
				return finding.Refusal("The times of day in " + quote(c.header) + " are hours apart, so the run may pass midnight or noon. Give each time its date.")
			case c.isClock && gap > 1800e9 && moments[len(moments)-1] < 3600e9+gap/100:
				return finding.Refusal("The times in " + quote(c.header) + " have lost their hour, as happens in a spreadsheet, and it may turn. " +
					"Give each start its date, or use seconds.")
			}
		}
	}
	return nil
}

// checkUnits notes the units that were assumed. Moments share a clock, so seconds
// are no fair guess for one beside another in milliseconds.
func (p *parser) checkUnits() error {
	var bare []string
	var bareMoment, fineMoment *column
	for _, c := range p.chosen[:loadTimeRole+1] {
		switch {
		case c == nil:
		case c.isBare:
			if bare = append(bare, quote(c.header)); c.role.isMoment() {
				bareMoment = c
			}
		case c.role.isMoment() && c.hasUnit && c.unit != tally.Seconds:
			fineMoment = c
		}
	}
	if bareMoment != nil && fineMoment != nil {
		return p.ask(quote(fineMoment.header)+" has a unit, but "+quote(bareMoment.header)+" has none.", bareMoment.unitAnswers(fineMoment.unitName(), "s")...)
	}
	if bare != nil {
		p.shared.Note("With no unit given, times in " + strings.Join(bare, ", ") + " are read as seconds.")
	}
	if c := p.clock(); c != nil && c.epoch != "" && c.epoch != "seconds" {
		p.shared.Note("By their size, epoch times are read as " + c.epoch + ".")
	}
	return nil
}

// clock is the column that places the requests in time, or nil.
func (p *parser) clock() *column {
	if start := p.chosen[startRole]; start != nil {
		return start
	}
	return p.chosen[endRole]
}

// isAssumed reports whether a column's unit was, in a way that could be wrong.
func (c *column) isAssumed() bool {
	return c != nil && (c.isBare || c.epoch == "milliseconds" || c.epoch == "microseconds")
}

func (c *column) assumption() string {
	if c.isBare {
		return quote(c.header) + " has no unit, and is read as seconds."
	}
	return quote(c.header) + " has no unit, and by its size is read as " + c.epoch + "."
}

// checkSpeed holds an assumed unit or decimal mark against the speed that it gives.
func (p *parser) checkSpeed(f *finding.Finding, requests []metrics.Request) {
	var tokens, seconds float64
	isWhole := true
	for _, r := range requests {
		if r.Latency > 0 {
			tokens, seconds, isWhole = tokens+float64(r.Tokens), seconds+r.Latency, isWhole && r.Latency == float64(int64(r.Latency))
		}
	}
	const shortestInMilliseconds = 20
	speed, timer := tokens/seconds, p.chosen[latencyRole]
	if timer == nil {
		timer = cmp.Or(p.clock(), p.chosen[decodeTimeRole])
	}
	isSlow := speed < rarelySlower && seconds > shortestInMilliseconds*float64(len(requests))
	if p.doubt != nil && speed > rarelyFaster {
		f.Refusal = p.doubt().Error()
	} else if timer.isAssumed() && (isSlow || speed > rarelyFaster) {
		seen := timer.assumption() + " That gives a request " + strconv.FormatFloat(speed, 'g', 3, 64) + " tokens/s, which speaks for another unit."
		if isSlow {
			p.offer(Answer{quote(timer.header) + " is in milliseconds", timer.unitAnswers("ms")[0].Text})
		}
		if f.Warn(result.AssumedUnit, seen); isSlow && isWhole && speed < neverSlower {
			f.Refusal = p.ask(seen, timer.unitAnswers("ms", "s")...).Error()
		}
	}
}

func longestPause(requests []metrics.Request) (seconds float64) {
	byStart := slices.SortedFunc(slices.Values(requests), func(a, b metrics.Request) int { return cmp.Compare(a.Start, b.Start) })
	busyUntil := byStart[0].Start
	for _, r := range byStart {
		seconds, busyUntil = max(seconds, r.Start-busyUntil), max(busyUntil, r.Start+r.Latency)
	}
	return seconds
}

// checkStarts holds the unit of the starts against how the requests would overlap.
func (p *parser) checkStarts(f *finding.Finding, requests []metrics.Request, origin int64) {
	first, last, ok := metrics.Span(requests)
	c := p.clock()
	if !ok || c == nil || p.gateway != nil {
		return
	}
	var busy, lastStart float64
	hasFraction := false
	for _, r := range requests {
		busy, lastStart, hasFraction = busy+r.Latency, max(lastStart, r.Start-first), hasFraction || r.Start != float64(int64(r.Start))
	}
	// A spreadsheet counts days from 1900. These are the years 2015 to 2039.
	const firstDay, lastDay, longestRun = 42005e9, 51135e9, 31
	const minPause = 30 // seconds
	switch load := busy / (last - first); {
	case c.isBare && origin > firstDay && origin < lastDay && lastStart < longestRun && len(requests) > 1:
		f.Warn(result.AssumedUnit, c.assumption()+" It could as well be a spreadsheet's dates, which count days.")
	case c.isAssumed() && load < 0.02 && load > 0.0003 || c.isBare && load <= 0.0003:
		f.Warn(result.AssumedUnit, c.assumption()+" Then no request ran for over 98% of the time, which speaks for a finer unit.")
	case load < 0.5 && !p.isInterleaved && longestPause(requests) > max(minPause, (last-first)/2):
		f.Warn(result.Assumed, "No request ran for over half of the wall time, in one stretch. The rows are still read as one run.")
	case c.isOfDay || isEpoch(origin):
		if !hasFraction && origin%1e9 == 0 {
			f.Note("The start times are whole seconds. If they were rounded, the wall time may be off by one.")
		}
	}
}
