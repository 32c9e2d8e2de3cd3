package table

import (
	"slices"

	"tokenrate/app/internal/read/stream"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
)

// mostSampled is the most columns that are kept of an object, and the most tables of an input.
const mostSampled = 200

// A dataSampler gathers the tables in JSON.
type dataSampler struct {
	samples []*Sample
	// byList has the table of each list, by where that starts. Outermost objects are under −1.
	byList map[int]*Sample
}

func samplesInData(lines []text.Line) []*Sample {
	d := dataSampler{byList: map[int]*Sample{}}
	parseData(lines, d.take)
	return d.samples
}

// parseData hands on each record in some lines, with all its values.
func parseData(lines []text.Line, found func(*stream.Record)) {
	parser := stream.Parser{
		Wants: func(key string) stream.Keeping {
			if key == "data" { // pandas
				return stream.Rows
			}
			return stream.Cells
		},
		Reads: func(string) bool { return false },
		Needs: func(*text.Block) []string { return nil },
		Stray: func(*text.Block, int, bool) bool { return false },
		Found: found,
	}
	for _, line := range lines {
		if line.Shape = new(text.Shape); parser.Err == nil {
			parser.Feed(&line)
		}
	}
	parser.Close()
}

func (d *dataSampler) take(record *stream.Record) {
	switch b := record.Root; {
	case record.Loose || len(d.samples) > mostSampled:
	case (record.Damaged || record.CutOff) && b.IsObject:
		s := d.of(b)
		s.losses.Skip(s.losses.Next(b.Line), tally.Damaged)
	case b.IsObject:
		d.of(b).addObject(b)
		for _, inner := range record.Blocks {
			d.takeColumns(inner)
			d.takeNamedRows(inner)
		}
	case b.Parent != nil && len(b.Cells) > 0:
		d.of(b).addList(b)
	}
}

func (d *dataSampler) of(row *text.Block) *Sample {
	list := -1
	if row.Parent.Up() != nil {
		list = row.Parent.At
	}
	if d.byList[list] == nil {
		d.byList[list] = new(Sample)
		d.samples = append(d.samples, d.byList[list])
	}
	return d.byList[list]
}

func (s *Sample) addObject(b *text.Block) {
	cells := make([]string, len(s.headers))
	set := func(key, cell string) {
		at := slices.Index(s.headers, text.Unescape(key))
		if at < 0 && len(s.headers) < mostSampled {
			at, s.headers, cells = len(s.headers), append(s.headers, text.Unescape(key)), append(cells, "")
		}
		if at >= 0 {
			cells[at] = text.Clip(cell, text.MaxCell)
		}
	}
	for i := range b.Fields {
		if eachLeaf(&b.Fields[i], "", set); b.Fields[i].Child != nil {
			eachKnownPart(b, &b.Fields[i], set)
		}
	}
	s.add(cells, b.At, b.Line)
}

// addList takes a row of a list of lists, as [List.AddCells] does.
func (s *Sample) addList(b *text.Block) {
	cells := slices.Collect(b.EachCell())
	if s.headers == nil {
		if s.headers = slices.Collect(b.Parent.Up().In("columns").EachCell()); s.headers == nil {
			s.headers = cells
			return
		}
	}
	s.add(cells, b.At, b.Line)
}

// takeColumns takes an object of lists that are as long as one another.
func (d *dataSampler) takeColumns(b *text.Block) {
	var s Sample
	var columns [][]string
	for _, field := range b.Fields {
		if cells := slices.Collect(field.Child.EachCell()); len(cells) > 1 && (columns == nil || len(cells) == len(columns[0])) {
			s.headers, columns = append(s.headers, text.Unescape(field.Name)), append(columns, cells)
		}
	}
	if len(columns) < 2 {
		return
	}
	for i := range columns[0] {
		row := make([]string, len(columns))
		for j := range columns {
			row[j] = columns[j][i]
		}
		s.add(row, b.At+i, b.Line)
	}
	d.samples = append(d.samples, &s)
}

// takeNamedRows takes {"small": {…}, "large": {…}}, where each inner object is a run.
func (d *dataSampler) takeNamedRows(b *text.Block) {
	s := Sample{headers: []string{"name"}}
	for _, field := range b.Fields {
		if row := field.Child; row != nil && row.IsObject && len(row.Fields) > 1 {
			s.addObject(row)
			s.rows[len(s.rows)-1].cells[0] = field.Name
		}
	}
	isShort := func(row sampleRow) bool { return len(row.cells) < len(s.headers) }
	if len(s.rows) > 1 && !slices.ContainsFunc(s.rows, isShort) && (&Finder{Plan: new(Plan)}).runTable(&s).suffices() {
		d.samples = append(d.samples, &s)
	}
}
