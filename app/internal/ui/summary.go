package ui

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/handoff"
)

// summaryAt gives the summary, if that is its place.
func (c *Calculator) summaryAt(isAbove bool) app.UI {
	if !c.showsSummary() || isAbove == (c.place == handoff.Below) {
		return nil
	}
	return &summary{View: c.view, Sharing: c.sharing, FullPage: c.fullPage(), IsTyping: c.pause != nil}
}

// summary is a component so that typing in the calculator does not build it again.
type summary struct {
	app.Compo

	// View is nil while it loads.
	View     *handoff.View
	Sharing  sharingState
	FullPage string
	IsTyping bool
}

func (s *summary) Render() app.UI {
	section, v := app.Section().Class("panel summary").Aria("label", "Summary"), s.View
	if v == nil {
		return section.Body(app.Label().Class("reading").Body(app.Text("Loading the summary"), app.Progress()))
	}
	lead, rest := v.Answer, ""
	if end := strings.Index(lead, ". "); end > 0 {
		lead, rest = lead[:end+1], lead[end+1:]
	}
	return section.Body(
		app.H2().ID("answer").TabIndex(-1).DataSet("answer", "").Body(app.Text(lead), app.Span().Text(rest)),
		&controls{Class: "menus", Controls: v.Menus},
		&controls{Class: "menus", Title: "Limits", Controls: v.Limits, IsTyping: s.IsTyping},
		&plot{SVG: v.Chart},
		warnings(v.Warnings),
		sentences("notes", v.Notes),
		sentences("notes passed", v.PassedOver),
		app.Div().Class("buttons undo").Body(
			when(v.Undo != "", func() app.UI { return app.P().Body(app.Text(v.Undo+" "), quiet("Undo", handoff.TakeBack, 0)) }),
			when(v.HasLeftOut, func() app.UI { return quiet("Bring back what is left out", handoff.BringBack, 0) }),
			when(v.HasLeftOut, func() app.UI { return quiet("Remove it for good", handoff.Discard, 0) }),
		),
		&table{Title: "Points", Table: v.Points},
		&table{Title: "Spread of the requests", Table: v.Spread},
		app.Div().Body(when(v.ResultsTitle != "", func() app.UI {
			return app.Details().Class("listing").Body(app.Summary().Text(v.ResultsTitle), &table{Title: v.ResultsTitle, Table: v.Results})
		})),
		app.Details().Body(
			app.Summary().Text("Settings"),
			app.P().Class("hint").Text("As name: value; name: value. A change applies when you leave its box."),
			&controls{Class: "settings", Controls: v.Settings},
		),
		s.toolbar(),
	)
}

// banner says how the calculator stands to the summary.
func (c *Calculator) banner() app.UI {
	if !c.desk.HasSummary() || c.place == handoff.Alone {
		return nil
	}
	says := "Type or paste a result, and it joins the summary."
	if c.desk.IsKept() {
		says = "Kept. Now type or paste the result to set beside it."
	} else if c.desk.Editing() != 0 && c.view != nil && c.view.Editing != "" {
		says = "This is " + c.view.Editing + ". The summary follows your edits."
	}
	return app.P().Class("banner").Body(app.Span().Text(says), button("Back to the summary", closeCalculator, "").Class("quiet"))
}

// controls is a row of the summary's menus and fields. Their text is set by [Calculator.syncInputs].
type controls struct {
	app.Compo

	Class, Title string
	Controls     []handoff.Control
	// IsTyping holds back errors, in case the text is half typed.
	IsTyping bool
}

func (r *controls) Render() app.UI {
	row := app.Div().Class(r.Class)
	if len(r.Controls) == 0 {
		return row
	}
	var errors []string
	body := each(r.Controls, func(_ int, control handoff.Control) app.UI {
		field := app.Elem("input").Attr("type", "text")
		switch {
		case control.Options != nil:
			field = app.Elem("select").Body(each(control.Options, func(_ int, option handoff.Option) app.UI {
				return app.Elem("option").Attr("value", option.Value).Text(option.Label)
			})...)
		case control.IsLong:
			field = app.Elem("textarea").Attr("spellcheck", "false")
		case control.Error != "" && !r.IsTyping:
			errors = append(errors, control.Error)
			field.Aria("invalid", true).Aria("describedby", "limit-errors")
		}
		field.Attr("name", control.Name).Attr("autocomplete", "off").DataSet("text", control.Text)
		return app.Label().Body(app.Span().Text(control.Label), field, app.Small().Text(control.Unit))
	})
	if r.Title == "" {
		return row.Body(body...)
	}
	body = append([]app.UI{app.Span().Text(r.Title)}, body...)
	return row.Attr("role", "group").Aria("label", r.Title).Body(append(body, sentences("error", errors).ID("limit-errors"))...)
}

// plot is a component so that it is put in again only when it changes.
type plot struct {
	app.Compo

	SVG string
}

func (p *plot) Render() app.UI {
	return app.Div().Class("plot").Body(when(p.SVG != "", func() app.UI { return app.Raw(p.SVG) }))
}
