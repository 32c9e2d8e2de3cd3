package table

import (
	"slices"
	"strings"
	"unicode"

	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
)

// A role is what a column tells of a request.
type role uint8

const (
	noRole role = iota

	// Numbers. A table uses one column for each.
	tokensRole
	startRole
	ttftRole
	firstTokenRole
	latencyRole
	endRole
	// The prompt's numbers, which never stand in the way of the others.
	promptTimeRole
	promptRole
	cachedRole

	// Outcomes. Every such column has a say.
	errorRole
	statusRole
	successRole
	warmUpRole
	verdictRole // such as a log level, in which only a few words mean anything

	idRole
	// Settings, which are the same throughout one run.
	settingRole
	loadRole
	// summaryRole marks a row that is a run or a percentile.
	summaryRole
)

func (r role) isNumber() bool  { return r >= tokensRole && r <= cachedRole }
func (r role) isTime() bool    { return r >= startRole && r <= promptTimeRole }
func (r role) isMoment() bool  { return r == startRole || r == firstTokenRole || r == endRole }
func (r role) isSetting() bool { return r == settingRole || r == loadRole }

// Names are compared by their letters and digits alone. A vague one counts only
// if no column has a clear one.
var names = [...]struct{ label, clear, vague string }{
	tokensRole: {"output tokens", "outputtokens completiontokens generatedtokens responsetokens outtokens tokensout " +
		"tokensgenerated outputtokencount completiontokencount outputsequencelength", "tokens tokencount outputlen outputlength"},
	startRole:      {"start", "start started begin sent send", ""},
	ttftRole:       {"time to first token", "ttft timetofirsttoken firsttokenlatency", ""},
	firstTokenRole: {"first token", "firsttoken", ""},
	latencyRole:    {"latency", "latency e2e e2el e2elatency endtoendlatency totallatency", "duration elapsed totaltime responsetime"},
	endRole:        {"end", "end ended finishedat finishtime completedat", "lasttoken"},
	promptTimeRole: {clear: "prompttime promptms prefilltime prefillms"},
	promptRole:     {clear: "prompttokens inputtokens intokens tokensin inputtokencount prompttokencount inputsequencelength"},
	cachedRole:     {clear: "cachedtokens"},
	errorRole:      {clear: "error errors err errorcode errormsg errormessage errortype exception failed iserror cancelled canceled aborted timedout"},
	statusRole:     {clear: "status statuscode httpstatus httpstatuscode httpcode"},
	successRole:    {clear: "success successful succeeded ok issuccess"},
	warmUpRole:     {clear: "warmup iswarmup"},
	verdictRole:    {clear: "phase stage level severity state result outcome finishreason stopreason"},
	idRole:         {clear: "id requestid reqid uuid"},
	summaryRole:    {clear: "percentile percentiles statistic requests numrequests nrequests totalrequests requestcount numprompts"},
}

type alias struct {
	role  role
	vague bool
}

var aliases = func() map[string]alias {
	all := map[string]alias{}
	for r, known := range names {
		for tier, list := range [...]string{known.clear, known.vague} {
			for name := range strings.FieldsSeq(list) {
				all[name] = alias{role(r), tier > 0}
			}
		}
	}
	return all
}()

// The words that may stand around a name.
var (
	countPrefixes = []string{"", "usage", "num", "number", "numberof", "n"}
	timePrefixes  = []string{"", "request", "req", "t"}
	allPrefixes   = slices.Concat(countPrefixes, timePrefixes[1:])
	timeFillers   = []string{"timestamp", "time", "ts", "at", "offset", "epoch", "unix", "utc", "iso", "in"}
)

// A heading is what a header says of its column.
type heading struct {
	header string
	alias
	unit tally.Unit
	// hasUnit says that the unit is known, and hasOddUnit that it is none of ours.
	hasUnit, hasOddUnit bool
}

func readHeading(header string) heading {
	h := heading{header: header}
	name, inBrackets := header, ""
	if at := strings.IndexAny(header, "(["); at > 0 {
		name, inBrackets = header[:at], strings.Trim(header[at:], "()[] ")
	}
	unit, isUnit := unitOf(inBrackets)
	switch odd := !isUnit && isOddUnit(inBrackets); {
	case (isUnit || odd) && h.match(compact(name)) && h.role.isTime():
		h.unit, h.hasUnit, h.hasOddUnit, h.vague = unit, isUnit, odd, h.vague || odd
	case h.match(compact(strings.ReplaceAll(strings.ReplaceAll(header, "\ufffds", "us"), "?s", "us"))):
	default:
		h = heading{header: header, alias: settingNamed(header)}
	}
	return h
}

// match looks for the longest alias that leaves only words which may stand around it.
func (h *heading) match(name string) bool {
	const longest = 48
	if len(name) > longest {
		return false
	}
	for _, prefix := range allPrefixes {
		rest, ok := strings.CutPrefix(name, prefix)
		for end := len(rest); ok && end > 0; end-- {
			if a, known := aliases[rest[:end]]; known && h.accepts(a.role, prefix, rest[:end], rest[end:]) {
				h.alias = a
				return true
			}
		}
	}
	return false
}

func (h *heading) accepts(r role, before, name, after string) bool {
	switch {
	case r.isNumber() && !r.isTime(): // "token/s" is a rate.
		return after == "" && slices.Contains(countPrefixes, before) && !strings.Contains(h.header, "/")
	case !r.isTime():
		return before == "" && after == ""
	case r == promptTimeRole && strings.HasSuffix(name, "ms"):
		after = "ms" + after
	}
	for _, filler := range timeFillers {
		if _, isUnit := tally.UnitNamed(after); !isUnit {
			after = strings.TrimPrefix(after, filler)
		}
	}
	h.unit, h.hasUnit = tally.UnitNamed(after)
	return slices.Contains(timePrefixes, before) && (after == "" || h.hasUnit)
}

// unitOf reads "ms" or "(µs)". A console may have made anything of the µ.
func unitOf(written string) (_ tally.Unit, ok bool) {
	written = strings.Trim(written, "()[]. \u00a0")
	if sign, isSeconds := strings.CutSuffix(written, "s"); isSeconds && text.IsMangled(sign) {
		return tally.Microseconds, true
	}
	return tally.UnitNamed(strings.ToLower(written))
}

// isOddUnit finds what is surely a unit, or may be one in another script.
func isOddUnit(written string) bool {
	return strings.ContainsFunc(written, func(r rune) bool { return r > unicode.MaxASCII || r == '?' }) ||
		slices.Contains(strings.Fields("m min mins minute minutes h hr hrs hour hours d day days cs ps tick ticks"), compact(written))
}

// compact keeps the letters and digits of text, in lower case.
func compact(written string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == 'µ' || r == 'μ':
			return 'u'
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, written)
}
