package report

import (
	"io"
	"iter"
	"slices"
	"strings"
)

// A Format is a way to write a report.
type Format int

// The formats.
const (
	Text     Format = iota // aligned columns, for a terminal
	Markdown               // for a GitHub issue
	JSON                   // unrounded, for programs
	CSV                    // unrounded, for a spreadsheet
)

// In gives the report in a format.
func (r Report) In(format Format) string {
	var out strings.Builder
	r.Write(&out, format)
	return out.String()
}

// Write writes the report. Like [WriteList], it leaves errors for out to keep.
func (r Report) Write(out io.StringWriter, format Format) {
	switch {
	case !r.Compared || format == CSV:
		WriteList(out, format, r.Address, slices.Values(r.Entries))
	case format == JSON:
		write(out, encode(r.comparisonJSON(), "")+"\n")
	default:
		write(out, r.comparisonIn(styleOf(format)))
	}
}

// WriteList writes entries one after another, and holds only one at a time: a
// log may have a hundred thousand.
func WriteList(out io.StringWriter, format Format, address string, entries iter.Seq[Entry]) {
	var head, between, foot string
	each := func(e Entry) string { return e.documentIn(styleOf(format), address) }
	switch format {
	case JSON:
		head, between, foot = "{\n  \"results\": [", ",", "]\n}\n"
		each = func(e Entry) string { return "\n    " + encode(e.toJSON(), "    ") }
	case CSV:
		head, each = csvHeader, Entry.csv
	default:
		between = "\n"
	}
	write(out, head)
	separator := ""
	for entry := range entries {
		write(out, separator+each(entry))
		separator = between
	}
	if format == JSON && separator != "" {
		foot = "\n  " + foot
	}
	write(out, foot)
}

func write(out io.StringWriter, text string) { _, _ = out.WriteString(text) }
