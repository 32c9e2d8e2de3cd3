// Package desk is the page's state: the result in the calculator, the ones kept
// for comparison, and what was typed in the other modes. It knows no browser.
package desk

import (
	"slices"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/report"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A Desk always has one open result. New input goes beside a kept one, and over any other.
type Desk struct {
	results        []*result.Result
	open, baseline int
	// revising lets typing change the open result even though it is kept.
	revising bool
	// parked holds the modes that are not on show.
	parked map[metrics.Mode]*result.Result
	// offered has the results of the latest input, as edited. chosen indexes the
	// one that is open, or is -1.
	offered []*result.Result
	chosen  int
	// reported spares each keystroke the evaluating of the kept results.
	reported report.Report
}

// New opens on the first worked example.
func New() *Desk {
	return &Desk{results: []*result.Result{result.Example(metrics.Single)}, parked: map[metrics.Mode]*result.Result{}, chosen: -1}
}

func labelled(r *result.Result, label string, kept bool) *result.Result {
	if r.Label == label && r.Kept == kept {
		return r
	}
	copied := *r
	copied.Label, copied.Kept = label, kept
	return &copied
}

func unkept(r *result.Result) *result.Result { return labelled(r, "", false) }

// Current is the result in the calculator.
func (d *Desk) Current() *result.Result { return d.results[d.open] }

// Opened is its index among those that are compared.
func (d *Desk) Opened() int { return d.open }

// Link holds all that is on show.
func (d *Desk) Link() link.Link {
	l := link.Link{Baseline: d.baseline, Opened: d.open}
	for _, entry := range d.Report().Entries {
		l.Results = append(l.Results, entry.Keys)
	}
	if d.IsFull() {
		l.Results = append(l.Results, link.Spell(d.Current()))
	}
	return l
}

// Follow shows a link, which must have a result, in place of all that is on show.
func (d *Desk) Follow(l link.Link) {
	d.park()
	d.results, d.open, d.baseline, d.revising, d.chosen = l.Open(), l.Opened, l.Baseline, false, -1
}

func (d *Desk) park() { d.parked[d.Current().Mode] = unkept(d.Current()) }

// load puts a result in the calculator.
func (d *Desk) load(r *result.Result) {
	if d.park(); d.Current().Kept && len(d.results) <= link.MaxCompared {
		d.results = append(d.results, nil)
		d.open = len(d.results) - 1
	}
	d.results[d.open], d.revising, d.chosen = unkept(r), false, -1
}

// Offer takes the results of an input, and opens the first. The limits that were
// set for the last run apply to them too.
func (d *Desk) Offer(results []*result.Result) {
	d.park()
	d.offered = slices.Clone(results)
	if last := d.parked[metrics.Run]; last != nil {
		for i := range d.offered {
			d.offered[i] = withLimitsOf(last, d.offered[i])
		}
	}
	d.Choose(0)
}

func withLimitsOf(last, r *result.Result) *result.Result {
	for _, id := range result.Limited {
		if field := result.Limit(id); last.Text(field) != "" && len(r.Requests) > 0 {
			r = r.Edit(field.Key, last.Text(field))
		}
	}
	return r
}

// Chosen is the index of the offered result that is open, or -1.
func (d *Desk) Chosen() int { return d.chosen }

// Choose opens one of the offered results.
func (d *Desk) Choose(index int) {
	d.load(d.offered[index])
	d.chosen = index
}

// Edit is typing in a field.
func (d *Desk) Edit(key, text string) { d.change(d.Current().Edit(key, text)) }

// Undo brings back all that was read of the open result.
func (d *Desk) Undo() { d.change(d.Current().Undo()) }

func (d *Desk) change(changed *result.Result) {
	if chosen := d.chosen; d.Current().Kept && !d.revising {
		changed = unkept(changed)
		d.load(changed)
		d.chosen = chosen
	}
	if d.results[d.open] = changed; d.chosen >= 0 {
		d.offered[d.chosen] = changed
	}
}

// SwitchMode shows what was last in a mode, or its example.
func (d *Desk) SwitchMode(mode metrics.Mode) {
	switch current := d.Current(); {
	case mode == current.Mode:
	case !slices.Contains(result.Modes, current.Mode): // The link's numbers only lacked a mode.
		keys := link.Spell(current)
		keys[link.ModeKey] = string(mode)
		d.load(keys.Open())
	case d.parked[mode] == nil:
		d.load(result.Example(mode))
	default:
		d.load(d.parked[mode])
		d.chosen = slices.Index(d.offered, d.Current())
	}
}

// Reset returns every mode to its example. Kept results stay.
func (d *Desk) Reset() {
	d.load(result.Example(d.Current().Mode))
	clear(d.parked)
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
	d.load(r)
}
