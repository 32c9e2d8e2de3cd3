package finding

import (
	"math"
	"slices"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// withoutRepeats counts each request or run once. Looking alike is not enough:
// something must show that two findings are of one event.
func withoutRepeats(all []*Finding) (kept []*Finding) {
	type likeness struct {
		source          string
		tokens, elapsed float64
	}
	const compared = 8 // of those that are alike so far, which keeps this linear
	earlier := make(map[likeness][]*Finding, len(all))
	for _, f := range all {
		if last := len(kept) - 1; last >= 0 && f.isUsageOf(kept[last]) {
			continue
		} else if last >= 0 && kept[last].isUsageOf(f) {
			kept = kept[:last]
		}
		key := likeness{source: f.Tool.Source, tokens: f.Amount(metrics.Tokens).Float(), elapsed: math.Round(100 * f.Amount(metrics.Elapsed).Float())}
		alike := earlier[key]
		if at := slices.IndexFunc(alike, f.repeats); at >= 0 {
			alike[at].absorb(f)
		} else if last := len(kept) - 1; last >= 0 && f.repeats(kept[last]) { // Rounding may have given it another key.
			kept[last].absorb(f)
		} else {
			kept, earlier[key] = append(kept, f), append(alike[max(0, len(alike)-compared):], f)
		}
	}
	return kept
}

// isUsageOf reports whether f is only its neighbour's counts again, as wrappers
// put them beside the timings.
func (f *Finding) isUsageOf(other *Finding) bool {
	if f.Mode != metrics.Single || other.Mode != metrics.Single || !f.Amount(metrics.Tokens).Matches(other.Amount(metrics.Tokens)) || f.IsTimed() {
		return false
	}
	if f.record == other.record {
		return !differ(f.ID, other.ID) && (other.IsTimed() || f.agreesWith(other))
	}
	own, others := f.Value(metrics.PromptTokens), other.Value(metrics.PromptTokens)
	samePrompt := others.Basis == metrics.Estimated || !own.Amount.Known() || !others.Amount.Known() || own.Amount.Matches(others.Amount)
	return other.IsTimed() && samePrompt && (other.record < 0 || !differ(f.ID, other.ID) && !differ(f.Settings.Get(column.Model), other.Settings.Get(column.Model)))
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }

func (f *Finding) repeats(other *Finding) bool {
	isOtherForm := (f.record < 0) != (other.record < 0) // One may be the other's log.
	if f.Tool.Source != other.Tool.Source || f.Mode != other.Mode || !isOtherForm && differ(f.ID, other.ID) || !f.agreesWith(other) {
		return false
	}
	if isOtherForm {
		return f.IsTimed() && f.Has(metrics.Tokens, metrics.Elapsed) && other.Has(metrics.Tokens, metrics.Elapsed) && !other.isPaired
	}
	isTogether := f.record >= 0 && f.record == other.record && f.Mode == metrics.Single
	return len(f.Values) == len(other.Values) && (f.ID != "" && other.ID != "" || isTogether || f.isDistinctive())
}

// agreesWith compares all that both know, but for what one of them had to assume.
func (f *Finding) agreesWith(other *Finding) bool {
	return !slices.ContainsFunc(f.Values, func(v result.Value) bool {
		same := other.Value(v.ID)
		return same.Amount.Known() && same.Basis == v.Basis && !v.Amount.Matches(same.Amount)
	}) && !slices.ContainsFunc(f.Private, func(s result.Secret) bool {
		return differ(s.Digest, other.Private.Get(s.Name))
	}) && !slices.ContainsFunc(f.Settings, other.disagreesWith)
}

// disagreesWith reports whether it has another text for a setting.
func (f *Finding) disagreesWith(s result.Setting) bool {
	own := f.Settings.Get(s.Name)
	return differ(s.Text, own) && !quantity.Decimal(s.Text).Matches(quantity.Decimal(own))
}

// isDistinctive reports whether its times have too many digits to recur by chance.
func (f *Finding) isDistinctive() bool {
	const fine = 5
	count := 0
	for _, v := range f.Values {
		if result.KindOf(v.ID, f.Mode).IsTime() && v.Basis != metrics.Estimated && v.Amount.Digits() >= fine {
			count++
		}
	}
	return count >= 2
}

// absorb keeps the fuller of two findings of one event, in the place of the first.
func (f *Finding) absorb(repeat *Finding) {
	if (f.record < 0) == (repeat.record < 0) {
		if f.record < 0 || f.record != repeat.record {
			f.Warn(result.LeftOut, "It stands in the input more than once, and is counted once.")
		}
		return
	}
	if f.record < 0 {
		repeat.At, repeat.Overlapped = f.At, f.Overlapped
		*f = *repeat
	}
	f.isPaired, f.Overlapped = true, f.Overlapped || repeat.Overlapped
}
