package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/report"
	"tokenrate/app/internal/result"
)

// A label's input is named as its key in the link.
func labelName(index int) string {
	if index == 0 {
		return result.LabelKey
	}
	return strconv.Itoa(index+1) + "." + result.LabelKey
}

func labelIndex(name string) (index int, isLabel bool) {
	prefix, isLabel := strings.CutSuffix(name, result.LabelKey)
	number, _ := strconv.Atoi(strings.TrimSuffix(prefix, "."))
	return max(number-1, 0), isLabel
}

// columnHead names a result, and has what can be done with it.
type columnHead struct {
	app.Compo

	Index                     int
	Name, Title, Error        string
	Cautions                  []string
	IsBaseline, IsBeingEdited bool
}

func (c *Calculator) columnHead(index int, entry report.Entry) app.UI {
	head := &columnHead{
		Index: index, Name: entry.Name, Title: entry.Title,
		IsBaseline: index == c.report.Baseline, IsBeingEdited: c.desk.IsBeingEdited(index),
	}
	if problem := entry.Problem(result.LabelKey); problem != nil {
		head.Error = problem.Message
	}
	for _, warning := range entry.Warnings {
		head.Cautions = append(head.Cautions, warning.Code)
	}
	if slices.ContainsFunc(entry.Problems, func(p result.Problem) bool { return p.Key != result.LabelKey }) && !head.IsBeingEdited {
		head.Cautions = append(head.Cautions, "bad input")
	}
	return head
}

func (h *columnHead) Render() app.UI {
	index := strconv.Itoa(h.Index)
	name := app.Input().Type("text").Name(labelName(h.Index)).Attr("autocomplete", "off").
		Attr("placeholder", h.Name).Aria("label", "Name of result "+strconv.Itoa(h.Index+1)).Aria("describedby", "label-message-"+index)
	if h.Error != "" {
		name.Aria("invalid", true)
	}
	edit := app.UI(button("Edit", revise, index).Class("quiet").Aria("label", "Edit "+h.Name))
	if h.IsBeingEdited {
		edit = app.Span().Class("badge").Text("editing")
	}
	return app.Th().Scope("col").Body(
		app.Span().Class("unseen").Text(h.Name),
		name,
		app.P().ID("label-message-"+index).Class("error").Text(h.Error),
		app.P().Class("hint").Text(h.Title),
		app.Div().Class("controls").Body(
			app.Label().Body(
				app.Input().Type("radio").Name("baseline").Value(index).Checked(h.IsBaseline).Aria("label", "Baseline: "+h.Name),
				app.Text("Baseline"),
			),
			edit,
			button("Remove", remove, index).Class("quiet").Aria("label", "Remove "+h.Name),
		),
		when(len(h.Cautions) > 0, func() app.UI {
			return app.P().Class("caution").Text("Warnings: " + strings.Join(h.Cautions, ", "))
		}),
	)
}
