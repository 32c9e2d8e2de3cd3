// Package table reads tables of requests from anyone's own script: delimited text
// or JSON, with columns found by name.
//
// Rows fill a grid with the few cells that matter. Only at its end do those become
// numbers, when a whole column can settle what 1,500 means.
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
	// Lack says what the likeliest of the tables that were not read is missing, or is "".
	Lack string

	lackScore int
	headings  map[string]heading
	delimited *delimited
	// declared is the delimiter of a "sep=" line.
	declared byte
}

// heading spares each row the reading of its keys.
func (f *Finder) heading(header string) heading {
	h, known := f.headings[header]
	if !known {
		if f.headings == nil || len(f.headings) > text.MaxColumns {
			f.headings = map[string]heading{}
		}
		h = readHeading(text.Unescape(strings.Clone(header)))
		f.headings[strings.Clone(header)] = h
	}
	return h
}

// roles is a set of them, and of those whose names are clear.
type roles struct{ any, clear uint32 }

func (r *roles) add(h heading) {
	if r.any |= 1 << h.role; !h.vague {
		r.clear |= 1 << h.role
	}
}

func (r roles) has(one role) bool { return r.any&(1<<one) != 0 }

// count leaves out ids and settings, which any table may have.
func (r roles) count() int { return bits.OnesCount32(r.any & (1<<verdictRole - 1) &^ (1 << noRole)) }

func (r roles) hasLatency() bool { return r.has(latencyRole) || r.has(startRole) && r.has(endRole) }

// suffice reports whether the columns make a table of requests.
func (r roles) suffice() bool { return r.has(tokensRole) && r.hasLatency() && !r.has(summaryRole) }

func (f *Finder) rolesOf(headers []string) (found roles) {
	for _, header := range headers {
		found.add(f.heading(header))
	}
	return found
}

// Miss notes a table that nothing has read, in case the input has nothing else.
func (f *Finder) Miss(headers []string) {
	if found := f.rolesOf(headers); len(headers) > 1 && found.count() >= f.lackScore && !found.suffice() {
		f.Lack, f.lackScore = explainMissing(found, headers), found.count()+1
	}
}

const rowForEachRun = "This table seems to have a row for each run or percentile. It needs a row for each request."

func explainMissing(found roles, headers []string) string {
	if found.has(summaryRole) {
		return withHeaders(rowForEachRun, headers)
	}
	var missing []string
	if !found.has(tokensRole) {
		missing = append(missing, "The table has no column of output tokens. Name one output_tokens, completion_tokens or tokens.")
	}
	switch {
	case found.hasLatency():
	case found.has(endRole):
		missing = append(missing, "The table has an end column, but no start or latency column. Add one.")
	default:
		missing = append(missing, "The table has no latency column. Name one latency, or two start and end.")
	}
	return withHeaders(strings.Join(missing, " "), headers)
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
