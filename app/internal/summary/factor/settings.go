package factor

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/read/column"
)

// countsRepeats finds the settings that differ between repeats, or follow from the load.
func countsRepeats(name string) bool {
	isCount := slices.Contains([]string{column.PromptCount, "num_requests", "request_count", "number", "run_id"}, name)
	return isCount || column.CountsRepeats(name)
}

// isLong finds a number with more digits than people choose. A script may have measured it, and put it among the settings.
func isLong(text string) bool {
	const mostChosen = 6
	isNumber := strings.Trim(text, "0123456789.") == "" && strings.Count(text, ".") <= 1
	return isNumber && len(strings.Trim(strings.Replace(text, ".", "", 1), "0")) > mostChosen
}

// A spread is what some cells have under one setting.
type spread struct {
	texts map[string]bool
	// parts says that two rows of a cell differ in it. A fraction that isLong is no setting at all.
	parts, isMeasured bool
}

// areSame lets sizes in bytes differ a little. Long numbers that are far apart were chosen so.
func areSame(name, a, b string) bool {
	if a == b || !isLong(a) || !isLong(b) || column.IsVersion(name) {
		return a == b
	}
	x, y := NumberIn(a), NumberIn(b)
	return max(x, y) < 1.01*min(x, y)
}

// parting lists the settings in which two rows of some cell differ. Those with the fewest texts
// come first, since they explain the most. One that is only stated or not says least.
func parting(cells [][]*Row, x string) (names []string) {
	spreads := map[string]*spread{}
	for _, cell := range cells {
		for _, name := range varying(cell) {
			if spreads[name] == nil && name != x && !countsRepeats(name) {
				spreads[name] = &spread{texts: map[string]bool{}}
				names = append(names, name)
			}
		}
	}
	for _, cell := range cells {
		measureSpreads(cell, spreads)
	}
	names = Keeping(names, func(name string) bool { return spreads[name].parts && !spreads[name].isMeasured })
	weight := func(name string) int {
		if count := len(spreads[name].texts); count > 1 {
			return count
		}
		return math.MaxInt
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(weight(a), weight(b)) })
	return names
}

// mayGoUnsaid finds the settings that every run has, and only some forms of output state. Any other
// that a run lacks was left at its default.
func mayGoUnsaid(name, text string) bool {
	isOfLoadGenerator := strings.HasPrefix(name, "random_") || name == "endpoint_type"
	return column.Read(name).Setting != "" || column.IsWorkload(name, text) || LengthNamed(name) != "" || isOfLoadGenerator
}

func measureSpreads(cell []*Row, spreads map[string]*spread) {
	first, count := map[string]string{}, map[string]int{}
	for _, r := range cell {
		for _, setting := range r.Settings {
			name, s := setting.Name, spreads[setting.Name]
			if s == nil {
				continue
			}
			text := r.text(name)
			if count[name] == 0 {
				first[name] = text
			}
			count[name]++
			s.texts[text] = true
			s.parts = s.parts || !areSame(name, text, first[name])
			s.isMeasured = s.isMeasured || isLong(text) && strings.Contains(text, ".")
		}
	}
	for name, having := range count {
		if having < len(cell) && first[name] != "" && (cell[0].IsPinned || !mayGoUnsaid(name, first[name])) {
			spreads[name].parts = true
		}
	}
}

// mostRounds keeps the work linear where each row has a setting of its own.
const mostRounds = 6

func (s *sorter) bySettings(rows []*Row) [][]*Row {
	if rows[0].Kind == OfRequests && rows[0].IsPinned {
		return [][]*Row{rows}
	}
	return s.bySettingsIn(rows, mostRounds)
}

// bySettingsIn takes one setting a round, so that a later one counts only if it still parts any rows.
func (s *sorter) bySettingsIn(rows []*Row, rounds int) (parts [][]*Row) {
	names := parting(s.cells(rows), s.x)
	if rows[0].Kind == OfRequests { // Each has its own context, which is x.
		names = Keeping(names, func(name string) bool { return LengthNamed(name) == "" && name != column.Context })
	}
	if s.x == ReplyTokens || s.x == PromptTokens { // A test is named by its lengths.
		names = Keeping(names, func(name string) bool { return name != testSetting })
	}
	switch {
	case len(names) == 0:
		return [][]*Row{rows}
	case rounds == 0:
		isNamed := setOf(names)
		return Partition(rows, func(r *Row) string { return strings.Join(traitsOf(r, isNamed), ";") })
	}
	parted := s.partBy(rows, func(r *Row) string { return r.text(names[0]) })
	if names[0] == testSetting {
		parted = withPhasesJoined(parted)
	}
	for _, part := range parted {
		parts = append(parts, s.bySettingsIn(part, rounds-1)...)
	}
	return parts
}

// withPhasesJoined lets the first test of the prompt and the first of generation make one point.
func withPhasesJoined(tests [][]*Row) [][]*Row {
	prompt := slices.IndexFunc(tests, func(rows []*Row) bool { return Every(rows, (*Row).isOfPromptOnly) })
	decode := slices.IndexFunc(tests, func(rows []*Row) bool {
		return Every(rows, func(r *Row) bool { return r.Measured.HasDecodeRate && !r.Measured.HasPromptRate })
	})
	if prompt < 0 || decode < 0 {
		return tests
	}
	tests[decode] = slices.Concat(tests[decode], tests[prompt])
	return slices.Delete(tests, prompt, prompt+1)
}

func (r *Row) isOfPromptOnly() bool { return r.Measured.HasPromptRate && !r.Measured.HasDecodeRate }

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
