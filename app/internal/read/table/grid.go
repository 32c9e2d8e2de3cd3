package table

import (
	"iter"
	"math"
	"strings"

	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
)

// A grid holds the cells of each row that matter.
type grid struct {
	*Finder
	// start is where the table begins.
	start   text.Block
	columns []*column
	byName  map[string]*column
	rows    []row
	next    row // the row being filled
	ids     []uint64
	nextID  uint64
	Losses  tally.Losses
	// section counts the times that the header came again.
	section uint16
	// delimiter is 0 for JSON.
	delimiter byte
	// firstFailure names the cell that first made its row a failed request.
	firstFailure string
	notes        []string
}

type column struct {
	heading
	// cells holds a number's text for each row, with a line break after it.
	cells strings.Builder
	// levels holds a setting's index into texts for each row.
	levels []uint16
	texts  []string
	level  map[string]uint16
	next   string
	style
}

type row struct {
	place   tally.Place
	section uint16
	state   state
	lead    lead
}

// A state is what a row is, before its numbers are read. The greater prevails.
type state uint8

const (
	completed state = iota
	failed
	warmUp
	misaligned
	summary
)

// mostKept is the most columns whose cells are kept. By then some are ambiguous anyway.
const mostKept = 48

func (f *Finder) newGrid(at, line int) *grid {
	return &grid{Finder: f, start: text.Block{At: at, Line: line}, byName: map[string]*column{}}
}

// column gives nil for one that does not matter.
func (g *grid) column(name string) *column {
	c, known := g.byName[name]
	if known || len(g.byName) == text.MaxColumns {
		return c
	}
	if h := g.heading(name); h.role != noRole && len(g.columns) < mostKept {
		c = &column{heading: h}
		if h.role.isNumber() {
			c.cells.WriteString(strings.Repeat("\n", len(g.rows)))
		} else if h.role.isSetting() {
			c.levels, c.texts, c.level = make([]uint16, len(g.rows)), []string{""}, map[string]uint16{"": 0}
		}
		g.columns = append(g.columns, c)
	}
	g.byName[strings.Clone(name)] = c
	return c
}

// set fills a cell of the next row.
func (g *grid) set(c *column, cell string) {
	switch {
	case c == nil:
	case c.role.isNumber() || c.role.isSetting():
		if c.next = cell; len(cell) >= text.MaxCell { // It is no number, and must stay none.
			c.next = cell[:text.MaxCell] + "…"
		}
	case c.role == idRole:
		g.nextID = tally.Identity(cell)
	default:
		says := outcome(c.role, text.Clip(cell, text.MaxCell))
		if g.mark(says); says == failed && g.firstFailure == "" {
			g.firstFailure = "its " + quote(c.header)
			if c.role != errorRole && text.Skip(cell, text.IsName) == "" { // An error's text may quote a prompt.
				g.firstFailure = quote(cell) + " in " + quote(c.header)
			}
		}
	}
}

func (g *grid) mark(s state) { g.next.state = max(g.next.state, s) }

func (g *grid) endRow(at tally.Place) {
	tally.Expect(g.Found)
	if g.nextID != 0 || g.ids != nil {
		g.ids = append(append(g.ids, make([]uint64, len(g.rows)-len(g.ids))...), g.nextID)
	}
	for _, c := range g.columns {
		if c.role.isNumber() {
			if g.next.state == completed {
				c.cells.WriteString(c.next)
			}
			c.cells.WriteByte('\n')
		} else if c.role.isSetting() {
			c.levels = append(c.levels, c.levelOf(c.next))
		}
		c.next = ""
	}
	g.next.place, g.next.section = at, g.section
	g.rows, g.next, g.nextID = append(g.rows, g.next), row{}, 0
}

// levelOf gives the last level to all texts past the most that are told apart.
func (c *column) levelOf(cell string) uint16 {
	level, known := c.level[cell]
	if !known && !isBlank(cell) {
		if len(c.texts) < math.MaxInt16 {
			c.texts = append(c.texts, strings.Clone(cell))
			c.level[c.texts[len(c.texts)-1]] = uint16(len(c.texts) - 1)
		}
		level = uint16(len(c.texts) - 1)
	}
	return level
}

// filled yields each row's index and number, except for blank cells, and rows that
// are not completed requests.
func (g *grid) filled(c *column) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		rest := c.cells.String()
		for i, row := range g.rows {
			var cell string
			cell, rest, _ = strings.Cut(rest, "\n")
			if cell = bare(cell); row.state == completed && !isBlank(cell) && !yield(i, cell) {
				return
			}
		}
	}
}

// bare undoes the '12 or ="12" that spreadsheets write to keep a long number as text.
func bare(cell string) string {
	if text.StartsWith(cell, text.IsDigit) && text.IsDigit(cell[len(cell)-1]) {
		return cell
	}
	return strings.Trim(cell, ` '="`)
}

func (g *grid) headers() (headers []string) {
	for _, c := range g.columns {
		headers = append(headers, c.header)
	}
	return headers
}
