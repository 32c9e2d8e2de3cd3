package summary

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/read/column"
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
	for start, end := 0, 0; start < len(items); start = end {
		first := items[start]
		for end = start + 1; end < len(items) && shareRow(first, items[end]); {
			end++
		}
		row := first.row(usesTwins)
		if slices.ContainsFunc(items[start:end], func(it *Item) bool { return metrics.LengthsDiffer(it.orZero(PromptTokens), row.Measured.PromptTokens) }) {
			row.Measured.PromptTokens = 0
		}
		r.all, firsts = append(r.all, row), append(firsts, first.Result)
		r.items[row] = items[start:end:end]
		for _, it := range items[start:end] {
			r.of[it] = row
		}
	}
	for i, told := range result.TellApart(firsts) {
		r.all[i].Settings = told.Settings
	}
	return r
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
		Kind: it.kind, Tool: it.ToolName(), IsListed: it.isOfOwnTable(),
		Path: it.Source.Path, Headings: it.Result.Headings, Batch: it.Source.batch, Origin: it.origin,
		Label: strings.TrimSpace(result.Plain(it.Result.Label)), IsPinned: it.isPinned, IsLeftOut: it.LeftOut,
		Measured: factor.Measured{
			PromptTokens: it.orZero(PromptTokens), ReplyTokens: it.orZero(ReplyTokens),
			Requests: it.orZero(Requests) + it.orZero(Failed), InFlight: it.atOnce, RequestsPerSecond: it.orZero(RequestThroughput),
			Speed:         cmp.Or(it.orZero(Throughput), it.orZero(DecodeRate)),
			HasDecodeRate: it.has(DecodeRate), HasPromptRate: it.has(PromptRate), IsPromptApart: it.Result.Tool == &tool.LlamaBench,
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

// arrange has the factors make the panels and the series.
func (s *Summary) arrange() {
	choices := s.collection.Choices
	s.rows = rowsOf(s.chosen)
	s.layout = factor.NewSurvey(s.rows.all).Arrange(factor.Choices{
		X: s.axisForLayout(), By: keysIn(choices.By), Panel: keysIn(choices.Panel), Only: factor.ParseConditions(choices.Only),
		IsOfPrompts: choices.Metric == PromptRate.Key(),
	})
	for _, refusal := range s.layout.Refused {
		s.refuse(refusal.Key, refusal.Text, refusal.Offered)
	}
	s.By, s.PanelBy, s.PanelNoun = s.layout.By, s.layout.Panel, s.layout.PanelNoun
	s.setAsideFiles()

	panels, contenders := map[*factor.Panel]*Panel{}, map[string]*Contender{}
	for _, laid := range s.layout.Panels {
		panels[laid] = &Panel{Name: laid.Name, IsOfWorkloads: laid.IsOfWorkloads, model: laid.Model}
		s.Panels = append(s.Panels, panels[laid])
	}
	s.seriesOf = make(map[*Item]*Series, len(s.chosen))
	var shown []*factor.Row
	for _, laid := range s.layout.Series {
		if contenders[laid.Contender] == nil {
			contenders[laid.Contender] = &Contender{Name: laid.Contender, Color: len(s.Contenders)}
			s.Contenders = append(s.Contenders, contenders[laid.Contender])
		}
		s.addSeries(laid, panels[laid.Panel], contenders[laid.Contender])
		shown = append(shown, laid.Rows...)
	}
	s.Settings = sharedSettings(shown)
}

func keysIn(text string) (keys []string) {
	for key := range strings.SplitSeq(text, ",") {
		if key = strings.TrimSpace(key); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

func (s *Summary) addSeries(laid *factor.Series, panel *Panel, contender *Contender) {
	series := &Series{
		Name: laid.Name, Panel: panel, Contender: contender, Kind: laid.Rows[0].Kind, Settings: sharedSettings(laid.Rows), laid: laid,
	}
	for _, row := range laid.Rows {
		series.Items = append(series.Items, s.rows.items[row]...)
	}
	slices.SortFunc(series.Items, func(a, b *Item) int { return a.ID - b.ID })
	for _, it := range series.Items {
		s.seriesOf[it] = series
	}
	for _, x := range laid.Crashes {
		series.Crashes = append(series.Crashes, &Point{X: x, IsCrashed: true})
	}
	panel.Series = append(panel.Series, series)
	contender.Series = append(contender.Series, series)
	s.Series = append(s.Series, series)
	s.items = append(s.items, series.Items...)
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

// describe words what all results share, for a picture that stands alone.
func (s *Summary) describe() {
	if len(s.Series) == 0 {
		return
	}
	phrases := []string{s.agreedOn(func(series *Series) string { return series.Items[0].toolToName() })}
	for _, name := range []string{column.Model, column.Device, column.Backend} {
		text := s.agreedOn(func(series *Series) string { return series.Settings.Get(name) })
		// A load generator's backend is only the API that it called.
		if name != column.Backend || !s.IsAll(OfRuns) {
			phrases = append(phrases, strings.TrimSuffix(text, ".gguf"))
		}
	}
	for _, phrase := range append(phrases, s.layout.Shared) {
		if phrase != "" {
			s.Shared = append(s.Shared, result.Plain(phrase))
		}
	}
}

// agreedOn gives the text that all series have, or "".
func (s *Summary) agreedOn(textOf func(*Series) string) string {
	text := textOf(s.Series[0])
	if factor.Every(s.Series, func(series *Series) bool { return textOf(series) == text }) {
		return text
	}
	return ""
}

// toolToName is "" for what was typed, or came from a user's own table.
func (it *Item) toolToName() string {
	if it.Result.Tool == nil || it.isOfOwnTable() {
		return ""
	}
	return it.Result.Tool.Name
}
