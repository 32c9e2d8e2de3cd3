package text

import (
	"slices"
	"strconv"
	"strings"
)

// A Row is a line of a tool's table, drawn with bars or saved as CSV or TSV.
type Row struct {
	At, Line int
	Cells    []string
	// Header is the latest row of as many cells with no numbers, if any.
	Header *Row

	delimiter byte
}

// A RowFinder finds the rows that have numbers, and the tables that they make. It
// makes a row's label whole that is wrapped over several lines.
type RowFinder struct {
	Found      func(*Row)
	FoundTable func(*Table)

	headers map[rowForm]*lazyRow
	// waiting is the last row, whose label may yet go on.
	waiting *Row
	table   openTable
	// held has the lines of a row whose quoted cell is still open.
	held []heldLine
}

// A rowForm is what a row shares with its header.
type rowForm struct {
	delimiter byte
	cells     int
}

// A lazyRow is split only once it is needed, as many lines of a log would pass for a header.
type lazyRow struct {
	text     string
	at, line int
	isCut    bool
	row      *Row
}

func (l *lazyRow) split() *Row {
	if l == nil {
		return nil
	}
	if l.row == nil {
		l.row = splitRow(l.text, !l.isCut)
		l.row.At, l.row.Line = l.at, l.line
	}
	return l.row
}

// Feed takes the part of a line that is prose.
func (f *RowFinder) Feed(line *Line, prose string) {
	if !f.table.isCSV() || !f.takeOddRow(line, prose) {
		f.feed(line, prose)
	}
}

func (f *RowFinder) feed(line *Line, prose string) {
	shape, lazy := line.shapeOf(prose), lazyRow{text: prose, at: line.At, line: line.Number, isCut: !line.Ended}
	if shape.header.cells > 0 {
		f.takeHeader(shape.header, lazy)
		f.addToTable(shape.header, lazy)
		return
	}
	var row *Row
	if !shape.isNoRow {
		row = splitRow(prose, line.Ended)
	}
	if shape.isNoRow = row == nil; row == nil {
		f.passLine(line.Number, prose)
		f.handOn()
		return
	}
	row.At, row.Line = line.At, line.Number
	form := rowForm{row.delimiter, len(row.Cells)}
	switch f.addToTable(form, lazy); {
	case !slices.ContainsFunc(row.Cells[1:], func(cell string) bool { return cell != "" }):
		if f.waiting != nil && row.delimiter == '|' && len(f.waiting.Cells[0]) < MaxCell {
			f.waiting.Cells[0] += " " + row.Cells[0]
		}
	case slices.ContainsFunc(row.Cells, isValue):
		f.handOn()
		row.Header, f.waiting, f.table.hasValues = f.headers[form].split(), row, true
	default:
		shape.header = form
		f.takeHeader(form, lazy)
	}
}

func (f *RowFinder) takeHeader(form rowForm, header lazyRow) {
	if f.handOn(); f.headers == nil {
		f.headers = map[rowForm]*lazyRow{}
	}
	if f.headers[form] == nil {
		f.headers[form] = new(lazyRow)
	}
	*f.headers[form] = header
}

func (f *RowFinder) handOn() {
	if row := f.waiting; row != nil {
		f.waiting = nil
		f.Found(row)
	}
}

// Close hands on the last row and table.
func (f *RowFinder) Close() {
	f.release()
	f.handOn()
	f.endTable()
}

func isValue(cell string) bool {
	return slices.Contains([]string{"N/A", "inf", "INF", "nan"}, cell) ||
		StartsWith(strings.TrimPrefix(cell, "-"), IsDigit) && !strings.HasSuffix(cell, "%")
}

// splitRow gives nil for a line that is no row.
func splitRow(line string, ended bool) *Row {
	const longest, mostCells = 4 << 10, 200
	if line = strings.TrimRight(line, " "); strings.HasSuffix(line, " ||") { // A slip of the hand.
		line = line[:len(line)-1]
	}
	isTooLong := len(line) > longest && !strings.Contains(Clip(line, longest), `,"[`) // A CSV's cell may hold a whole list.
	if isTooLong || !strings.HasSuffix(line, "|") && strings.Contains(line, " = ") {  // That is most lines of a log.
		return nil
	}
	s := Splitter{Delimiter: DelimiterOf(line)}
	if s.Delimiter == 0 || s.Delimiter == ',' && isSentence(line) {
		return nil
	}
	if strings.HasSuffix(line, " |") || strings.HasSuffix(line, "|") && strings.Contains(line, ": |") { // What stands left of the border is a log's.
		line = line[strings.IndexByte(line, '|'):]
	}
	cells := s.Split(strings.TrimPrefix(line, "|"))
	// The last cell may be cut off, unless its line ends or it has the usual two decimals.
	switch last := len(cells) - 1; {
	case line[0] == '|' || s.Delimiter == '|' && cells[last] == "":
		cells = cells[:last]
	case !ended && !strings.HasSuffix(line, `"`) && !hasDecimals(cells[last], 2):
		cells[last] = ""
	}
	if len(cells) < 2 || len(cells) > mostCells {
		return nil
	}
	if cells[0] != "" && IsRule(Clip(cells[0], 2)) && (line[0] != '|' || IsRule(cells[1])) { // "| --mlock | 12.5 |" is a row.
		return nil
	}
	return &Row{Cells: cells, delimiter: s.Delimiter}
}

// isSentence finds "cache: 2 prompts, 120 MiB". No tool puts a space after the commas of its CSV.
func isSentence(line string) bool {
	return strings.Contains(line, ", ") && strings.Contains(line, ": ") && !strings.Contains(line, `"`)
}

// Block gives the row's cells under some headings. Those past their end are named
// "column 1" and so on.
func (r *Row) Block(headings []string) *Block {
	b := &Block{At: r.At, Line: r.Line, Fields: make([]Field, len(r.Cells))}
	for i, cell := range r.Cells {
		if b.Fields[i].Text = cell; i < len(headings) {
			b.Fields[i].Name = headings[i]
		} else {
			b.Fields[i].Name = "column " + strconv.Itoa(i+1)
		}
	}
	return b
}

// Headings is the header's cells, or nil.
func (r *Row) Headings() []string {
	if r.Header == nil {
		return nil
	}
	return r.Header.Cells
}

// Column is the index of a heading, or -1.
func (r *Row) Column(heading string) int {
	return slices.IndexFunc(r.Headings(), func(cell string) bool { return SameName(cell, heading) })
}
