package desk

import (
	"slices"
	"strings"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// Parked spells what the link leaves out, for the browser to keep. A line is the link of a mode that
// is not on show, or else a mode and those of its fields that are still the example's: "single elapsed ttft".
func (d *Desk) Parked() string {
	var lines []string
	for _, mode := range result.Modes {
		s := d.slotOf(mode)
		if s.Result == nil || s.isExample() {
			continue
		}
		if mode != d.open.Mode {
			lines = append(lines, link.To(link.Spell(s.Result)).String())
		}
		if len(s.untouched) > 0 {
			lines = append(lines, string(mode)+" "+strings.Join(s.untouched, " "))
		}
	}
	return strings.Join(lines, "\n")
}

func (d *Desk) slotOf(mode metrics.Mode) slot {
	if mode == d.open.Mode {
		return d.open
	}
	return d.parked[mode]
}

// Unpark brings back what [Desk.Parked] gave. A result that is still the same keeps its records.
func (d *Desk) Unpark(parked string) {
	before := d.parked
	d.parked = map[metrics.Mode]slot{}
	for line := range strings.SplitSeq(parked, "\n") {
		if mode, keys, ok := strings.Cut(line, " "); ok {
			d.markUntouched(metrics.Mode(mode), strings.Fields(keys))
		} else if l, err := link.Parse(line); err == nil && len(l.Results) == 1 {
			r := l.Results[0].Open()
			if d.parked[r.Mode] = newSlot(r, 0); before[r.Mode].Result != nil && spellTheSame(before[r.Mode].Result, r) {
				d.parked[r.Mode] = before[r.Mode]
			}
		}
	}
}

func (d *Desk) markUntouched(mode metrics.Mode, keys []string) {
	s := d.slotOf(mode)
	if s.Result == nil {
		return
	}
	s.untouched = slices.DeleteFunc(keys, func(key string) bool { return s.Edits[key] != result.Example(mode).Edits[key] })
	if mode == d.open.Mode {
		d.open = s
	} else {
		d.parked[mode] = s
	}
}
