package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// figure is one result, large, with its formula folded away.
type figure struct {
	app.Compo

	ID    metrics.ID
	Label string
	// Number is empty if there is none, and Why then says why.
	Number, Unit, Why string
	Basis             metrics.Basis
	Printed           string
	Words, Numbers    string
}

func (c *Calculator) figure(id metrics.ID) app.UI {
	o := c.outcome
	value := o.Values[id]
	f := &figure{ID: id, Label: id.Label(o.Mode), Why: value.Note}
	switch {
	case c.pending:
		f.Why = "No result yet"
	case value.Known():
		f.Number, f.Unit = result.Display(id, value.Amount)
		f.Words, f.Numbers = o.Formula(id)
		if value.Basis == metrics.Estimated || o.IsRead() {
			f.Basis = value.Basis
		}
	case f.Why == "":
		f.Why = "Needs a mode."
	}
	if beside := o.Beside(id); len(beside) > 0 && !c.pending {
		f.Printed = " Printed as " + beside[0].String() + " (" + beside[0].Label + ")"
	}
	return f
}

func (f *figure) Render() app.UI {
	value := app.P().Class("value none").DataSet("metric", string(f.ID)).Text(f.Why)
	if f.Number != "" {
		value = app.P().Class("value").Body(app.Text(quantity.Group(f.Number)+" "), app.Span().Text(f.Unit))
		if f.ID != "" {
			value.DataSet("metric", string(f.ID))
		}
		if len(f.Number) > 9 {
			value.Class("long")
		}
	}
	formula := app.Details().Class("formula").Body(
		app.Summary().Body(app.Text("Formula"), app.Span().Class("unseen").Text(" for "+f.Label)),
		app.P().Text(f.Words),
		app.P().Text("= "+f.Numbers),
	)
	if f.Words == "" {
		formula = app.Details().Class("formula none")
	}
	return app.Div().Class("figure").Body(
		app.P().Class("name").Text(f.Label),
		value,
		app.P().Class("printed").Body(badge(f.Basis), app.Text(f.Printed)),
		formula,
	)
}
