package text

import (
	"strings"

	"tokenrate/app/internal/quantity"
)

// maxNumeral is longer than any float that a tool prints.
const maxNumeral = 40

// Numeral is the digits, marks and exponent that text starts with.
func Numeral(text string) string {
	text = Clip(text, maxNumeral)
	rest := Skip(text, IsDigit)
	if len(rest) == len(text) {
		return ""
	}
	for len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') && IsDigit(rest[1]) {
		rest = Skip(rest[1:], IsDigit)
	}
	if len(rest) > 1 && lower(rest[0]) == 'e' {
		if exponent := strings.TrimPrefix(strings.TrimPrefix(rest[1:], "+"), "-"); StartsWith(exponent, IsDigit) {
			rest = Skip(exponent, IsDigit)
		}
	}
	return text[:len(text)-len(rest)]
}

// parse reads a numeral. around gives the decimal mark, if the numeral leaves that open.
func parse(numeral string, around func(own quantity.Marks) quantity.Marks) quantity.Number {
	if isSimple(numeral) {
		return quantity.Decimal(numeral)
	}
	mantissa, exponent := quantity.CutExponent(numeral)
	var marks quantity.Marks
	if own := quantity.LastMark(mantissa); own != 0 && quantity.Shown(mantissa) == 0 {
		marks = around(own)
	}
	plain, _ := quantity.Plain(mantissa, marks, false)
	if plain == "" {
		return quantity.Number{}
	}
	return quantity.Decimal(plain + exponent)
}

// isSimple finds what most numerals are: digits, perhaps with a point that cannot be for thousands.
func isSimple(numeral string) bool {
	rest := Skip(numeral, IsDigit)
	return len(rest) < len(numeral) && (rest == "" || rest[0] == '.' && len(rest) != len(".000") && Skip(rest[1:], IsDigit) == "")
}

// ParseCount reads a whole number, in which both 1,234 and 1.234 are thousands.
func ParseCount(text string) quantity.Number { return parse(text, quantity.Marks.Other).Counted() }

// ParseNumber reads a measurement, which tools print with decimals: 1,234 is a fraction.
func ParseNumber(text string) quantity.Number {
	return parse(text, func(own quantity.Marks) quantity.Marks { return own })
}

// ParseSpread reads "51.2" or "51.2 ± 0.3". A console may have made anything of the ±.
func ParseSpread(cell string) (mean, sd quantity.Number) {
	first := Numeral(cell)
	between := Leading(cell[len(first):], func(c byte) bool { return !IsDigit(c) })
	switch sign := strings.TrimSpace(between); {
	case len(first) == len(cell):
		return ParseNumber(first), sd
	case IsMangled(sign) || sign == "+/-" || sign == "+-":
		return ParseNumber(first), ParseNumber(cell[len(first)+len(between):])
	case strings.HasPrefix(between, " "):
		return ParseNumber(first), sd
	}
	return mean, sd
}

// IsMangled reports whether text is a sign such as ± or µ, or what a wrong code page leaves of one.
func IsMangled(text string) bool {
	return text != "" && len(text) <= 6 && !strings.Contains(text, "…") && Skip(text, func(c byte) bool { return c >= 0x80 || c == '?' }) == ""
}

// RunsOn reports whether what follows a number on its line, or else on the next,
// may be more of it: 174 589, 1'000, 2k, 10,9….
func RunsOn(rest, next string) bool {
	if rest == "" || rest == "." {
		return WrapsOn(next)
	}
	if (rest[0] == ' ' || rest[0] == '\'') && len(Leading(Clip(rest[1:], 4), IsDigit)) == 3 {
		return true
	}
	return IsName(rest[0]) || rest[0] != ' ' && (strings.HasPrefix(strings.TrimLeft(Clip(rest, 4), ".,"), "…") || strings.HasPrefix(rest, "..."))
}

// MayBeCut reports whether a numeral that the input ends in, but for the rest, may
// have lost digits that matter: more than a millionth of it.
func MayBeCut(numeral, rest string) bool {
	whole, decimals, _ := strings.Cut(strings.Replace(numeral, ",", ".", 1), ".")
	isPrecise := len(decimals) > 3 && Skip(decimals, IsDigit) == "" && len(strings.TrimLeft(whole+decimals, "0")) >= 7
	return (rest == "" || rest == "." || rest == ",") && !isPrecise
}

func hasDecimals(number string, decimals int) bool {
	mark := strings.LastIndexAny(number, ".,")
	return decimals > 0 && mark >= 0 && len(number)-mark-1 == decimals &&
		(number[mark] == '.' || strings.Contains(number, ".")) // 1,23 may be the start of 1,234.
}
