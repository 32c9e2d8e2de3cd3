package sheet

import (
	"strconv"
	"strings"

	"tokenrate/app/internal/report"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
)

const (
	// longTable is folded away, and mostRows keeps a comment within GitHub's limit.
	longTable = 30
	mostRows  = 300
)

// Markdown is for a GitHub issue. address is where the fragment can be opened, and may be empty.
func Markdown(s *summary.Summary, address, fragment string) string {
	parts := []string{"**" + report.Inert(s.Answer.String()) + "**", Points(s).markdown(), Spread(s).markdown()}
	var remarks []string
	for _, warning := range s.Warnings {
		remarks = append(remarks, "Warning: "+warning.Message)
	}
	parts = append(parts, report.Items(append(remarks, s.Notes...)))

	var settings []string
	for _, series := range s.Series[:min(len(s.Series), longTable)] {
		if own := s.OwnSettings(series); len(own) > 0 {
			settings = append(settings, series.Name+": "+result.Plain(own.Spell(" ")))
		}
	}
	if len(s.Settings) > 0 {
		settings = append(settings, "All: "+result.Plain(s.Settings.Spell(" ")))
	}
	if settings != nil {
		parts = append(parts, folded("Settings", report.Items(settings)))
	}
	footer := report.Definitions(!s.IsAll(summary.OfRequests) && !s.IsAll(summary.OfTests), false)
	if fragment == "" {
		footer += " The points are too many for a link."
	} else {
		footer += " " + report.Opening(address, fragment)
	}
	var out strings.Builder
	for _, part := range append(parts, footer) {
		if part = strings.TrimSpace(part); part != "" {
			out.WriteString(part + "\n\n")
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func folded(title, body string) string {
	return "<details><summary>" + title + "</summary>\n\n" + strings.TrimSpace(body) + "\n\n</details>"
}

func (t Table) markdown() string {
	if len(t.Groups) == 0 || len(t.Columns) == 0 {
		return ""
	}
	var out strings.Builder
	write := func(name string, cells []string) {
		for _, cell := range append([]string{name}, cells...) {
			out.WriteString("| " + report.Inert(cell) + " ")
		}
		out.WriteString("|\n")
	}
	var headings []string
	for _, column := range t.Columns {
		headings = append(headings, column.Heading())
	}
	write("Series", headings)
	out.WriteString("| --- " + strings.Repeat("| --: ", len(headings)) + "|\n")
	rows := 0
	for _, group := range t.Groups {
		for i, row := range group.Rows {
			if rows++; rows > mostRows {
				continue
			} else if i == 0 {
				write(group.Series.Name, row.Cells)
			} else {
				write("", row.Cells)
			}
		}
	}
	switch {
	case rows > mostRows:
		return folded("The first "+strconv.Itoa(mostRows)+" of "+strconv.Itoa(rows)+" rows", out.String())
	case rows > longTable:
		return folded("All "+strconv.Itoa(rows)+" rows", out.String())
	}
	return out.String()
}
