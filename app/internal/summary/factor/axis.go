package factor

import (
	"math"
	"slices"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/read/column"
)

// The axes of a benchmark whose tests differ in a length.
const (
	ReplyTokens  = "reply_tokens"
	PromptTokens = "prompt_tokens"
)

// loads lists what a sweep turns up, from the likeliest.
var loads = []string{column.Concurrency, column.RequestRate, column.Context, ReplyTokens, PromptTokens, column.PromptCount}

// At gives the row's place on an axis, or NaN.
func (r *Row) At(x string) float64 {
	switch {
	case r.Kind == OfTests && x == ReplyTokens && r.Measured.ReplyTokens > 0:
		return r.Measured.ReplyTokens
	case r.Kind == OfTests && x == PromptTokens && r.Measured.PromptTokens > 0:
		return r.Measured.PromptTokens
	}
	return NumberIn(r.setting(x))
}

// place is the same for rows at one x, also where that is NaN.
func (r *Row) place(x string) uint64 { return math.Float64bits(r.At(x)) }

func countPlaces(rows []*Row, x string) int {
	places := map[float64]bool{}
	for _, r := range rows {
		if at := r.At(x); !math.IsNaN(at) {
			places[at] = true
		}
	}
	return len(places)
}

// isBurst reports whether all of a run's requests were sent at once, so that their number is its load.
func (r *Row) isBurst() bool {
	rate := r.setting(column.RequestRate)
	return r.setting(column.Concurrency) == "" && (rate == "" || rate == "inf")
}

func (l *Layout) chooseAxis(rows []*Row, c Choices) {
	choice := c.X
	rows = Keeping(rows, (*Row).isBenchmark)
	l.Axes = axesOf(rows)
	isShared := len(rows) > 0 && !math.IsNaN(rows[0].At(choice))
	if choice == Nothing || isShared || slices.Contains(l.Axes, choice) {
		l.X = choice
		return
	}
	if choice != "" {
		l.Refused = append(l.Refused, Refusal{link.XKey, choice, append(slices.Clip(l.Axes), Nothing)})
	}
	// Each phase has its own length, on which the other's speed does not depend.
	otherLength := PromptTokens
	if c.IsOfPrompts || Every(rows, (*Row).isOfPromptOnly) {
		otherLength = ReplyTokens
	}
	l.X = usualAxis(rows, Keeping(l.Axes, func(x string) bool { return x != otherLength }))
}

// axesOf lists the amounts that vary: the loads, and then the other settings.
func axesOf(rows []*Row) []string {
	axes := Keeping(loads, func(x string) bool {
		isOfBursts := x != column.PromptCount || Every(rows, (*Row).isBurst)
		return isOfBursts && countPlaces(rows, x) > 1
	})
	numbers, hasText := map[string]map[string]bool{}, map[string]bool{}
	for _, r := range rows {
		for _, s := range r.Settings {
			if numbers[s.Name] == nil {
				numbers[s.Name] = map[string]bool{}
			}
			if !hasText[s.Name] && !numbers[s.Name][s.Text] {
				numbers[s.Name][s.Text] = true
				hasText[s.Name] = math.IsNaN(NumberIn(s.Text))
			}
		}
	}
	for _, name := range varying(rows) {
		isName := name == column.Model || column.IsVersion(name)
		isAmount := !hasText[name] && !isName && !countsRepeats(name)
		if isAmount && len(numbers[name]) > 1 && !slices.Contains(loads, name) {
			axes = append(axes, name)
		}
	}
	return axes
}

// usualAxis gives the load that most rows are swept over, or else the one other amount that they are.
func usualAxis(rows []*Row, axes []string) string {
	const mostTried, longSweep = 4, 4
	best, most, isLongSweep := Nothing, 0, false
	for _, x := range Keeping(axes, func(x string) bool { return slices.Contains(loads, x) }) {
		if count, longest := countSwept(rows, x); count > most {
			best, most, isLongSweep = x, count, longest >= longSweep
		}
	}
	if isEnough(most, rows) || isLongSweep {
		return best
	}
	others := Keeping(axes, func(x string) bool { return !slices.Contains(loads, x) && mayBeSwept(rows, x) })
	if len(others) > mostTried {
		return Nothing
	}
	others = Keeping(others, func(x string) bool {
		count, _ := countSwept(rows, x)
		return isEnough(count, rows)
	})
	if len(others) == 1 {
		return others[0]
	}
	// In a grid of lengths, it is the prompt's that people turn up.
	if at := slices.IndexFunc(others, func(x string) bool { return LengthNamed(x) == column.PromptLength }); at >= 0 {
		return others[at]
	}
	return Nothing
}

// isEnough keeps a side experiment from giving all results an x.
func isEnough(swept int, rows []*Row) bool { return swept > 0 && 3*swept >= len(rows) }

// mayBeSwept leaves out a switch, whose sides are contenders; a pair of lengths, which are workloads; and what was measured.
func mayBeSwept(rows []*Row, x string) bool {
	if slices.ContainsFunc(rows, func(r *Row) bool { return isLong(r.setting(x)) }) {
		return false
	}
	if LengthNamed(x) != "" {
		return countPlaces(rows, x) > 2
	}
	return !Every(rows, func(r *Row) bool { return slices.Contains([]string{"", "0", "1"}, r.setting(x)) })
}

// variesInOtherLength finds a list of workloads, which is no sweep of one of their lengths.
func variesInOtherLength(rows []*Row, x string) bool {
	other := map[string]func(*Row) float64{
		column.PromptLength: func(r *Row) float64 { return r.Measured.ReplyTokens },
		column.ReplyLength:  func(r *Row) float64 { return r.Measured.PromptTokens },
	}[LengthNamed(x)]
	return other != nil && rows[0].Kind == OfRuns && len(cutsIn(sortedLengths(rows, other))) > 0
}

// countSwept counts the rows whose line would have more than one point, and the points of the longest.
func countSwept(rows []*Row, x string) (count, longest int) {
	for _, l := range newSorter(rows, x).lines() {
		if places := countPlaces(l.rows, x); places > 1 && !variesInOtherLength(l.rows, x) {
			count, longest = count+len(l.rows), max(longest, places)
		}
	}
	return count, longest
}
