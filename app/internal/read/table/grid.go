package table

import (
	"iter"
	"math"
	"slices"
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
	// isElided says that rows were left out of a print.
	isElided bool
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
	// words holds the first few different cells of an outcome.
	words []string
	style
}

type row struct {
	place   tally.Place
	section uint16
	state   state
	lead    lead
	// These mean something only in a gateway's log: a call that generated nothing, and one with a blank status.
	isAside, isUnstated bool
}

// A state is what a row is, before its numbers are read. The greater prevails.
type state uint8

const (
	completed state = iota
	failed
	warmUp
	misaligned
	aside
	summary
)

// mostKept is the most columns whose cells are kept. A table with more has rivals for some role anyway.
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
	if h := g.heading(name); (h.role != noRole || h.isSplit) && len(g.columns) < mostKept {
		c = &column{heading: h}
		if h.role.isNumber() {
			c.cells.WriteString(strings.Repeat("\n", len(g.rows)))
		}
		if h.hasLevels() {
			c.levels, c.texts, c.level = make([]uint16, len(g.rows)), []string{""}, map[string]uint16{"": 0}
		}
		g.columns = append(g.columns, c)
	}
	g.byName[strings.Clone(name)] = c
	return c
}

func (h heading) hasLevels() bool { return h.role.isSetting() || h.isSplit }

// set fills a cell of the next row.
func (g *grid) set(c *column, cell string) {
	if c == nil {
		return
	}
	if c.role.isNumber() || c.hasLevels() {
		if c.next = cell; len(cell) >= text.MaxCell { // It is no number, and must stay none.
			c.next = cell[:text.MaxCell] + "…"
		}
	}
	switch {
	case c.role == idRole:
		g.nextID = tally.Identity(cell)
	case c.role == kindRole || c.role == cacheHitRole:
		g.next.isAside = g.next.isAside || generatesNothing(c.role, cell)
	case c.role == statusRole && isBlank(cell):
		g.next.isUnstated = true
	case c.role >= errorRole && !c.role.isSetting() && c.rank >= clearRank:
		g.setOutcome(c, text.Clip(cell, text.MaxCell))
	}
}

func (g *grid) setOutcome(c *column, cell string) {
	const mostWords, longestWord = 12, 24
	says := g.Plan.outcome(c.role, cell)
	isWord := len(cell) <= longestWord && (c.role != errorRole || text.Skip(cell, text.IsName) == "") // An error's text may quote a prompt.
	if isWord && c.role.isOutcome() && len(c.words) < mostWords && !slices.Contains(c.words, cell) && !isBlank(cell) {
		c.words = append(c.words, strings.Clone(cell))
	}
	if g.mark(says); says == failed && g.firstFailure == "" {
		if g.firstFailure = "its " + quote(c.header); isWord && c.role != errorRole {
			g.firstFailure = quote(cell) + " in " + quote(c.header)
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
		}
		if c.hasLevels() {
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

// bare undoes the '12 or ="12" that spreadsheets write to keep a long number as text, and other wrappings.
func bare(cell string) string {
	if text.StartsWith(cell, text.IsDigit) && text.IsDigit(cell[len(cell)-1]) {
		return cell
	}
	if _, stamp, isDate := strings.Cut(cell, "/Date("); isDate { // Windows PowerShell's JSON: epoch milliseconds, perhaps with a zone.
		return text.Leading(stamp, text.IsDigit) + "ms"
	}
	return strings.Trim(cell, ` '="`)
}

func (g *grid) headers() (headers []string) {
	for _, c := range g.columns {
		headers = append(headers, c.header)
	}
	return headers
}
