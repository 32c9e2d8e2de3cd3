package finding

import (
	"slices"
	"strconv"

	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A Refusal tells the user, in whole sentences, why input gives no result.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The most that one input may give, which bounds its memory, and the refusal of more.
const (
	maxResults = 100_000
	maxRuns    = 10_000

	ErrTooMany = Refusal("The input holds more than 100,000 results, or 10,000 runs. Split it.")
)

// A List gathers the findings of one input.
type List struct {
	// Err is the first refusal of the whole input. Nothing more is read after it.
	Err error
	// Requests counts those that were read one by one, in any run.
	Requests int
	// Outline has what stands above the results.
	Outline text.Outline

	all     []*Finding
	streams map[string]*Finding
	// toolLines are those of tables that a tool's reader knows, whether or not they give a finding.
	toolLines      []int
	runs, unusable int
}

// Stop refuses the whole input, unless that has happened.
func (l *List) Stop(err error) {
	if l.Err == nil {
		l.Err = err
	}
}

// Progress grows with everything that is recognised.
func (l *List) Progress() int { return len(l.all) + l.Requests }

// Add takes findings, which may be nil. Of a stream's running totals, it keeps the last.
func (l *List) Add(findings ...*Finding) {
	const mostUnusable = 1000
	for _, f := range findings {
		if f == nil || l.continues(f) {
			continue
		}
		if !f.IsUsable() {
			if l.unusable++; l.unusable > mostUnusable {
				continue
			}
		} else if f.Mode == metrics.Run {
			l.runs++
		}
		if l.all = append(l.all, f); len(l.all) > maxResults+min(l.unusable, mostUnusable) || l.runs > maxRuns {
			l.Stop(ErrTooMany)
		}
	}
}

func (l *List) continues(f *Finding) (absorbed bool) {
	if f.Stream == "" {
		return false
	}
	if l.streams == nil {
		l.streams = map[string]*Finding{}
	}
	switch before := l.streams[f.Stream]; {
	case before != nil && !f.isClosed: // It is cut off, so the one before tells more.
		return true
	case before != nil && !before.Amount(metrics.Tokens).Exceeds(f.Amount(metrics.Tokens)):
		*before, absorbed = *f, true
	default:
		l.streams[f.Stream] = f
	}
	if f.EndsStream {
		delete(l.streams, f.Stream)
	}
	return absorbed
}

// Results gives the results in the order of the input. With none, the error says
// what the first finding lacks, or is nil. sift may drop or change findings by their neighbours.
func (l *List) Results(sift func([]*Finding) []*Finding) ([]*result.Result, error) {
	slices.SortStableFunc(l.all, func(a, b *Finding) int { return a.At - b.At })
	var kept, unusable []*Finding
	for _, f := range sift(l.all) {
		if f.IsUsable() {
			kept = append(kept, f)
		} else if f.shortfall() != "" {
			unusable = append(unusable, f)
		}
	}
	kept = withoutTotals(withoutRepeats(kept))
	switch {
	case unusable == nil:
	case kept == nil:
		return nil, Refusal(unusable[0].shortfall())
	default:
		leaveOut(kept, unusable, "block", " "+unusable[0].shortfall())
	}
	l.takeFromAbove(kept)
	results := make([]*result.Result, len(kept))
	for i, f := range kept {
		if f.Remark > 0 && i == len(kept)-1 && unusable == nil { // Otherwise that text is a result of its own.
			f.Note("The text from line " + strconv.Itoa(f.Remark) + " on holds no requests, and was passed over.")
		}
		results[i] = f.finish()
	}
	return result.TellApart(results), nil
}

// leaveOut warns of some findings, at the result before the first of them.
func leaveOut(kept, dropped []*Finding, noun, why string) {
	next, _ := slices.BinarySearchFunc(kept, dropped[0].At, func(f *Finding, at int) int { return f.At - at })
	kept[max(next-1, 0)].Warn(result.LeftOut, "Left out "+result.Plural(len(dropped), "other "+noun)+", from line "+strconv.Itoa(dropped[0].Line)+" on."+why)
}
