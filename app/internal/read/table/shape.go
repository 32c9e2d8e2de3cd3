package table

import (
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/read/text"
)

// This file tells the parts of a table in text, whatever its columns are called.

func mayBeHeader(line *text.Line) bool {
	return strings.IndexAny(text.Clip(line.Text, 1), "{[") != 0 && !strings.Contains(line.Whole, " = ") && !strings.Contains(line.Whole, `":`)
}

// areNames finds cells that are all names, and all different.
func areNames(cells []string) bool {
	named := slices.DeleteFunc(slices.Clone(cells), isBlank)
	return len(named) > 1 && len(named) >= len(cells)-2 && len(slices.Compact(slices.Sorted(slices.Values(named)))) == len(named) &&
		!slices.ContainsFunc(named, isNumeric) && !slices.ContainsFunc(cells[1:len(cells)-1], isBlank)
}

// isHeader is for a line among rows, where words may also be a request that failed.
func isHeader(cells []string) bool {
	return areNames(cells) && !slices.ContainsFunc(cells, func(cell string) bool { return slices.Contains(failureWords, compact(cell)) })
}

// isUnheaded finds the first row of a table that has no header.
func isUnheaded(cells []string) bool { return countNumeric(cells) >= max(2, (len(cells)+1)/2) }

func countNumeric(cells []string) (count int) {
	for _, cell := range cells {
		if isNumeric(cell) {
			count++
		}
	}
	return count
}

// distinct gives each column a name of its own.
func distinct(headers []string) []string {
	names := slices.Clone(headers)
	for i, name := range headers {
		if name == "" {
			names[i] = "column " + strconv.Itoa(i+1)
		} else if slices.Contains(headers[:i], name) {
			names[i] += " "
		}
	}
	return names
}

// beginsWithIndex reports whether a row's first cell has no header, as pandas prints a
// frame and R writes one. Any other row with a cell too many is faulty.
func beginsWithIndex(header, row string, delimiter byte) bool {
	above, below := text.Splitter{Delimiter: delimiter}, text.Splitter{Delimiter: delimiter}
	cells := below.Split(row)
	if header == "" || len(cells) != len(above.Split(header))+1 || cells[len(cells)-1] == "" {
		return false
	}
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	switch {
	case header[0] == '"' && row[0] == '"':
		return true
	case delimiter == ' ':
		return indent(row)+len(cells[0]) < indent(header)
	}
	return delimiter == '\t' && (cells[0] == "0" || cells[0] == "1")
}

// isElided finds the dots that pandas prints in place of the middle rows.
func isElided(cells []string) bool {
	return len(cells) > 2 && !slices.ContainsFunc(cells[1:], func(cell string) bool { return cell != "..." })
}

func areUnits(cells []string) bool {
	return countNumeric(cells) == 0 && slices.ContainsFunc(cells, func(cell string) bool {
		_, isUnit := timeUnitNamed(cell)
		return isUnit
	})
}

func isJSON(line string) bool {
	return strings.IndexAny(line, "{[") == 0 || strings.Contains(line, `": `)
}
