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
	// Parts of the latency, and the prompt's counts. A request counts even if these cannot be read.
	promptTimeRole
	decodeTimeRole
	loadTimeRole
	promptRole
	cachedRole

	// Outcomes. A request has failed if any such column says so.
	errorRole
	statusRole
	successRole
	warmUpRole
	verdictRole // such as a log level, in which only a few words mean anything

	// What a gateway's log says of a call: its kind, and whether a cache answered it.
	kindRole
	cacheHitRole

	idRole
	// Settings, which are the same throughout one run.
	settingRole
	loadRole
	// summaryRole marks a row that is a run or a percentile.
	summaryRole
)

func (r role) isNumber() bool  { return r >= tokensRole && r <= cachedRole }
func (r role) isTime() bool    { return r >= startRole && r <= loadTimeRole }
func (r role) isMoment() bool  { return r == startRole || r == firstTokenRole || r == endRole }
func (r role) isOutcome() bool { return r >= errorRole && r <= successRole }
func (r role) isSetting() bool { return r == settingRole || r == loadRole }

// Names are compared by their letters and digits alone. The key is the role's name in a [Plan].
var names = [...]struct{ key, label, clear, vague, loose string }{
	tokensRole: {
		key: "output_tokens", label: "output tokens",
		clear: "outputtokens completiontokens generatedtokens responsetokens outtokens tokensout " +
			"tokensgenerated outputtokencount completiontokencount outputsequencelength",
		vague: "tokens tokencount outputlen outputlength",
		loose: "evalcount evaltokens outputtok outputtoks outputtoken outtok outtoks gentokens gentok gentoks generationtokens newtokens " +
			"tokensgen tokensoutput tokenscompletion completiontoks tokenspredicted predictedn predictedtokens decodetokens osl " +
			"answertokens replytokens outputusage usageoutput usagedetailsoutput",
	},
	startRole:      {key: "start", label: "start", clear: "start started begin sent send"},
	ttftRole:       {key: "ttft", label: "time to first token", clear: "ttft timetofirsttoken firsttokenlatency", loose: "clientttft"},
	firstTokenRole: {key: "first_token", label: "moment of the first token", clear: "firsttoken", loose: "completionstart"},
	latencyRole: {
		key: "latency", label: "latency", clear: "latency e2e e2el e2elatency endtoendlatency totallatency", vague: "duration elapsed totaltime responsetime",
		loose: "total totalduration totalelapsed wall wallclock runtime took timetaken timeelapsed endtoend ttlt timetolasttoken responselatency clientlatency",
	},
	endRole: {key: "end", label: "end", clear: "end ended finishedat finishtime completedat", vague: "lasttoken"},
	promptTimeRole: {
		key: "prompt_time", label: "prompt time", clear: "prompttime prefilltime", vague: "prompt prefill",
		loose: "promptevaltime promptevalduration prompteval promptduration prefillduration",
	},
	decodeTimeRole: {key: "decode_time", label: "decoding time", clear: "decodetime decodingtime decodeduration", loose: "decode evalduration evaltime eval predicted"},
	loadTimeRole:   {key: "load_time", label: "loading time", clear: "loadtime loadduration", loose: "load"},
	promptRole: {
		key: "prompt_tokens", label: "prompt tokens", clear: "prompttokens inputtokens intokens tokensin inputtokencount prompttokencount inputsequencelength",
		loose: "promptevalcount prompttok prompttoks inputtok inputtoks tokensprompt isl inputusage usageinput usagedetailsinput",
	},
	cachedRole:   {key: "cached_tokens", label: "cached tokens", clear: "cachedtokens", loose: "tokenscached"},
	errorRole:    {key: "error", label: "error", clear: "error errors err errorcode errormsg errormessage errortype exception failed iserror cancelled canceled aborted timedout"},
	statusRole:   {key: "status", label: "status", clear: "status statuscode httpstatus httpstatuscode httpcode"},
	successRole:  {key: "success", label: "success", clear: "success successful succeeded ok issuccess"},
	warmUpRole:   {key: "warmup", label: "warm-up", clear: "warmup iswarmup"},
	verdictRole:  {key: "level", label: "level or phase", clear: "phase stage level severity state result outcome finishreason stopreason"},
	kindRole:     {clear: "type calltype"},
	cacheHitRole: {clear: "cachehit"},
	idRole:       {key: "id", label: "id", clear: "id requestid reqid uuid"},
	summaryRole: {
		clear: "percentile percentiles statistic requests numrequests nrequests totalrequests requestcount numprompts " +
			"nprompts totalprompts completedrequests successfulrequests requestscompleted numcompleted",
		vague: "calls numcalls ncalls totalcalls apicalls llmcalls",
		loose: "completed reqs prompts",
	},
}

// needsUnit lists the names that are of a time only with a unit after them.
var needsUnit = strings.Fields("total runtime prompt prefill prompteval decode eval predicted load")

// A rank is how surely a name means its role. Of several columns for one number, the surest is read.
type rank uint8

const (
	looseRank rank = iota
	vagueRank
	clearRank
	// chosenRank is the user's own word.
	chosenRank
)

type alias struct {
	role role
	rank rank
}

var aliases = func() map[string]alias {
	all := map[string]alias{}
	for r, known := range names {
		for sureness, list := range [...]string{looseRank: known.loose, vagueRank: known.vague, clearRank: known.clear} {
			for name := range strings.FieldsSeq(list) {
				all[name] = alias{role(r), rank(sureness)}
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
	timeUnit
	// hasUnit says that the unit is known, and hasOddUnit that it is none of ours.
	hasUnit, hasOddUnit bool
	// setting is the common name that the user gave it, and isSplit asks for a run for each of its values.
	setting string
	isSplit bool
}

func readHeading(header string) heading {
	h := heading{header: header}
	name, inBrackets := header, ""
	if at := strings.IndexAny(header, "(["); at > 0 {
		name, inBrackets = header[:at], strings.Trim(header[at:], "()[] ")
	}
	unit, isUnit := unitOf(inBrackets)
	switch odd := !isUnit && isOddUnit(inBrackets); {
	case (isUnit || odd) && (h.match(compact(name)) || h.match(compact(name)+"s")) && h.role.isTime():
		if h.unit, h.hasUnit, h.hasOddUnit = unit, isUnit, odd; odd {
			h.rank = min(h.rank, vagueRank)
		}
	case h.match(compact(strings.ReplaceAll(strings.ReplaceAll(header, "\ufffds", "us"), "?s", "us"))):
	case isOfManyRequests(header):
		h = heading{header: header, alias: alias{summaryRole, vagueRank}}
	default:
		h = heading{header: header, alias: settingNamed(header)}
	}
	return h
}

// isOfManyRequests finds a percentile of a time that each request has only once, such as "ttft_p99".
func isOfManyRequests(header string) bool {
	if !strings.ContainsAny(header, "59") {
		return false
	}
	words := plainWords(text.Clip(header, text.MaxCell))
	return mentions(words, []string{"p50", "p90", "p95", "p99"}) && mentions(words, []string{"ttft", "ttfb", "e2e", "latency", "lat"}) &&
		!mentions(words, []string{"token", "tok", "itl", "chunk"})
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
	}
	for _, filler := range timeFillers {
		if _, isUnit := tally.UnitNamed(after); !isUnit {
			after = strings.TrimPrefix(after, filler)
		}
	}
	h.unit, h.hasUnit = tally.UnitNamed(after)
	return slices.Contains(timePrefixes, before) && (h.hasUnit || after == "" && !slices.Contains(needsUnit, name))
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
