package column

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"tokenrate/app/internal/quantity"
)

// A Cell is the number in a table's cell, taken apart. Its decimal mark is for its column to settle.
type Cell struct {
	// Numeral has the sign, digits, marks and exponent. It is "" if the cell is no number.
	Numeral string
	// Spread is the numeral after a ±.
	Spread string
	Unit   Unit
	// IsChange marks "+9.8" and "1.2x", which compare two numbers.
	IsChange bool
}

const numeral = `((?:\d|[.,]\d)(?:[\d.,_']*\d)?(?: \d{3}(?:[.,]\d+)?)*\.?(?:e[+-]?\d+)?)`

var (
	// The parts are the sign, the numeral, a k, a unit, the spread, and a unit after that.
	numberForm = sync.OnceValue(func() *regexp.Regexp {
		const spread = `(?:(?:â?±|\+/?-|\x{fffd})\s*` + numeral + `\s*(\D*))?`
		return regexp.MustCompile(`^([+-]?)` + numeral + `(k\b)?\s*([^\d±]*?)\s*` + spread + `$`)
	})
	remark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s*\([^()]*\)?$`) })
)

// ReadCell reads "1,204.5 ± 3.1 t/s", "850 ms (+9%)" or "1m 3.5s". A range or a date is no number.
func ReadCell(text string) Cell {
	if c, isPlain := readPlain(text); isPlain {
		return c
	}
	if !startsAsNumber(text) {
		return Cell{}
	}
	text = strings.TrimFunc(remark().ReplaceAllString(quantity.Normalize(Bare(text)), ""), isOrnament)
	parts := numberForm().FindStringSubmatch(text)
	if parts == nil {
		return readDuration(text)
	}
	sign, unit := parts[1], strings.TrimSpace(parts[4]+" "+parts[6])
	c := Cell{Numeral: strings.TrimPrefix(sign, "+") + parts[2], Spread: parts[5], Unit: ReadUnit(unit)}
	if parts[3] != "" {
		c.Numeral += "e3"
	}
	isFactor := unit == "x" || unit == "×" || unit == "倍"
	c.IsChange = isFactor || sign == "+" || sign == "-" && c.Unit.Kind == Percent
	if spellingOf(unit) == "token" {
		c.Unit.Kind = OfTokens
	}
	isCounted := isIn("request requests", spellingOf(unit))
	if unit != "" && c.Unit.Kind == NoUnit && !isFactor && !isCounted {
		return Cell{}
	}
	return c
}

// IsNumber reports whether a cell has the form of one, whatever its digits. It is quick for the
// lines of a log, which come again with other digits.
func IsNumber(text string) bool {
	if !startsAsNumber(text) {
		return false
	}
	_, isPlain := readPlain(text)
	return isPlain || isNumberOnce(strings.Map(oneForDigit, text))
}

var isNumberOnce = remembering(func(text string) bool { return ReadCell(text).Numeral != "" })

func oneForDigit(r rune) rune {
	if '0' <= r && r <= '9' {
		return '1'
	}
	return r
}

// readPlain is quick for what nearly all cells are: digits with one mark at most, and perhaps a unit of time.
func readPlain(text string) (_ Cell, ok bool) {
	end := digitsIn(text)
	if end > 0 && end < len(text) && (text[end] == '.' || text[end] == ',') && digitsIn(text[end+1:]) > 0 {
		end += 1 + digitsIn(text[end+1:])
	}
	if end == 0 || end == len(text) {
		return Cell{Numeral: text[:end]}, end > 0
	}
	unit := quantity.TimeUnitNamed(strings.TrimPrefix(text[end:], " "))
	return Cell{Numeral: text[:end], Unit: TimeIn(unit)}, unit != quantity.NoTimeUnit
}

// digitsIn counts those that text starts with.
func digitsIn(text string) (count int) {
	for count < len(text) && text[count]-'0' <= 9 {
		count++
	}
	return count
}

func startsAsNumber(text string) bool {
	first := strings.IndexFunc(text, unicode.IsDigit)
	return first >= 0 && !strings.ContainsFunc(strings.TrimSuffix(text[:first], "/Date("), unicode.IsLetter)
}

// isOrnament finds what people put around a number: a tilde, bold type, a dagger, an arrow or an emoji.
func isOrnament(r rune) bool {
	return strings.ContainsRune(" *_~≈†‡\ufe0f", r) || r >= '←' && r != unicode.ReplacementChar && unicode.IsSymbol(r)
}

// readDuration takes what a field would: "1m30s" or "1:30".
func readDuration(text string) Cell {
	seconds, _ := quantity.Parse(quantity.Seconds, strings.TrimPrefix(text, "0 days "))
	if seconds == nil {
		return Cell{}
	}
	return Cell{Numeral: seconds.FloatString(9), Unit: TimeIn(quantity.Second)}
}

// Bare undoes the '12 or ="12" that spreadsheets write to keep a long number as text.
func Bare(cell string) string {
	if _, stamp, isDate := strings.Cut(cell, "/Date("); isDate { // Windows PowerShell's epoch milliseconds, perhaps with a zone.
		return stamp[:digitsIn(stamp)] + "ms"
	}
	return strings.Trim(cell, ` '="`)
}

// IsBlank finds a cell that is empty, or has a word for that.
func IsBlank(cell string) bool {
	if cell == "" {
		return true
	}
	mayBeWord := cell[0]-'0' > 9 && len(cell) <= len("undefined")
	return mayBeWord && isIn(blankWords, strings.ToLower(cell))
}

// A Saying is what a word in a column of outcomes means.
type Saying uint8

// The sayings.
const (
	SaysOther Saying = iota
	SaysNothing
	SaysNo
	SaysYes
	SaysSuccess
	SaysFailure
	SaysWarmUp
)

// Says reads "true", "WAHR", "200 OK" or "timeout".
func Says(cell string) Saying {
	text := strings.TrimSuffix(quantity.Normalize(cell), ".")
	status := strings.TrimPrefix(text, "http ")
	digits := digitsIn(status)
	switch {
	case IsBlank(text):
		return SaysNothing
	case isIn(noWords, text):
		return SaysNo
	case isIn(yesWords, text):
		return SaysYes
	case isIn(successWords, text), status == "2xx", digits == 3 && status[0] == '2':
		return SaysSuccess
	case isIn(failureWords, Compact(text)), digits >= 3:
		return SaysFailure
	case IsWarmUp(text):
		return SaysWarmUp
	}
	return SaysOther
}

// Compact keeps the letters and digits of text, in lower case.
func Compact(text string) string {
	return strings.Map(func(r rune) rune {
		if isInWord(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// Change is what [Claim] gives for a difference or a ratio.
const Change = "change"

// Claim gives what a row's label says that it is of other rows: a statistic, [Change] or "".
// Only its numbers can bear that out, since "Max" is also a chip and "summary" a task.
func Claim(label string) string { return claimOnce(label) }

var claimOnce = remembering(claimOf)

func claimOf(label string) string {
	if isIn("25% 50% 75%", label) { // as pandas describes a table
		return "p" + strings.TrimSuffix(label, "%")
	}
	claim := ""
	for _, w := range wordsIn(label) {
		switch {
		case isIn(changeWords, w.text):
			return Change
		case statisticOf(w.text) != "":
			return statisticOf(w.text)
		case isIn(meanWords, w.text):
			return Mean
		case isIn(extremeWords, w.text):
			return Most
		case isIn(sumWords, w.text):
			claim = Total
		}
	}
	return claim
}

// IsWarmUp reports whether a cell or a setting is that one word, in any spelling.
func IsWarmUp(text string) bool { return Compact(text) == "warmup" }
