package table

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/text"
)

var (
	blankWords   = []string{"", "null", "none", "nan", "nil", "na", "n/a", "#n/a", "<na>", "<nil>", "nat", "undefined", "-", "–", "—"}
	noWords      = []string{"0", "0.0", "0,0", "false", "no", "f", "n", "{}", "[]"}
	yesWords     = []string{"1", "1.0", "1,0", "yes", "t", "y"}
	successWords = []string{"ok", "success", "successful", "succeeded", "completed", "complete", "done", "finished", "true"}
	failureWords = []string{"error", "errored", "fatal", "fail", "failed", "failure", "timeout", "timedout", "cancelled", "canceled", "abort", "aborted"}
)

func isBlank(cell string) bool {
	return !text.StartsWith(cell, text.IsDigit) && len(cell) <= len("undefined") && slices.Contains(blankWords, strings.ToLower(cell))
}

// A spreadsheet saves true and false in its own language.
var (
	localTrue  = strings.Fields("wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda igaz истина")
	localFalse = strings.Fields("falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis ложь")
)

func wordIn(cell string) string {
	switch word := strings.ToLower(strings.TrimSpace(cell)); {
	case slices.Contains(localTrue, word):
		return "true"
	case slices.Contains(localFalse, word):
		return "false"
	default:
		return word
	}
}

// isUnderstood reports whether a status surely tells if its request completed.
func (p *Plan) isUnderstood(r role, cell string) bool {
	word := wordIn(cell)
	_, isSettled := p.outcomes[strings.ToLower(strings.TrimSpace(cell))]
	return isSettled || p.outcome(r, cell) == completed || slices.Contains(noWords, word) || slices.Contains(failureWords, compact(word)) ||
		len(text.Leading(strings.TrimPrefix(word, "http "), text.IsDigit)) >= 3
}

// outcome is what a cell in a column of outcomes makes of its row.
func (p *Plan) outcome(r role, cell string) state {
	if said, isSettled := p.outcomes[strings.ToLower(strings.TrimSpace(cell))]; isSettled && r.isOutcome() {
		return said
	}
	word := wordIn(cell)
	says := !isBlank(word) && !slices.Contains(noWords, word)
	succeeded := slices.Contains(successWords, word)
	switch {
	case r == errorRole && says && word != "ok",
		r == statusRole && !succeeded && !isHTTPSuccess(word),
		r == successRole && !succeeded && !slices.Contains(yesWords, word),
		r == verdictRole && slices.Contains(failureWords, compact(word)):
		return failed
	case r == warmUpRole && says, r == verdictRole && compact(word) == "warmup":
		return warmUp
	case r == summaryRole && says:
		return summary
	}
	return completed
}

// isHTTPSuccess accepts "200", "200 OK", "HTTP 204", "2xx", and the "200.0" of a
// data frame.
func isHTTPSuccess(status string) bool {
	status = strings.TrimPrefix(status, "http ")
	return status == "2xx" || len(text.Leading(status, text.IsDigit)) == 3 && status[0] == '2'
}

// splitUnit cuts "850 ms" after its last digit.
func splitUnit(cell string) (number, unit string) {
	end := len(cell)
	for end > 0 && !text.IsDigit(cell[end-1]) {
		end--
	}
	return cell[:end], cell[end:]
}

// isNumeric reports whether a cell looks like a number, a time or a date. It may have a ±.
func isNumeric(cell string) bool {
	cell, _, _ = strings.Cut(cell, "±")
	number, unit := splitUnit(bare(cell))
	isOfNumber := func(c byte) bool { return c >= '+' && c <= ':' || strings.IndexByte("eEThm ", c) >= 0 }
	return number != "" && len(unit) <= len(" tokens") && !text.IsLetter(number[0]) && text.Skip(number, isOfNumber) == ""
}

// mayBeThousands finds "1,500" and "12.345", whose mark could be either kind.
func mayBeThousands(cell string) bool {
	number, _ := splitUnit(cell)
	mark := strings.LastIndexAny(number, ".,")
	return isNumeric(cell) && mark >= 1 && mark <= len("100") && len(number)-mark == len(",000")
}

// showsUnit finds a time that needs no unit from its header: it has its own, or is a date or an epoch time.
func showsUnit(cell string) bool {
	const epochDigits = 10
	isLong := len(cell) >= epochDigits && !strings.Contains(cell[:epochDigits], ".")
	return isLong || !isBlank(cell) && strings.Trim(cell, "0123456789.,-+e") != ""
}
