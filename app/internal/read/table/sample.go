package table

import (
	"cmp"
	"slices"
	"strings"

	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
)

// A Sample is any table in the start of an input, with its cells as they were written.
type Sample struct {
	headers []string
	// units has the cells of a row of units under the headers, if there is one.
	units []string
	rows  []sampleRow
	// delimiter is 0 for JSON.
	delimiter byte
	// losses has the lines among the rows that are none.
	losses tally.Losses
}

type sampleRow struct {
	// cells may be fewer than the headers.
	cells []string
	start text.Block
	place tally.Place
}

func (r sampleRow) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func (s *Sample) add(cells []string, at, line int) {
	s.rows = append(s.rows, sampleRow{cells, text.Block{At: at, Line: line}, s.losses.Next(line)})
}

// firstCells gives the start of a column.
func (s *Sample) firstCells(column, most int) (cells []string) {
	for _, row := range s.rows[:min(len(s.rows), most)] {
		cells = append(cells, row.cell(column))
	}
	return cells
}

// enoughRows show what a column holds.
const enoughRows = 20

func (s *Sample) isNumeric(column int) bool {
	return countNumeric(s.firstCells(column, enoughRows)) > 0
}

// Sample finds the table that was read or refused, or else the likeliest. It may give nil.
func (f *Finder) Sample(lines []text.Line) (best *Sample) {
	if f.first != nil { // Its first rows will do.
		const linesAbove, linesBelow = 10, 2000
		at, _ := slices.BinarySearchFunc(lines, f.first.start.Line, func(line text.Line, number int) int { return line.Number - number })
		if f.first.delimiter != 0 {
			lines = lines[max(0, at-linesAbove):]
			at = linesAbove
		}
		lines = lines[:min(len(lines), at+linesBelow)]
	}
	most := 0
	for _, s := range append(samplesInText(lines, f.declared), samplesInData(lines)...) {
		if score := f.score(s); score > most {
			best, most = s, score
		}
	}
	return best
}

// score is 0 for what is no table of timings.
func (f *Finder) score(s *Sample) int {
	numeric, named := 0, 0
	for i, header := range s.headers {
		if s.isNumeric(i) {
			numeric++
		}
		if f.Plan.about(header).header != "" || f.first != nil && f.first.byName[header] != nil {
			named++
		}
	}
	known := f.rolesOf(s.headers).count()
	if f.runTable(s).suffices() {
		known += len(names)
	}
	isLoneObject := s.delimiter == 0 && len(s.rows) < 2
	isUnlikely := known == 0 && numeric < 2 || isLoneObject && known < 2
	if numeric == 0 || named == 0 && isUnlikely {
		return 0
	}
	return 1000*named + 100*known + min(len(s.rows), enoughRows)*min(numeric, 4)
}

func samplesInText(lines []text.Line, declared byte) (samples []*Sample) {
	const mostTries = 3000
	for tries := 0; len(lines) > 0 && tries < mostTries; tries++ {
		s, rest := sampleAt(lines, declared)
		if lines = lines[1:]; s != nil {
			samples, lines = append(samples, s), rest
		}
	}
	return samples
}

// A sampler gathers the rows under one header.
type sampler struct {
	Sample
	split  text.Splitter
	isBare bool
	header string
}

// sampleAt reads the table that begins on the first line, if one does.
func sampleAt(lines []text.Line, declared byte) (_ *Sample, rest []text.Line) {
	first := &lines[0]
	if first.Resumes || !mayBeHeader(first) {
		return nil, nil
	}
	s := sampler{isBare: strings.Trim(first.Prefix(), " \t") == "" || isUnheaded(strings.Split(first.Whole, ","))}
	s.header, s.delimiter = s.textOf(first), cmp.Or(declared, text.DelimiterOf(s.textOf(first)), ' ')
	s.split.Delimiter = s.delimiter
	switch s.headers, rest = s.next(lines); {
	case isUnheaded(s.headers):
		s.header, s.headers, rest = "", make([]string, len(s.headers)), lines
	case !areNames(s.headers) || slices.ContainsFunc(s.headers, func(name string) bool { return strings.Contains(name+" ", ": ") }):
		return nil, nil
	}
	if rest = s.takeRows(rest); !s.isTable() {
		return nil, nil
	}
	s.headers = distinct(s.headers)
	s.dropBorders()
	return &s.Sample, rest
}

// isTable asks more of a single row, as a line of prose may pass for one.
func (s *sampler) isTable() bool {
	if len(s.rows) != 1 {
		return len(s.rows) > 1
	}
	return s.header != "" && (s.delimiter != ' ' || countNumeric(s.rows[0].cells) > 1)
}

// dropBorders takes off the empty cells outside a Markdown table's bars.
func (s *sampler) dropBorders() {
	if last := len(s.headers) - 1; s.delimiter == '|' && strings.HasPrefix(s.header, "|") && strings.HasSuffix(s.header, "|") {
		if s.headers = s.headers[1:last]; s.units != nil {
			s.units = s.units[1:last]
		}
		for i := range s.rows {
			s.rows[i].cells = s.rows[i].cells[1:last]
		}
	}
}

func (s *sampler) textOf(line *text.Line) string {
	if s.isBare {
		return line.Whole
	}
	return line.Text
}

// next splits the first row, which may span lines.
func (s *sampler) next(lines []text.Line) (cells []string, rest []text.Line) {
	const longestCell = 200 // lines
	s.split.Split(s.textOf(&lines[0]))
	taken := 1
	for ; taken < len(lines) && (s.split.InQuotes && taken < longestCell && len(s.headers) > 0 || lines[taken].Resumes); taken++ {
		s.split.More(s.textOf(&lines[taken]))
	}
	return slices.Clone(s.split.Cells), lines[taken:]
}

// takeRows goes on past a few lines that are no rows, but not past another header.
func (s *sampler) takeRows(lines []text.Line) (afterLast []text.Line) {
	const patience = 3
	names := s.headers
	for strays := 0; len(lines) > 0 && strays < patience; {
		line := &lines[0]
		written := s.textOf(line)
		if len(s.rows) == 0 && len(s.headers) == len(names) && beginsWithIndex(s.header, written, s.delimiter) {
			s.headers = slices.Insert(slices.Clone(names), 0, "")
		}
		var cells []string
		switch cells, lines = s.next(lines); {
		case text.IsRule(written), len(s.rows) > 0 && slices.Equal(cells, names):
		case len(s.rows) == 0 && len(cells) == len(s.headers) && areUnits(cells):
			s.units = cells
		case s.isRow(cells):
			s.add(cells, line.At, line.Number)
			strays, afterLast = 0, lines
		case len(s.rows) == 0 && s.delimiter == ' ', len(cells) == len(names) && isHeader(cells):
			return afterLast
		default:
			s.losses.Stray(line.Number, false)
			strays++
		}
	}
	return afterLast
}

func (s *sampler) isRow(cells []string) bool {
	numeric, width := countNumeric(cells), len(s.headers)
	if s.delimiter == ' ' {
		return len(cells) == width && 2*numeric >= width
	}
	return numeric > 0 && (len(cells) == width || s.delimiter == '\t' && len(cells) < width && len(cells) > 1) // An editor may trim tabs.
}
