package table

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
)

// An unfinished row goes on in the next line, or in the next piece of its own. A
// reply may span lines, but a prompt may also just begin with a quote, in a file
// that was written with no care for that.
type unfinished struct {
	line, last int
	// asWritten is its cells with quotes taken as they stand, if that makes a whole row.
	asWritten []string
	isRunaway bool
}

// wholeRow gives the cells of a line that is a request as it stands, or nil.
func (d *delimited) wholeRow(written string) []string {
	literal := text.Splitter{Delimiter: d.delimiter, Literal: true}
	cells := literal.Split(written)
	if len(cells) != len(d.order) || !slices.ContainsFunc(cells, isNumeric) {
		return nil
	}
	for i, c := range d.order {
		if c != nil && c.role.isNumber() && !isNumeric(cells[i]) && !isBlank(cells[i]) {
			return nil
		}
	}
	return cells
}

// goOn reports whether the line belongs to the unfinished row.
func (d *delimited) goOn(line *text.Line) bool {
	u, written := d.unfinished, d.textOf(line)
	if !line.Resumes && d.wholeRow(written) != nil {
		if u.asWritten != nil {
			d.endUnfinished()
			return false
		}
		u.isRunaway = u.isRunaway || !strings.Contains(written, `"`)
	}
	u.last, u.asWritten = line.Number, nil
	u.isRunaway = d.split.More(written) && u.last > u.line || u.isRunaway
	switch {
	case d.split.InQuotes || line.GoesOn:
		return true
	case u.isRunaway:
		d.loseLines()
	case line.IsCut:
		d.cutOffAt(u.line)
	default:
		d.addRow(d.split.Cells, d.Losses.Next(u.line))
	}
	d.unfinished = nil
	return true
}

// endUnfinished is for a quote that nothing has closed.
func (d *delimited) endUnfinished() {
	switch u := d.unfinished; {
	case u == nil:
	case u.asWritten != nil:
		d.addRow(u.asWritten, d.Losses.Next(u.line))
	case u.isRunaway:
		d.loseLines()
	default:
		d.cutOffAt(u.line)
	}
	d.unfinished = nil
}

func (d *delimited) loseLines() {
	for line := d.unfinished.line; line <= d.unfinished.last; line++ {
		d.Losses.Skip(d.Losses.Next(line), tally.Damaged+" by a stray quote")
	}
}
