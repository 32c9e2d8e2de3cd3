package read

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A trial damages one sample in many ways. Each result of those must state only
// numbers that one result of the whole text has too, and raise no false alarm.
type trial struct {
	*testing.T
	whole []*result.Outcome
	// tried counts the damaged texts, and read those that still gave a result.
	tried, read int
}

// eachTrial demands that at least a share of all the damaged texts give a result,
// since refusing them all would give no wrong number either.
func eachTrial(t *testing.T, leastYield float64, damage func(t *trial, text string)) {
	tried, read := 0, 0
	eachSample(t, func(t *testing.T, name, text string) {
		if name == "vllm-log.txt" { // Its result is a mean of however many lines there are.
			return
		}
		one := &trial{T: t, whole: evaluate(mustRead(t, text))}
		if name == "ollama-runs.md" { // Its average is a result once it stands alone.
			one.whole = append(one.whole, mustRead(t, "eval rate: 22.50 tokens/s\n")[0].Evaluate())
		}
		damage(one, text)
		tried, read = tried+one.tried, read+one.read
	})
	if yield := float64(read) / float64(tried); !(yield >= leastYield) {
		t.Errorf("%d of %d damaged texts gave a result, want a share of %v", read, tried, leastYield)
	}
}

func (t *trial) check(damaged string) {
	t.Helper()
	results, err := Read(strings.NewReader(damaged))
	if t.tried++; err == nil {
		t.read++
	}
	for _, got := range evaluate(results) {
		checkGlossary(t.T, got)
		if slices.Contains(warningCodes(got), "assumed") { // It says what it had to guess.
			continue
		}
		if got.Problems != nil || !slices.ContainsFunc(t.whole, func(want *result.Outcome) bool { return agrees(got, want) }) && !isOfPrompt(got, t.whole) {
			t.Fatalf("got %v %v from\n%s", link.Spell(got.Read), got.Problems, damaged)
		}
	}
}

// isOfPrompt finds llama-bench's pp row, which is a result of its own once it lacks its tg row.
func isOfPrompt(part *result.Outcome, whole []*result.Outcome) bool {
	return !part.Values[metrics.Tokens].Known() && slices.ContainsFunc(whole, func(o *result.Outcome) bool {
		return o.Tool == part.Tool && len(part.Figures) > 0 && part.Read.Amount(metrics.PromptRate).Matches(o.Read.Figure(metrics.PromptRate).Amount)
	})
}

func agrees(part, whole *result.Outcome) bool {
	for id, value := range part.Values {
		want, tolerance := whole.Values[id], 0.005 // A printed rate that stands in for a computed one is rounded.
		switch {
		case !value.Known():
			continue
		case value.Basis == metrics.Estimated:
			tolerance = 0.06 // It may rest on less: a rate of N tokens over N − 1 gaps, or a wait without its smallest part.
		case value.Basis == metrics.Reported && want.Basis == metrics.Reported:
			tolerance = 1e-6 // A float may lose digits that are too small to show.
		}
		if !want.Known() || !near(quantity.Float(value.Amount), quantity.Float(want.Amount), tolerance) {
			return false
		}
	}
	for id, amount := range part.Printed {
		if want := whole.Printed[id]; want != nil && !near(quantity.Float(amount), quantity.Float(want), 0.001) {
			return false
		}
	}
	for _, d := range part.Read.Distributions {
		for i, figure := range d.Figures {
			if figure.Known() && !figure.Near(whole.Read.Distribution(d.ID).Figures[i]) {
				return false
			}
		}
	}
	return !slices.Contains(warningCodes(part), "rate-mismatch") || slices.Contains(warningCodes(whole), "rate-mismatch")
}

func TestCutOffTextGivesNoWrongNumber(t *testing.T) {
	eachTrial(t, 0.5, func(t *trial, text string) {
		for end := range len(text) {
			t.check(text[:end])
		}
	})
}

func TestLinesLeftOutGiveNoWrongNumber(t *testing.T) {
	eachTrial(t, 0.8, func(t *trial, text string) {
		lines := slices.Collect(strings.Lines(text))
		for from := range lines {
			for _, to := range []int{from + 1, min(from+2, len(lines))} {
				t.check(strings.Join(slices.Concat(lines[:from], lines[to:]), ""))
			}
			t.check(strings.Join(lines[from:], ""))
		}
	})
}

func TestWrappingInMidWordGivesNoWrongNumber(t *testing.T) {
	eachTrial(t, 0.99, func(t *trial, text string) {
		for width := 40; width <= 120; width++ {
			t.check(eachLine(breakAt(width))(text))
		}
	})
}

func TestToolsInOnePasteKeepTheirOrder(t *testing.T) {
	names := slices.Sorted(maps.Keys(samples))
	for _, step := range []int{5, 7, 23} {
		for i, first := range names {
			second := names[(i+step)%len(names)]
			a, b := sample(t, first), sample(t, second)
			if mustRead(t, a)[0].Tool.Source == mustRead(t, b)[0].Tool.Source { // They may be two forms of one run.
				continue
			}
			if got, want := links(a+"\n"+b), links(a)+"\n"+links(b); got != want {
				t.Errorf("%s and then %s give\n%s\nwant\n%s", first, second, got, want)
			}
		}
	}
}

func TestResultsDoNotDependOnWhereTheyStand(t *testing.T) {
	const line = "nothing to see here\n"
	eachSample(t, func(t *testing.T, _, text string) {
		for _, before := range []int{256<<10 - len(text)/2, 600 << 10} { // across the end of a buffer, and far beyond
			if got, want := links(strings.Repeat(line, before/len(line))+text), links(text); got != want {
				t.Errorf("after %d bytes, got\n%s\nwant\n%s", before, got, want)
			}
		}
	})
}
