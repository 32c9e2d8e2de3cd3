package chart

import "strconv"

// A Style is a contender's colour and shape. Each of the first eight has both to itself.
type Style int

// Receded is the grey of all contenders that do not stand out.
const Receded Style = 8

var shapes = [Receded + 1]struct{ glyph, outline string }{
	{"●", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"},
	{"■", "m-3.5-3.5h7v7h-7z"},
	{"▲", "m0-5l4.6 8h-9.2z"},
	{"◆", "m0-5l5 5-5 5-5-5z"},
	{"▼", "m0 5l4.6-8h-9.2z"},
	{"★", "m0-6l1.8 3.6 3.9.5-2.8 2.8.6 4-3.5-1.9-3.5 1.9.6-4-2.8-2.8 3.9-.5z"},
	{"◄", "m-5 0l8 4.6v-9.2z"},
	{"►", "m5 0l-8 4.6v-9.2z"},
	{"•", "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0"},
}

// The outlines of the marks that are no contender's own, from their centres.
const (
	ring  = "m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
	cross = "m-4-4l8 8m0-8l-8 8"
)

// Glyph is the shape as text.
func (s Style) Glyph() string { return shapes[s].glyph }

// Class is the stylesheet's name for the colour, which it gives as --mark.
func (s Style) Class() string { return "series" + strconv.Itoa(int(s)) }

func (s Style) shape(x, y float64) string { return "M" + point(x, y) + shapes[s].outline }
