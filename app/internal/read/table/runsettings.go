package table

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
)

// A runSetting is a column that says how each run was made.
type runSetting struct {
	heading
	column int
	varies bool
}

var (
	// nameWords are headers of a setting only in a table of runs.
	nameWords = strings.Fields("name label test case setup server framework system runtime")
	// counterWords are in the headers of columns that tell repeats apart.
	counterWords = strings.Fields("column unnamed index idx no seed")
)

// settings lists the columns that are known as such. Runs that are alike in all of them would pass
// for repeats, so it adds any column left of the figures that tells them apart, such as prompt_len.
func (t *runTable) settings() (settings []runSetting) {
	keys, kinds := make([]string, len(t.rows)), 1
	add := func(column int, isKnown bool) {
		longer := slices.Clone(keys)
		for i, row := range t.rows {
			longer[i] += row.cell(column) + "\n"
		}
		if more := countDistinct(longer); isKnown || more > kinds {
			keys, kinds = longer, more
			settings = append(settings, runSetting{t.columns[column].heading, column, countDistinct(t.firstCells(column, len(t.rows))) > 1})
		}
	}
	for i, h := range t.columns {
		if h.hasLevels() || slices.Contains(nameWords, compact(h.header)) && h.rank != chosenRank {
			add(i, true)
		}
	}
	for i := 0; i < len(t.columns) && !t.isMeasured(i); i++ {
		if t.mayName(i) {
			add(i, false)
		}
	}
	return settings
}

func countDistinct(texts []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(texts))))
}

func (t *runTable) isMeasured(column int) bool {
	h := t.columns[column]
	return t.isChosen(column) && (h.isTime() || h.isRate())
}

// mayName reports whether a column of no known meaning holds words or whole numbers that are fit for a link.
func (t *runTable) mayName(column int) bool {
	h := t.columns[column]
	isCounter := finding.IsRunCounter(h.header) || mentions(plainWords(h.header), counterWords)
	isMeasurement := func(cell string) bool {
		number, _ := splitUnit(cell)
		return isNumeric(cell) && text.Skip(strings.TrimSuffix(number, ".0"), text.IsDigit) != ""
	}
	return h.id == "" && h.rank != chosenRank && !isCounter && !finding.IsPrivate(h.header) &&
		!slices.ContainsFunc(t.firstCells(column, enoughRows), isMeasurement)
}

func (s runSetting) describe(f *finding.Finding, row sampleRow) {
	cell := row.cell(s.column)
	if s.settingName() == finding.Concurrency {
		cell = usersIn(cell)
	}
	if f.Setting(s.settingName(), cell); s.varies {
		f.Entitle(s.header, cell)
	}
}

// usersIn gives the number of "c=16" or "16 (knee)", and any other cell as it is.
func usersIn(cell string) string {
	count, _, _ := strings.Cut(strings.TrimLeft(cell, "cC= "), " (")
	if count = strings.TrimSuffix(count, " users"); text.ParseCount(count).Known() {
		return count
	}
	return cell
}
