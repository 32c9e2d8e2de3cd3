package board

import (
	"slices"
	"strconv"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/summary"
	"tokenrate/app/internal/summary/sheet"
)

var linkNotes = map[summary.Fit]string{
	summary.WholeResults: "The link and the exports hold the names and settings on show: edit or remove any that are private.",
	summary.OnlyPoints: "The link holds the points and statistics, but not the results behind them. " +
		"It and the exports hold the names and settings on show: edit or remove any that are private.",
	summary.NoFit: "The points do not fit in a link, so a reload will lose them. Leave some out, or download the CSV.",
}

// quickPoints can be drawn within a keystroke.
const quickPoints = 40

// view is whole. It is nil if there are no results.
func (b *Board) view() *handoff.View {
	b.isHasty = false
	v := b.head()
	if v != nil {
		v.Body, v.Folds = b.body(), b.folds()
	}
	return v
}

// hastyView has only what is on show. For a large set a key gets only the answer, and the page asks again for the body.
func (b *Board) hastyView(isOfKey bool) *handoff.View {
	v := b.head()
	if v == nil {
		return nil
	}
	points := 0
	for _, series := range b.summary().Series {
		points += len(series.Points)
	}
	if !isOfKey || points <= quickPoints {
		v.Body = b.body()
	}
	return v
}

func (b *Board) body() *handoff.Body {
	s := b.summary()
	layout := sheet.Lay(s)
	body := &handoff.Body{
		Winners:  b.section(layout.Winners(b.room(firstWinners))),
		Title:    s.Title,
		Sections: b.sections(layout.Shown(b.room(sheet.Screenful))),
	}
	if plot, ok := sheet.Plot(s); ok {
		plot.IsCompact = b.IsCompact
		body.Chart = plot.Draw(b.Width).SVG
		body.Titling = []handoff.Control{b.titleField()}
	}
	return body
}

func (b *Board) folds() *handoff.Folds {
	s := b.summary()
	l, _ := s.Link(b.editing)
	l.Opened = link.NoneOpen
	return &handoff.Folds{
		Sections:    b.sections(sheet.Lay(s).Folded(b.room(firstFolded))),
		Results:     b.results(),
		HasRequests: s.IsAll(summary.OfRequests) && len(s.Items()) > len(s.Series) && len(s.Panels) == 1,
		Settings:    settings(s),
		AsideLine:   s.AsideLine(),
		Asides:      sheet.Asides(s.SetAside),
		Offers:      b.asideOffers(),
		Markdown:    sheet.Markdown(s, b.Address, fragmentOf(l)),
	}
}

// head has the answer, the controls and the link.
func (b *Board) head() *handoff.View {
	if len(b.collection.Items) == 0 {
		return nil
	}
	s := b.summary()
	v := &handoff.View{
		Answer: s.Answer.String(), Parts: partsOf(s.Answer), Shared: sheet.SharedLine(s),
		Menus:    append(slices.Clip(b.menus()), b.onlyField()),
		Limits:   append([]handoff.Control{baselineMenu(s)}, b.limits()...),
		Warnings: s.Warnings, Notes: s.Notes, Undo: b.undo, Offers: b.offers(), IsExample: b.isExample,
	}
	if it := b.collection.Find(b.editing); it != nil {
		v.Editing = b.describe(it)
	}
	l, fit := s.Link(b.editing)
	if len(l.Results) == 1 && l.Opened == link.NoneOpen && !s.Items()[0].LeftOut {
		l.Opened = 0 // One result alone is shown in the calculator.
	}
	v.Link, v.LinkNote = fragmentOf(l), linkNotes[fit]
	return v
}

// partsOf sets names off by their weight. Their quotes stay in the text, for a screen reader and the clipboard.
func partsOf(answer summary.Sentence) (parts []handoff.Part) {
	for i, part := range answer {
		if !part.IsName {
			parts = append(parts, handoff.Part{Text: part.Text})
			continue
		}
		name := handoff.Part{Text: part.Text, Class: "named"}
		if answer[i:i+1].String() == part.Text {
			parts = append(parts, name)
		} else {
			parts = append(parts, handoff.Part{Text: "“", Class: "quote"}, name, handoff.Part{Text: "”", Class: "quote"})
		}
	}
	return parts
}

// offers has the ways back from what the user has done.
func (b *Board) offers() (all []handoff.Option) {
	if b.undo != "" {
		all = append(all, offer(handoff.TakeBack, "Undo"))
	}
	if slices.ContainsFunc(b.summary().Items(), func(it *summary.Item) bool { return it.LeftOut }) {
		all = append(all, offer(handoff.BringBack, "Bring back what is left out"))
		all = append(all, offer(handoff.Discard, "Remove it for good"))
	}
	if b.collection.Choices.KeepsAll {
		all = append(all, offer(handoff.ToggleKeepAll, "Set side files aside again"))
	}
	return all
}

func offer(does handoff.Verb, label string) handoff.Option {
	return handoff.Option{Value: string(does), Label: label}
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
		number := strconv.Itoa(slices.Index(p.Items, it) + 1)
		return b.summary().About(series, p) + ", result " + number + " of " + strconv.Itoa(len(p.Items))
	}
	return b.summary().About(series, p)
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
