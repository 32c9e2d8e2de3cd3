package board

import (
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
	"tokenrate/app/internal/summary/factor"
	"tokenrate/app/internal/summary/sheet"
)

var linkNotes = map[summary.Fit]string{
	summary.WholeResults: "The link and the exports hold the names and settings on show: edit or remove any that are private.",
	summary.OnlyPoints: "The link holds the points and statistics, but not the results behind them. " +
		"It and the exports hold the names and settings on show: edit or remove any that are private.",
	summary.NoFit: "The points do not fit in a link, so a reload will lose them. Leave some out, or download the CSV.",
}

// view is nil if there are no results.
func (b *Board) view() *handoff.View {
	if len(b.collection.Items) == 0 {
		return nil
	}
	s := b.summary()
	v := &handoff.View{
		Answer: s.Answer.String(), Menus: b.menus(), Limits: b.limits(), Settings: settings(s),
		Points: b.points(), Spread: spread(s), HasRequests: s.IsAll(summary.OfRequests) && len(s.Items()) > len(s.Series),
		Warnings: s.Warnings, Notes: s.Notes, PassedOver: b.passedOver(), Undo: b.undo, IsExample: b.isExample,
		HasLeftOut: slices.ContainsFunc(s.Items(), func(it *summary.Item) bool { return it.LeftOut }),
	}
	v.Results, v.ResultsTitle = b.results()
	if plot, ok := sheet.Plot(s); ok {
		plot.IsCompact = b.IsCompact
		v.Chart = plot.Draw(b.Width).SVG
	}
	if it := b.collection.Find(b.editing); it != nil {
		v.Editing = b.describe(it)
	}
	l, fit := s.Link(b.editing)
	if v.LinkNote = linkNotes[fit]; fit != summary.NoFit {
		if len(l.Results) == 1 && l.Opened == link.NoneOpen && !s.Items()[0].LeftOut {
			l.Opened = 0 // One result alone is shown in the calculator.
		}
		v.Link = l.String()
		l.Opened = link.NoneOpen
	}
	v.Markdown = sheet.Markdown(s, b.Address, fragmentOf(l))
	return v
}

func fragmentOf(l link.Link) string {
	if l.IsEmpty() {
		return ""
	}
	return l.String()
}

// describe tells an item from the others.
func (b *Board) describe(it *summary.Item) string {
	series, p := b.find(it)
	switch {
	case series == nil:
		return "a result that is left out"
	case series.Kind == summary.OfRequests && len(series.Items) > 1:
		return "request " + strconv.Itoa(slices.Index(series.Items, it)+1) + " of " + series.Name
	case p == nil:
		return series.Name
	case len(p.Items) > 1:
		return b.summary().About(series, p) + ", result " + strconv.Itoa(slices.Index(p.Items, it)+1) + " of " + strconv.Itoa(len(p.Items))
	}
	return b.summary().About(series, p)
}

// menus leaves out those that offer no choice.
func (b *Board) menus() []handoff.Control {
	s := b.summary()
	metric := handoff.Control{Name: link.MetricKey, Label: "Show", Text: s.Metric.Key()}
	for _, m := range s.Metrics {
		label := summary.Capital(m.Noun())
		if of, percentile := m.Split(); percentile != "" {
			label = summary.Capital(of.Noun()) + ", " + percentile
		}
		metric.Options = append(metric.Options, handoff.Option{Value: m.Key(), Label: label})
	}
	x := handoff.Control{Name: link.XKey, Label: "against", Text: string(s.X)}
	if s.PerUser {
		x.Text = string(summary.PerUserAxis)
	}
	for _, axis := range withChosen(s.Axes, summary.Axis(x.Text)) {
		x.Options = append(x.Options, handoff.Option{Value: string(axis), Label: axis.Label()})
	}
	by := handoff.Control{Name: link.ByKey, Label: "by", Text: factor.Name}
	if s.By != nil {
		by.Text = strings.Join(s.By, ",")
	}
	for _, key := range withChosen([]string{factor.Name, factor.Nothing}, by.Text) {
		by.Options = append(by.Options, handoff.Option{Value: key, Label: summary.KeyLabel(key)})
	}
	baseline := handoff.Control{Name: link.BaselineKey, Label: "Baseline"}
	for _, series := range s.Series[:min(len(s.Series), mostOptions)] {
		option := handoff.Option{Value: strconv.Itoa(series.Items[0].ID), Label: series.Name}
		if baseline.Options = append(baseline.Options, option); series == s.Baseline.Series[0] {
			baseline.Text = option.Value
		}
	}
	if len(s.Series) < 2 && s.By == nil { // By name and by nothing are then the same.
		by.Options = nil
	}
	return slices.DeleteFunc([]handoff.Control{metric, x, by, baseline}, func(c handoff.Control) bool { return len(c.Options) < 2 })
}

const mostOptions = 200

// withChosen adds a choice that a link made, and the menu would not offer.
func withChosen[T comparable](offered []T, chosen T) []T {
	if slices.Contains(offered, chosen) {
		return offered
	}
	return append(slices.Clip(offered), chosen)
}

// limits has a field for each time that the results tell, and the menu of statistics.
func (b *Board) limits() (controls []handoff.Control) {
	s := b.summary()
	for i, m := range summary.Limited {
		field := summary.LimitField(m)
		control := handoff.Control{Name: link.LimitPrefix + m.Key(), Label: m.Short(), Text: b.collection.Choices.Limits[i]}
		if control.Text == "" || quantity.IsPlain(control.Text) {
			control.Unit = field.Kind.Unit
		}
		if at := slices.IndexFunc(s.Problems, func(p result.Problem) bool { return p.Key == field.Key }); at >= 0 {
			control.Error = s.Problems[at].Message
		}
		if control.Text != "" || !s.IsAll(summary.OfTests) && slices.ContainsFunc(s.Metrics, func(known summary.Measure) bool { return known.ID() == m.ID() }) {
			controls = append(controls, control)
		}
	}
	if controls == nil {
		return nil
	}
	at := handoff.Control{Name: link.AtKey, Label: "at", Text: s.At}
	for _, statistic := range summary.Statistics {
		at.Options = append(at.Options, handoff.Option{Value: statistic, Label: statistic})
	}
	return append(controls, at)
}

func settings(s *summary.Summary) []handoff.Control {
	const name = "." + result.SettingsKey
	controls := []handoff.Control{{Name: "0" + name, Label: "All", IsLong: true, Text: s.Settings.Spell(" ")}}
	for _, series := range s.Series[:min(len(s.Series), firstRows)] {
		if own := s.OwnSettings(series); len(own) > 0 {
			controls = append(controls, handoff.Control{Name: strconv.Itoa(series.Items[0].ID) + name, Label: series.Name, IsLong: true, Text: own.Spell(" ")})
		}
	}
	return controls
}

func (b *Board) export(extension string) *handoff.File {
	s, file := b.summary(), &handoff.File{Name: "tokenrate-summary." + extension}
	switch extension {
	case "csv":
		file.Text = sheet.CSV(s)
	case "json":
		l, _ := s.Link(0)
		file.Text = sheet.JSON(s, fragmentOf(l))
	default:
		svg, ok := sheet.Picture(s)
		if !ok {
			return nil
		}
		file.Text = svg
	}
	return file
}
