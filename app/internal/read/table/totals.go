package table

import (
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
)

// A lead is what a row's first cell is like. People put totals under a table, but
// "summary" is also a task and "max" a setting, so a word alone proves nothing.
type lead uint8

const (
	blankLead lead = iota
	numberedLead
	textLead
	// The words for a statistic, from those that may be anything.
	sumWord
	extremeWord
	totalWord
	averageWord
	// misplacedWord is any of them where a number belongs.
	misplacedWord
)

var leadWords = func() map[string]lead {
	all := map[string]lead{}
	for kind, words := range [...]string{
		sumWord:     "sum summary overall all count",
		extremeWord: "min minimum max maximum",
		totalWord:   "total totals subtotal grandtotal",
		averageWord: "mean average avg median std stdev stddev p50 p90 p95 p99 25% 50% 75%",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = lead(kind)
		}
	}
	return all
}()

func leadOf(cells []string, columns []*column) lead {
	first := slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
	if first < 0 {
		return blankLead
	}
	word := text.Clip(cells[first], len("grand total: "))
	if !text.IsDigit(word[0]) {
		word = compact(word)
	}
	switch kind, isWord := leadWords[word]; {
	case isWord && first < len(columns) && columns[first] != nil && columns[first].role.isNumber():
		return misplacedWord
	case isWord:
		return kind
	case first > 0:
		return blankLead
	case strings.ContainsAny(word, "0123456789"):
		return numberedLead
	}
	return textLead
}

// setLabelledAside marks the rows whose word stands where no request has one.
func (g *grid) setLabelledAside() {
	var count [misplacedWord + 1]int
	for _, row := range g.rows {
		count[row.lead]++
	}
	hasNames := count[textLead] > 0 || count[blankLead]+count[numberedLead] == 0 && count[averageWord] == 0
	for i, row := range g.rows {
		if row.lead == misplacedWord || row.lead > textLead && !hasNames {
			g.rows[i].state = summary
		}
	}
}

// A total is what some rows add up to.
type total struct{ rows, tokens, latency, lastStart, mostTokens float64 }

func (t *total) add(n *numbers, i int) {
	if n[tokensRole][i] >= 0 && n[latencyRole][i] >= 0 {
		t.rows, t.tokens, t.latency = t.rows+1, t.tokens+float64(n[tokensRole][i]), t.latency+float64(n[latencyRole][i])
		t.lastStart, t.mostTokens = max(t.lastStart, float64(n[startRole][i])), max(t.mostTokens, float64(n[tokensRole][i]))
	}
}

func near(a, b, share float64) bool { return math.Abs(a-b) <= share*b }

func (t total) isSum(tokens int64) bool { return t.rows > 1 && float64(tokens) == t.tokens }

func (t total) isMean(tokens, latency int64) bool {
	return t.rows > 1 && math.Abs(float64(tokens)-t.tokens/t.rows) <= 1 && near(float64(latency), t.latency/t.rows, 0.03)
}

// setTotalsAside marks the rows whose numbers show that they sum up the others.
// doubt is a row that is counted, though it could be their total.
func (g *grid) setTotalsAside(n *numbers) (doubt tally.Place) {
	var all, recent total
	lastPlain := -1
	for i, row := range g.rows {
		if row.state == completed && row.lead <= textLead {
			all.add(n, i)
			lastPlain = i
		}
	}
	hasStarts := slices.ContainsFunc(n[startRole], tally.Known)
	isTotal := func(i int, word lead) bool {
		tokens, latency, start := n[tokensRole][i], n[latencyRole][i], n[startRole][i]
		switch {
		case tokens < 0 || hasStarts && !tally.Known(start): // No request is like that.
			return true
		case hasStarts && float64(start) > all.lastStart && word != totalWord || all.rows == 0:
			return false
		case all.isSum(tokens) || recent.isSum(tokens):
			return !hasStarts || word == totalWord || i > lastPlain
		case i < lastPlain:
			return !hasStarts && word == averageWord && recent.isMean(tokens, latency)
		case word == extremeWord:
			return isExtreme(n, i, lastPlain)
		}
		// No average is above every request, and no total is below one.
		fitsWord := word == averageWord && float64(tokens) <= all.mostTokens || word == totalWord && !hasStarts && float64(tokens) >= all.mostTokens
		return fitsWord || g.rows[i-1].state == summary || all.isMean(tokens, latency)
	}
	for i, row := range g.rows {
		switch {
		case row.state != completed:
		case row.lead <= textLead:
			recent.add(n, i)
		case isTotal(i, row.lead):
			g.rows[i].state, recent = summary, total{}
		}
	}
	return g.setUnnamedAside(n, lastPlain, hasStarts)
}

// isExtreme reports whether a row holds the least, or the most, of both numbers in the rows above.
func isExtreme(n *numbers, row, last int) bool {
	is := func(r role, extreme func([]int64) int64) bool {
		known := slices.DeleteFunc(slices.Clone(n[r][:last+1]), func(n int64) bool { return n < 0 })
		return len(known) > 1 && near(float64(n[r][row]), float64(extreme(known)), 0.01)
	}
	return is(tokensRole, slices.Min) && is(latencyRole, slices.Min) || is(tokensRole, slices.Max) && is(latencyRole, slices.Max)
}

// setUnnamedAside looks at a last row that has no word that we know.
func (g *grid) setUnnamedAside(n *numbers, last int, hasStarts bool) (doubt tally.Place) {
	const fewest = 3 // Among fewer, a row may be their sum by chance.
	var above total
	isRound := true
	for i := range max(last, 0) {
		if g.rows[i].state == completed {
			above.add(n, i)
			isRound = isRound && n[latencyRole][i]%1e8 == 0
		}
	}
	if above.rows < fewest || tally.Known(n[startRole][last]) {
		return 0
	}
	row, tokens, latency := &g.rows[last], n[tokensRole][last], n[latencyRole][last]
	standsOut := hasStarts || row.lead != g.rows[0].lead && row.lead != g.rows[last-1].lead
	isSum := above.isSum(tokens) && near(float64(latency), above.latency, 0.001)
	switch {
	case standsOut && (above.isSum(tokens) || !hasStarts && above.isMean(tokens, latency)), isSum && !isRound:
		row.state = summary
	case isSum:
		return row.place
	}
	return 0
}
