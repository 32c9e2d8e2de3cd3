package ui

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/read/examples"
)

// pasteBox takes tool output. The host reads it: see web/page/input.js.
type pasteBox struct {
	app.Compo

	Status readingStatus
	// Adds says that input joins a summary, which no example may.
	Adds       bool
	IsEmbedded bool
}

func (c *Calculator) pasteBox() app.UI {
	return &pasteBox{Status: c.paste, Adds: c.desk.HasSummary() && (c.view == nil || !c.view.IsExample), IsEmbedded: c.embedded}
}

func (p *pasteBox) Render() app.UI {
	box := app.Textarea().ID("paste").Name("paste").Rows(2).Spellcheck(false).
		Attr("autocomplete", "off").Attr("wrap", "off").Aria("describedby", "paste-message")
	message := app.P().ID("paste-message").Class("hint").Text(p.Status.message)
	if p.Status.isAsked {
		first, _, _ := strings.Cut(p.Status.message, ". ")
		box.Aria("invalid", true)
		message = app.P().ID("paste-message").Class("error").Text(strings.TrimSuffix(first, ".") + ". See the question above.")
	} else if p.Status.refused {
		box.Aria("invalid", true)
		message = app.P().ID("paste-message").Class("error").Text(p.Status.message)
	}
	label, tries := "Or paste a tool's output", each(examples.Examples, func(i int, example examples.Example) app.UI {
		return button(example.Name, loadExample, strconv.Itoa(i)).Class("quiet")
	})
	if tries = append([]app.UI{app.Text("Try")}, tries...); p.Adds {
		label, tries = "Paste more results", nil
	}
	if !p.IsEmbedded {
		tries = append(tries, app.A().Href("#measure").Text("How to measure"))
	}
	return app.Div().Class("paste").Body(
		app.Div().Class("above").Body(
			app.Label().For("paste").Text(label),
			app.Span().Class("choose").Body(
				app.Label().Class("file").Body(app.Input().Type("file").Name("file").Multiple(true), app.Span().Text("Choose or drop files")),
				button("a folder", chooseFolder, "").Class("quiet").Aria("label", "Choose a folder"),
			),
		),
		box,
		message,
		app.Div().Body(when(p.Status.isOffered, func() app.UI {
			return app.Button().Type("button").ID("offer").Text("Show what was read") // The host takes the click.
		})),
		app.P().Class("examples").Body(tries...),
		when(p.Status.progress.stage != "", p.Status.progress.render),
	)
}

func (p progress) render() app.UI {
	bar := app.Progress().Aria("label", p.stage).Max(1)
	if p.share >= 0 {
		bar.Attr("value", p.share)
	}
	return app.Div().Class("reading").Body(
		app.Span().Text(p.stage), bar,
		when(p.canCancel, func() app.UI { return button("Cancel", cancelReading, "") }),
	)
}
