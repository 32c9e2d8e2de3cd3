package ui

import (
	"cmp"
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/report"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// restatedRow is one value beside what the tool printed for it.
type restatedRow struct {
	app.Compo

	// Hook is the row's metric, unless a figure elsewhere carries that.
	Hook         metrics.ID
	Label, Value string
	Basis        metrics.Basis
	Note         string
	Printed      []printedFigure
}

var basisNotes = map[metrics.Basis]string{metrics.Reported: "Reported.", metrics.Derived: "Derived exactly from what was reported."}

type printedFigure struct{ Label, Value, Note string }

func (c *Calculator) restated() app.UI {
	o := c.outcome
	if !o.IsRead() {
		return nil
	}
	shown := slices.Concat(c.figureIDs(), c.goodputIDs())
	var rows []app.UI
	for _, id := range o.Listed() {
		if !o.WorthListing(id) {
			continue
		}
		value := o.Values[id]
		row := &restatedRow{Label: id.Label(o.Mode), Value: report.Amount(id, value), Basis: value.Basis, Note: value.Note, Printed: printed(o.Beside(id))}
		if !slices.Contains(shown, id) {
			row.Hook = id
		}
		rows = append(rows, row)
	}
	others := slices.DeleteFunc(slices.Clone(o.Figures), func(p result.Printed) bool { return slices.Contains(o.Listed(), p.Metric()) })
	if len(others) > 0 {
		rows = append(rows, &restatedRow{Label: "Also printed", Printed: printed(others)})
	}
	return app.Div().Class("panel folded").Body(
		app.Details().ID("restated").Body(app.Summary().Text("Every value from "+o.Tool.Name+", and how it is known"), app.Elem("dl").Class("restated").Body(rows...)),
		app.Div().Class("field settings").Body(
			app.Label().For("field-settings").Text("Settings"),
			app.Textarea().ID("field-settings").Name(result.SettingsKey).Rows(1).Placeholder("model: …").Attr("autocomplete", "off").Spellcheck(false).
				Aria("describedby", "field-settings-hint"),
			app.P().ID("field-settings-hint").Class("hint").
				Text("How it was run, as name: value; name: value. The link and the exports hold these, so remove any that are private."),
		),
	)
}

func printed(figures []result.Printed) []printedFigure {
	var list []printedFigure
	for _, figure := range figures {
		list = append(list, printedFigure{figure.Label, figure.String(), report.Explain(figure)})
	}
	return list
}

func (r *restatedRow) Render() app.UI {
	value := app.Elem("strong").Text(r.Value)
	if r.Hook != "" {
		value.DataSet("metric", string(r.Hook))
	}
	return app.Div().Body(
		app.Elem("dt").Text(r.Label),
		app.Elem("dd").Body(value, estimateMark(r.Basis == metrics.Estimated)),
		app.Elem("dd").Body(append([]app.UI{app.P().Text(cmp.Or(r.Note, basisNotes[r.Basis]))}, each(r.Printed, func(_ int, p printedFigure) app.UI {
			return app.P().Body(app.Elem("strong").Text("Printed as “"+p.Label+"”: "+p.Value+". "), app.Text(p.Note))
		})...)...),
	)
}
