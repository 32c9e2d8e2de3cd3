// Package comparison takes apart the tables that people make to compare runs. Such
// a table has a tool's labels along one side, and a row or a column for each run.
//
// The package knows no tool. A [Dialect] says which labels are measures.
package comparison

import (
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/text"
)

// A Measure is what a label stands for.
type Measure struct {
	// Key is the dialect's name for it, and "" if the label is no measure.
	Key string
	// Unit is the one that its values are given in.
	Unit Unit
	// IsExact says that the label is the tool's own, word for word.
	IsExact bool
	// Variant is the words of a label such as "tg128 (Vulkan)" that name a run.
	Variant string
}

// A Dialect knows one tool's labels.
type Dialect func(Label) Measure

// A Run is one row or column.
type Run struct {
	At, Line int
	// Names say how it was run. They are fit to be settings.
	Names []text.Field
	// Title tells it from the table's others.
	Title  string
	Values []Value
	// Unread is the line of a cell that has digits and is no plain number, or 0.
	Unread int

	isDerived bool
}

// A Value is a cell that was read.
type Value struct {
	Measure
	At int
	// Mean and SD are plain numerals in the measure's unit. SD may be "".
	Mean, SD string
	// IsProven says that a unit or a ± shows it to be a measurement.
	IsProven bool
}

// Block gives the run's values by their keys.
func (r *Run) Block() *text.Block {
	b := &text.Block{At: r.At, Line: r.Line, Closed: true}
	for _, v := range r.Values {
		b.Fields = append(b.Fields, text.Field{Name: v.Key, Text: v.Mean})
	}
	return b
}

// Name gives the text under one of the run's names, or "".
func (r *Run) Name(name string) string { return (&text.Block{Fields: r.Names}).Text(name) }

// A reading is the work on one table.
type reading struct {
	*text.Table
	dialect Dialect
	// marks has the decimal marks that its numbers show.
	marks       quantity.Marks
	isAmbiguous bool
}

// Runs gives a table's runs, without the differences and means beside them. It gives
// none if the table has no label of the dialect, or could be read in several ways.
func Runs(table *text.Table, dialect Dialect) []*Run {
	r := reading{Table: table, dialect: dialect}
	runs := r.byRow()
	if runs == nil {
		runs = r.byColumn()
	}
	if r.isAmbiguous {
		return nil
	}
	var kept []*Run
	for _, run := range runs {
		if !run.isDerived && (run.Values != nil || run.Unread > 0) && !run.isRatioOf(kept) {
			kept = append(kept, run)
		}
	}
	return kept
}

// A term is a label, with the measure that it stands for.
type term struct {
	Label
	Measure
}

func (r *reading) termOf(cell string) term {
	label := ReadLabel(cell)
	return term{label, r.dialect(label)}
}

func isMeasure(t term) bool { return t.Key != "" }

// byRow reads a table with the labels in its header. What stands left of them names a run.
func (r *reading) byRow() (runs []*Run) {
	terms := make([]term, len(r.Header.Cells))
	for i, cell := range r.Header.Cells {
		terms[i] = r.termOf(cell)
	}
	first := slices.IndexFunc(terms, isMeasure)
	if first < 0 {
		return nil
	}
	r.marks = marksOf(r.Rows)
	var left []string
	for _, row := range r.Rows {
		run := &Run{At: row.At, Line: row.Line}
		left = fillDown(row.Cells[:first], left)
		run.nameBy(r.Header.Cells, left)
		for i := first; i < len(terms); i++ {
			r.take(run, terms[i], row, i)
		}
		runs = append(runs, run)
	}
	return runs
}

// byColumn reads a table with the labels in a column. What stands left of them names a group of runs.
func (r *reading) byColumn() (runs []*Run) {
	labels := r.labelColumn()
	if labels < 0 {
		return nil
	}
	r.marks = marksOf(r.Rows)
	columns, groups := r.runColumns(labels), map[string][]*Run{}
	var left []string
	for _, row := range r.Rows {
		left = fillDown(row.Cells[:labels], left)
		key := strings.Join(left, "|")
		if groups[key] == nil {
			for _, i := range columns {
				run := &Run{At: row.At + i, Line: row.Line}
				run.nameBy(r.Header.Cells, left)
				run.nameByHeading(r.Header.Cells[labels], r.Header.Cells[i])
				groups[key], runs = append(groups[key], run), append(runs, run)
			}
		}
		t := r.termOf(row.Cells[labels])
		for i, run := range groups[key] {
			r.take(run, t, row, columns[i])
		}
	}
	return slices.DeleteFunc(runs, (*Run).isConstant)
}

func (r *reading) labelColumn() int {
	const mostNames = 16
	for i := range min(len(r.Header.Cells)-1, mostNames) {
		if slices.ContainsFunc(r.Rows, func(row *text.Row) bool {
			return text.StartsWith(row.Cells[i], text.IsLetter) && isMeasure(r.termOf(row.Cells[i]))
		}) {
			return i
		}
	}
	return -1
}

// runColumns lists those right of the labels. If some say "t/s", the others are something else.
func (r *reading) runColumns(labels int) []int {
	var plain, rates []int
	for i := labels + 1; i < len(r.Header.Cells); i++ {
		switch heading := ReadLabel(r.Header.Cells[i]); {
		case heading.Unit == TokenRate:
			rates = append(rates, i)
		case heading.IsOtherMeasure(), r.Header.Cells[i] == "" && len(r.Header.Cells) > labels+2:
		default:
			plain = append(plain, i)
		}
	}
	if rates != nil {
		return rates
	}
	return plain
}

// fillDown repeats the names that a row leaves blank at its start, as merged cells do.
func fillDown(cells, above []string) []string {
	filled := slices.Clone(cells)
	for i := 0; i < len(above) && filled[i] == ""; i++ {
		filled[i] = above[i]
	}
	return filled
}

// take adds a cell to its run.
func (r *reading) take(run *Run, t term, row *text.Row, column int) {
	cell := row.Cells[column]
	switch {
	case !isMeasure(t):
		if name := commonName(t.Label); name != "" {
			run.addName(name, cell)
		}
	case !strings.ContainsAny(cell, digits):
	case isChange(cell):
		run.isDerived = run.isDerived || t.Variant == ""
	default:
		v, isRead := r.value(t, cell)
		if !isRead {
			run.Unread = row.Line
			return
		}
		// A label that comes again is of another run, which nothing names.
		r.isAmbiguous = r.isAmbiguous || slices.ContainsFunc(run.Values, func(other Value) bool { return other.Key == v.Key && other.Variant == v.Variant })
		v.At = row.At + column
		run.Values = append(run.Values, v)
	}
}

// isConstant finds a column that is a setting, as it has one number for every label.
func (r *Run) isConstant() bool {
	return len(r.Values) > 1 && !slices.ContainsFunc(r.Values, func(v Value) bool { return v.IsProven || v.Mean != r.Values[0].Mean })
}

// isRatioOf finds a speed-up by its numbers, whatever it is called.
func (r *Run) isRatioOf(earlier []*Run) bool {
	if len(earlier) < 2 || r.Values == nil {
		return false
	}
	last := earlier[len(earlier)-1].Block()
	return slices.ContainsFunc([]*Run{earlier[0], earlier[len(earlier)-2]}, func(base *Run) bool {
		other := base.Block()
		return !slices.ContainsFunc(r.Values, func(v Value) bool {
			ratio, a, b := text.ParseNumber(v.Mean), last.Number(v.Key), other.Number(v.Key)
			isSmall := a.Exceeds(ratio.Plus(ratio)) && b.Exceeds(ratio.Plus(ratio)) // Three runs at 1.0 are no ratio.
			return v.IsProven || !isSmall || !ratio.Near(a.Over(b)) && !ratio.Near(b.Over(a))
		})
	})
}
