package board

import (
	"slices"
	"strconv"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
	"tokenrate/app/internal/summary/sheet"
)

// The rows that are shown at first. More would slow each keystroke.
const (
	firstRows    = 120
	firstResults = 20
	furtherRows  = 200
)

func columnsOf(columns []sheet.Column) (all []handoff.Column) {
	for _, column := range columns {
		all = append(all, handoff.Column{Title: column.Title, Unit: column.Unit})
	}
	return all
}

func (b *Board) points() handoff.Table {
	s := b.summary()
	points, room := sheet.Points(s), firstRows+b.pages*furtherRows
	t := handoff.Table{Columns: columnsOf(points.Columns)}
	styles := sheet.Styles(s)
	for _, group := range points.Groups {
		series, shown := group.Series, group.Rows[:min(len(group.Rows), room)]
		if room, t.More = room-len(shown), t.More+len(group.Rows)-len(shown); len(shown) == 0 {
			continue
		}
		style := styles[series.Contender.Color]
		g := handoff.Group{Name: series.Name, Item: series.Items[0].ID, Glyph: style.Glyph(), Color: int(style)}
		for _, row := range shown {
			p := row.Point
			r := handoff.Row{Name: s.About(series, p), Cells: row.Cells}
			if len(p.Items) > 0 && (series.Whole == nil || len(series.Items) == 1) { // Requests are opened from their own table.
				r.Item, r.CanOpen = p.Items[0].ID, !p.Items[0].IsStored()
			}
			if r.Item != 0 && len(series.Points) > 1 && series.Whole == nil {
				r.Leave = handoff.OutPoint
			}
			if p.Change != nil {
				r.State = string(p.Change.Verdict)
			}
			g.Rows = append(g.Rows, r)
		}
		t.Groups = append(t.Groups, g)
	}
	return t
}

func spread(s *summary.Summary) handoff.Table {
	spread := sheet.Spread(s)
	t := handoff.Table{Columns: columnsOf(spread.Columns)}
	for _, group := range spread.Groups[:min(len(spread.Groups), firstResults)] {
		var g handoff.Group
		if len(s.Series) > 1 {
			g.Name = group.Series.Name
		}
		for _, row := range group.Rows {
			g.Rows = append(g.Rows, handoff.Row{Cells: row.Cells})
		}
		t.Groups = append(t.Groups, g)
	}
	return t
}

// results lists them one by one. The title is empty if a link brought only points.
func (b *Board) results() (t handoff.Table, title string) {
	listing := sheet.List(b.summary(), b.sortedBy, b.descending)
	if len(listing.Items) == 0 {
		return t, ""
	}
	t.Columns = columnsOf(listing.Columns)
	for i := range t.Columns {
		if t.Columns[i].Sort = "none"; i == b.sortedBy {
			t.Columns[i].Sort = map[bool]string{false: "ascending", true: "descending"}[b.descending]
		}
	}
	shown := listing.Items[:min(len(listing.Items), firstResults+b.pages*furtherRows)]
	var rows []handoff.Row
	for _, it := range shown {
		row := handoff.Row{Cells: listing.Cells(it), Origin: listing.Origin(it), Item: it.ID, Leave: handoff.Toggle, CanOpen: true}
		if row.Name = "result " + row.Cells[0]; it.LeftOut {
			row.State = "out"
		}
		rows = append(rows, row)
	}
	t.Groups, t.More = []handoff.Group{{Rows: slices.Clip(rows)}}, len(listing.Items)-len(shown)
	if b.summary().IsAll(summary.OfRequests) && len(listing.Items) > 1 {
		return t, "The " + strconv.Itoa(len(listing.Items)) + " requests"
	}
	return t, "The " + result.Plural(len(listing.Items), "result") + ", one by one"
}
