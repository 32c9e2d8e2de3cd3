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
	role := f.heading(key).role
	return role != noRole && role != summaryRole || key == "columns"
}

// eachCell yields an object's plain values, and the counts in the API's usage,
// which scripts often keep.
func eachCell(b *text.Block, yield func(key, cell string)) {
	for i := range b.Fields {
		switch field := &b.Fields[i]; {
		case field.Child == nil:
			yield(field.Name, field.Text)
		case field.Name == "usage":
			for _, key := range [...]string{"completion_tokens", "output_tokens", "prompt_tokens", "input_tokens"} {
				if count := field.Child.Text(key); count != "" {
					yield("usage."+key, count)
				}
			}
		case aliases[strings.ToLower(field.Name)].role == errorRole && b.Holds(field.Name):
			yield(field.Name, "{…}")
		}
	}
}

// Fit looks at an object's keys.
func (f *Finder) Fit(b *text.Block) Fit {
	var found roles
	eachCell(b, func(key, _ string) { found.add(f.heading(key)) })
	switch {
	case found.count() == 0:
		return Unlike
	case !found.suffice():
		return Partial
	case found.clear&(1<<latencyRole) != 0 || found.has(startRole) || found.has(ttftRole) || found.has(firstTokenRole):
		return Certain
	}
	return Vague
}

// Keys lists what would be an object's headers.
func Keys(b *text.Block) (keys []string) {
	eachCell(b, func(key, _ string) { keys = append(keys, text.Unescape(key)) })
	return keys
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
	eachCell(b, func(key, cell string) {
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
	switch {
	case len(cells) == 0:
	case l.rolesOf(l.names).suffice():
		l.Whole++
		l.addRow(cells, l.Losses.Next(b.Line))
	case l.rolesOf(l.names).count() > 0:
		l.Miss(l.names)
	}
}

// Read gives the table's runs, with the settings that stand beside it in the given
// list's object.
func (l *List) Read(list *text.Block) []*finding.Finding {
	if l.Whole == 0 {
		return nil
	}
	runs := l.read()
	for around := list.Up(); around != nil; around = around.Parent {
		eachCell(around, func(key, cell string) {
			for _, run := range runs {
				if h := l.heading(key); h.role.isSetting() {
					run.Setting(h.settingName(), cell)
				}
			}
		})
	}
	return runs
}

// Columns reads {"tokens": [1, 2]}, or the {"tokens": {"0": 1, "1": 2}} of pandas.
// It gives nil for any other object.
func (f *Finder) Columns(b *text.Block) []*finding.Finding {
	var lists []*text.Block
	var headers []string
	for _, field := range b.Fields {
		if list := field.Child; list != nil && len(list.Cells) > 0 && f.heading(field.Name).role != noRole {
			lists, headers = append(lists, list), append(headers, field.Name)
		}
	}
	if !f.rolesOf(headers).suffice() {
		f.Miss(headers)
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
