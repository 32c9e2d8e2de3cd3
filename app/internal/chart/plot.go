package chart

import (
	"slices"
	"strconv"
	"strings"
)

// A Plot is the series of a summary, in one or more panels above each other.
type Plot struct {
	Title, Description string
	// XLabel is empty for bars, where each curve has one mark.
	XLabel string
	// XMayBeLog says that x is an amount that people double, rather than count up.
	XMayBeLog bool
	// Names has one for each curve of a panel.
	Names  []string
	Panels []Panel
	// Caption goes over a picture that leaves the page. Key says what the marks mean.
	Caption, Key string
	// IsCompact leaves only the first panel, and draws it low.
	IsCompact bool
}

// A Panel is one measure.
type Panel struct {
	Label    string
	MayBeLog bool
	// Limit is drawn in, if there is a LimitLabel.
	Limit      float64
	LimitLabel string
	Curves     []Curve
}

// A Curve is a series in a panel. Its dots are the single requests behind its marks.
type Curve struct {
	Marks []Mark
	Dots  [][2]float64
}

// A Mark is a point. X may be +Inf.
type Mark struct {
	X, Y, Spread float64
	// Tip has the exact values. Label stands beside the mark, if there is room.
	Tip, Label     string
	Hollow, Ringed bool
}

// Glyphs has the shapes of the series' marks as text. Five shapes and eight colours tell 40 series apart.
var Glyphs = [...]string{"●", "■", "▲", "◆", "▼"}

// Colors is how many the series take in turn.
const Colors = 8

const (
	lineHeight = 16
	margin     = 4
)

// A plotter draws one plot. y is how far down it has come.
type plotter struct {
	canvas
	Plot
	width, y float64
	// targets lie over all else, to be pointed at.
	targets canvas
}

// Draw gives the plot at a width in pixels.
func (p Plot) Draw(width int) Chart {
	if p.IsCompact {
		p.Panels = p.Panels[:1]
	}
	d := &plotter{Plot: p, width: float64(max(width, 260))}
	if p.Caption != "" {
		d.y += 2 * margin
		d.paragraph("ink", p.Caption, 15, "600")
		d.y += 2 * margin
	}
	if p.XLabel == "" {
		d.bars()
	} else {
		d.lines()
	}
	d.paragraph("muted", p.Key, 12, "400")
	d.WriteString(d.targets.String())
	return Chart{"summary", p.Title, p.Description, d.frame("group", p.Title, p.Description, d.width, d.y+2*margin, p.Caption != "")}
}

// paragraph writes text over as many lines as it takes.
func (d *plotter) paragraph(color, text string, size float64, weight string) {
	room := (d.width - 2*margin) * 12 / size
	if weight != "400" {
		room /= 1.12
	}
	for _, line := range wrap(text, room) {
		d.y += size * 4 / 3
		d.text(color, margin, d.y, "start", line, "font-size", number(size), "font-weight", weight)
	}
}

func colorOf(series int) string { return "series" + strconv.Itoa(series%Colors) }

// shape is the outline of a series' mark.
func shape(series int, x, y float64) string {
	return "M" + point(x, y) + [len(Glyphs)]string{
		"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z", "m0-4.8l4.6 8h-9.2z", "m0-5l5 5l-5 5l-5-5z", "m0 4.8l4.6-8h-9.2z",
	}[series%len(Glyphs)]
}

// target makes a mark's values come up on hover and focus. Only the first is a tab stop.
func (d *plotter) target(outline, tip string) {
	if d.Caption != "" {
		d.targets.WriteString(`<path fill="transparent" d="` + outline + `"><title>` + escape(tip) + "</title></path>")
		return
	}
	stop := "-1"
	if d.targets.Len() == 0 {
		stop = "0"
	}
	d.targets.element("path", "", "class", "target", "fill", "transparent", "d", outline, "role", "img", "aria-label", tip, "tabindex", stop)
}

// legend names the series under the plot, in rows.
func (d *plotter) legend() {
	const keyWidth, gap = 16, 14
	x := d.width
	for i, name := range d.Names {
		name = fit(name, d.width-2*margin-keyWidth)
		if x+keyWidth+textWidth(name) > d.width-margin {
			x, d.y = margin, d.y+lineHeight+2
		}
		d.fill(colorOf(i), shape(i, x+5, d.y-4))
		d.text("ink", x+keyWidth, d.y, "start", name)
		x += keyWidth + textWidth(name) + gap
	}
}

// textWidth is no less than text takes at 12 px in the widest of the usual fonts.
func textWidth(text string) (width float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune("ijlI.,:;'|·!", r), r == ' ':
			width += 4
		case strings.ContainsRune("ftr-()/[]", r):
			width += 5
		case strings.ContainsRune("mwMW%@…", r), r >= 0x2e80:
			width += 12
		case r >= 'A' && r <= 'Z', r == '+', r == '=', r == '−':
			width += 9.3
		default:
			width += 7.7
		}
	}
	return width
}

// fit cuts the middle out of text that is too wide, as names differ at either end.
func fit(text string, room float64) string {
	runes := []rune(text)
	for kept := len(runes) - 1; textWidth(text) > room && kept > 1; kept-- {
		text = string(runes[:kept/2]) + "…" + string(runes[len(runes)-(kept+1)/2:])
	}
	return text
}

func wrap(text string, room float64) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && textWidth(lines[last]+" "+word) <= room {
			lines[last] += " " + word
		} else {
			lines = append(lines, fit(word, room))
		}
	}
	return lines
}

// A box of the picture that a label has taken.
type claim struct{ left, top, right, bottom float64 }

// claims keeps labels from colliding.
type claims []claim

// take claims a box, unless some of it is taken.
func (all *claims) take(c claim) bool {
	if slices.ContainsFunc(*all, func(o claim) bool {
		return c.left < o.right && o.left < c.right && c.top < o.bottom && o.top < c.bottom
	}) {
		return false
	}
	*all = append(*all, c)
	return true
}
