package board

import (
	"maps"
	"slices"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
)

// An intake is what came of an input, which may be read again: once its text is edited, or a question about it answered.
type intake struct {
	sources  []*summary.Source
	question *handoff.Question
	// waiting is a question that is not on show, about the file askedAbout.
	waiting    *handoff.Question
	askedAbout *summary.Source
}

func (t intake) has(it *summary.Item) bool { return slices.Contains(t.sources, it.Source) }

// questionOf gives an empty one for an item that came from no table.
func (b *Board) questionOf(it *summary.Item) *handoff.Question {
	for _, t := range b.intakes {
		if t.has(it) {
			return t.question
		}
	}
	return &handoff.Question{}
}

// carryOver gives results that were read again what the user did to them before: a name, an edit, being left out.
func carryOver(c *summary.Collection, before, after []*summary.Item) {
	asRead := func(items []*summary.Item, i int) *result.Result {
		if source := items[i].Source; source == items[0].Source && source == items[len(items)-1].Source && len(source.Results) == len(items) {
			return source.Results[i]
		}
		return nil
	}
	for i := range min(len(before), len(after)) {
		old, fresh := asRead(before, i), asRead(after, i)
		if old == nil || fresh == nil || before[i].Result == old && !before[i].LeftOut || !maps.Equal(link.Spell(old), link.Spell(fresh)) {
			continue
		}
		c.Revise(after[i], func(*result.Result) *result.Result { return before[i].Result })
		c.LeaveOut(after[i:i+1], before[i].LeftOut)
	}
}
