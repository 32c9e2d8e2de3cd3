package table

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// A style is how a column writes its numbers, as far as its cells show.
type style struct {
	marks quantity.Marks
	// hasHundreds says that a cell is three bare digits, like 850 beside 1,500.
	hasHundreds bool
	// isBare says that a time had no unit, and epoch is the unit that its size gave it.
	isBare bool
	epoch  string
	// isClock says that a moment was m:ss, and isOfDay that it was a time of day.
	isClock, isOfDay bool
	// hasSeconds says that some cell is more than a date to the minute.
	isFilled, hasSeconds bool
}

// numbers holds each role's value in every row.
type numbers [cachedRole + 1][]int64

// A parser reads a grid's cells, in the light of them all.
type parser struct {
	*grid
	// chosen holds the column of each number, or nil.
	chosen [cachedRole + 1]*column
	// shared gathers what all of the table's runs have to say.
	shared *finding.Finding
	marks  quantity.Marks
	dates  dates
	// doubt gives the refusal for a point that was taken as decimal, if that makes no sense.
	doubt func() error
	// gateway is the tool that exported the table, or nil.
	gateway *tool.Tool
	// unreadable names the first cells that are no numbers, by their row.
	unreadable map[int]string
	// estimated lists the means that rest on a server's phases.
	estimated       []metrics.ID
	hasOnlyDecoding bool
	// isInterleaved says that the table's runs overlap in time.
	isInterleaved bool
}

// survey finds the style of each column, and of the table.
func (p *parser) survey() error {
	p.dates.order = p.Plan.dates
	for _, c := range p.chosen {
		if c == nil {
			continue
		}
		for _, cell := range p.filled(c) {
			date, clock, isDate := cutDate(cell)
			c.hasSeconds = c.hasSeconds || !isDate || strings.Count(text.Clip(clock, len("10:00:0")), ":") > 1
			if c.isFilled = true; isDate {
				p.dates.learn(date)
				continue
			}
			number, _ := splitUnit(cell)
			mantissa, _ := quantity.CutExponent(number)
			c.hasHundreds = c.hasHundreds || len(number) == 3 && text.Skip(number, text.IsDigit) == ""
			c.marks |= quantity.Shown(mantissa)
		}
		p.marks |= c.marks
	}
	return p.dropCoarseMoments()
}

// dropCoarseMoments does without dates that stop at the minute, as a spreadsheet may save them.
func (p *parser) dropCoarseMoments() error {
	for _, r := range [...]role{startRole, firstTokenRole, endRole} {
		if c := p.chosen[r]; c != nil && c.isFilled && !c.hasSeconds {
			why := "The times in " + quote(c.header) + " stop at the minute, which is too coarse to read. Save them with their seconds."
			if p.chosen[r] = nil; p.chosen[latencyRole] == nil {
				return finding.Refusal(why)
			}
			p.shared.Warn(result.LeftOut, why)
		}
	}
	return nil
}

// readColumn gives a column's numbers. A nil column gives missing ones.
func (p *parser) readColumn(c *column) ([]int64, error) {
	values := make([]int64, len(p.rows))
	for i := range values {
		values[i] = tally.Missing
	}
	if c == nil {
		return values, nil
	}
	read, hasWarned := p.count, false
	if c.role.isTime() {
		read = p.time
	}
	for i, cell := range p.filled(c) {
		if cell[0] >= utf8.RuneSelf { // full-width digits, or a typographic minus
			cell = quantity.Normalize(cell)
		}
		var err error
		if values[i], err = read(c, p.rows[i].place, cell); err != nil {
			if values[i] = tally.Unreadable; p.rows[i].lead <= textLead && c.role <= endRole {
				return nil, err
			}
		}
		switch {
		case values[i] != tally.Unreadable:
		case c.role <= endRole:
			p.nameUnreadable(c, i, cell)
		case !hasWarned && p.rows[i].lead <= textLead: // The request counts without it.
			p.shared.Warn(result.LeftOut, "Left out the cell of "+quote(c.header)+" on "+p.rows[i].place.String()+", which cannot be read, and any like it.")
			hasWarned = true
		}
	}
	c.cells.Reset() // The text is several times the size of its numbers.
	return values, nil
}

// nameUnreadable quotes only a short cell: a long one may be a prompt, and warnings travel in links.
func (p *parser) nameUnreadable(c *column, row int, cell string) {
	const most, longest = 1000, 32
	if p.unreadable == nil {
		p.unreadable = map[int]string{}
	}
	if shown := quote(cell); p.unreadable[row] == "" && len(p.unreadable) < most {
		if len(cell) > longest || strings.Count(cell, " ") > 2 && !text.IsDigit(cell[0]) {
			shown = "text"
		}
		kind := "count"
		if c.role.isTime() {
			kind = "time"
		}
		p.unreadable[row] = "has " + shown + " in " + quote(c.header) + ", which cannot be read as a " + kind
	}
}

func (p *parser) count(c *column, at tally.Place, cell string) (int64, error) {
	number, unit := splitUnit(cell)
	plain, err := p.plain(c, at, number, false)
	if unit == "" && plain != "" {
		return tally.Count(plain), err
	}
	if count, _ := quantity.Parse(quantity.Kind{Unit: "tokens", Whole: true}, cmp.Or(plain, number)+unit); count != nil {
		return count.Num().Int64(), err
	}
	return tally.Unreadable, err
}

// plain rewrites a number with no groups and a decimal point, or gives "".
func (p *parser) plain(c *column, at tally.Place, number string, inSeconds bool) (string, error) {
	unsigned := strings.TrimLeft(number, "+-")
	mantissa, exponent := quantity.CutExponent(unsigned)
	var around quantity.Marks
	if own := quantity.LastMark(mantissa); own != 0 && quantity.Shown(mantissa) == 0 {
		if around = p.marksAround(c, own, inSeconds); around == 0 && c.role == latencyRole && !inSeconds && p.doubt == nil {
			p.doubt = func() error { return p.askDecimal(c.header, at, mantissa) }
		}
	}
	switch plain, ambiguous := quantity.Plain(mantissa, around, !c.role.isTime()); {
	case ambiguous:
		return "", p.askDecimal(c.header, at, mantissa)
	case plain == mantissa && unsigned == number:
		return number, nil
	case plain == "":
		return "", nil
	default:
		return strings.Repeat("-", strings.Count(number[:len(number)-len(unsigned)], "-")) + plain + exponent, nil
	}
}

// marksAround weighs the evidence on a number such as 1,500 that has its own
// mark: first the column's other cells, then the table's, then its delimiter.
// Thousands are usual for tokens and milliseconds, but not for seconds.
func (p *parser) marksAround(c *column, own quantity.Marks, inSeconds bool) quantity.Marks {
	const unsettled = quantity.Point | quantity.Comma
	usesPoints := p.delimiter == 0 || p.delimiter == ','
	switch {
	case p.Plan.marks() != 0:
		return p.Plan.marks()
	case c.marks != 0:
		return c.marks
	case c.hasHundreds && !inSeconds && (!c.role.isTime() || own == quantity.Comma || p.delimiter == ';' && p.marks != quantity.Point):
		return own.Other()
	case p.marks == own || p.marks == own.Other() && !inSeconds:
		return p.marks
	case p.marks == own.Other(), !inSeconds && c.role.isTime() && (p.delimiter == ';' || c.hasHundreds && !usesPoints):
		return unsettled
	case p.delimiter == ';' && own == quantity.Comma && p.marks == 0 && inSeconds:
		p.shared.Warn(result.Assumed, "With semicolons between the cells, commas are read as decimal marks.")
		return own
	case p.delimiter == 0 && own == quantity.Point && c.role.isTime():
		return own
	}
	return 0
}

func (f *Finder) askDecimal(header string, at tally.Place, mantissa string) error {
	readings := quantity.Readings(mantissa)
	return f.askCell(header, at, mantissa, "could be "+readings[0]+" or "+readings[1]+".", decimalAnswers...)
}

func (f *Finder) askCell(header string, at tally.Place, cell, why string, answers ...Answer) error {
	return f.ask("In column "+quote(header)+", "+at.String()+", "+quote(cell)+" "+why, answers...)
}
