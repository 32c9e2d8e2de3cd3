package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/result"
)

// table is one of the summary's. Where it is too wide, it scrolls by itself.
type table struct {
	app.Compo

	Title string
	Table handoff.Table
}

func (t *table) Render() app.UI {
	if len(t.Table.Groups) == 0 {
		return app.Div()
	}
	columns, first := t.Table.Columns, t.Table.Groups[0]
	hasActions := first.Item != 0 || first.Rows[0].Item != 0
	heads := each(columns, func(i int, column handoff.Column) app.UI {
		head, title := app.Th().Scope("col"), app.Text(column.Title)
		if column.Sort != "" {
			head, title = head.Aria("sort", column.Sort), quiet(column.Title, handoff.Sort, i)
		}
		return head.Body(title, app.Small().Text(" "+column.Unit))
	})
	if hasActions {
		heads = append(heads, app.Th().Scope("col").Body(app.Span().Class("unseen").Text("Actions")))
	}
	body := each(t.Table.Groups, func(_ int, g handoff.Group) app.UI {
		return &group{Group: g, Width: len(heads), HasActions: hasActions, CanLeave: len(t.Table.Groups) > 1}
	})
	return app.Div().Body(
		app.Div().Class("scroller").TabIndex(0).Attr("role", "region").Aria("label", t.Title).Body(
			app.Table().Body(append([]app.UI{app.THead().Body(app.Tr().Body(heads...))}, body...)...),
		),
		when(t.Table.More > 0, func() app.UI {
			return quiet("Show more of the "+result.Plural(t.Table.More, "other row"), handoff.More, 0)
		}),
	)
}

// group is a series' rows, under its name.
type group struct {
	app.Compo

	Group                handoff.Group
	Width                int
	HasActions, CanLeave bool
}

func (g *group) Render() app.UI {
	series := g.Group
	rows := each(series.Rows, func(_ int, r handoff.Row) app.UI { return &row{Row: r, HasActions: g.HasActions} })
	if series.Name == "" {
		return app.TBody().Body(rows...)
	}
	body, head := app.TBody(), app.Div().Text(series.Name)
	if series.Item != 0 {
		body.DataSet("series", series.Name)
		head = app.Div().Body(
			app.Span().Class("series"+strconv.Itoa(series.Color)).Aria("hidden", true).Text(series.Glyph),
			app.Span().Class("unseen").Text(series.Name),
			app.Input().Type("text").Name(strconv.Itoa(series.Item)+"."+result.LabelKey).DataSet("text", series.Name).
				Attr("autocomplete", "off").Spellcheck(false).Aria("label", "Name of the series"),
			when(g.CanLeave, func() app.UI {
				return quiet("Leave out", handoff.OutSeries, series.Item).Aria("label", "Leave out all of "+series.Name)
			}),
		)
	}
	return body.Body(append([]app.UI{app.Tr().Body(app.Th().Scope("rowgroup").ColSpan(g.Width).Body(head))}, rows...)...)
}

type row struct {
	app.Compo

	Row        handoff.Row
	HasActions bool
}

func (r *row) Render() app.UI {
	row, leave := r.Row, "Leave out"
	if row.State == "out" {
		leave = "Bring back"
	}
	cells := each(row.Cells, func(i int, text string) app.UI {
		if i == 0 && row.Origin != "" {
			return app.Td().Body(app.Text(text+" "), app.Small().Text(row.Origin))
		}
		return app.Td().Text(text)
	})
	if r.HasActions {
		cells = append(cells, app.Td().Body(
			when(row.CanOpen, func() app.UI { return quiet("Open", handoff.Open, row.Item).Aria("label", "Open "+row.Name) }),
			when(row.Leave != "", func() app.UI { return quiet(leave, row.Leave, row.Item).Aria("label", leave+" "+row.Name) }),
		))
	}
	return app.Tr().DataSet("state", row.State).Body(cells...)
}

// quiet is a button that gives the summary a command.
func quiet(label string, does handoff.Verb, item int) app.HTMLButton {
	return button(label, action(does), strconv.Itoa(item)).Class("quiet")
}
