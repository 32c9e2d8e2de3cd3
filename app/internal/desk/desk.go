// Package desk is the calculator's state: the result in it, what was typed in the
// other modes, and how those stand to the summary. It knows no browser.
package desk

import (
	"slices"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/quantity"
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
}

type slot struct {
	*result.Result
	// item is the summary's result that typing changes, or 0 if typing would add one.
	item int
	// isKept says that the summary has this very result, and typing makes another.
	isKept bool
}

// New opens on the first worked example.
func New() *Desk {
	return &Desk{open: slot{Result: result.Example(metrics.Single)}, parked: map[metrics.Mode]slot{}}
}

// Current is the result in the calculator.
func (d *Desk) Current() *result.Result { return d.open.Result }

// Open puts a result in the calculator. item is its number in the summary, or 0.
func (d *Desk) Open(r *result.Result, item int) {
	d.parked[d.open.Mode] = d.open
	d.open = slot{Result: r, item: item}
}

// Offer opens a result that was read. The limits that were set for the last run apply to it too.
func (d *Desk) Offer(r *result.Result) {
	d.Open(r, 0)
	for _, id := range result.Limited {
		if field, last := result.Limit(id), d.parked[metrics.Run]; last.Result != nil && last.Text(field) != "" && len(r.Requests) > 0 {
			d.open.Result = d.open.Edit(field.Key, last.Text(field))
		}
	}
}

// Edit is typing in a field.
func (d *Desk) Edit(key, text string) {
	d.change(d.open.Edit(key, text), handoff.Command{Do: handoff.Edit, Name: key, Text: text})
}

// Undo brings back all that was read of the open result.
func (d *Desk) Undo() { d.change(d.open.Undo(), handoff.Command{Do: handoff.Restore}) }

// SwitchMode shows what was last in a mode, or its example.
func (d *Desk) SwitchMode(mode metrics.Mode) {
	switch parked := d.parked[mode]; {
	case mode == d.open.Mode:
	case !slices.Contains(result.Modes, d.open.Mode): // The link's numbers only lacked a mode.
		keys := link.Spell(d.open.Result)
		keys[link.ModeKey] = string(mode)
		d.Open(keys.Open(), 0)
	case parked.Result == nil:
		d.Open(result.Example(mode), 0)
	default:
		d.parked[d.open.Mode], d.open = d.open, parked
	}
	d.Send(handoff.Command{Do: handoff.Look})
}

// Reset returns every mode to its example. The summary stays.
func (d *Desk) Reset() {
	d.Open(result.Example(d.open.Mode), 0)
	clear(d.parked)
	d.Send(handoff.Command{Do: handoff.Look})
}

// Project opens a result's decode rate and TTFT in the estimate mode.
func (d *Desk) Project(o *result.Outcome) {
	r := result.Example(metrics.Estimate)
	delete(r.Edits, string(metrics.TTFT)) // If the result has none, the example's must not pass for it.
	ids := []metrics.ID{metrics.TTFT, metrics.DecodeRate}
	if _, hidden := o.Values[metrics.HiddenTokens]; o.Mode == metrics.Single && !hidden {
		ids = append(ids, metrics.Tokens)
	}
	for _, id := range ids {
		switch amount := quantity.FromRat(o.Values[id].Amount).Written(); {
		case o.Values[id].Basis == metrics.Estimated && amount.Known():
			delete(r.Edits, string(id))
			r.Set(id, amount, metrics.Estimated)
		case amount.Known():
			r.Edits[string(id)] = amount.Write(result.KindOf(id, r.Mode))
		}
	}
	d.Open(r, 0)
	d.Send(handoff.Command{Do: handoff.Look})
}
