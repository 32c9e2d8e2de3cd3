package table

import (
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
)

// A delimited is a table in text. Other text may stand among its rows, so it ends
// only at another header, or with the input.
type delimited struct {
	*grid
	order []*column
	names []string
	// isBare says that the header had no prefix, so what looks like one is a first cell.
	isBare bool
	split  text.Splitter
	// hasIndex says that each row begins with a name or number that has no header.
	hasIndex bool
	// header is the line that has the names. With none, the first row stands for it.
	header string
	// width is that of the last row, and strayWidth that of the last line, if it was none.
	width, strayWidth int
	unfinished        *unfinished
}

// Feed takes a line that is not blank, and reports whether it is a row of requests.
func (f *Finder) Feed(line *text.Line) (taken bool) {
	d := f.delimited
	switch {
	case d != nil && d.unfinished != nil && d.goOn(line):
		return true
	case line.Resumes:
		return false
	case d != nil && d.take(line):
		return true
	case f.begin(line):
		return f.delimited.header == "" && f.delimited.take(line)
	case f.delimited != nil:
		f.delimited.passOver(line)
	}
	return false
}

// Close reads the last table. cutOff says that the input's source was.
func (f *Finder) Close(cutOff bool) {
	if d := f.delimited; d != nil {
		d.Losses.CutOff = d.Losses.CutOff || cutOff
		if d.endUnfinished(); len(d.rows) == 0 && !d.Losses.CutOff {
			f.IsEmpty = true
		} else {
			f.Found.Add(d.read()...)
		}
	}
	f.delimited = nil
}

// begin starts a table at a header, or goes on with the last if it has the same columns.
func (f *Finder) begin(line *text.Line) (isHeader bool) {
	if declared, ok := strings.CutPrefix(line.Text, "sep="); ok && declared != "" {
		f.declared = declared[0]
	}
	if line.Shape.IsNoHeader && f.declared == 0 || f.Plan.IsOfRuns() {
		return false
	}
	next := f.headerOf(line)
	if line.Shape.IsNoHeader = next == nil; next == nil {
		return false
	}
	switch d := f.delimited; {
	case d != nil && slices.Equal(slices.Sorted(slices.Values(d.names)), slices.Sorted(slices.Values(next.names))):
		next.grid = d.grid
		next.section++
		next.Losses.ForgetStrays()
	case d != nil && slices.ContainsFunc(d.rows, func(r row) bool { return r.lead != textLead || len(d.rows) > 1 }): // Otherwise it was a title.
		d.Losses.ForgetStrays()
		f.Close(false)
		fallthrough
	default:
		next.grid = f.newGrid(line.At, line.Number)
	}
	next.delimiter, f.delimited = next.split.Delimiter, next
	next.setHeaders(next.names)
	return true
}

// countWords has a part of each name for the output tokens. They spare most lines of a log a closer look.
var countWords = [...]string{"tok", "Tok", "TOK", "utput", "UTPUT", "_count", "Count", "l count", "_COUNT", "predicted", "osl", "OSL"}

// headerOf tries each delimiter, on the line as it stands and without its prefix.
func (f *Finder) headerOf(line *text.Line) (best *delimited) {
	names := func(word string) bool { return strings.Contains(line.Whole, word) }
	if !mayBeHeader(line) || !f.Plan.NamesColumns() && !slices.ContainsFunc(countWords[:], names) {
		return nil
	}
	most := 0
	for _, isBare := range [...]bool{strings.Trim(line.Prefix(), " \t") == "", true} {
		for _, delimiter := range []byte(string(f.declared) + text.Delimiters + " ") {
			d := &delimited{isBare: isBare, split: text.Splitter{Delimiter: delimiter}}
			written := d.textOf(line)
			mayBeAligned := best == nil && !strings.ContainsAny(written, text.Delimiters+":")
			if strings.IndexByte(written, delimiter) < 0 || delimiter == ' ' && !mayBeAligned {
				continue
			}
			if d.header, d.names = written, slices.Clone(d.split.Split(written)); f.delimited == nil && isUnheaded(d.names) {
				d.header, d.names = "", make([]string, len(d.names))
			}
			isUnit := func(word string) bool { _, ok := unitOf(word); return ok && delimiter == ' ' }
			if found := f.rolesOf(distinct(d.names)); found.suffice() && found.count() > most && !slices.ContainsFunc(d.names, isUnit) {
				best, most = d, found.count()
			}
		}
	}
	return best
}

func (d *delimited) setHeaders(names []string) {
	d.order, d.width = nil, len(names)
	for _, name := range distinct(names) {
		d.order = append(d.order, d.column(name))
	}
}

func (d *delimited) textOf(line *text.Line) string {
	if d.isBare {
		return line.Whole
	}
	return line.Text
}

func (d *delimited) take(line *text.Line) (isRow bool) {
	written := d.textOf(line)
	cells := d.split.Split(written)
	if len(d.rows) == 0 && !d.hasIndex && beginsWithIndex(d.header, written, d.delimiter) {
		d.hasIndex, d.order, d.width = true, slices.Insert(d.order, 0, nil), d.width+1
	}
	stopsShort := !line.Ended && len(cells) < d.width && d.delimiter != '\t' // An editor may trim tabs, but not commas.
	switch {
	case len(d.rows) > 0 && isElided(cells):
		d.isElided = true
	case !text.StartsWith(written, text.IsName) && (text.IsRule(written) || written[0] == '#' && len(cells) < len(d.order)):
	case (d.split.InQuotes && line.Ended || line.GoesOn) && written[0] != '{':
		d.unfinished = &unfinished{line: line.Number, last: line.Number, asWritten: d.wholeRow(written)}
	case len(d.rows) == 0 && d.takeUnits(cells):
	case !d.isRow(cells, written):
		return false
	case line.IsCut || d.split.InQuotes || stopsShort:
		d.cutOffAt(line.Number)
	case d.delimiter == ' ' && len(cells) < len(d.order): // Nothing shows which cell is the blank one.
		d.Losses.Skip(d.Losses.Next(line.Number), tally.Damaged)
	default:
		if !line.Ended {
			d.doubtLastCell(cells, line.Number)
		}
		d.addRow(cells, d.Losses.Next(line.Number))
	}
	return true
}

// isRow tells a row, even a faulty one, from a remark, a log's line or another table.
func (d *delimited) isRow(cells []string, written string) bool {
	numbers, isWordy := 0, false
	for i, cell := range cells {
		if isNumeric(cell) {
			numbers++
		} else if i < len(d.order) && d.order[i] != nil && d.order[i].role.isNumber() && !isBlank(cell) {
			isWordy = isWordy || d.order[i].role == tokensRole && strings.ContainsAny(cell, " :") || d.delimiter == ' '
		}
	}
	hasBegun, isOfOtherTable := len(d.rows) > 0, len(cells) > 1 && len(cells) == d.strayWidth
	switch fits := len(cells) == len(d.order); {
	case !fits && (isOfOtherTable || isJSON(written)):
		return false
	case d.delimiter == ' ' && fits:
		return numbers > 0 && (!isWordy || hasBegun && 2*numbers >= len(cells))
	case d.delimiter == ' ':
		return hasBegun && 2*numbers > len(cells)
	case numbers > 0:
		return true
	default:
		return fits && !isWordy && !isHeader(cells)
	}
}

// passOver notes a line that is no row. Under another header of the same width,
// rows would pass for this table's, so that ends it.
func (d *delimited) passOver(line *text.Line) {
	cells := d.split.Split(d.textOf(line))
	switch {
	case len(d.rows) == 0 && d.delimiter == ' ': // Any sentence splits at spaces.
		d.delimited = nil
	case len(d.rows) > 0 && len(cells) == len(d.order) && isHeader(cells) && isNumericRow(d.split.Delimiter, line.Next):
		why := explainMissing(d.rolesOf(cells), cells)
		if d.Close(false); d.strayWidth <= 1 { // Otherwise it goes with another table, which stands between.
			d.Found.Add(finding.Refuse(&text.Block{At: line.At, Line: line.Number}, why))
		}
	default:
		d.Losses.Stray(line.Number, false)
		if !slices.ContainsFunc(cells, isNumeric) {
			d.strayWidth = len(cells)
		}
	}
}

func isNumericRow(delimiter byte, line string) bool {
	split := text.Splitter{Delimiter: delimiter}
	return line != "" && (text.IsRule(line) || slices.ContainsFunc(split.Split(line), isNumeric))
}

func (d *delimited) addRow(cells []string, at tally.Place) {
	first := 0
	if d.delimiter == '|' && len(d.names) > 1 && d.names[0] == "" && len(cells) > 1 { // a border
		first = 1
	}
	d.next.lead = leadOf(cells[first:], d.order[first:])
	for i, cell := range cells {
		if i < len(d.order) {
			d.set(d.order[i], cell)
		} else if cell != "" {
			d.mark(misaligned)
		}
	}
	d.width, d.strayWidth = min(len(cells), len(d.order)), 0
	d.endRow(at)
}

// takeUnits reads a row of units under the headers, if cells is one.
func (d *delimited) takeUnits(cells []string) (found bool) {
	if slices.ContainsFunc(cells, isNumeric) {
		return false
	}
	for i, c := range d.order[:min(len(cells), len(d.order))] {
		if unit, ok := unitOf(cells[i]); c != nil && c.role.isTime() && (ok || isOddUnit(cells[i]) && !isBlank(cells[i])) {
			c.unit, c.hasUnit, c.hasOddUnit, found = unit, ok, !ok, true
		}
	}
	return found
}

func (d *delimited) cutOffAt(line int) {
	d.Losses.CutOff = true
	d.notes = append(d.notes, "The row that begins on line "+strconv.Itoa(line)+" has no end.")
}

// doubtLastCell notes a file that ends in a number shorter than all above it.
// Nothing tells a number that lost digits from a whole one.
func (d *delimited) doubtLastCell(cells []string, line int) {
	last := len(cells) - 1
	if last >= len(d.order) || d.order[last] == nil || !d.order[last].role.isNumber() || len(d.rows) == 0 {
		return
	}
	for _, cell := range d.filled(d.order[last]) {
		if len(cell) <= len(cells[last]) {
			return
		}
	}
	d.notes = append(d.notes, "The input ends in "+quote(cells[last])+" on line "+strconv.Itoa(line)+", with no line end. Check that it is whole.")
}
