package ui

import (
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/report"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// runDetails join a run's headlines once the user has asked for them.
var runDetails = []metrics.ID{
	metrics.DecodeRate, metrics.ITL, metrics.TTFT, metrics.Latency, metrics.Concurrency, metrics.GPUThroughput,
}

func (c *Calculator) figureIDs() []metrics.ID {
	ids := result.Headlines(c.outcome.Mode)
	for _, id := range runDetails {
		if c.outcome.Mode == metrics.Run && c.outcome.Wanted(id) {
			ids = append(ids, id)
		}
	}
	// With statistics, goodput stands beside its limits instead.
	if c.outcome.Values[metrics.Goodput].Known() && !c.outcome.Shown.IsCounted() {
		ids = append(ids, metrics.Goodput)
	}
	if values := c.outcome.Values; values[metrics.PromptRate].Known() && !slices.ContainsFunc(ids, func(id metrics.ID) bool { return values[id].Known() }) {
		return []metrics.ID{metrics.PromptRate} // Only the prompt was timed.
	}
	return ids
}

func (c *Calculator) results() app.UI {
	o := c.outcome
	return app.Section().Class("results").DataSet("mode", string(c.formMode())).Aria("label", "Results").Body(
		app.Div().Body(c.chooser(), app.Div().Body(c.origin()), editsEffect(o)),
		app.Div().Class("figures").Body(each(c.figureIDs(), func(_ int, id metrics.ID) app.UI { return c.figure(id) })...),
		c.explanation(),
		app.Div().Body(c.promptRate()),
		warnings(o.Warnings, ""),
		when(canProject(o), func() app.UI {
			return button("Estimate a reply of another length", project, "").Class("quiet")
		}),
	)
}

func (c *Calculator) origin() app.UI {
	if c.outcome.Mode == metrics.Estimate {
		return app.P().Class("origin").Text("A projection, not a measurement")
	}
	if !c.outcome.IsRead() {
		return nil
	}
	return app.Div().Body(
		app.P().Class("origin").Body(
			app.Text("Read from "+c.outcome.Tool.Name+" "),
			app.A().Href("#restated").Text("How it was restated"),
		),
		sentences("notes", report.Entry{Outcome: c.outcome}.Notes()),
	)
}

// editsEffect says what typing has done to a tool's result, and offers the way back.
func editsEffect(o *result.Outcome) app.UI {
	effect := o.EditsEffect()
	return app.Div().Body(when(effect != "", func() app.UI {
		return app.P().Class("edited").Body(app.Text(effect+" "), button("Undo the edits", undo, "").Class("quiet"))
	}))
}

// promptRate stands apart from the figures, as it is no speed of the reply.
func (c *Calculator) promptRate() app.UI {
	rate := c.outcome.Values[metrics.PromptRate]
	return when(rate.Known() && !slices.Contains(c.figureIDs(), metrics.PromptRate), func() app.UI {
		value := app.Strong().Text(report.Amount(metrics.PromptRate, rate))
		if !c.outcome.IsRead() { // Otherwise its restated row has the hook.
			value.DataSet("metric", string(metrics.PromptRate))
		}
		return app.P().Class("hint").Body(app.Text("The prompt was read at "), value, app.Text(". "),
			when(rate.Basis == metrics.Estimated, func() app.UI { return badge(rate.Basis) }))
	})
}

// explanation is what keeps the figures above it from being misread.
func (c *Calculator) explanation() app.UI {
	o := c.outcome
	switch {
	case o.Mode != metrics.Run && c.pending:
		return timeline(nil)
	case o.Mode != metrics.Run:
		return timeline(o.Phases)
	case o.Values[metrics.DecodeRate].Known():
		return app.P().Class("hint").Text("Throughput is all users together. One user sees the decode rate.")
	}
	return app.P().Class("hint").Text("This is all users together, and does not tell how fast one user's reply is. " +
		"For that, add the mean inter-token latency.")
}

func warnings(list []metrics.Warning, about string) app.UI {
	return app.Ul().Class("warnings").Body(each(list, func(_ int, warning metrics.Warning) app.UI {
		return app.Li().DataSet("warning", warning.Code).Body(app.Strong().Text("Warning"+about+": "), app.Text(warning.Message))
	})...)
}

func canProject(o *result.Outcome) bool {
	return o.Mode != metrics.Estimate && o.Values[metrics.DecodeRate].Known()
}
