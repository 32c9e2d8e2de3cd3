package sheet

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
	"tokenrate/app/internal/summary/factor"
)

// A Listing is the results one by one, even those that are left out.
type Listing struct {
	Columns []Column
	// Items has them all, in the order that was asked for.
	Items []*summary.Item

	summary  *summary.Summary
	measures []summary.Measure
	scales   []summary.Scale
	numbers  map[*summary.Item]int
	folder   string
}

// List sorts by a column, of which the first is the order that they came in.
func List(s *summary.Summary, column int, descending bool) Listing {
	l := Listing{summary: s, Columns: []Column{{Title: "Result"}}, Items: slices.DeleteFunc(slices.Clone(s.Items()), (*summary.Item).IsStored)}
	l.numbers = make(map[*summary.Item]int, len(l.Items))
	var paths []string
	for i, it := range l.Items {
		if l.numbers[it] = i + 1; i == 0 || it.Source != l.Items[i-1].Source {
			paths = append(paths, it.Source.Path)
		}
	}
	if l.folder = factor.SharedFolder(paths); len(paths) == 1 {
		l.folder = paths[0]
	}
	candidates := requestMeasures
	if !s.IsAll(summary.OfRequests) {
		candidates = []summary.Measure{summary.Throughput, summary.DecodeRate, summary.PromptRate, summary.TTFT, summary.PromptTokens, summary.ReplyTokens}
	}
	for _, m := range candidates {
		l.addColumn(m)
	}
	if 0 < column && column < len(l.Columns) {
		m := l.measures[column-1]
		slices.SortStableFunc(l.Items, func(a, b *summary.Item) int { // The unknown come last either way.
			if descending {
				return cmp.Compare(b.Value(m), a.Value(m))
			}
			return cmp.Compare(-b.Value(m), -a.Value(m))
		})
	} else if descending {
		slices.Reverse(l.Items)
	}
	return l
}

func (l *Listing) addColumn(m summary.Measure) {
	largest, known, estimated := 0.0, 0, 0
	for _, it := range l.Items {
		if value := it.Value(m); !math.IsNaN(value) {
			if largest, known = max(largest, value), known+1; it.IsEstimated(m) {
				estimated++
			}
		}
	}
	if scale := m.Scale(largest); known > 0 {
		l.Columns = append(l.Columns, Column{Title: m.Short(), Unit: unitOf(scale, estimated, known)})
		l.measures, l.scales = append(l.measures, m), append(l.scales, scale)
	}
}

// Cells gives an item's row.
func (l Listing) Cells(it *summary.Item) []string {
	cells := []string{strconv.Itoa(l.numbers[it])}
	for i, m := range l.measures {
		if cells = append(cells, nothing); !math.IsNaN(it.Value(m)) {
			cells[i+1] = l.scales[i].Number(it.Value(m))
		}
	}
	return cells
}

// Origin says where an item came from and how it differs. It names its file, so it stays in the page.
func (l Listing) Origin(it *summary.Item) string {
	series, place := l.summary.SeriesOf(it), strings.TrimPrefix(it.Source.Path, l.folder)
	if place == "" && len(l.summary.Series) > 1 && series != nil {
		place = series.Name
	}
	parts := []string{place, it.Result.Title}
	if it.Result.Overlapped {
		parts = append(parts, "overlapped")
	}
	if it.Result.Title == "" && series != nil {
		parts = append(parts, l.summary.SettingsOf(it).Without(series.Settings).Spell(" "))
	}
	return result.Plain(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", "))
}
