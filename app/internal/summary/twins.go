package summary

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary/factor"
	"tokenrate/metrics"
)

// Twins are one run in two forms, such as its JSON and its console, or its row in a sweep's table.

// mergeTwins counts each run once. The items before fresh were there already, and keep their places.
func (c *Collection) mergeTwins(fresh int) {
	isOfOneFile := factor.Every(c.Items, func(it *Item) bool { return it.Source == c.Items[0].Source && it.kind == OfRequests })
	if isOfOneFile {
		return
	}
	isGone := map[int]bool{}
	// Either form may lack a measure, or have it by other rules.
	for _, m := range []Measure{Throughput, TTFT, DecodeRate, PromptRate} {
		var order []int
		for at, it := range c.Items {
			if it.has(m) && !it.IsStored() && !isGone[at] {
				order = append(order, at)
			}
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(c.Items[a].Value(m), c.Items[b].Value(m)), a-b) })
		// Two poor copies may be known for twins only once one has joined a rich one.
		for before := -1; before < len(isGone); {
			before = len(isGone)
			c.mergeNeighbours(order, m, fresh, isGone)
		}
	}
	c.twice += len(isGone)
	kept := c.Items[:0]
	for at, it := range c.Items {
		if !isGone[at] {
			kept = append(kept, it)
		}
	}
	c.Items = kept
}

func (c *Collection) mergeNeighbours(order []int, m Measure, fresh int, isGone map[int]bool) {
	const mostTried, rounding = 8, 1.01 // which keep this linear
	for i, at := range order {
		for _, other := range order[i+1 : min(len(order), i+1+mostTried)] {
			first, last := min(at, other), max(at, other)
			a, b := c.Items[first], c.Items[last]
			isNear := max(a.Value(m), b.Value(m)) <= rounding*min(a.Value(m), b.Value(m))
			if isNear && last >= fresh && !isGone[first] && !isGone[last] && areTwins(a, b) {
				c.Items[first], isGone[last] = a.joined(b), true
			}
		}
	}
}

// joined gives the richer of two twins, in the place of the first and with what the user has done to that.
func (it *Item) joined(other *Item) *Item {
	if slices.Compare(other.richness(), it.richness()) <= 0 {
		kept := *it
		kept.Result, kept.twin = withSettingsOf(it.Result, other.Result), cmp.Or(it.twin, other)
		return &kept
	}
	r := withSettingsOf(other.Result, it.Result)
	r.Label = it.Result.Label
	kept := *other
	kept.ID, kept.Result, kept.marks = it.ID, r, it.marks
	if it.Source.Path == "" { // A link has lost the requests, and knows the rest.
		kept.Source, r.Headings = it.Source, it.Result.Headings
	} else {
		kept.twin = it
	}
	return &kept
}

// withSettingsOf copies a result, and gives it the model and the load that only its twin states.
func withSettingsOf(r, twin *result.Result) *result.Result {
	joined := *r
	joined.Settings = slices.Clip(r.Settings)
	for _, name := range []string{column.Model, column.Dataset, column.Concurrency, column.RequestRate} {
		if text := twin.Settings.Get(name); text != "" && r.Settings.Get(name) == "" {
			joined.Settings = append(joined.Settings, result.Setting{Name: name, Text: text})
		}
	}
	return &joined
}

// richness orders twins by how much they tell. A file of its own says more than a line in a list.
func (it *Item) richness() []int {
	oneIf := map[bool]int{true: 1}
	r := it.Result
	return []int{oneIf[it.has(Throughput)], len(r.Requests), oneIf[!it.isOfOwnTable()], len(r.Settings), len(r.Values), -len(it.Source.Results)}
}

// twinsSayMore reports whether the poorer forms have the more telling paths, as where a
// tool names its files by the date, and a script its logs by the configuration.
func twinsSayMore(items []*Item) bool {
	var own, twins []string
	for _, it := range items {
		if it.twin != nil {
			own, twins = append(own, it.Source.Path), append(twins, it.twin.Source.Path)
		}
	}
	return factor.CountNames(twins) > factor.CountNames(own)
}

// A reading is one of a result's figures.
type reading struct {
	key    string
	amount quantity.Number
	// isWorkedOut marks one that may have gone by other rules than the tool's own.
	isWorkedOut bool
}

// readingsOf includes the throughput that follows from an item's counts, if the other has only that.
func readingsOf(it, other *Item) (all []reading) {
	r := it.Result
	statesThroughput := r.Has(metrics.OutputThroughput) || r.Figure(metrics.OutputThroughput).Amount.Known()
	if it.has(Throughput) && !statesThroughput && other.Result.Has(metrics.OutputThroughput) {
		throughput := quantity.Decimal(strconv.FormatFloat(it.Value(Throughput), 'f', 6, 64))
		all = append(all, reading{string(metrics.OutputThroughput), throughput, true})
	}
	for _, v := range r.Values {
		all = append(all, reading{string(v.ID), v.Amount, v.Basis != metrics.Reported})
	}
	for _, d := range r.Distributions {
		for i, figure := range d.Figures {
			all = append(all, reading{string(d.ID) + " " + result.StatisticNames[i], figure, d.Count > 0})
		}
	}
	for _, figure := range r.Printed {
		if !r.Has(figure.Key) {
			all = append(all, reading{key: string(figure.Key), amount: figure.Amount})
		}
		if figure.Spread != nil {
			all = append(all, reading{key: string(figure.Key) + " sd", amount: figure.Spread.SD})
		}
	}
	return factor.Keeping(all, func(r reading) bool { return r.amount.Known() })
}

// areTwins reports whether all figures of two results agree as far as they were printed, and in more digits than chance would give.
func areTwins(a, b *Item) bool {
	if !mayBeTwins(a, b) || tookOtherTimes(a.Result, b.Result) {
		return false
	}
	var e evidence
	theirs, areOtherForms := readingsOf(b, a), a.Result.Tool != b.Result.Tool
	for _, own := range readingsOf(a, b) {
		at := slices.IndexFunc(theirs, func(other reading) bool { return other.key == own.key })
		if at < 0 {
			continue
		}
		mayDiffer := a.kind == OfRuns && (areOtherForms || own.isWorkedOut != theirs[at].isWorkedOut)
		if !e.weigh(own, theirs[at], mayDiffer) {
			return false
		}
	}
	return e.isTelling(areOtherForms)
}

// tookOtherTimes settles most pairs quickly.
func tookOtherTimes(a, b *result.Result) bool {
	x, y := a.Value(metrics.Elapsed), b.Value(metrics.Elapsed)
	return x.Basis == metrics.Reported && y.Basis == metrics.Reported && !x.Amount.Near(y.Amount)
}

func mayBeTwins(a, b *Item) bool {
	x, y := a.Result, b.Result
	isAsRead := func(r *result.Result) bool { return r.Tool != nil && len(r.Edits) <= len(Limited) }
	if !isAsRead(x) || !isAsRead(y) || y.Kept || a.kind != b.kind || a.Source == b.Source && x.Tool == y.Tool {
		return false
	}
	isOfOneTool := x.Tool.Source == y.Tool.Source || a.isOfOwnTable() || b.isOfOwnTable()
	telling := []string{column.Concurrency, column.RequestRate, column.Context}
	if x.Tool == y.Tool { // Another form may spell it otherwise.
		telling = append(telling, column.Model)
	}
	return isOfOneTool && factor.Every(telling, func(name string) bool {
		own, other := x.Settings.Get(name), y.Settings.Get(name)
		return own == "" || other == "" || own == other
	})
}

// evidence counts the digits in which two results agree.
type evidence struct {
	figures, digits int
	// beyondSteady counts those past the third, which even a steady machine does not repeat.
	beyondSteady int
	// isRounded says that one result has some figure in far fewer digits.
	isRounded bool
}

// weigh reports whether the two leave room for the results to be twins. What was worked out from a
// run's records may differ from its summary, which went by other rules.
func (e *evidence) weigh(a, b reading, mayDiffer bool) bool {
	const nanosecond, steady, millionth = 1e-9, 3, 1e-6
	gap := math.Abs(a.amount.Float() - b.amount.Float())
	isWorkedOut := a.isWorkedOut || b.isWorkedOut
	agree := a.amount.Matches(b.amount) || gap < nanosecond || isWorkedOut && gap < millionth*a.amount.Float()
	if !agree {
		return mayDiffer && isWorkedOut
	}
	if id := metrics.ID(a.key); id.IsWhole(metrics.Single) || id == metrics.Prompt {
		return true
	}
	own, other := a.amount.Written().Digits(), b.amount.Written().Digits()
	e.figures++
	e.digits += min(own, other)
	e.beyondSteady += max(0, min(own, other)-steady)
	e.isRounded = e.isRounded || max(own, other) > min(own, other)+steady
	return true
}

// isTelling asks less of two forms, which repeats seldom come in, than of two files of one form.
func (e *evidence) isTelling(areOtherForms bool) bool {
	if areOtherForms || e.isRounded {
		return e.figures > 1 && e.digits >= 6 || e.digits >= 9
	}
	return e.digits >= 9 && e.beyondSteady >= 3
}
