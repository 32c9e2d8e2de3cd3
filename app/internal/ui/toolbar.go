package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// toolbar has the buttons under the calculator.
type toolbar struct {
	app.Compo

	Sharing           sharingState
	Exporting, HasBar bool
	// FullPage is the way out of an embedded calculator, and empty for any other.
	FullPage string
}

func (c *Calculator) toolbar() app.UI {
	bar := &toolbar{Sharing: c.sharing, Exporting: c.exporting, HasBar: len(c.outcome.Phases) > 0}
	if c.embedded {
		bar.FullPage = "index.html" + c.desk.Link().String()
	}
	return bar
}

func (t *toolbar) Render() app.UI {
	return app.Div().Class("toolbar").Body(
		app.Div().Class("buttons").Body(
			button("Copy link", copyLink, "").Class("primary"),
			button("Reset", reset, ""),
			t.furtherTools(),
		),
		t.exports(),
		app.P().Class("prompt").Text(t.Sharing.note),
		when(t.Sharing.shown, func() app.UI {
			return app.Div().Class("shown").Body(
				app.Pre().TabIndex(0).Text(t.Sharing.text),
				button("Copy", copyShown, ""),
			)
		}),
		app.P().Class("hint").Text("Nothing you enter leaves your browser. The link holds your numbers and settings: "+
			"the server never gets it, but anyone who does can read it."),
	)
}

func (t *toolbar) furtherTools() app.UI {
	if t.FullPage != "" {
		return app.Div().Class("further").Body(app.A().Href("%s", t.FullPage).Target("_blank").Rel("noopener").Text("Open in the full calculator"))
	}
	return app.Div().Class("further").Body(
		button("Keep to compare", keep, "").Class("quiet"),
		button("Embed", showEmbed, "").Class("quiet"),
		button("Export", toggleExports, "").Class("quiet").Aria("expanded", strconv.FormatBool(t.Exporting)),
	)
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
