// Package desk is the calculator's state: the result in it, what was typed in the
// other modes, and how those stand to the summary. It knows no browser.
package desk

import (
	"maps"
	"slices"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A Desk always has one open result.
type Desk struct {
	open slot
	// parked holds the modes that are not on show.
	parked map[metrics.Mode]slot
	// hasSummary says that whatever is typed is a part of one.
	hasSummary bool
	lastOwn    int
	outbox     []handoff.Command
	// projected is what the parked estimate would hold, had nothing been typed in it.
	projected *result.Result
	// beforeReset is nil unless a reset can be undone.
	beforeReset *slot
	isStep      bool
}

type slot struct {
	*result.Result
	// item is the summary's result that typing changes, or 0 if typing would add one.
	item int
	// isKept says that the summary has this very result, and typing makes another.
	isKept bool
	// untouched lists the fields of an example that have not been typed in.
	untouched []string
}

func newSlot(r *result.Result, item int) slot {
	s := slot{Result: r, item: item}
	if s.isExample() {
		s.untouched = slices.Sorted(maps.Keys(r.Edits))
	}
	return s
}

func (s slot) isExample() bool {
	return s.Tool == nil && s.Values == nil && maps.Equal(s.Edits, result.Example(s.Mode).Edits)
}

func (s slot) isTypedIn() bool { return s.Result != nil && len(s.Edits) > 0 && !s.isExample() }

func (s slot) isLeftFromExample(key string) bool { return slices.Contains(s.untouched, key) }

// New opens on the first worked example.
func New() *Desk {
	return &Desk{open: newSlot(result.Example(metrics.Single), 0), parked: map[metrics.Mode]slot{}}
}

// Current is the result in the calculator.
func (d *Desk) Current() *result.Result { return d.open.Result }

// Open puts a result in the calculator. item is its number in the summary, or 0.
func (d *Desk) Open(r *result.Result, item int) {
	d.parked[d.open.Mode] = d.open
	d.open, d.beforeReset = newSlot(r, item), nil
}

// Offer opens a result that was read. The limits that were set for the last run apply to it too.
func (d *Desk) Offer(r *result.Result) {
	d.isStep = d.isStep || d.open.isTypedIn() || r.Mode != d.open.Mode && d.parked[r.Mode].isTypedIn()
	d.Open(r, 0)
	for _, id := range result.Limited {
		if field, last := result.Limit(id), d.parked[metrics.Run]; last.Result != nil && last.Text(field) != "" && len(r.Requests) > 0 {
			d.open.Result = d.open.Edit(field.Key, last.Text(field))
		}
	}
}

// Edit is typing in a field.
func (d *Desk) Edit(key, text string) {
	d.open.untouched = slices.DeleteFunc(slices.Clone(d.open.untouched), func(other string) bool { return other == key })
	d.change(d.open.Edit(key, text), handoff.Command{Do: handoff.Edit, Name: key, Text: text})
}

// Undo brings back all that was read of the open result.
func (d *Desk) Undo() { d.change(d.open.Undo(), handoff.Command{Do: handoff.Restore}) }

// Reset returns the mode on show to its example. The other modes and the summary stay.
func (d *Desk) Reset() {
	before := d.open
	d.Open(result.Example(d.open.Mode), 0)
	d.beforeReset, d.isStep = &before, true
	d.Send(handoff.Command{Do: handoff.Look})
}

// CanUndoReset holds until the next change.
func (d *Desk) CanUndoReset() bool {
	return d.beforeReset != nil && d.beforeReset.Mode == d.open.Mode && d.open.isExample()
}

// UndoReset brings back what was there, records and all.
func (d *Desk) UndoReset() {
	d.open, d.beforeReset = *d.beforeReset, nil
	d.Send(handoff.Command{Do: handoff.Look})
}

// TakeStep reports, once, that the last change should be one that Back undoes.
func (d *Desk) TakeStep() (isStep bool) {
	isStep, d.isStep = d.isStep, false
	return isStep
}

// IsLeftFromExample reports whether a field still has the example's number, beside others that are the user's.
func (d *Desk) IsLeftFromExample(key string) bool {
	return !d.open.isExample() && d.open.isLeftFromExample(key)
}
