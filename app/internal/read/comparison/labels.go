package comparison

import (
	"slices"
	"strings"
	"unicode"
)

// A Unit is one that labels and cells may have.
type Unit uint8

// The units. A count has none.
const (
	NoUnit Unit = iota
	TokenRate
	RequestRate
	Seconds
	Milliseconds
)

// A Label is a heading, or the cell that starts a row.
type Label struct {
	Text string
	// Words are in lower case, and lack the unit.
	Words []string
	Unit  Unit
}

// ReadLabel parts "Mean TTFT (ms)" into its words and its unit.
func ReadLabel(cell string) Label {
	label, lower := Label{Text: cell}, strings.ToLower(cell)
	for _, same := range [...][2]string{{"token(s)", "tokens"}, {" per sec", "/sec"}, {" / s", "/s"}, {"/second", "/s"}, {"/sec", "/s"}} {
		lower = strings.ReplaceAll(lower, same[0], same[1])
	}
	for word := range strings.FieldsFuncSeq(lower, func(r rune) bool { return r != '/' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if unit := unitNamed(word); unit != NoUnit {
			label.Unit = unit
		} else {
			label.Words = append(label.Words, word)
		}
	}
	return label
}

func unitNamed(word string) Unit {
	switch word {
	case "t/s", "tk/s", "tok/s", "toks/s", "token/s", "tokens/s", "tps":
		return TokenRate
	case "req/s", "reqs/s", "requests/s":
		return RequestRate
	case "s", "sec", "seconds":
		return Seconds
	case "ms":
		return Milliseconds
	}
	return NoUnit
}

// Name is the label's words with a space between them.
func (l Label) Name() string { return strings.Join(l.Words, " ") }

// HasWord reports whether it has any of some words, which are given with spaces between them.
func (l Label) HasWord(list string) bool {
	return slices.ContainsFunc(l.Words, func(word string) bool { return isIn(list, word) })
}

func isIn(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

const (
	changeWords = "speedup diff difference delta δ change improvement improve gain ratio regression relative uplift " +
		"increase decrease reduction slowdown sd std stdev stddev ci"
	statisticWords = "mean avg average median min minimum max maximum best worst total overall geomean p50 p90 p95 p99"
	fillerWords    = "of all the runs run eval rate speed"
	// These show that "change" names a run, as in "after the change".
	runWords = "before after with without this no"

	otherMeasureWords = "power watt watts w j joules energy vram ram memory mem gb gib mb mib ppl perplexity kld accuracy " +
		"time latency temp temperature bandwidth gb/s tflops cost"
	measureFillers = "peak avg mean max total gpu cpu system model file used use usage draw size load per token c"
	otherColumns   = "n size params ngl threads reps runs samples tokens unit units"
)

// IsDerived finds what was worked out from the runs: a difference, a spread or a mean.
func (l Label) IsDerived() bool {
	before, _, isShare := strings.Cut(l.Text, "%")
	if isShare && strings.TrimRight(before, digits) == before || strings.Contains(l.Text, "±") || strings.Contains(l.Text, "∆") {
		return true
	}
	if len(l.Words) == 0 {
		return false
	}
	first, last := l.Words[0], l.Words[len(l.Words)-1]
	isChange := isIn(changeWords, first) || isIn(changeWords, last) || l.HasWord("vs") || l.Name() == "speed up"
	isStatistic := l.HasWord(statisticWords) && !slices.ContainsFunc(l.Words, func(word string) bool {
		return !isIn(statisticWords, word) && !isIn(fillerWords, word) && (word == first || !l.HasWord("of runs") || strings.Trim(word, digits) != "")
	})
	return isChange && !l.HasWord(runWords) || isStatistic
}

// IsOtherMeasure finds a column such as "Power (W)" beside the runs. "Low power" and "RTX 4090 24 GB" are runs.
func (l Label) IsOtherMeasure() bool {
	isOwnWord := func(word string) bool { return !isIn(otherMeasureWords, word) && !isIn(measureFillers, word) }
	return l.Unit != NoUnit && l.Unit != TokenRate || isIn(otherColumns, l.Name()) && l.Words != nil ||
		l.HasWord(otherMeasureWords) && !slices.ContainsFunc(l.Words, isOwnWord)
}
