package chart

import (
	"cmp"
	"slices"
	"strings"
)

const (
	axisWidth = 46
	// nameGap is the room for a leader and a mark between a line's end and its name.
	nameGap = 30
	// compactHeight keeps an embed, with two lines of answer, within 320 px.
	compactHeight = 120
)

func (d *plotter) lines() {
	var amounts []float64
	widest := 0.0
	for i, name := range d.Names {
		widest = max(widest, textWidth(name))
		for _, panel := range d.Panels {
			for _, m := range panel.Curves[i].Marks {
				amounts = append(amounts, m.X)
			}
			for _, dot := range panel.Curves[i].Dots {
				amounts = append(amounts, dot[0])
			}
		}
	}
	height := min(max(d.width*0.32, 180), 300)
	if d.IsCompact {
		height = compactHeight
	}
	hasLabels := slices.ContainsFunc(d.Panels[0].Curves, func(c Curve) bool { return len(c.Marks) > 0 && c.Marks[0].Label != "" })
	namesFit := len(d.Names) > 1 && !hasLabels && widest+nameGap < d.width*0.36 && float64(len(d.Names)*lineHeight) < height
	right := d.width - margin
	if namesFit {
		right -= widest + nameGap
	}
	x := xScale(amounts, d.XMayBeLog, axisWidth, right)
	for i, panel := range d.Panels {
		if i == 1 {
			height *= 0.7
		}
		d.y += float64(min(i, 1) * 2 * margin)
		y := d.panel(panel, x, right, height)
		if namesFit && i == 0 {
			d.nameLines(panel, x, y, right)
		}
	}
	label := d.XLabel
	if x.isLog {
		label += ", log scale"
	}
	d.y += lineHeight
	d.text("muted", (axisWidth+right)/2, d.y, "middle", fit(label, right-axisWidth))
	if d.y += margin; !namesFit && len(d.Names) > 1 {
		d.legend()
		d.y += margin
	}
}

// panel draws the axes and the curves of one measure.
func (d *plotter) panel(p Panel, x scale, right, height float64) (y scale) {
	amounts := p.amounts()
	label := p.Label
	if y = yScale(amounts, p.MayBeLog, 0, 0); y.isLog {
		label += ", log scale"
	}
	d.paragraph("ink", label, 12, "600")
	if p.LimitLabel != "" {
		d.y += lineHeight
		d.dashed("limit", "M"+point(margin, d.y-4)+"h18")
		d.text("limit", margin+24, d.y, "start", p.LimitLabel)
	}
	y.end = d.y + lineHeight
	y.start = y.end + height
	var taken claims
	for _, tick := range y.ticks {
		d.stroke("grid", "M"+point(axisWidth, y.at(tick))+"H"+number(right))
		if taken.take(claim{0, y.at(tick) - 7, axisWidth, y.at(tick) + 7}) {
			d.text("muted", axisWidth-5, y.at(tick)+4, "end", tickLabel(tick))
		}
	}
	ticks := "M" + point(axisWidth, y.start) + "H" + number(right)
	for _, tick := range x.ticks {
		text := xLabel(tick)
		half := textWidth(text)/2 + 3
		at := min(x.at(tick), d.width-half)
		if ticks += "M" + point(x.at(tick), y.start) + "v4"; taken.take(claim{at - half, y.start + 8, at + half, y.start + 20}) {
			d.text("muted", at, y.start+lineHeight+2, "middle", text)
		}
	}
	d.stroke("muted", ticks)
	if p.LimitLabel != "" {
		d.dashed("limit", "M"+point(axisWidth, y.at(p.Limit))+"H"+number(right))
	}
	for i, curve := range p.Curves {
		d.curve(i, curve, x, y)
	}
	d.labelMarks(p, x, y, taken)
	d.y = y.start + lineHeight + margin
	return y
}

func (p Panel) amounts() (amounts []float64) {
	if p.LimitLabel != "" {
		amounts = append(amounts, p.Limit)
	}
	for _, curve := range p.Curves {
		for _, m := range curve.Marks {
			amounts = append(amounts, m.Y, m.Y+m.Spread)
		}
		for _, dot := range curve.Dots {
			amounts = append(amounts, dot[1])
		}
	}
	return amounts
}

func (d *plotter) curve(series int, c Curve, x, y scale) {
	const crowded = 24 // marks, past which they would hide the line
	color := colorOf(series)
	var dots, line, solid, hollow strings.Builder
	for _, dot := range c.Dots {
		dots.WriteString("M" + point(x.at(dot[0]), y.at(dot[1])) + "h0")
	}
	for i, m := range c.Marks {
		at := point(x.at(m.X), y.at(m.Y))
		line.WriteString("ML"[min(i, 1):][:1] + at)
		if m.Spread > 0 {
			d.stroke(color, "M"+point(x.at(m.X)-3, y.at(m.Y+m.Spread))+"h6m-3 0V"+number(y.at(m.Y-m.Spread))+"m-3 0h6")
		}
		if m.Ringed {
			d.stroke(color, "M"+at+ring, "stroke-width", "1.5")
		}
		if m.Hollow {
			hollow.WriteString(shape(series, x.at(m.X), y.at(m.Y)))
		} else if len(c.Marks) <= crowded || i%4 == (len(c.Marks)-1)%4 {
			solid.WriteString(shape(series, x.at(m.X), y.at(m.Y)))
		}
		d.target("M"+at+ring, m.Tip)
	}
	dashes := [...]string{"none", "7 3", "2 3"}[series/Colors%3]
	d.stroke(color, dots.String(), "stroke-width", "5", "stroke-linecap", "round", "opacity", "0.35")
	d.stroke(color, line.String(), "stroke-width", "2", "stroke-linejoin", "round", "stroke-dasharray", dashes)
	d.fill(color, solid.String())
	d.fill("hollow", hollow.String())
	d.stroke(color, hollow.String(), "stroke-width", "1.5")
}

const ring = "m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0"

// labelMarks writes each label at the first free corner of its mark, or not at all.
func (d *plotter) labelMarks(p Panel, x, y scale, taken claims) {
	var labelled []Mark
	for _, curve := range p.Curves {
		for _, m := range curve.Marks {
			if m.Label != "" {
				labelled, taken = append(labelled, m), append(taken, claim{x.at(m.X) - 5, y.at(m.Y) - 5, x.at(m.X) + 5, y.at(m.Y) + 5})
			}
		}
	}
	for _, m := range labelled {
		width := textWidth(m.Label)
		for _, corner := range [][2]float64{{6, -19}, {-6 - width, 5}, {6, 5}, {-6 - width, -19}} {
			left, top := x.at(m.X)+corner[0], y.at(m.Y)+corner[1]
			if left > axisWidth && left+width < d.width && top > y.end-lineHeight+margin && taken.take(claim{left, top, left + width, top + 14}) {
				d.text("muted", left, top+11, "start", m.Label)
				break
			}
		}
	}
}

// nameLines writes each name level with the end of its line, or as near as the others let it.
func (d *plotter) nameLines(p Panel, x, y scale, right float64) {
	type name struct {
		series     int
		endX, endY float64
		y          float64
	}
	var names []name
	for i, curve := range p.Curves {
		n := name{series: i, endX: right, endY: y.start}
		if len(curve.Marks) > 0 {
			n.endX, n.endY = x.at(curve.Marks[len(curve.Marks)-1].X), y.at(curve.Marks[len(curve.Marks)-1].Y)
		}
		names = append(names, n)
	}
	slices.SortStableFunc(names, func(a, b name) int { return cmp.Compare(a.endY, b.endY) })
	for i, lowest := 0, y.end; i < len(names); i++ {
		names[i].y = max(names[i].endY, lowest)
		lowest = names[i].y + lineHeight
	}
	for i, highest := len(names)-1, y.start; i >= 0; i-- {
		n := names[i]
		n.y = min(n.y, highest)
		highest = n.y - lineHeight
		if len(p.Curves[n.series].Marks) > 0 {
			d.stroke(colorOf(n.series), "M"+point(n.endX+7, n.endY)+"H"+number(right-4)+"L"+point(right+10, n.y), "stroke-dasharray", "1 3")
		}
		d.fill(colorOf(n.series), shape(n.series, right+18, n.y))
		d.text("ink", right+nameGap-2, n.y+4, "start", d.Names[n.series])
	}
}
