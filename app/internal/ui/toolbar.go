package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/handoff"
)

// toolbar has the buttons under the calculator.
type toolbar struct {
	app.Compo

	Sharing                    sharingState
	Exporting, HasBar, CanUndo bool
	// FullPage is the way out of an embedded calculator, and empty for any other.
	FullPage string
}

// toolbar leaves the sharing to the summary, if there is one.
func (c *Calculator) toolbar() app.UI {
	switch {
	case c.place == handoff.Alone:
		return nil
	case c.showsSummary():
		return app.Div().Class("toolbar").Body(app.Div().Class("buttons").Body(button("Keep to compare", keep, ""), resetButton(c.embedded), undoButton(c.desk.CanUndoReset())))
	}
	return &toolbar{Sharing: c.sharing, Exporting: c.exporting, HasBar: len(c.outcome.Phases) > 0, CanUndo: c.desk.CanUndoReset(), FullPage: c.fullPage()}
}

func (c *Calculator) fullPage() string {
	if !c.embedded {
		return ""
	}
	return "index.html" + c.fragment()
}

func (t *toolbar) Render() app.UI {
	return app.Div().Class("toolbar").Body(
		app.Div().Class("buttons").Body(
			button("Copy link", copyLink, "").Class("primary"),
			resetButton(t.FullPage != ""),
			undoButton(t.CanUndo),
			further(t.FullPage,
				button("Keep to compare", keep, "").Class("quiet"),
				button("Embed", showEmbed, "").Class("quiet"),
				button("Export", toggleExports, "").Class("quiet").Aria("expanded", strconv.FormatBool(t.Exporting)),
			),
		),
		t.exports(),
		t.Sharing.outcome(),
		app.P().Class("hint").Text("Nothing you enter leaves your browser. The link holds your numbers and settings: "+
			"the server never gets it, but anyone who does can read it."),
	)
}

func resetButton(isEmbedded bool) app.UI {
	if isEmbedded {
		return button("Reset", restore, "")
	}
	return button("Reset", reset, "")
}

// further has the lesser buttons, or in a frame the way to them.
func further(fullPage string, buttons ...app.UI) app.UI {
	if fullPage != "" {
		buttons = []app.UI{app.A().Href("%s", fullPage).Target("_blank").Rel("noopener").Text("Open in the full calculator")}
	}
	return app.Div().Class("further").Body(buttons...)
}

func (t *toolbar) exports() app.UI {
	if !t.Exporting {
		return app.Div()
	}
	return app.Div().Class("buttons exports").Body(
		button("Copy as Markdown", copyMarkdown, ""),
		button("Download JSON", saveJSON, ""),
		button("Download CSV", saveCSV, ""),
		when(t.HasBar, func() app.UI { return button("Download the bar as SVG", saveChart, "time") }),
	)
}

func (s sharingState) outcome() app.UI {
	return app.Div().Class("shared").Body(
		when(s.embedding != nil, s.embedding.options),
		app.P().Class("prompt").Text(s.note),
		when(s.shown, func() app.UI {
			return app.Div().Class("shown").Body(app.Elem("pre").TabIndex(0).Text(s.text), button("Copy", copyShown, ""))
		}),
		when(s.embedding != nil, s.embedding.preview),
	)
}

// sharers stand beside the answer. A frame may not download.
func (s *summary) sharers() app.UI {
	return app.Div().Class("buttons").Body(
		button("Copy link", copyLink, "").Class("primary"),
		when(s.Body.Chart != "" && s.FullPage == "", func() app.UI {
			return button("Image", action(handoff.Export), "png").Aria("label", "Image: download the picture as PNG")
		}),
		button("Share", toggleExports, "").Aria("expanded", strconv.FormatBool(s.Exporting)),
	)
}

func (s *summary) exports() app.UI {
	if !s.Exporting {
		return app.Div()
	}
	buttons := []app.UI{button("Copy as Markdown", copyMarkdown, "")}
	if s.FullPage == "" {
		download := func(label, extension string) app.UI { return button(label, action(handoff.Export), extension) }
		buttons = append(buttons,
			when(s.Body.Chart != "", func() app.UI { return download("Download SVG", "svg") }),
			download("Download CSV", "csv"), download("Download JSON", "json"), button("Embed", showEmbed, ""),
		)
	}
	return app.Div().Class("buttons exports").Body(buttons...)
}

func (s *summary) toolbar() app.UI {
	first := button("Start over", startOver, "")
	if s.FullPage != "" {
		first = button("Reset", restore, "")
	}
	return app.Div().Class("toolbar").Body(
		app.Div().Class("buttons").Body(first, further(s.FullPage, button("Type a result", openCalculator, "").Class("quiet"))),
		app.P().Class("hint").Text(s.View.LinkNote),
	)
}
