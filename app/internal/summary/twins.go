package summary

import (
	"cmp"
	"math"
	"slices"

	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A sighting is a result in a source.
type sighting struct {
	*result.Result
	source *Source
	// item is set if it is in the collection already.
	item *Item
}

// findTwins gives the results that another source has too: a sweep's summary
// lists its runs again, and AIPerf saves each run in three forms. Of twins, the
// one that tells most about itself stays.
func (c *Collection) findTwins(sources []*Source) map[*result.Result]bool {
	if len(sources) == 1 && len(c.Items) == 0 {
		return nil
	}
	var old, fresh []sighting
	for _, it := range c.Items {
		old = append(old, sighting{it.Result, it.Source, it})
	}
	for _, source := range sources {
		for _, r := range source.Results {
			fresh = append(fresh, sighting{r, source, nil})
		}
	}
	slices.SortStableFunc(fresh, func(a, b sighting) int {
		return cmp.Or(len(b.Settings)-len(a.Settings), len(b.Requests)-len(a.Requests), len(a.source.Results)-len(b.source.Results))
	})

	const compared = 8 // of those that look alike, which keeps this linear
	again, seen := map[*result.Result]bool{}, map[int64][]sighting{}
	for _, s := range slices.Concat(old, fresh) {
		key := likeness(s.Result)
		alike := slices.Concat(seen[key], seen[key-1], seen[key+1]) // Rounding may have moved it.
		at := slices.IndexFunc(alike, func(other sighting) bool { return other.source != s.source && areTwins(s.Result, other.Result) })
		if at < 0 || s.item != nil {
			seen[key] = append(seen[key][max(0, len(seen[key])-compared):], s)
			continue
		}
		again[s.Result] = true
		if twin := alike[at].item; twin != nil && len(twin.Result.Requests) < len(s.Requests) && twin.Result.Tool == s.Tool {
			c.Revise(twin, func(r *result.Result) *result.Result { // A link has lost them.
				restored := *s.Result
				restored.Label = r.Label
				return c.Choices.limiting(&restored)
			})
		}
	}
	return again
}

// likeness is a rough key that twins have about the same, so that few pairs need comparing.
func likeness(r *result.Result) int64 {
	for _, id := range []metrics.ID{metrics.TTFT, metrics.Latency, metrics.Elapsed, metrics.DecodeRate, metrics.OutputThroughput, metrics.PromptRate} {
		if r.Has(id) {
			return int64(math.Round(r.Amount(id).Float() * 1e5))
		}
	}
	return 0
}

// areTwins reports whether two results agree in more digits than chance would give.
func areTwins(a, b *result.Result) bool {
	const telling, nanosecond = 9, 1e-9
	if a.Tool == nil || b.Tool == nil || a.Tool.Source != b.Tool.Source || a.Mode != b.Mode || a.Kept || len(a.Edits)+len(b.Edits) > len(Limited) {
		return false
	}
	digits := 0
	for _, v := range a.Values {
		other := b.Value(v.ID)
		agrees := v.Amount.Matches(other.Amount) || other.Amount.Known() && math.Abs(v.Amount.Float()-other.Amount.Float()) < nanosecond
		// What was worked out from a run's records may differ from its summary, which went by other rules.
		mustAgree := other.Amount.Known() && (a.Mode != metrics.Run || v.Basis == other.Basis)
		if !agrees && mustAgree {
			return false
		}
		if agrees && !v.ID.IsWhole(metrics.Single) && v.ID != metrics.Prompt {
			digits += min(v.Amount.Written().Digits(), other.Amount.Written().Digits())
		}
	}
	for _, figure := range a.Printed {
		if other := b.Figure(figure.Key).Spread; figure.Spread != nil && other != nil && figure.Spread.SD.Matches(other.SD) {
			digits += figure.Spread.SD.Digits()
		}
	}
	return digits >= telling
}
