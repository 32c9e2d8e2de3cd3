package ui

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/report"
	"tokenrate/metrics"
)

// chooser lists the results of an input that had several.
type chooser struct {
	app.Compo

	// Choices is a pointer so that go-app compares a long list in no time.
	Choices       *[]choice
	Chosen, Total int
}

type choice struct{ name, figures string }

func choicesOf(entries []report.Entry) *[]choice {
	var choices []choice
	for i, entry := range entries {
		var figures []string
		for _, shown := range []struct {
			id     metrics.ID
			suffix string
		}{{metrics.Tokens, ""}, {metrics.OutputThroughput, " in all"}, {metrics.DecodeRate, " decoding"}} {
			if value := entry.Values[shown.id]; value.Known() {
				figures = append(figures, report.Amount(shown.id, value)+shown.suffix)
			}
		}
		if rate := entry.Values[metrics.PromptRate]; figures == nil && rate.Known() {
			figures = append(figures, report.Amount(metrics.PromptRate, rate)+" on the prompt")
		}
		choices = append(choices, choice{strconv.Itoa(i+1) + ". " + cmp.Or(entry.Title, entry.Tool.Name), strings.Join(figures, " · ")})
	}
	return &choices
}

func (c *Calculator) chooser() app.UI {
	if c.paste.total < 2 {
		return app.Div()
	}
	return &chooser{Choices: c.paste.choices, Chosen: c.desk.Chosen(), Total: c.paste.total}
}

func (l *chooser) Render() app.UI {
	title, all := strconv.Itoa(l.Total)+" results", "Compare them"
	if listed := len(*l.Choices); listed < l.Total {
		title = "The first " + strconv.Itoa(listed) + " of " + title + " (tokenrate read gives all)"
	}
	if l.Total > link.MaxCompared {
		all = "Compare the first eight"
	}
	return app.Div().Class("chooser").Body(
		app.Div().Class("above").Body(app.Strong().ID("chooser").Text(title), button(all, keepAll, "").Class("quiet")),
		app.Div().Attr("role", "radiogroup").Aria("labelledby", "chooser").Body(each(*l.Choices, func(i int, item choice) app.UI {
			return app.Label().Body(
				app.Input().Type("radio").Name("result").Value(i).Checked(i == l.Chosen),
				app.Span().Body(app.Text(item.name+" "), app.Small().Text(item.figures)),
			)
		})...),
	)
}
