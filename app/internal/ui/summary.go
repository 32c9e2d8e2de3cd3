package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/handoff"
)

// summaryAt gives the summary, if that is its place.
func (c *Calculator) summaryAt(isAbove bool) app.UI {
	if !c.showsSummary() || isAbove == (c.place == handoff.Below) {
		return nil
	}
	return &summary{
		View: c.view, Body: c.body, Folds: c.folds, Sharing: c.sharing, FullPage: c.fullPage(),
		Exporting: c.exporting, IsTyping: c.pause != nil,
	}
}

// summary is a component so that typing in the calculator does not build it again.
type summary struct {
	app.Compo

	// View is nil while it loads.
	View                *handoff.View
	Body                *handoff.Body
	Folds               *handoff.Folds
	Sharing             sharingState
	FullPage            string
	Exporting, IsTyping bool
}

func (s *summary) Render() app.UI {
	section, v := app.Section().Class("panel summary").Aria("label", "Summary"), s.View
	if v == nil {
		return section.Body(app.Label().Class("reading").Body(app.Text("Loading the summary"), app.Progress()))
	}
	parts := each(v.Parts, func(_ int, part handoff.Part) app.UI { return app.Span().Class(part.Class).Text(part.Text) })
	return section.Body(
		app.Div().Class("lead").Body(
			app.H2().ID("answer").TabIndex(-1).DataSet("answer", "").Body(parts...),
			app.P().Text(v.Shared),
			s.sharers(),
		),
		s.exports(),
		s.Sharing.outcome(),
		&controls{Class: "menus", Controls: v.Menus, IsTyping: s.IsTyping},
		&controls{Class: "menus", Controls: v.Limits, IsTyping: s.IsTyping},
		&showing{Body: s.Body},
		warnings(v.Warnings),
		sentences("notes", v.Notes),
		commands(v.Undo, v.Offers),
		&folds{Folds: s.Folds},
		s.toolbar(),
	)
}

// commands is a row of buttons, after some words.
func commands(words string, offers []handoff.Option) app.UI {
	buttons := each(offers, func(_ int, o handoff.Option) app.UI { return quiet(o.Label, handoff.Verb(o.Value), 0) })
	return app.Div().Class("buttons undo").Body(append([]app.UI{app.Span().Text(words)}, buttons...)...)
}

// showing is a component so that a key which gets only the answer passes it by.
type showing struct {
	app.Compo

	Body *handoff.Body
}

func (b *showing) Render() app.UI {
	sections := each(b.Body.Sections, func(_ int, s handoff.Section) app.UI { return &tables{Section: s} })
	return app.Div().Class("body").Body(
		&tables{Section: b.Body.Winners},
		app.P().Class("title").Text(b.Body.Title),
		&plot{SVG: b.Body.Chart},
		&controls{Class: "menus titling", Controls: b.Body.Titling},
		app.Div().Body(sections...),
	)
}

// folds is a component so that a keystroke passes it by.
type folds struct {
	app.Compo

	Folds *handoff.Folds
}

func (f *folds) Render() app.UI {
	all := f.Folds
	table := func(_ int, s handoff.Section) app.UI { return fold("", s.Title, &tables{Section: s}) }
	return app.Div().Class("folds").Body(append(each(all.Sections, table),
		fold("listing", all.Results.Title, &tables{Section: all.Results}),
		fold("", "Settings",
			app.P().Class("hint").Text("As name: value; name: value. A change applies when you leave its box."),
			&controls{Class: "settings", Controls: all.Settings},
		),
		fold("aside", all.AsideLine, sentences("notes", all.Asides), commands("", all.Offers)),
	)...)
}

// fold only holds its place if it has no title.
func fold(class, title string, body ...app.UI) app.UI {
	if title == "" {
		return app.Div()
	}
	return app.Details().Class(class).Body(append([]app.UI{app.Summary().Text(title)}, body...)...)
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

	Class    string
	Controls []handoff.Control
	// IsTyping holds back errors, in case the text is half typed.
	IsTyping bool
}

func (r *controls) Render() app.UI {
	var errors []app.UI
	body := each(r.Controls, func(_ int, control handoff.Control) app.UI {
		field := app.Elem("input").Attr("type", "text")
		switch {
		case control.Name == "":
			return app.Div()
		case control.Options != nil:
			field = app.Elem("select").Body(each(control.Options, func(_ int, option handoff.Option) app.UI {
				return app.Elem("option").Attr("value", option.Value).Text(option.Label)
			})...)
		case control.IsLong:
			field = app.Elem("textarea").Attr("spellcheck", "false")
		case control.Error != "" && !r.IsTyping:
			errors = append(errors, app.P().ID(control.Name+"-error").Class("error").Text(control.Error))
			field.Aria("invalid", true).Aria("describedby", control.Name+"-error")
		}
		field.Attr("name", control.Name).Attr("autocomplete", "off").DataSet("text", control.Text)
		return app.Label().Body(app.Span().Text(control.Label), field, app.Small().Text(control.Unit))
	})
	return app.Div().Class(r.Class).Body(append(body, errors...)...)
}

// plot is a component so that it is put in again only when it changes.
type plot struct {
	app.Compo

	SVG string
}

func (p *plot) Render() app.UI {
	return app.Div().Class("plot").Body(when(p.SVG != "", func() app.UI { return app.Raw(p.SVG) }))
}
