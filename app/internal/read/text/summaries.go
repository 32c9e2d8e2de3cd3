package text

import "slices"

// A SummaryFinder reads tables that have a label and its mean or value in each row.
// A block's Name is the heading of its labels, and a label's Child is its whole row.
type SummaryFinder struct {
	Found func(*Block)

	block *Block
	first *Row
}

// Feed takes the next row.
func (f *SummaryFinder) Feed(row *Row) {
	const mostRows = 200
	label, column := max(0, row.Column("metric")), max(row.Column("avg"), row.Column("value"))
	if row.Header == nil && row.delimiter == '|' {
		column = 1
	}
	if column < 0 || column == label {
		if row.Header != nil { // Another table has begun.
			f.Close()
		}
		return
	}
	if f.block != nil && (len(f.block.Fields) == mostRows || f.block.Has(row.Cells[label]) || !row.continues(f.first)) {
		f.Close()
	}
	if f.block == nil {
		f.block, f.first = &Block{At: row.At, Line: row.Line}, row
		if row.Header != nil {
			f.block.Name = row.Header.Cells[label]
		}
	}
	whole := row.Block(row.Headings())
	whole.Parent = f.block
	f.block.Fields = append(f.block.Fields, Field{Name: row.Cells[label], Text: row.Cells[column], Child: whole})
}

// Close hands on the last table.
func (f *SummaryFinder) Close() {
	if block := f.block; block != nil {
		f.block = nil
		f.Found(block)
	}
}

// continues reports whether a row is of the same run as an earlier one. In CSV
// a table of totals follows that of the means, under a header of its own.
func (r *Row) continues(earlier *Row) bool {
	return r.Header == earlier.Header || earlier.Header != nil && (r.Header == nil || r.delimiter == earlier.delimiter) &&
		(r.Header == nil || r.delimiter != '|' && !slices.Equal(r.Headings(), earlier.Headings()))
}

// RowLines gives the lines of a block that a [SummaryFinder] made, and nil for any other.
func (b *Block) RowLines() (lines []int) {
	for _, field := range b.Fields {
		if field.Child != nil && field.Child.Parent == b {
			lines = append(lines, field.Child.Line)
		}
	}
	return lines
}
