package factor

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/column"
)

// countsRepeats finds the settings that differ between repeats, or follow from the load.
func countsRepeats(name string) bool {
	isCount := slices.Contains([]string{column.PromptCount, "num_requests", "request_count", "number", "run_id"}, name)
	return isCount || column.CountsRepeats(name)
}

// isMeasurement finds a figure that a script has put among the settings. Nobody chooses one with so many digits.
func isMeasurement(text string) bool {
	const mostChosen = 6
	_, decimals, _ := strings.Cut(text, ".")
	return len(strings.Trim(decimals, "0")) > mostChosen && strings.Trim(text, "0123456789.") == ""
}

// parting lists the settings in which two rows of some cell differ. Those with the fewest texts
// come first, since they explain the most.
func parting(cells [][]*Row, x string) (names []string) {
	texts := map[string]map[string]bool{}
	for _, cell := range cells {
		for _, name := range varying(cell) {
			if texts[name] == nil && name != x && !countsRepeats(name) {
				texts[name] = map[string]bool{}
				names = append(names, name)
			}
		}
	}
	parts := map[string]bool{}
	for _, cell := range cells {
		first, count := map[string]string{}, map[string]int{}
		for _, r := range cell {
			for _, s := range r.Settings {
				if texts[s.Name] == nil || isMeasurement(s.Text) {
					continue
				}
				text := r.text(s.Name)
				if count[s.Name] == 0 {
					first[s.Name] = text
				}
				count[s.Name]++
				texts[s.Name][text] = true
				parts[s.Name] = parts[s.Name] || text != first[s.Name]
			}
		}
		for name, having := range count {
			parts[name] = parts[name] || having < len(cell) && first[name] != ""
		}
	}
	names = Keeping(names, func(name string) bool { return parts[name] })
	// One that only some rows state has a single text, and says least.
	weight := func(name string) int {
		if len(texts[name]) == 1 {
			return len(cells) + len(names) + 1<<20
		}
		return len(texts[name])
	}
	slices.SortStableFunc(names, func(a, b string) int { return weight(a) - weight(b) })
	return names
}

// mostRounds keeps the work linear where each row has a setting of its own.
const mostRounds = 6

func (s *sorter) bySettings(rows []*Row) [][]*Row {
	if rows[0].Kind == OfRequests {
		return [][]*Row{rows}
	}
	return s.bySettingsIn(rows, mostRounds)
}

// bySettingsIn takes one setting a round, so that a later one counts only if it still parts any rows.
func (s *sorter) bySettingsIn(rows []*Row, rounds int) (parts [][]*Row) {
	names := parting(s.cells(rows), s.x)
	switch {
	case len(names) == 0:
		return [][]*Row{rows}
	case rounds == 0:
		isNamed := setOf(names)
		return Partition(rows, func(r *Row) string { return strings.Join(traitsOf(r, isNamed), ";") })
	}
	for _, part := range s.partBy(rows, func(r *Row) string { return r.text(names[0]) }) {
		parts = append(parts, s.bySettingsIn(part, rounds-1)...)
	}
	return parts
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// traitsOf words those of some settings that a row has.
func traitsOf(r *Row, isNamed map[string]bool) (traits []string) {
	for _, s := range r.Settings {
		if isNamed[s.Name] {
			traits = append(traits, trait(s.Name, r.text(s.Name)))
		}
	}
	return traits
}

// selfEvident has the settings whose texts need no name before them.
var selfEvident = []string{column.Model, column.Dataset, column.Backend, column.Device, column.Config, fileSetting, testSetting}

// trait words a setting for a name. A bare number or switch needs the setting's name.
func trait(name, text string) string {
	switch {
	case text == "":
		return "no " + name
	case slices.Contains(selfEvident, name), strings.HasPrefix(text, name+" "):
		return text
	}
	return name + " " + text
}
