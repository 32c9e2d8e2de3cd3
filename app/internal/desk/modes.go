package desk

import (
	"cmp"
	"maps"
	"slices"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// SwitchMode shows what was last in a mode, or its example. An estimate starts from the result on show.
func (d *Desk) SwitchMode(mode metrics.Mode) {
	switch parked := d.parked[mode]; {
	case mode == d.open.Mode:
	case !slices.Contains(result.Modes, d.open.Mode): // The link's numbers only lacked a mode.
		keys := link.Spell(d.open.Result)
		keys[link.ModeKey] = string(mode)
		d.Open(keys.Open(), 0)
	case mode == metrics.Estimate && !d.open.isExample() && !d.isEstimateCurrent():
		d.Project(d.typedInEstimate())
	case parked.Result == nil:
		d.Open(result.Example(mode), 0)
	default:
		if d.open.Mode == metrics.Estimate {
			d.projected = projectionOf(parked.Result)
		}
		d.parked[d.open.Mode], d.open = d.open, parked
	}
	d.Send(handoff.Command{Do: handoff.Look})
}

func projectionOf(r *result.Result) *result.Result {
	if (slot{Result: r}).isExample() {
		return result.Example(metrics.Estimate)
	}
	return r.Evaluate().Project()
}

// isEstimateCurrent reports whether the parked estimate was left beside the result that is on show.
func (d *Desk) isEstimateCurrent() bool {
	return d.parked[metrics.Estimate].Result != nil && d.projected != nil && spellTheSame(d.projected, projectionOf(d.open.Result))
}

// typedInEstimate gives the fields of the parked estimate that are the user's own.
func (d *Desk) typedInEstimate() map[string]string {
	typed, parked, before := map[string]string{}, d.parked[metrics.Estimate], cmp.Or(d.projected, result.Example(metrics.Estimate))
	for _, field := range result.Fields(metrics.Estimate) {
		if parked.Result != nil && parked.Text(field) != before.Text(field) && !parked.isLeftFromExample(field.Key) {
			typed[field.Key] = parked.Text(field)
		}
	}
	return typed
}

// Project opens an estimate that starts from the result on show, with some text typed over it.
func (d *Desk) Project(typed map[string]string) {
	r := d.open.Evaluate().Project()
	d.projected = r
	for key, text := range typed {
		r = r.Edit(key, text)
	}
	d.Open(r, 0)
	d.isStep = true
	d.Send(handoff.Command{Do: handoff.Look})
}

func spellTheSame(a, b *result.Result) bool { return maps.Equal(link.Spell(a), link.Spell(b)) }
