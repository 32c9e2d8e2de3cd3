// Package ui is the page: go-app components that show a [desk.Desk].
//
// Components are plain data. None has a handler of its own: events bubble to
// the Calculator, which changes the desk and renders again. See events.go.
package ui

import (
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/chart"
	"tokenrate/app/internal/desk"
	"tokenrate/app/internal/report"
	"tokenrate/app/internal/result"
)

// Calculator is the root component.
type Calculator struct {
	app.Compo

	desk *desk.Desk
	// These three follow from the desk, and are made anew on each change.
	outcome       *result.Outcome
	report        report.Report
	comparedSweep chart.Chart

	// problems are the errors on show. A new one waits for the typing to pause.
	problems []result.Problem
	pause    *time.Timer
	// linkError is why the address could not be read.
	linkError string
	// refold asks for the optional fields to be opened or shut to suit new input.
	refold bool

	paste     pasteState
	sharing   sharingState
	exporting bool
	// status is the one line that screen readers hear.
	status string

	embedded bool
	// pending marks the prerendered stand-in for results that are yet to come.
	pending bool
}

// Render implements app.Composer.
func (c *Calculator) Render() app.UI {
	return app.Main().
		OnInput(c.onInput).OnClick(c.onClick).On("focusout", c.onFocusOut).
		Body(
			app.Header().Body(
				app.H1().Text("Tokens per Second Calculator"),
				app.P().Text("Type what you measured, or paste what your tool printed."),
			),
			app.Div().Class("card").Body(
				&modes{Chosen: c.outcome.Mode},
				app.Div().Class("work").Body(c.fields(), c.results(), &pasteBox{Status: c.paste.readingStatus}),
				c.toolbar(),
			),
			// Each part keeps its place, even when empty: go-app matches children by
			// position, and would rebuild the inputs that moved.
			app.Div().Body(c.comparison()),
			app.Div().Body(c.perRequest()),
			app.Div().Body(c.restated()),
			app.Div().Body(c.pastedSweep()),
			app.P().Class("unseen").Attr("role", "status").Aria("atomic", true).Text(c.status),
		)
}

func (c *Calculator) evaluate() {
	c.report = c.desk.Report()
	c.comparedSweep, _ = chart.Sweep(c.report.Entries)
	if c.desk.IsFull() {
		c.outcome = c.desk.Current().Evaluate()
		return
	}
	c.outcome = c.report.Entries[c.desk.Opened()].Outcome
}

func section(id, title string, body ...app.UI) app.UI {
	heading := app.H2().ID(id).TabIndex(-1).Text(title)
	return app.Section().Class("panel").Aria("labelledby", id).Body(append([]app.UI{heading}, body...)...)
}

// each maps a slice to elements.
func each[T any](items []T, element func(int, T) app.UI) []app.UI {
	elements := make([]app.UI, len(items))
	for i, item := range items {
		elements[i] = element(i, item)
	}
	return elements
}

// when is app.If without the cost of building what is not shown.
func when(condition bool, element func() app.UI) app.UI {
	if !condition {
		return nil
	}
	return element()
}

func sentences(class string, lines []string) app.HTMLUl {
	return app.Ul().Class(class).Body(each(lines, func(_ int, line string) app.UI { return app.Li().Text(line) })...)
}
