package summary

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary/factor"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// rows are the items as package factor takes them.
type rows struct {
	all   []*factor.Row
	of    map[*Item]*factor.Row
	items map[*factor.Row][]*Item
}

func rowsOf(items []*Item) rows {
	r := rows{of: make(map[*Item]*factor.Row, len(items)), items: map[*factor.Row][]*Item{}}
	var firsts []*result.Result
	usesTwins := twinsSayMore(items)
	for len(items) > 0 {
		count := 1
		for count < len(items) && shareRow(items[0], items[count]) {
			count++
		}
		r.add(items[:count:count], usesTwins)
		firsts = append(firsts, items[0].Result)
		items = items[count:]
	}
	for i, told := range result.TellApart(firsts) {
		r.all[i].Settings = told.Settings
	}
	return r
}

// add makes one row of some items. It has a prompt's length only if they all do.
func (r *rows) add(items []*Item, usesTwins bool) {
	row := items[0].row(usesTwins)
	r.all = append(r.all, row)
	r.items[row] = items
	for _, it := range items {
		r.of[it] = row
		if metrics.LengthsDiffer(it.orZero(PromptTokens), row.Measured.PromptTokens) {
			row.Measured.PromptTokens = 0
		}
	}
}

// at gives the row of each of a point's items.
func (r *rows) at(p *Point) (all []*factor.Row) {
	for _, it := range p.Items {
		all = append(all, r.of[it])
	}
	return all
}

// shareRow spares a long log a row for each request.
func shareRow(a, b *Item) bool {
	if a.IsStored() || b.IsStored() {
		return a.kind == OfRequests && a.IsStored() && b.IsStored() && a.stored.series == b.stored.series
	}
	x, y := a.Result, b.Result
	return a.kind == OfRequests && b.kind == OfRequests && a.Source == b.Source && a.marks == b.marks &&
		x.Tool == y.Tool && x.Label == y.Label && slices.Equal(x.Headings, y.Headings) &&
		slices.Equal(x.Settings, y.Settings) && slices.Equal(x.Private, y.Private)
}

func (it *Item) row(usesTwin bool) *factor.Row {
	r := &factor.Row{
		Kind:      it.kind,
		Tool:      it.ToolName(),
		IsListed:  it.isOfOwnTable(),
		Path:      it.Source.Path,
		Headings:  it.Result.Headings,
		Batch:     it.Source.batch,
		Origin:    it.origin,
		Label:     strings.TrimSpace(result.Plain(it.Result.Label)),
		IsPinned:  it.isPinned,
		IsLeftOut: it.LeftOut,
		Measured: factor.Measured{
			PromptTokens:      it.orZero(PromptTokens),
			ReplyTokens:       it.orZero(ReplyTokens),
			Requests:          it.orZero(Requests) + it.orZero(Failed),
			InFlight:          it.atOnce,
			RequestsPerSecond: it.orZero(RequestThroughput),
			Speed:             cmp.Or(it.orZero(Throughput), it.orZero(DecodeRate)),
			HasDecodeRate:     it.has(DecodeRate),
			HasPromptRate:     it.has(PromptRate),
			IsPromptApart:     it.Result.Tool == &tool.LlamaBench,
		},
	}
	if usesTwin && it.twin != nil {
		r.Path, r.Headings = it.twin.Source.Path, it.twin.Result.Headings
	}
	switch {
	case it.kind == OfLog:
		r.Apart = it.ID
	case it.kind == OfRequests && it.IsStored():
		r.Apart = it.stored.series
	case it.isBeingNamed:
		r.Apart = true
	}
	return r
}

func (it *Item) orZero(m Measure) float64 {
	if value := it.Value(m); !math.IsNaN(value) {
		return value
	}
	return 0
}

func sharedSettings(rows []*factor.Row) (shared result.Settings) {
	for i, r := range rows {
		if i == 0 {
			shared = slices.Clone(r.Settings)
		} else if !slices.Equal(r.Settings, rows[i-1].Settings) {
			shared = slices.DeleteFunc(shared, func(s result.Setting) bool { return !slices.Contains(r.Settings, s) })
		}
	}
	return shared
}
