package summary

import (
	"cmp"
	"slices"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary/factor"
)

// Twins are one run in two forms, such as its JSON and its console, or its row in a sweep's table.

// mergeTwins counts each run once. The items before fresh were there already, and keep their places.
func (c *Collection) mergeTwins(fresh int) {
	isOfOneLog := factor.Every(c.Items, func(it *Item) bool { return it.Source == c.Items[0].Source && it.isRequest() })
	if isOfOneLog {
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
		slices.SortFunc(order, func(a, b int) int {
			return cmp.Or(cmp.Compare(c.Items[a].Value(m), c.Items[b].Value(m)), a-b)
		})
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
				c.Items[first] = a.joined(b)
				isGone[last] = true
			}
		}
	}
}

// joined gives the richer of two twins, in the place of the first and with what the user has done to that.
func (it *Item) joined(other *Item) *Item {
	if slices.Compare(other.richness(), it.richness()) <= 0 {
		kept := *it
		kept.Result = withSettingsOf(it.Result, other.Result)
		kept.twin = cmp.Or(it.twin, other)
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

// richness orders twins by how much they tell, from the weightiest. A file of its own says more than a line in a list.
func (it *Item) richness() []int {
	r := it.Result
	return []int{
		oneIf(it.has(Throughput)),
		len(r.Requests),
		oneIf(!it.isOfOwnTable()),
		len(r.Settings),
		len(r.Values),
		-len(it.Source.Results),
	}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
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
