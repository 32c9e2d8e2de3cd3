package summary

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tokenrate/app/internal/result"
)

// A word is a part of a path or a heading.
type word struct {
	text string
	// joint is what stood between it and the word before, and at counts the words before it.
	joint string
	at    int
}

func (w word) key() string { return strings.ToLower(w.text) }

// wordsIn cuts text at each of some marks. A point between digits is a part of its word.
func wordsIn(text, marks string) (words []word) {
	text = result.Plain(text)
	isDigit := func(at int) bool { return at >= 0 && at < len(text) && '0' <= text[at] && text[at] <= '9' }
	start, end := 0, 0 // of this word, and of the one before
	for i := 0; i <= len(text); i++ {
		if i < len(text) && (strings.IndexByte(marks, text[i]) < 0 || text[i] == '.' && isDigit(i-1) && isDigit(i+1)) {
			continue
		}
		if i > start {
			words, end = append(words, word{text[start:i], text[end:start], len(words)}), i
		}
		start = i + 1
	}
	return words
}

const (
	inPaths    = `/\_-. =,:+()[]#`
	inHeadings = ` =,:()[]#`
)

// withoutExtension leaves the ".6" of "qwen3.6".
func withoutExtension(file string) string {
	file = strings.TrimSuffix(file, ".gz")
	extension := path.Ext(file)
	if slices.Contains(strings.Fields(".json .jsonl .ndjson .csv .tsv .txt .log .md .out .stdout .stderr .err"), strings.ToLower(extension)) {
		return strings.TrimSuffix(file, extension)
	}
	return file
}

// spell joins words as they were, and with a space where any are gone. Each is said once.
func spell(words []word) string {
	var out strings.Builder
	var last word
	for i, w := range words {
		_, number, _ := w.parts()
		if number != w.text && slices.ContainsFunc(words[:i], func(earlier word) bool { return earlier.key() == w.key() }) {
			continue
		}
		if out.Len() > 0 && w.at == last.at+1 && len(w.joint) == 1 && strings.Contains("_-.=+", w.joint) {
			out.WriteString(w.joint)
		} else if out.Len() > 0 {
			out.WriteString(" ")
		}
		out.WriteString(w.text)
		last = w
	}
	return out.String()
}

// parts cuts a word around its first number, which may be "inf".
func (w word) parts() (before, number, after string) {
	key := w.key()
	start := strings.IndexFunc(key, unicode.IsDigit)
	if start < 0 {
		if before, ok := strings.CutSuffix(key, "inf"); ok {
			return before, "inf", ""
		}
		return key, "", ""
	}
	after = strings.TrimLeft(key[start:], "0123456789.")
	return key[:start], key[start : len(key)-len(after)], after
}

func isDigits(text string, lengths ...int) bool {
	return slices.Contains(lengths, len(text)) && strings.Trim(text, "0123456789") == ""
}

// withoutMoments drops dates and times: 20260427-104816, 2026-04-27T10:48:16 and 1777286896.
func withoutMoments(words []word) (kept []word) {
	for i := 0; i < len(words); {
		if size := momentAt(words[i:]); size > 0 {
			i += size
		} else {
			kept, i = append(kept, words[i]), i+1
		}
	}
	return kept
}

// momentAt counts the words of the date or time that they start with.
func momentAt(words []word) (size int) {
	const date, dateAndTime = len("20260427"), len("20260427104816")
	first := words[0].text
	if strings.HasPrefix(first, "1") && isDigits(first, 10, 13) && first[1] >= '6' { // seconds or ms since 1970
		return 1
	}
	digits := ""
	for i, w := range words {
		text, _, _ := strings.Cut(w.text, ".")
		text = momentMarks.Replace(text)
		if digits += text; !isDigits(text, 2, 4, 6, 8, 12, 14) || len(digits) > dateAndTime {
			break
		}
		// Two digits after a date are more likely a load than an hour.
		if len(digits) >= date && len(digits) != date+2 && isMoment(digits) {
			size = i + 1
		}
	}
	return size
}

var momentMarks = strings.NewReplacer("T", "", "Z", "", "-", "")

func isMoment(digits string) bool {
	for i, span := range [][2]string{{"20", "20"}, {"15", "60"}, {"01", "12"}, {"01", "31"}, {"00", "23"}, {"00", "59"}, {"00", "60"}} {
		if pair := digits[min(2*i, len(digits)):min(2*i+2, len(digits))]; pair != "" && (pair < span[0] || pair > span[1]) {
			return false
		}
	}
	return true
}

var (
	// runWords count repeats, and go with their number. The stems are names, and stay without it.
	runWords = strings.Fields("run rep repeat trial try attempt iter iteration round seed take")
	runStems = strings.Fields("before after baseline result results bench benchmark out output log")
)

// withoutRunNumbers drops "run3" and "run=3", and the number of "before3".
func withoutRunNumbers(words []word) (kept []word) {
	for i := 0; i < len(words); i++ {
		w := words[i]
		stem, number, after := w.parts()
		isNumbered := isDigits(number, 1, 2, 3, 4) && after == ""
		if number == "" && i+1 < len(words) && isDigits(words[i+1].text, 1, 2, 3) && (slices.Contains(runWords, stem) || slices.Contains(runStems, stem)) {
			isNumbered, i = true, i+1
		}
		switch {
		case isNumbered && slices.Contains(runWords, stem):
			continue
		case isNumbered && slices.Contains(runStems, stem):
			w.text = strings.TrimRight(w.text, "0123456789")
		}
		kept = append(kept, w)
	}
	return kept
}

// baselineWords mark the files that should come first.
var baselineWords = strings.Fields("before baseline base old main master control")

// ComparePaths orders files as people would: "before" first, and run2 ahead of run10.
func ComparePaths(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "/"), strings.Split(b, "/"), compareNames)
}

func compareNames(a, b string) int {
	left, right := wordsIn(a, inPaths), wordsIn(b, inPaths)
	rank := func(w word) int {
		stem, _, _ := w.parts()
		if slices.Contains(baselineWords, stem) {
			return 0
		}
		return 1
	}
	return cmp.Or(slices.CompareFunc(left, right, func(a, b word) int {
		aStem, aNumber, _ := a.parts()
		bStem, bNumber, _ := b.parts()
		x, _ := strconv.ParseFloat(aNumber, 64)
		y, _ := strconv.ParseFloat(bNumber, 64)
		return cmp.Or(rank(a)-rank(b), strings.Compare(aStem, bStem), cmp.Compare(x, y), strings.Compare(a.text, b.text))
	}), strings.Compare(a, b))
}
