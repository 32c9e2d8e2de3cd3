// Package table reads tables from anyone's own script: delimited text or JSON, with
// columns found by name, or named by the user in a [Plan].
//
// Rows of requests fill a grid with the few cells that matter. Only at its end do those
// become numbers, when a whole column can settle what 1,500 means.
//
// If that gives nothing, the start of the input is searched for any table at all: a
// [Sample]. It may have a row for each run; otherwise its [Layout] asks about it.
package table

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
)

// A Finder reads the tables of one input.
type Finder struct {
	Found *finding.List
	Plan  *Plan
	// IsEmpty says that a table of requests had no rows.
	IsEmpty bool

	// first is the first table of requests that was read, or refused.
	first *parser
	// answers are those that would settle the first refusal, and offers those for any warning.
	answers, offers []Answer
	headings        map[string]heading
	delimited       *delimited
	// declared is the delimiter of a "sep=" line.
	declared byte
}

// heading reads a header once, though each row of JSON repeats it.
func (f *Finder) heading(header string) heading {
	h, known := f.headings[header]
	if !known {
		if f.headings == nil || len(f.headings) > text.MaxColumns {
			f.headings = map[string]heading{}
		}
		h = f.Plan.overrule(readHeading(text.Unescape(strings.Clone(header))))
		f.headings[strings.Clone(header)] = h
	}
	return h
}

// roles is the set that some headers have, with the rank of each one's surest name.
type roles struct {
	any   uint32
	ranks [summaryRole + 1]rank
}

func (r *roles) add(h heading) {
	r.any, r.ranks[h.role] = r.any|1<<h.role, max(r.ranks[h.role], h.rank)
}

func (r roles) has(one role) bool { return r.any&(1<<one) != 0 }

// count leaves out ids and settings, which any table may have.
func (r roles) count() int { return bits.OnesCount32(r.any & (1<<verdictRole - 1) &^ (1 << noRole)) }

func (r roles) hasLatency() bool {
	return r.has(latencyRole) || r.has(startRole) && r.has(endRole) || r.timesDecoding()
}

// timesDecoding reports whether a column has the decoding time. "eval_time" may be the time
// to grade a reply, so it counts only beside a prompt time or a name such as "eval_count".
func (r roles) timesDecoding() bool {
	return r.has(decodeTimeRole) && (r.ranks[decodeTimeRole] > looseRank || r.has(promptTimeRole) || r.ranks[tokensRole] == looseRank)
}

// suffice reports whether the columns make a table of requests.
func (r roles) suffice() bool { return r.has(tokensRole) && r.hasLatency() && !r.mayBeRuns() }

// mayBeRuns weighs a column such as "requests" against the names of the count and the latency.
func (r roles) mayBeRuns() bool {
	sign := r.ranks[summaryRole]
	outweighs := func(one role) bool { return r.has(one) && r.ranks[one] <= sign }
	return r.has(summaryRole) && (sign >= clearRank || outweighs(latencyRole) || r.ranks[tokensRole] == looseRank)
}

func (f *Finder) rolesOf(headers []string) (found roles) {
	for _, header := range headers {
		found.add(f.heading(header))
	}
	return found
}

// ask refuses a table over something that the user can settle with one of the answers.
func (f *Finder) ask(why string, answers ...Answer) error {
	if f.answers == nil {
		f.answers = answers
	}
	return finding.Refusal(why)
}

// offer notes an answer that would settle a warning.
func (f *Finder) offer(answers ...Answer) {
	for _, a := range answers {
		if !slices.Contains(f.offers, a) {
			f.offers = append(f.offers, a)
		}
	}
}

func explainMissing(found roles, headers []string) string {
	var missing []string
	if !found.has(tokensRole) {
		missing = append(missing, "the output tokens")
	}
	if !found.hasLatency() {
		missing = append(missing, "the latency")
	}
	if found.has(summaryRole) || missing == nil {
		return withHeaders("It is not clear whether a row of this table is a request or a run, and what its columns hold.", headers)
	}
	return withHeaders("No column of this table is known to hold "+strings.Join(missing, " or ")+".", headers)
}

func withHeaders(reason string, headers []string) string {
	const shown = 20
	var list []string
	for _, header := range slices.DeleteFunc(slices.Clone(headers), func(header string) bool { return header == "" }) {
		list = append(list, quote(header))
	}
	if len(list) > shown {
		list = append(list[:shown], "and "+strconv.Itoa(len(list)-shown)+" more")
	}
	return reason + " Headers found: " + strings.Join(list, ", ") + "."
}

// quote shows a little of the input, without its control codes.
func quote(written string) string {
	const shown = 40
	characters := []rune(result.Plain(strings.TrimSpace(written)))
	if len(characters) > shown {
		characters = append(characters[:shown], '…')
	}
	return `"` + string(characters) + `"`
}
