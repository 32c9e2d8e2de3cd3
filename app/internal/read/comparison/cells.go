package comparison

import (
	"strings"
	"unicode"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/text"
)

const digits = "0123456789"

// marksOf gathers the decimal marks that the numbers of some rows show.
func marksOf(rows []*text.Row) (marks quantity.Marks) {
	for _, row := range rows {
		for _, cell := range row.Cells {
			for word := range strings.FieldsSeq(cell) {
				mantissa, _ := quantity.CutExponent(text.Numeral(strings.TrimLeft(word, "~+-(")))
				marks |= quantity.Shown(mantissa)
			}
		}
	}
	return marks
}

// withoutRemark drops what people put after a number: "(+9%)", an arrow or an emoji.
func withoutRemark(cell string) string {
	cell = strings.Replace(cell, "token(s)", "tokens", 1)
	if at := strings.IndexAny(cell, "(（"); at > 0 {
		cell = cell[:at]
	}
	return strings.TrimFunc(cell, func(r rune) bool {
		return strings.ContainsRune(" *_~≈\ufe0f", r) || r >= '←' && r != '−' && unicode.IsSymbol(r)
	})
}

// isChange finds "+9.8", "-3%" and "1.2x".
func isChange(cell string) bool {
	cell = withoutRemark(cell)
	return strings.TrimLeft(cell, "+-−×x") != cell || strings.TrimRight(cell, "%×x") != cell
}

// value reads "1,204.5 ± 3.1 t/s". Anything else, such as a range or 1.2K, is not read.
func (r *reading) value(t term, cell string) (v Value, isRead bool) {
	cell = withoutRemark(cell)
	if minutes, _, _ := strings.Cut(cell, "m"); t.Measure.Unit == Seconds && text.StartsWith(cell[min(len(minutes)+1, len(cell)):], text.IsDigit) {
		seconds := (&text.Block{Fields: []text.Field{{Name: "time", Text: cell}}}).Duration("time") // Go's 1m2.5s
		return Value{Measure: t.Measure, Mean: seconds.Write(quantity.Kind{})}, seconds.Known()
	}
	if first, rest, _ := strings.Cut(cell, " "); len(first) <= 3 && strings.Trim(first, digits) == "" && len(text.Leading(rest, text.IsDigit)) == 3 {
		cell = first + rest // 22 343
	}
	mean := text.Numeral(cell)
	rest, sd := cell[len(mean):], ""
	for _, sign := range [...]string{"Â±", "±", "+/-", "+-", "\ufffd"} {
		if before, after, found := strings.Cut(rest, sign); found {
			after = strings.TrimSpace(after)
			sd = text.Numeral(after)
			rest = before + " " + after[len(sd):]
		}
	}
	own := ReadLabel(rest)
	unit := own.Unit
	if unit == NoUnit {
		unit = t.Label.Unit
	}
	exponent, converts := conversion(unit, t.Measure.Unit)
	isCount := t.Measure.Unit == NoUnit
	if !converts || own.Words != nil && (!isCount || own.Name() != "tokens") || own.Words == nil && own.Unit == NoUnit && strings.TrimSpace(rest) != "" {
		return v, false
	}
	v = Value{Measure: t.Measure, Mean: r.plain(mean, isCount, exponent), SD: r.plain(sd, false, exponent)}
	v.IsProven = unit != NoUnit || v.SD != ""
	return v, v.Mean != ""
}

// conversion gives the exponent that turns a number of one unit into another. A time needs its unit.
func conversion(from, to Unit) (exponent string, ok bool) {
	switch {
	case from == Seconds && to == Milliseconds:
		return "e3", true
	case from == Milliseconds && to == Seconds:
		return "e-3", true
	}
	return "", from == to || from == NoUnit && to != Seconds && to != Milliseconds
}

func (r *reading) plain(numeral string, isCount bool, exponent string) string {
	plain, isAmbiguous := quantity.Plain(numeral, r.marks, isCount)
	if r.isAmbiguous = r.isAmbiguous || isAmbiguous; plain == "" {
		return ""
	}
	return plain + exponent
}
