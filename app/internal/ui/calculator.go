// Package ui is the page: go-app components that show a [desk.Desk].
//
// Components are plain data. None has a handler of its own: events bubble to
// the Calculator, which changes the desk and renders again. See events.go.
package ui

import (
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/desk"
	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/snippet"
)

// Calculator is the root component.
type Calculator struct {
	app.Compo

	desk *desk.Desk
	// outcome follows from the desk, and is made anew on each change.
	outcome *result.Outcome
	// view is the summary as the worker last gave it, or nil. isFollowed says that a link did.
	view       *handoff.View
	place      handoff.Place
	isFollowed bool
	// body and folds are those of the last view that had them.
	body  *handoff.Body
	folds *handoff.Folds
	// synced is the view whose text the summary's controls last got.
	synced *handoff.View

	// problems are the errors on show. A new one waits for the typing to pause.
	problems []result.Problem
	pause    *time.Timer
	// linkError is why the address could not be read.
	linkError string
	// refold asks for the optional fields to be opened or shut to suit new input.
	refold bool
	// unfoldListing asks for the summary's requests to be shown, and focus for the keyboard to move.
	unfoldListing bool
	focus         string

	paste   readingStatus
	asking  askingState
	cleared cleared
	// units has those that were picked for the fields on show, by key.
	units     map[string]string
	sharing   sharingState
	exporting bool
	// embedChoices outlast the Embed button's panel, which an edit closes.
	embedChoices snippet.Choices
	// status is the one line that screen readers hear.
	status string

	embedded bool
	// pending marks the prerendered stand-in for results that are yet to come.
	pending bool
}

// Render implements app.Composer.
func (c *Calculator) Render() app.UI {
	isOnShow := c.place != handoff.Alone
	hasDetails := isOnShow && !c.isCompact()
	isAskedAside := c.asking.question != nil && c.asking.question.IsAside
	part := func(element func() app.UI) app.UI {
		if !isOnShow {
			return app.Div()
		}
		return element()
	}
	return app.Main().
		OnInput(c.onInput).OnChange(c.onChange).OnClick(c.onClick).On("focusout", c.onFocusOut).
		Body(
			app.Elem("header").Body(
				app.Elem("h1").Text("Tokens per Second Calculator"),
				app.P().Text("Type what you measured, or paste what your tool printed."),
			),
			// Each part keeps its place, even when empty: go-app matches children by
			// position, and would rebuild the inputs that moved.
			app.Div().Body(when(!isAskedAside, c.question)),
			app.Div().Body(c.summaryAt(true)),
			app.Div().Class("card").ID("calculator").TabIndex(-1).Body(
				app.Div().Body(c.banner()),
				part(func() app.UI { return &modes{Chosen: c.outcome.Mode} }),
				c.work().Body(part(c.fields), part(c.chosenResults), c.pasteBox()),
				c.toolbar(),
			),
			app.Div().Body(c.summaryAt(false)),
			app.Div().Class("below-answer").Body(when(isAskedAside, c.question)),
			app.Div().Body(when(hasDetails, c.perRequest)),
			app.Div().Body(when(hasDetails, c.restated)),
			app.P().Class("unseen").Attr("role", "status").Aria("atomic", true).Text(c.status),
		)
}

func (c *Calculator) evaluate() { c.outcome = c.desk.Current().Evaluate() }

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
