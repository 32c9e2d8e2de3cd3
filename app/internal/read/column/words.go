package column

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"tokenrate/app/internal/quantity"
)

// A word is a part of a header, in the spelling that the vocabulary uses.
type word struct {
	text string
	// from and to are its place in the header.
	from, to int
}

// A lexicon gives each known spelling the vocabulary's.
var lexicon = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	lists := []string{
		anyFillers, timeFillers, settingFillers, wholeWords, otherUnits, rateUnits,
		sumWords, changeWords, privateWords, "p90 p95 p99",
	}
	for _, e := range vocabulary {
		lists = append(lists, e.clear, e.vague, e.loose, e.guess)
	}
	for _, unit := range quantity.TimeUnits {
		lists = append(lists, unit.Spellings()...)
	}
	for text := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(lists, " "), ",", " ")) {
		all[text] = text
	}
	accents := strings.NewReplacer(strings.Fields("á a  ã a  ä ae  ç c  é e  è e  ê e  í i  ó o  õ o  ü ue")...)
	for line := range strings.Lines(spellings) {
		same := strings.Fields(line)
		for _, text := range same {
			all[text] = same[0]
			all[accents.Replace(text)] = same[0] // as programs name things
		}
	}
	return all
})

// Spellings lists the ways in which programs spell one of the vocabulary's words, from that word itself.
// The list must not be changed.
func Spellings(word string) []string { return spellingsOnce(word) }

var spellingsOnce = remembering(func(word string) []string {
	isForeign := func(text string) bool { return len(text) != utf8.RuneCountInString(text) }
	for line := range strings.Lines(spellings) {
		if strings.HasPrefix(line, word+" ") {
			return slices.DeleteFunc(strings.Fields(line), isForeign)
		}
	}
	return []string{word}
})

// longestHeader bounds the work on text that is none.
const longestHeader = 120

// wordsIn cuts "maxConcurrency", "ttft_p50", "tok/s" or "平均延迟". A slash is the word "per".
func wordsIn(header string) (words []word) {
	for at := 0; at < min(len(header), longestHeader); {
		r, size := utf8.DecodeRuneInString(header[at:])
		switch {
		case isInWord(r):
			size = lumpSize(header[at:])
			words = append(words, cutLump(header, at, at+size)...)
		case r == '/' && !endsIn(words, "w"): // "w/ cache"
			words = append(words, word{"per", at, at + size})
		case strings.ContainsRune("%#$∆", r):
			words = append(words, word{spellingOf(string(r)), at, at + size})
		}
		at += size
	}
	return words
}

func endsIn(words []word, text string) bool {
	return len(words) > 0 && words[len(words)-1].text == text
}

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isUnspaced finds the scripts whose words may follow one another with no space.
func isUnspaced(r rune) bool { return r >= '⺀' && r < '！' }

// lumpSize measures the letters and digits that text starts with, up to a change of script.
func lumpSize(text string) int {
	first, _ := utf8.DecodeRuneInString(text)
	end := strings.IndexFunc(text, func(r rune) bool { return !isInWord(r) || isUnspaced(r) != isUnspaced(first) })
	if end < 0 {
		return len(text)
	}
	return end
}

func spellingOf(text string) string {
	text = quantity.Normalize(text)
	if known, ok := lexicon()[text]; ok {
		return known
	}
	return text
}

func isKnown(text string) bool { return lexicon()[quantity.Normalize(text)] != "" }

// cutLump finds the words in letters that have no space or mark between them.
func cutLump(header string, from, to int) (words []word) {
	lump := header[from:to]
	if first, _ := utf8.DecodeRuneInString(lump); isUnspaced(first) {
		return cutUnspaced(header, from, to)
	}
	if isKnown(lump) {
		return []word{{spellingOf(lump), from, to}}
	}
	if joined := cutJoined(header, from, to); joined != nil {
		return joined
	}
	for at := from + 1; at < to; at++ {
		if startsHump(header[:to], at) {
			return append(cutLump(header, from, at), cutLump(header, at, to)...)
		}
	}
	return []word{{spellingOf(lump), from, to}}
}

// startsHump finds the "M" of "wallMs" and of "TTFTMs".
func startsHump(text string, at int) bool {
	isLower := func(at int) bool { return at < len(text) && 'a' <= text[at] && text[at] <= 'z' }
	isUpper := 'A' <= text[at] && text[at] <= 'Z'
	return isUpper && (isLower(at-1) || isLower(at+1))
}

// cutJoined cuts "outputtokens". It gives nil unless all the pieces are known words.
func cutJoined(header string, from, to int) []word {
	const longest = 32
	for end := to; end > from && to-from <= longest; end-- {
		piece := header[from:end]
		isFit := len(piece) > 1 || piece == "n" && end < to
		if !isFit || !isKnown(piece) {
			continue
		}
		first := word{spellingOf(piece), from, end}
		if end == to {
			return []word{first}
		}
		if others := cutJoined(header, end, to); others != nil {
			return append([]word{first}, others...)
		}
	}
	return nil
}

// cutUnspaced takes the longest known word at each place, and any other character alone.
func cutUnspaced(header string, from, to int) (words []word) {
	const longest = 24
	for from < to {
		_, size := utf8.DecodeRuneInString(header[from:])
		end := min(to, from+longest)
		for end > from+size && lexicon()[header[from:end]] == "" {
			end--
		}
		words = append(words, word{spellingOf(header[from:end]), from, end})
		from = end
	}
	return words
}

// Words gives those of a header, each in one spelling. The list must not be changed.
func Words(header string) []string { return wordsOnce(header) }

var wordsOnce = remembering(func(header string) []string { return textsOf(wordsIn(header)) })

// Mentions reports whether a header has any of some words, in any of their spellings.
func Mentions(header string, wanted ...string) bool {
	return slices.ContainsFunc(Words(header), func(text string) bool { return slices.Contains(wanted, text) })
}

// IsOfUnfinished reports whether a header speaks of the requests that did not complete.
func IsOfUnfinished(header string) bool { return Mentions(header, strings.Fields(unfinishedWords)...) }

func isIn(list, text string) bool {
	if !strings.Contains(list, text) { // That is far quicker than splitting it.
		return false
	}
	for other := range strings.SplitSeq(list, " ") {
		if other == text {
			return true
		}
	}
	return false
}

// without gives a header as it was written, less some of its words and the marks that went with them.
func without(header string, gone []word) string {
	kept := []byte(header)
	for _, w := range gone {
		copy(kept[w.from:], strings.Repeat(" ", w.to-w.from))
	}
	var parts []string
	for part := range strings.FieldsSeq(string(kept)) {
		if strings.ContainsFunc(part, isInWord) || strings.ContainsAny(part, "%#∆+") {
			parts = append(parts, strings.Trim(part, "_.,:，"))
		}
	}
	return withoutBrackets(strings.Join(parts, " "))
}

// withoutBrackets drops those around all of some words, and those that have lost their partner.
func withoutBrackets(text string) string {
	for _, pair := range [...][2]string{{"(", ")"}, {"[", "]"}, {"（", "）"}} {
		isAround := strings.LastIndex(text, pair[0]) == 0 && strings.HasSuffix(text, pair[1])
		if isAround || strings.Count(text, pair[0]) != strings.Count(text, pair[1]) {
			text = strings.ReplaceAll(strings.ReplaceAll(text, pair[0], ""), pair[1], "")
		}
	}
	return strings.Trim(text, " _.,:")
}
