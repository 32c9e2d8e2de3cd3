package table

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
)

// A Fit is how much an object looks like a row of requests.
type Fit int

// The fits.
const (
	Unlike  Fit = iota
	Partial     // it has some column, as a failed request may
	Vague       // it has a count and a total time, as has the usage that APIs report
	Certain
)

// Wants reports whether a list under a key could be a column.
func (f *Finder) Wants(key string) bool {
	h := f.heading(key)
	return h.role != noRole && h.role != summaryRole || h.isSplit || key == "columns"
}

// eachCell yields an object's plain values, the counts in the API's usage, which
// scripts often keep, and what the plan names in other objects.
func (f *Finder) eachCell(b *text.Block, yield func(key, cell string)) {
	for i := range b.Fields {
		switch field := &b.Fields[i]; {
		case field.Child == nil:
			yield(field.Name, field.Text)
		case f.Plan.reaches(field.Name):
			eachLeaf(field, "", yield)
		default:
			eachKnownPart(b, field, yield)
		}
	}
}

// eachKnownPart yields what an inner object is known to hold.
func eachKnownPart(b *text.Block, field *text.Field, yield func(key, cell string)) {
	switch inner := field.Child; {
	case field.Name == "usage":
		for _, key := range [...]string{"completion_tokens", "output_tokens", "prompt_tokens", "input_tokens", "output", "input"} {
			if count := inner.Text(key); count != "" {
				yield("usage."+key, count)
			}
		}
	case text.SameName(field.Name, "usageDetails"):
		for _, side := range [...]string{"output", "input"} {
			yield(field.Name+"."+side, sumOfDetails(inner, side))
		}
	case inner.Has("DisplayHint"): // PowerShell's Get-Date
		yield(field.Name, inner.Text("value"))
	case aliases[strings.ToLower(field.Name)].role == errorRole && b.Holds(field.Name):
		yield(field.Name, "{…}")
	}
}

// eachLeaf yields the plain values at any depth, under names such as "timing.total".
func eachLeaf(field *text.Field, prefix string, yield func(key, cell string)) {
	if field.Child == nil {
		yield(prefix+field.Name, field.Text)
		return
	}
	for i := range field.Child.Fields {
		eachLeaf(&field.Child.Fields[i], prefix+field.Name+".", yield)
	}
}

// Fit looks at an object's keys.
func (f *Finder) Fit(b *text.Block) Fit {
	var found roles
	f.eachCell(b, func(key, _ string) { found.add(f.heading(key)) })
	hasOwnTimes := found.ranks[latencyRole] >= clearRank || found.has(startRole) || found.has(ttftRole) || found.has(firstTokenRole)
	switch {
	case found.count() == 0, f.Plan.IsOfRuns():
		return Unlike
	case !found.suffice():
		return Partial
	case found.ranks[tokensRole] == chosenRank, found.ranks[latencyRole] == chosenRank,
		hasOwnTimes && (found.ranks[tokensRole] > looseRank || b.Has("completionStartTime")): // A loose name may be a tool's own.
		return Certain
	}
	return Vague
}

// A List is a table whose rows are objects or lists. Any object may bring a new
// column, as "error" often comes only with the first failure.
type List struct {
	delimited
	// Whole counts the rows that have all of a request's columns.
	Whole int
	// listAt is where the last row's list starts. Another is a file that was joined on.
	listAt int
}

// NewList starts a table at its first row.
func (f *Finder) NewList(first *text.Block) *List {
	return &List{delimited: delimited{grid: f.newGrid(first.At, first.Line)}}
}

// Add takes an object as the next row. Before the first whole row, it takes a
// failure or a number to make one.
func (l *List) Add(b *text.Block, fit Fit) {
	if b.Parent != nil && b.Parent.At != l.listAt {
		if l.listAt = b.Parent.At; l.Whole > 0 {
			l.section++
		}
	}
	isFirst := true
	l.eachCell(b, func(key, cell string) {
		c := l.column(key)
		if l.set(c, cell); isFirst {
			l.next.lead, isFirst = leadOf([]string{cell}, []*column{c}), false
		}
	})
	if fit >= Vague {
		l.Whole++
	}
	const patience = 10_000 // rows, after which this is hardly a table
	if l.Whole == 0 && (len(l.rows) == patience || l.next.state != failed && !l.hasNumbers()) {
		l.dropRow()
		return
	}
	l.endRow(l.Losses.Next(b.Line))
}

func (l *List) hasNumbers() bool {
	return slices.ContainsFunc(l.columns, func(c *column) bool { return c.role.isNumber() && c.role <= endRole && c.next != "" })
}

func (l *List) dropRow() {
	for _, c := range l.columns {
		c.next = ""
	}
	l.next, l.nextID = row{}, 0
}

// AddCells takes a list of values as the next row. Their headers are the first
// such list, or else the "columns" that pandas writes before its "data".
func (l *List) AddCells(b *text.Block) {
	cells := slices.Collect(b.EachCell())
	if l.names == nil {
		if l.names = slices.Collect(b.Parent.Up().In("columns").EachCell()); l.names == nil {
			l.names, cells = append([]string{}, cells...), nil
		}
		l.setHeaders(l.names)
	}
	if len(cells) > 0 && l.rolesOf(l.names).suffice() && !l.Plan.IsOfRuns() {
		l.Whole++
		l.addRow(cells, l.Losses.Next(b.Line))
	}
}

// Read gives the table's runs, with what stands beside it in the given list's object.
func (l *List) Read(list *text.Block) []*finding.Finding {
	if l.Whole == 0 {
		return nil
	}
	runs := l.read()
	for around := list.Up(); around != nil; around = around.Parent {
		l.eachCell(around, func(key, cell string) {
			for _, run := range runs {
				if h := l.heading(key); h.role.isSetting() {
					run.Setting(h.settingName(), cell)
				}
			}
		})
	}
	if len(runs) == 1 && list.Up() != nil {
		l.takeSummary(runs[0], list.Up())
	}
	return runs
}

// Columns reads {"tokens": [1, 2]}, or the {"tokens": {"0": 1, "1": 2}} of pandas.
// It gives nil for any other object.
func (f *Finder) Columns(b *text.Block) []*finding.Finding {
	var lists []*text.Block
	var headers []string
	for _, field := range b.Fields {
		if list := field.Child; list != nil && len(list.Cells) > 0 && f.Wants(field.Name) {
			lists, headers = append(lists, list), append(headers, field.Name)
		}
	}
	if !f.rolesOf(headers).suffice() || f.Plan.IsOfRuns() {
		return nil
	}
	if !b.Closed {
		return []*finding.Finding{finding.Refuse(b, "The file ends before its last column, so no request is whole. Get the complete file.")}
	}
	g, rests := f.newGrid(b.At, b.Line), make([]string, len(lists))
	for i, list := range lists {
		if rests[i] = string(list.Cells); strings.Count(rests[i], "\n") != strings.Count(rests[0], "\n") {
			why := "Columns " + quote(headers[0]) + " and " + quote(headers[i]) + " differ in length. Give each a value for every request."
			return []*finding.Finding{finding.Refuse(b, why)}
		}
	}
	for row := 0; rests[0] != ""; row++ {
		for i, header := range headers {
			var cell string
			cell, rests[i], _ = strings.Cut(rests[i], "\n")
			g.set(g.column(header), cell)
		}
		g.endRow(tally.Numbered(row))
	}
	return g.read()
}
