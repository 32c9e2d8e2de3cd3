package sheet

import (
	"slices"
	"strings"

	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
)

const (
	terminalWidth = 100
	gutter        = "  "
)

// Text is the answer, one table and the remarks, within 100 columns.
func Text(s *summary.Summary) string {
	lines := append(wrap(s.Answer.String()), "")
	if t := Points(s); len(t.Columns) > 0 {
		lines = append(append(lines, t.lines()...), "")
	}
	for _, warning := range s.Warnings {
		lines = append(lines, wrap("Warning ("+warning.Code+"): "+warning.Message)...)
	}
	for _, note := range s.Notes {
		lines = append(lines, wrap(note)...)
	}
	lines = append(lines, wrap(s.AsideLine())...)
	if settings := common(s.Settings); settings != nil {
		lines = append(lines, wrap("Run with "+result.Plain(settings.Spell(" "))+".")...)
	}
	return strings.TrimSpace(strings.Join(lines, "\n")) + "\n"
}

// common picks the settings that every tool has a name for.
func common(settings result.Settings) (picked result.Settings) {
	for _, name := range strings.Fields("model backend build device concurrency dataset") {
		if text := settings.Get(name); text != "" {
			picked = append(picked, result.Setting{Name: name, Text: text})
		}
	}
	return picked
}

// lines puts the names in a column if all else has room beside them, and otherwise over their rows.
func (t Table) lines() (lines []string) {
	titles, units, widths, nameWidth := []string{}, []string{}, make([]int, len(t.Columns)), len("Series")
	for i, column := range t.Columns {
		titles, units, widths[i] = append(titles, column.Title), append(units, column.Unit), max(width(column.Title), width(column.Unit))
	}
	t.eachRow(func(series *summary.Series, row *Row) {
		nameWidth = max(nameWidth, width(series.Name))
		for i, cell := range row.Cells {
			widths[i] = max(widths[i], width(cell))
		}
	})
	total := func() (sum int) {
		for _, w := range widths {
			sum += w + len(gutter)*min(w, 1)
		}
		return sum
	}
	namesAbove := nameWidth > 12 && nameWidth+total() > terminalWidth
	if namesAbove || len(t.Groups) == 1 {
		nameWidth = 0
	}
	for _, onlyOptional := range []bool{true, false} {
		for i, column := range slices.Backward(t.Columns) {
			if nameWidth+total() > terminalWidth && (column.Optional || !onlyOptional) {
				widths[i] = 0
			}
		}
	}
	write := func(name string, cells []string) {
		line := name + strings.Repeat(" ", max(nameWidth-width(name), 0))
		for i, cell := range cells {
			if widths[i] > 0 {
				line += gutter + strings.Repeat(" ", widths[i]-width(cell)) + cell
			}
		}
		if line = strings.TrimRight(line, " "); line != "" {
			lines = append(lines, line)
		}
	}
	write("Series"[:min(nameWidth, len("Series"))], titles)
	write("", units)
	for _, group := range t.Groups {
		name := group.Series.Name
		if len(t.Groups) == 1 {
			name = ""
		} else if namesAbove {
			lines, name = append(lines, wrap(name)...), ""
		}
		for _, row := range group.Rows {
			write(name, row.Cells)
			name = ""
		}
	}
	return lines
}

// width counts a terminal's columns, of which East Asian characters and emoji take two.
func width(text string) (columns int) {
	for _, r := range text {
		if columns++; r >= 0x2e80 {
			columns++
		}
	}
	return columns
}

func wrap(text string) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && width(lines[last])+1+width(word) <= terminalWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
