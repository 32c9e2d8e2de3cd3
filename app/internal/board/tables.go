package board

import (
	"slices"
	"strconv"

	"tokenrate/app/internal/chart"
	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
	"tokenrate/app/internal/summary/sheet"
)

// The rows that a section has at first. More would slow each keystroke.
const (
	firstWinners = 12
	firstFolded  = 120
	firstResults = 20
	furtherRows  = 200
)

// room adds the rows that were asked for.
func (b *Board) room(first int) int { return first + b.pages*furtherRows }

func (b *Board) sections(all []sheet.Section) (made []handoff.Section) {
	for _, section := range all {
		made = append(made, b.section(section))
	}
	return made
}

func (b *Board) section(s sheet.Section) handoff.Section {
	made := handoff.Section{Title: s.Title, Caption: s.Caption, More: showMore(s.More)}
	for _, t := range s.Tables {
		made.Tables = append(made.Tables, b.table(t))
	}
	return made
}

func showMore(rows int) string {
	switch {
	case rows == 0:
		return ""
	case rows <= furtherRows:
		return "Show the " + result.Plural(rows, "other row")
	}
	return "Show more of the " + result.Plural(rows, "other row")
}

func (b *Board) table(t sheet.Table) handoff.Table {
	isOfSeries := t.Groups[0].Series != nil
	made := handoff.Table{Title: t.Title, Columns: columnsOf(t.Columns), HasActions: isOfSeries}
	made.IsFlat = t.GroupTitle != "" && t.IsFlat()
	if made.IsFlat {
		made.Columns = slices.Insert(made.Columns, 0, handoff.Column{Title: t.GroupTitle, Class: textClass})
	}
	styles := sheet.Styles(b.summary())
	for _, group := range t.Groups {
		g := handoff.Group{}
		if isOfSeries {
			g = b.groupOf(group.Series, styles[group.Series.Contender.Color])
		} else if t.GroupTitle != "" {
			g.Name = group.Name
		}
		for _, row := range group.Rows {
			r := handoff.Row{}
			if isOfSeries {
				r = b.rowOf(group.Series, row.Point)
			}
			r.Cells = cellsOf(row.Cells, t.Columns)
			g.Rows = append(g.Rows, r)
		}
		made.Groups = append(made.Groups, g)
	}
	return made
}

func (b *Board) groupOf(series *summary.Series, style chart.Style) handoff.Group {
	return handoff.Group{
		Name: series.Name, Contender: series.Contender.Name, Panel: series.Panel.Name,
		Glyph: style.Glyph(), Color: style.Class(),
		Item: series.Items[0].ID, CanLeave: len(b.summary().Series) > 1,
	}
}

func (b *Board) rowOf(series *summary.Series, p *summary.Point) handoff.Row {
	r := handoff.Row{Name: b.summary().About(series, p)}
	// Requests are opened from their own table.
	if len(p.Items) > 0 && (series.Whole == nil || len(series.Items) == 1) {
		r.Item, r.CanOpen = p.Items[0].ID, !p.Items[0].IsStored()
	}
	if r.Item != 0 && len(series.Points) > 1 && series.Whole == nil {
		r.Leave = handoff.OutPoint
	}
	if p.Change != nil {
		r.State = string(p.Change.Verdict)
	}
	return r
}

// textClass sets words to the left, and lets them wrap.
const textClass = "text"

func classOf(column sheet.Column) string {
	if column.IsText {
		return textClass
	}
	return ""
}

func columnsOf(columns []sheet.Column) (all []handoff.Column) {
	for _, column := range columns {
		all = append(all, handoff.Column{Title: column.Title, Unit: column.Unit, Class: classOf(column)})
	}
	return all
}

func cellsOf(cells []sheet.Cell, columns []sheet.Column) []handoff.Cell {
	all := make([]handoff.Cell, len(cells))
	for i, cell := range cells {
		all[i] = handoff.Cell{Text: cell.Text, Standing: cell.Standing, Note: cell.Note, Class: classOf(columns[i])}
	}
	return all
}

// results lists them one by one. It is empty if a link brought only points.
func (b *Board) results() handoff.Section {
	listing := sheet.List(b.summary(), b.sortedBy, b.descending)
	count := len(listing.Items)
	if count == 0 {
		return handoff.Section{}
	}
	t := handoff.Table{Columns: columnsOf(listing.Columns), HasActions: true}
	for i := range t.Columns {
		t.Columns[i].Sort = b.sortOf(i)
	}
	var rows []handoff.Row
	for _, it := range listing.Items[:min(count, b.room(firstResults))] {
		cells := cellsOf(listing.Cells(it), listing.Columns)
		row := handoff.Row{Name: "result " + cells[0].Text, Cells: cells, Item: it.ID, Leave: handoff.Toggle, CanOpen: true}
		if it.LeftOut {
			row.State = "out"
		}
		rows = append(rows, row)
	}
	t.Groups = []handoff.Group{{Rows: rows}}
	title := "The " + result.Plural(count, "result") + ", one by one"
	if b.summary().IsAll(summary.OfRequests) && count > 1 {
		title = "The " + strconv.Itoa(count) + " requests"
	}
	return handoff.Section{Title: title, Tables: []handoff.Table{t}, More: showMore(count - len(rows))}
}

func (b *Board) sortOf(column int) string {
	switch {
	case column != b.sortedBy:
		return "none"
	case b.descending:
		return "descending"
	}
	return "ascending"
}
