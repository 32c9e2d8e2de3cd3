package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/report"
	"tokenrate/metrics"
)

func (c *Calculator) rearrange(does action, index int) {
	c.sharing = sharingState{}
	switch does {
	case keep:
		c.desk.Keep()
		c.sharing.note = "Kept below. Now type or paste the result to set beside it."
		if c.desk.IsFull() {
			c.sharing.note = "Eight results are kept already. Remove one to make room."
		}
		c.status = c.sharing.note
		return
	case keepAll:
		c.desk.KeepOffered()
	case revise:
		c.desk.Revise(index)
	case remove:
		c.desk.Remove(index)
	default:
		c.desk.EndComparison()
	}
	c.loaded()
}

func (c *Calculator) comparison() app.UI {
	if !c.desk.IsComparing() {
		return nil
	}
	entries := c.report.Entries
	var names, gaps []string
	var unlike []app.UI
	for _, entry := range entries {
		names = append(names, entry.Name)
		for _, gap := range entry.Gaps() {
			gaps = append(gaps, entry.Name+": "+gap)
		}
		unlike = append(unlike, warnings(entry.Against.Warnings, " on "+entry.Name))
	}
	table := app.Table().Class("stacking comparison").Body(
		app.THead().Body(app.Tr().Body(append([]app.UI{app.Td()}, each(entries, c.columnHead)...)...)),
		app.TBody().Body(each(c.report.Rows(), func(_ int, row report.Row) app.UI { return &comparedRow{Row: row, Names: names} })...),
	)
	return section("comparison", "Comparison",
		app.P().Class("hint").Text(c.comparisonHint()),
		table,
		sentences("gaps", gaps),
		app.Div().Body(unlike...),
		app.Div().Class("charts wide").Body(when(c.comparedSweep.SVG != "", func() app.UI { return picture(c.comparedSweep) })),
		app.Div().Class("buttons").Body(button("End the comparison", endComparison, "")),
	)
}

func (c *Calculator) comparisonHint() string {
	switch {
	case c.desk.IsFull():
		return "Eight results are kept, so the one in the calculator is not among them. Remove one to make room."
	case !c.report.Compared:
		return "Type or paste another result above, and it appears here beside this one."
	}
	return "Ratios are over the baseline. Type in a heading to name its result. " + report.NoSignificance
}

// comparedRow is one metric across the results.
type comparedRow struct {
	app.Compo

	Row   report.Row
	Names []string
}

func (r *comparedRow) Render() app.UI {
	direction := ""
	if r.Row.Better != "" {
		direction = r.Row.Better + " is better"
	}
	head := app.Th().Scope("row").Body(app.Text(r.Row.Label+" "), app.Small().Text(direction))
	return app.Tr().Body(append([]app.UI{head}, each(r.Row.Cells, func(i int, cell report.Cell) app.UI {
		return &comparedCell{Cell: cell, Name: r.Names[i]}
	})...)...)
}

type comparedCell struct {
	app.Compo

	Cell report.Cell
	Name string
}

func (c *comparedCell) Render() app.UI {
	return app.Td().DataSet("column", c.Name).Body(
		app.Text(c.Cell.Value+" "),
		when(c.Cell.Estimated, func() app.UI { return badge(metrics.Estimated) }),
		app.Small().Class(c.Cell.Verdict).Text(c.Cell.Standing()+" "),
		app.Small().Text(c.Cell.Qualifiers()),
	)
}
