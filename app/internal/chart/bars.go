package chart

import "slices"

// bars gives each series a bar from 0, with its name above and its value at the end.
func (d *plotter) bars() {
	const thickness, roomForValue = 16, 60
	for i, p := range d.Panels {
		if i > 0 {
			d.y += lineHeight
		}
		d.paragraph("ink", p.Label, 12, "600")
		x := scale{to: max(slices.Max(p.amounts()), 1e-9), start: margin, end: d.width - roomForValue}
		if p.LimitLabel != "" {
			d.y += lineHeight
			d.dashed("limit", "M"+point(margin, d.y-4)+"h18")
			d.text("limit", margin+24, d.y, "start", p.LimitLabel)
		}
		for series, curve := range p.Curves {
			if len(curve.Marks) == 0 {
				continue
			}
			m := curve.Marks[0]
			d.y += lineHeight + margin
			d.text("ink", margin, d.y, "start", fit(d.Names[series], d.width-2*margin))
			d.y += margin + 1
			bar, end := box(margin, d.y, max(x.at(m.Y)-margin, 1), thickness), x.at(m.Y+m.Spread)
			if m.Hollow {
				d.stroke(colorOf(series), bar, "stroke-width", "1.5")
			} else {
				d.fill(colorOf(series), bar)
			}
			if m.Spread > 0 {
				d.stroke("ink", "M"+point(x.at(m.Y-m.Spread), d.y+4)+"v8m0-4H"+number(end)+"m0-4v8")
			}
			if limit := x.at(p.Limit); p.LimitLabel != "" {
				d.dashed("limit", "M"+point(limit, d.y-2)+"v"+number(thickness+4))
				if end < limit && limit < end+textWidth(m.Label)+12 { // The value would lie across it.
					end = limit
				}
			}
			d.text("ink", end+6, d.y+12, "start", m.Label, "font-weight", "600")
			d.target(bar, m.Tip)
			d.y += thickness
		}
	}
	d.y += margin
}
