package desk

import (
	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/result"
)

// HasSummary reports whether there is one, or one is on its way.
func (d *Desk) HasSummary() bool { return d.hasSummary }

// SetSummary notes that a summary has begun or ended. Either way, no result on the desk is in it.
func (d *Desk) SetSummary(has bool) {
	d.isStep = d.isStep || has && d.open.isTypedIn()
	d.hasSummary, d.open, d.beforeReset = has, newSlot(unnamed(d.open.Result), 0), nil
	for mode, parked := range d.parked {
		d.parked[mode] = newSlot(unnamed(parked.Result), 0)
	}
}

// unnamed takes off the name, which belongs to the summary's result.
func unnamed(r *result.Result) *result.Result {
	copied := *r
	copied.Label, copied.Kept = "", false
	return &copied
}

// Lose notes that the summary no longer has a result, so that typing in it adds it anew.
func (d *Desk) Lose(item int) {
	if d.open.item == item {
		d.open.item = 0
	}
}

// Leave stops the editing of the summary's result, as the calculator goes out of sight.
func (d *Desk) Leave() {
	if d.open.item != 0 {
		d.Keep()
	}
}

// Editing is the summary's result that typing changes, or 0.
func (d *Desk) Editing() int { return d.open.item }

// IsKept reports whether the summary has the open result, and typing would make another.
func (d *Desk) IsKept() bool { return d.open.isKept }

// Keep puts the open result in the summary, unless it is there. Typing then makes another.
func (d *Desk) Keep() {
	if d.hasSummary = true; d.open.item == 0 && !d.open.isKept {
		d.add()
	}
	d.MarkKept()
	d.Send(handoff.Command{Do: handoff.Look})
}

// MarkKept is for a result that the summary has already.
func (d *Desk) MarkKept() { d.open.item, d.open.isKept = 0, true }

func (d *Desk) add() {
	d.lastOwn--
	d.open = slot{Result: unnamed(d.open.Result), item: d.lastOwn}
	d.Send(handoff.Command{Do: handoff.Add, Item: d.lastOwn, Result: handoff.Spell(d.open.Result)})
}

// change has the summary follow. An example joins it only once it is typed in.
func (d *Desk) change(changed *result.Result, c handoff.Command) {
	if d.open.Result, c.Item = changed, d.open.item; c.Item != 0 {
		d.Send(c)
	} else if d.hasSummary {
		d.add()
	}
}

// Send queues a command for the summary, if there is one.
func (d *Desk) Send(c handoff.Command) {
	if c.Editing = d.open.item; d.hasSummary {
		d.outbox = append(d.outbox, c)
	}
}

// Outbox hands over the commands that are queued.
func (d *Desk) Outbox() []handoff.Command {
	commands := d.outbox
	d.outbox = nil
	return commands
}
