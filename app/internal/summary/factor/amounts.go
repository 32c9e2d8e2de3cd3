package factor

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/result"
)

// This file finds the words that spell a load or a length, such as the "c16" of "tp2-c16". A word
// alone decides nothing: the results' own settings or figures must bear out all words of its form.

// unmistakable is the least number that a name and a setting would not share by chance.
const unmistakable = 256

// An amount is a setting that names may spell.
type amount struct {
	setting string
	// match sets a number against a row that does not state the setting.
	match func(r *Row, number float64) match
}

// A match says how well a number suits a row, from the worst.
type match uint8

const (
	mismatch match = iota
	possible       // if the word says what it counts
	near
	exact
)

var amounts = []amount{
	{column.Concurrency, matchUsers},
	{column.RequestRate, matchRate},
	{column.Context, matchContext},
	{column.PromptLength, func(r *Row, number float64) match { return matchLength(r, number, r.Measured.PromptTokens) }},
	{column.ReplyLength, func(r *Row, number float64) match { return matchLength(r, number, r.Measured.ReplyTokens) }},
	{column.PromptCount, matchCount},
}

func possibleIf(holds bool) match {
	if holds {
		return possible
	}
	return mismatch
}

func isBetween(least, number, most float64) bool { return least <= number && number <= most }

// matchUsers allows for a run's start and end, when fewer are in flight.
func matchUsers(r *Row, users float64) match {
	share := r.Measured.InFlight / users
	if r.Kind == OfRuns && isBetween(0.6, share, 1.05) {
		return near
	}
	return possibleIf(r.Kind == OfRuns && share <= 1.1 || r.Kind == OfTests && users == 1)
}

// matchRate allows for arrivals at random. A server that cannot keep up completes fewer.
func matchRate(r *Row, rate float64) match {
	return possibleIf(r.Kind == OfRuns && r.Measured.RequestsPerSecond <= 1.3*rate)
}

// matchContext takes no "2D" for a depth.
func matchContext(r *Row, tokens float64) match {
	const shortest = 128
	return possibleIf(r.Kind == OfRuns && tokens >= shortest)
}

// matchLength allows for a chat template, and for lengths that are drawn from up to the number.
func matchLength(r *Row, length, measured float64) match {
	const shortest, template = 16, 64
	switch {
	case r.Kind == OfLog || math.IsInf(length, 1):
		return mismatch
	case length > 2 && isBetween(0.99*length, measured, 1.01*length):
		return exact
	case length < shortest:
		return mismatch
	case measured > 0 && isBetween(0.85*length, measured, 1.05*length+min(template, length/3)):
		return near
	}
	return possibleIf(measured == 0 || isBetween(0.35*length, measured, 1.3*length+template))
}

func matchCount(r *Row, count float64) match {
	if r.Measured.Requests == count {
		return exact
	}
	return possibleIf(r.Measured.Requests > 0 && isBetween(0.8*count, r.Measured.Requests, count))
}

// statedAmount gives the amount of a setting under any of its names, or NaN.
func statedAmount(r *Row, setting string) float64 {
	if setting != column.PromptLength && setting != column.ReplyLength {
		return NumberIn(r.setting(setting))
	}
	for _, s := range r.Settings {
		if LengthNamed(s.Name) == setting && !isUnusedDefault(r, s.Name) {
			return NumberIn(s.Text)
		}
	}
	return math.NaN()
}

// LengthNamed gives the length that a setting asks for, or "". A "pp" is as likely a pipeline's size.
func LengthNamed(name string) string {
	switch name {
	case PromptTokens:
		return column.PromptLength
	case ReplyTokens:
		return column.ReplyLength
	}
	if !column.Mentions(name, "length", "isl", "osl") || column.Mentions(name, "max") {
		return ""
	}
	return column.Counted(name)
}

// isUnusedDefault finds the lengths of random prompts, which tools write whatever the dataset.
func isUnusedDefault(r *Row, name string) bool {
	dataset := r.setting(column.Dataset)
	return strings.HasPrefix(name, "random") && dataset != "" && !strings.Contains(dataset, "random")
}

// askedLengths gives none unless the measured lengths bear out all that are stated.
func askedLengths(r *Row) (asked lengths) {
	prompt, reply := statedAmount(r, column.PromptLength), statedAmount(r, column.ReplyLength)
	isBelied := func(length, measured float64) bool { return length > 0 && matchLength(r, length, measured) == mismatch }
	if isBelied(prompt, r.Measured.PromptTokens) || isBelied(reply, r.Measured.ReplyTokens) {
		return asked
	}
	if count := NumberIn(r.setting(column.PromptCount)); count > 0 {
		asked.requests = count
	}
	if prompt > 0 {
		asked.prompt = prompt
	}
	if reply > 0 {
		asked.reply = reply
	}
	return asked
}

// A sighting is a word in a row's name.
type sighting struct {
	row  *Row
	name *name
	at   int
}

func (s sighting) word() *word { return &s.name.words[s.at] }

// sightings lists the words with a number, by their form.
func sightings(rows []*Row) [][]sighting {
	var all []sighting
	for _, r := range rows {
		for _, n := range r.allNames() {
			for at, w := range n.words {
				if w.number != "" && (w.use == naming || w.use == numbering) {
					all = append(all, sighting{r, n, at})
				}
			}
		}
	}
	return Partition(all, func(s sighting) string { return s.word().form })
}

// key finds the words that say what the number counts, and gives their span with it.
func (s sighting) key(setting string) (from, to int, found bool) {
	const longestKey = 3
	w, words := s.word(), s.name.words
	if !w.isBare() {
		return s.at, s.at + 1, column.Counted(w.stem+w.unit()) == setting
	}
	key := ""
	for at := s.at - 1; at >= max(0, s.at-longestKey) && words[at].number == "" && words[at].level == w.level; at-- {
		key = words[at].text + " " + key
		if column.Counted(key) == setting {
			from, found = at, true
		}
	}
	if found {
		return from, s.at + 1, true
	}
	key, to = "", s.at+1
	for at := s.at + 1; at < min(len(words), s.at+1+longestKey) && words[at].number == "" && words[at].level == w.level; at++ {
		key += " " + words[at].text
		if column.Counted(key) == setting {
			to, found = at+1, true
		}
	}
	return s.at, to, found
}

// best gives the reading of the word's number that suits its row best.
func (a amount) best(s sighting) (number float64, best match) {
	// Single requests are placed by their prompts alone. Any other word must stay, to part them.
	if !s.row.isBenchmark() && a.setting != column.PromptLength {
		return 0, mismatch
	}
	own := statedAmount(s.row, a.setting)
	for _, candidate := range s.word().amounts() {
		m := mismatch
		if candidate == own {
			m = exact
		} else if math.IsNaN(own) && a.match != nil {
			m = a.match(s.row, candidate)
		}
		if m > best {
			number, best = candidate, m
		}
	}
	return number, best
}

// isSpeltBy reports whether the words of one form spell the amount. With no word to say what they
// count, they must follow it over several numbers.
func (a amount) isSpeltBy(form []sighting) bool {
	nearOnes, largest := 0, 0.0
	for _, s := range form {
		number, m := a.best(s)
		if m == mismatch {
			return false
		}
		if m >= near {
			nearOnes++
		}
		largest = max(largest, number)
	}
	if _, _, isKeyed := form[0].key(a.setting); isKeyed {
		return true
	}
	if _, m := a.best(form[0]); m == exact && largest >= unmistakable && statedAmount(form[0].row, a.setting) == largest {
		return true
	}
	// One and two of anything may be as many as were in flight.
	isTelling := largest > 2 || !math.IsNaN(statedAmount(form[0].row, a.setting))
	return isTelling && 2*nearOnes > len(form) && differ(form, func(s sighting) string { return s.word().number })
}

// markRanges finds the words in which a file's name sums up its own sweep, as in "c1-4" or "to_65536".
func (s *Survey) markRanges() {
	for _, segment := range []int{inFile, inHeadings} {
		for _, rows := range Partition(s.rows, func(r *Row) *name { return r.names[segment] }) {
			isOfOneFile := !differ(rows, func(r *Row) string { return r.Path })
			for _, load := range []string{column.Concurrency, column.RequestRate, column.Context} {
				if n := rows[0].names[segment]; isOfOneFile && len(n.words) > 0 && countPlaces(rows, load) > 1 {
					markRange(rows, n, load)
				}
			}
		}
	}
}

func markRange(rows []*Row, n *name, load string) {
	swept := map[float64]bool{}
	for _, r := range rows {
		swept[r.At(load)] = true
	}
	isInRange := false
	for at, w := range n.words {
		amounts := Keeping(w.amounts(), func(amount float64) bool { return swept[amount] })
		from, to, isKeyed := sighting{rows[0], n, at}.key(load)
		isInRange = amounts != nil && w.use == naming && (isKeyed || w.isBare() && (isInRange || amounts[0] >= unmistakable))
		if isInRange {
			n.mark(from, to, spelling)
		}
	}
}

func (s *Survey) readAmounts() {
	var left [][]sighting
	spelt := map[*Row][]string{}
	isBarelySpelt := map[string]bool{}
	for _, form := range sightings(s.rows) {
		a, found := amountSpeltBy(form)
		if !found {
			left = append(left, form)
			continue
		}
		a.take(form)
		isBarelySpelt[a.setting] = isBarelySpelt[a.setting] || form[0].word().isBare()
		for _, seen := range form {
			spelt[seen.row] = append(spelt[seen.row], a.setting)
		}
	}
	// A contender with one point has one number, which shows nothing unless the others' are read so too.
	for _, form := range left {
		for _, a := range amounts {
			isLikeOthers := isBarelySpelt[a.setting] && Every(form, func(seen sighting) bool {
				_, m := a.best(seen)
				return seen.word().isBare() && m == exact && !slices.Contains(spelt[seen.row], a.setting)
			})
			if isLikeOthers {
				a.take(form)
			}
		}
	}
}

// amountSpeltBy prefers the one that a word names.
func amountSpeltBy(form []sighting) (_ amount, found bool) {
	spelt := Keeping(amounts, func(a amount) bool { return a.isSpeltBy(form) })
	for _, a := range spelt {
		if _, _, isKeyed := form[0].key(a.setting); isKeyed {
			return a, true
		}
	}
	if spelt == nil {
		return amount{}, false
	}
	return spelt[0], true
}

// take lets the setting stand for the words.
func (a amount) take(form []sighting) {
	for _, s := range form {
		from, to, _ := s.key(a.setting)
		s.name.mark(from, to, spelling)
		if math.IsNaN(statedAmount(s.row, a.setting)) && s.row.setting(a.setting) == "" {
			number, _ := a.best(s)
			s.row.Settings = append(s.row.Settings, result.Setting{Name: a.setting, Text: Exactly(number)})
		}
	}
}

// Exactly writes a number as a setting has it.
func Exactly(number float64) string {
	if math.IsInf(number, 1) {
		return "inf"
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
