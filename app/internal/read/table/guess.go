package table

import (
	"slices"
	"strconv"
	"strings"
)

// A hunch is the starts of words that speak for a role, and those that speak against it.
type hunch struct {
	key, parts, against string
	isNeeded, isTime    bool
	// sparedBy lists the sets of roles that do as well.
	sparedBy []string
}

const notATime = "tok per tps rate count"

// The hunches, in the order in which they get their pick of the columns.
var (
	requestHunches = []hunch{
		{key: "output_tokens", parts: "out gen compl resp reply answer tok count", against: "prompt input total max per tps rate time sec ms word char", isNeeded: true},
		{key: "ttft", parts: "first ttf wait", against: "per tps", isTime: true, sparedBy: []string{"first_token"}},
		{key: "start", parts: "start begin sent t0", isTime: true},
		{key: "end", parts: "end finish done t1", against: "back reason", isTime: true, sparedBy: []string{"latency"}},
		{key: "latency", parts: "lat total dur elap took time sec ms", against: notATime + " stamp date", isNeeded: true, isTime: true, sparedBy: []string{"start end", "decode_time"}},
	}
	runHunches = []hunch{
		{key: "output_tokens", parts: "out gen compl tok", against: "prompt input max per tps rate time sec ms avg mean", isNeeded: true, sparedBy: []string{"mean_output_tokens"}},
		{key: "requests", parts: "req prompts calls count", against: "per rate fail tok"},
		{key: "wall_time", parts: "wall dur elap total took time sec", against: notATime + " stamp date avg mean p5 p9", isNeeded: true, isTime: true},
	}
)

// guess offers a column for each role that has none. If a count or a time is
// still lacking, it asks whose speed a column of tokens/s is.
func (l *Layout) guess(isOfRuns bool) {
	hunches := requestHunches
	if isOfRuns {
		hunches = runHunches
	}
	free := slices.DeleteFunc(slices.Clone(l.Columns), func(c Column) bool {
		return !strings.HasPrefix(c.Role.Chosen, ignoreKey) || countNumeric(c.Cells) == 0 || isTokenRate(c.Header)
	})
	for _, h := range hunches {
		if l.gives(h.key) || slices.ContainsFunc(h.sparedBy, l.gives) {
			continue
		}
		if at := h.pick(free); at >= 0 {
			l.Likely, free = append(l.Likely, h.answerFor(free[at])), slices.Delete(free, at, at+1)
		} else if h.isNeeded || h.key == "requests" && l.gives("mean_output_tokens") {
			l.Unsaid = append(l.Unsaid, h.blank())
		}
	}
	if isOfRuns && l.Likely != nil { // With the guess, the columns may pass for those of requests.
		l.Likely = append(l.Likely, rowAnswers[1])
	}
	if at := slices.IndexFunc(l.Columns, mayBeOutputRate); at >= 0 && l.Unsaid != nil {
		l.Answers = rateAnswers(l.Columns[at].Header)
	}
}

// gives reports whether there are columns, chosen or likely, for all of some roles.
func (l *Layout) gives(keys string) bool {
	return !slices.ContainsFunc(strings.Fields(keys), func(key string) bool {
		return !slices.ContainsFunc(l.Columns, func(c Column) bool { return strings.HasPrefix(c.Role.Chosen, key+"=") }) &&
			!slices.ContainsFunc(l.Likely, func(a Answer) bool { return strings.HasPrefix(a.Text, key+"=") })
	})
}

func mayBeOutputRate(c Column) bool {
	return isTokenRate(c.Header) && countNumeric(c.Cells) > 0 && !mentions(wordsOf(c.Header), notOutputWords)
}

var notOutputWords = strings.Fields("prompt prefill input pp std stdev sd min max peak")

// blank is an answer for the user to fill in.
func (h hunch) blank() string {
	if h.isTime {
		return h.key + "=COLUMN:UNIT"
	}
	return h.key + "=COLUMN"
}

func (h hunch) pick(columns []Column) int {
	for part := range strings.FieldsSeq(h.parts) {
		at := slices.IndexFunc(columns, func(c Column) bool {
			name := " " + strings.Join(plainWords(c.Header), " ")
			has := func(start string) bool { return strings.Contains(name, " "+start) }
			return has(part) && !slices.ContainsFunc(strings.Fields(h.against), has)
		})
		if at >= 0 {
			return at
		}
	}
	return -1
}

func (h hunch) answerFor(c Column) Answer {
	a := Answer{Text: h.key + "=" + c.Header}
	at := slices.IndexFunc(c.Role.Answers, func(known Answer) bool { return known.Text == a.Text })
	a.Label = quote(c.Header) + " is the " + strings.ToLower(c.Role.Answers[at].Label)
	if _, hasUnit := unitAtEnd(c.Header); h.isTime && !hasUnit && h.key != "start" && h.key != "end" {
		if name, label := likelyUnit(c.Cells, h.key == "wall_time"); name != "" {
			a.Text, a.Label = a.Text+":"+name, a.Label+", in "+label
		}
	}
	return a
}

// likelyUnit goes by the size of a bare duration. It gives nothing for cells with a unit of their own.
func likelyUnit(cells []string, isOfRun bool) (name, label string) {
	largest := 0.0
	for _, cell := range cells {
		amount, _ := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		largest = max(largest, amount)
	}
	u := timeUnits[0]
	switch {
	case largest == 0:
		return "", ""
	case largest > 1e7:
		u = timeUnits[3]
	case largest > 5000 || largest > 100 && !isOfRun:
		u = timeUnits[1]
	}
	return u.name, u.label
}
