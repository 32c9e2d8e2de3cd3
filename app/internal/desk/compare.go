package desk

import (
	"slices"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/report"
	"tokenrate/app/internal/result"
)

// IsKept reports whether new input would go beside the result at an index.
func (d *Desk) IsKept(index int) bool { return d.results[index].Kept }

// IsComparing reports whether there is a comparison, or the start of one.
func (d *Desk) IsComparing() bool { return len(d.results) > 1 || d.IsKept(0) }

// IsBeingEdited reports whether typing changes the result at an index.
func (d *Desk) IsBeingEdited(index int) bool {
	return index == d.open && (d.revising || !d.IsKept(index))
}

// IsFull reports whether the open result is one too many to be compared.
func (d *Desk) IsFull() bool { return d.open >= link.MaxCompared }

// Keep holds on to the open result, unless the comparison is full.
func (d *Desk) Keep() {
	if !d.IsFull() {
		d.results[d.open], d.revising = labelled(d.Current(), d.Current().Label, true), false
	}
}

// KeepOffered adds the latest input's results to the comparison, edits and all,
// while there is room. They take the place of an open result that is not kept.
func (d *Desk) KeepOffered() {
	for i := range d.offered {
		if d.IsFull() || d.IsKept(d.open) && len(d.results) == link.MaxCompared {
			return
		}
		d.Choose(i)
		d.Keep()
	}
}

// Rename names a result, which keeps it.
func (d *Desk) Rename(index int, name string) {
	d.revising = d.IsBeingEdited(d.open)
	d.results[index] = labelled(d.results[index], name, true)
}

// SetBaseline picks the result that the others are set against.
func (d *Desk) SetBaseline(index int) { d.baseline = index }

// Revise opens a result in the calculator, for typing to change it. The one
// that was open is kept, if there is room for it.
func (d *Desk) Revise(index int) {
	d.Keep()
	d.results = d.results[:min(len(d.results), link.MaxCompared)]
	d.open, d.revising, d.chosen = index, true, -1
}

// Remove takes a result out of the comparison. The last one stays in the
// calculator.
func (d *Desk) Remove(index int) {
	if len(d.results) == 1 {
		d.EndComparison()
		return
	}
	d.results = slices.Delete(d.results, index, index+1)
	if d.open == index {
		d.revising, d.chosen = false, -1
	}
	d.open, d.baseline = afterRemoving(index, d.open), afterRemoving(index, d.baseline)
}

func afterRemoving(removed, index int) int {
	if index >= removed {
		return max(index-1, 0)
	}
	return index
}

// EndComparison leaves only the open result.
func (d *Desk) EndComparison() {
	d.results, d.open, d.baseline = []*result.Result{unkept(d.Current())}, 0, 0
}

// Report describes the comparison, or the open result if there is none.
func (d *Desk) Report() report.Report {
	d.reported = d.reported.Relist(d.results[:min(len(d.results), link.MaxCompared)]).Compare(d.baseline)
	return d.reported
}
