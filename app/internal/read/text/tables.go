package text

import (
	"slices"
	"strings"
)

// A Table is a whole one, for readers that must see all of it to know what a cell is.
type Table struct {
	// Above has the lines of a header of several, but for the last.
	Above  []*Row
	Header *Row
	// Rows are those with as many cells as the header.
	Rows []*Row
}

// mostTableLines is far more than a table has that people read. A longer one is not handed on.
const mostTableLines = 2000

// An openTable is the run of rows that the last line was in.
type openTable struct {
	form  rowForm
	lines []lazyRow
	// body is the index of the line under its rule, or 0 if it has none.
	body      int
	hasValues bool
	// end is the number of its last line, which may be a rule. isApart says that a blank one stands above its last row.
	end     int
	isApart bool
}

func (f *RowFinder) addToTable(form rowForm, line lazyRow) {
	t := &f.table
	if form != t.form && (form.delimiter != '|' || t.form.delimiter != '|') { // Between bars, a cell may span several.
		f.endTable()
	}
	t.form, t.isApart, t.end = form, line.line > t.end+1, line.line
	if len(t.lines) <= mostTableLines {
		t.lines = append(t.lines, line)
	}
}

// passLine takes one that is no row. A table goes on past its inner rules.
func (f *RowFinder) passLine(number int, prose string) {
	if len(f.table.lines) == 0 {
		return
	}
	f.table.end = number
	if strings.HasSuffix(strings.TrimSpace(prose), "|") { // What stands left of the border is a log's.
		prose = prose[strings.IndexByte(prose, '|'):]
	}
	switch isRule := IsRule(prose); {
	case isRule && strings.HasPrefix(strings.TrimPrefix(prose, "|"), "="), !isRule && prose[0] != '|':
		f.endTable()
	case isRule && strings.Contains(prose, "|") && strings.Contains(prose, "-"):
		f.underline()
	}
}

// underline makes the last line a header, even one with numbers such as "| GPU | 3090 | 4090 |".
// People also put a rule between groups of rows, or under the first row if they have no header.
func (f *RowFinder) underline() {
	t := &f.table
	end := len(t.lines) - 1
	last := t.lines[end]
	row := last.split()
	isInBody := t.body > 0 && (end < t.body || !t.isApart && slices.ContainsFunc(row.Cells, isValue))
	if isInBody || end == mostTableLines || slices.ContainsFunc(row.Cells, startsWithFraction) {
		return
	}
	if form := t.form; t.body > 0 {
		t.lines = t.lines[:end]
		f.endTable()
		f.addToTable(form, last)
		t.end++ // the rule
	}
	if t.body = len(t.lines); f.waiting != nil && f.waiting.At == row.At {
		f.waiting = nil
		f.takeHeader(t.form, last)
	}
}

func startsWithFraction(cell string) bool {
	number := Numeral(cell)
	return strings.Count(number, ".")+strings.Count(number, ",") == 1 && !StartsWith(cell[len(number):], IsLetter)
}

func (f *RowFinder) endTable() {
	t := f.table
	f.table = openTable{lines: t.lines[:0]}
	body := max(t.body, 1)
	if !t.hasValues || len(t.lines) <= body || len(t.lines) > mostTableLines {
		return
	}
	table := &Table{Header: t.lines[body-1].split()}
	if t.body == 0 && slices.ContainsFunc(table.Header.Cells, isValue) {
		return
	}
	for i := range t.lines {
		switch row := t.lines[i].split(); {
		case i < body-1:
			table.Above = append(table.Above, row)
		case i >= body && len(row.Cells) == len(table.Header.Cells):
			row.Header, table.Rows = table.Header, append(table.Rows, row)
		}
	}
	f.FoundTable(table)
}
