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
}

const notATime = "tok per tps rate count"

// The hunches, in the order in which they get their pick of the columns.
var (
	requestHunches = []hunch{
		{key: "output_tokens", parts: "out gen compl resp reply answer tok count", against: "prompt input total max per tps rate time sec ms word char", isNeeded: true},
		{key: "ttft", parts: "first ttf wait", against: "per tps", isTime: true},
		{key: "start", parts: "start begin sent t0", isTime: true},
		{key: "end", parts: "end finish done t1", against: "back reason", isTime: true},
		{key: "latency", parts: "lat total dur elap took time sec ms", against: notATime + " stamp date", isNeeded: true, isTime: true},
	}
	runHunches = []hunch{
		{key: "output_tokens", parts: "out gen compl tok", against: "prompt input max per tps rate time sec ms avg mean", isNeeded: true},
		{key: "requests", parts: "req prompts calls count", against: "per rate fail tok"},
		{key: "wall_time", parts: "wall dur elap total took time sec", against: notATime + " stamp date avg mean p5 p9", isNeeded: true, isTime: true},
	}
)

// guess offers a column for each role that has none.
func (l *Layout) guess(isOfRuns bool) {
	given := func(key string) bool {
		return slices.ContainsFunc(l.Columns, func(c Column) bool { return strings.HasPrefix(c.Role.Chosen, key+"=") }) ||
			slices.ContainsFunc(l.Likely, func(a Answer) bool { return strings.HasPrefix(a.Text, key+"=") })
	}
	free := slices.DeleteFunc(slices.Clone(l.Columns), func(c Column) bool { return !strings.HasPrefix(c.Role.Chosen, ignoreKey) || countNumeric(c.Cells) == 0 })
	for _, h := range map[bool][]hunch{false: requestHunches, true: runHunches}[isOfRuns] {
		if given(h.key) || h.key == "latency" && (given("start") && given("end") || given("decode_time")) ||
			h.key == "ttft" && given("first_token") || h.key == "end" && given("latency") || isOfRuns && (given("output_throughput") || given("mean_output_tokens")) {
			continue
		}
		if at := h.pick(free); at >= 0 {
			l.Likely, free = append(l.Likely, h.answerFor(free[at])), slices.Delete(free, at, at+1)
		} else if h.isNeeded {
			l.Unsaid = append(l.Unsaid, h.key+"=COLUMN"+map[bool]string{true: ":UNIT"}[h.isTime])
		}
	}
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
