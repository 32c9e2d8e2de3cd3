package finding

import (
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/read/total"
	"tokenrate/metrics"
)

// claimAbove reads the label of "Average eval rate: 9", of the same under a heading, and of {"mean": {…}}.
func claimAbove(b *text.Block) string {
	const longest = 30
	label := b.Name
	if !b.IsObject {
		above := strings.TrimRight(b.Before, " \n:=-#")
		above = above[max(0, len(above)-longest-1):]
		label = above[strings.LastIndexByte(above, '\n')+1:]
	}
	if label == "" || len(label) > longest || strings.ContainsAny(label, "|=") { // That is a log's.
		return ""
	}
	return column.Claim(label)
}

// summed are the figures by which a finding is held against those above it.
var summed = [...]metrics.ID{metrics.Tokens, metrics.Elapsed, metrics.DecodeRate, metrics.OutputThroughput}

// withoutTotals drops what a script has worked out from the results above it.
func withoutTotals(all []*Finding) []*Finding {
	var kept, totals []*Finding
	// A total is of all of a tool's results so far, or of those since the last total.
	var whole, recent, group [len(summed)]total.Span
	for _, f := range all {
		if len(kept) > 0 && kept[len(kept)-1].Tool.Source != f.Tool.Source {
			clear(whole[:])
			clear(recent[:])
		}
		if recent != [len(summed)]total.Span{} {
			group = recent
		}
		figures := f.summedFigures()
		suspect := total.Suspect{Claim: f.Claim, IsLast: true, Figures: figures[:]}
		if f.Claim != "" && (suspect.SumsUp(group[:]) == total.Yes || suspect.SumsUp(whole[:]) == total.Yes) {
			totals = append(totals, f)
			clear(recent[:])
			continue
		}
		for i, n := range figures {
			if n.Known() {
				whole[i].Add(n.Float())
				recent[i].Add(n.Float())
			}
		}
		kept = append(kept, f)
	}
	if totals != nil {
		leaveOut(kept, totals, "figure", " An average or a best is no further result.")
	}
	return kept
}

// summedFigures prefers what the tool printed, since that is what a script would average.
func (f *Finding) summedFigures() (figures [len(summed)]quantity.Number) {
	for i, id := range summed {
		figures[i] = f.Figure(id).Amount.Or(f.Amount(id))
	}
	return figures
}
