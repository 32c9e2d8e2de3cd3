package table

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/tally"
	"tokenrate/metrics"
)

// A runFigure is what a column tells of a run: a total, a rate, or a statistic of its requests.
type runFigure struct {
	id        metrics.ID
	statistic string
}

const mean = "mean"

// Two quantities that only a table has.
const (
	// sentRequests may include the failed ones.
	sentRequests metrics.ID = "sent_requests"
	// someRate is tokens/s that may count the prompts too, or be one user's. It only confirms other columns.
	someRate metrics.ID = "some_rate"
)

func (f runFigure) isTime() bool {
	return slices.Contains([]metrics.ID{metrics.Elapsed, metrics.TTFT, metrics.ITL, metrics.Latency, metrics.Decoding}, f.id)
}

func (f runFigure) isRate() bool { return f.id == someRate || strings.HasSuffix(f.id.Unit(), "/s") }

type runRole struct {
	key, label string
	runFigure
}

// runRoles are the figures that a [Plan] can name.
var runRoles = func() []runRole {
	all := []runRole{
		{"output_tokens", "output tokens, in total", runFigure{id: metrics.Tokens}},
		{"mean_output_tokens", "output tokens of a request", runFigure{metrics.Tokens, mean}},
		{"wall_time", "wall time", runFigure{id: metrics.Elapsed}},
		{"requests", "completed requests", runFigure{id: metrics.Requests}},
		{"failed", "failed requests", runFigure{id: metrics.Failed}},
		{"output_throughput", "output tokens/s, of all users", runFigure{id: metrics.OutputThroughput}},
		{"decode_rate", "decode rate, of one user", runFigure{id: metrics.DecodeRate}},
		{"request_throughput", "requests/s", runFigure{id: metrics.RequestThroughput}},
		{"decode_time", "decoding time, mean", runFigure{metrics.Decoding, mean}},
	}
	for _, time := range [...][2]string{{"ttft", "time to first token"}, {"itl", "inter-token latency"}, {"latency", "latency"}} {
		all = append(all, runRole{time[0], time[1] + ", mean", runFigure{metrics.ID(time[0]), mean}})
		for _, statistic := range [...]string{"p50", "p90", "p95", "p99", "min", "max"} {
			all = append(all, runRole{time[0] + "_" + statistic, time[1] + ", " + statistic, runFigure{metrics.ID(time[0]), statistic}})
		}
	}
	return all
}()

func figureKeyed(key string) runFigure {
	if at := slices.IndexFunc(runRoles, func(r runRole) bool { return r.key == key }); at >= 0 {
		return runRoles[at].runFigure
	}
	return runFigure{}
}

// A runHeading is what a header says of its column in a table of runs.
type runHeading struct {
	heading
	runFigure
}

var (
	statisticWords = map[string]string{
		"mean": mean, "avg": mean, "average": mean, "median": "p50", "med": "p50", "p50": "p50", "p90": "p90", "p95": "p95", "p99": "p99",
		"min": "min", "max": "max",
	}
	// groupWords name the object that a value stands in.
	groupWords    = strings.Fields("summary metrics results stats overall")
	achievedWords = strings.Fields("achieved actual measured")
	// emptyWords add nothing to a name.
	emptyWords = slices.Concat(groupWords, achievedWords, strings.Fields("num n number of count"))

	runNames = map[metrics.ID]string{
		metrics.Requests:   "completed successful success successes succeeded ok completedrequests successfulrequests requestscompleted requestsok okrequests",
		sentRequests:       "requests request totalrequests requeststotal reqs prompts totalprompts calls totalcalls apicalls llmcalls",
		metrics.Tokens:     "totaloutputtoken outputtokentotal totaltokenoutput totalouttoken outtokentotal totalgentoken gentokentotal",
		metrics.DecodeRate: "decoderate decodetps decodespeed peruserrate perusertps perrequestdecodetps decoderaterate",
		metrics.Failed:     "failed failures fail errors error failedrequests requestsfailed",
		metrics.OutputThroughput: "outputthroughput outputtokenthroughput outputtps outtps outputrate outputthroughputrate outputtokenthroughputrate " +
			"outrate aggregateoutputrate totaloutputrate aggregateoutputtps",
		metrics.RequestThroughput: "requestthroughput requestspersecond requestthroughputrequestspersecond throughputrequestspersecond",
		someRate:                  "throughput tps rate throughputrate throughputtps aggrate aggtps aggregaterate aggregatetps totalrate totaltps systemtps",
	}
	// spellings give the many ways to write a rate one name.
	spellings = strings.NewReplacer(
		" tokens ", " token ", " toks ", " token ", " tok ", " token ", " t per ", " token per ", " reqs ", " request ", " req ", " request ", " requests per ", " request per ",
		" completion ", " output ", " generated ", " output ",
	)
	seconds = strings.NewReplacer(" per s ", " per second ", " per sec ", " per second ", " token s ", " token per second ", " request s ", " request per second ")
	rates   = strings.NewReplacer(" token per second ", " rate ", " request per second ", " requestspersecond ")
)

// respell gives " output rate " for "completion tok/s" and all that mean the same.
func respell(words []string) string {
	spelt := " " + strings.Join(words, " ") + " "
	spelt = spellings.Replace(spellings.Replace(spelt)) // Neighbours share a space, so one pass skips every other.
	return rates.Replace(seconds.Replace(spelt))
}

// isTokenRate finds any header of tokens/s.
func isTokenRate(header string) bool {
	words := plainWords(header)
	spelt := strings.Fields(respell(slices.DeleteFunc(words, func(word string) bool { return word == "rate" })))
	return mentions(spelt, []string{"rate", "tps", "throughput"}) && !mentions(spelt, []string{"request", "requestspersecond", "rps", "qps"})
}

func readRunHeading(header string) runHeading {
	words, h := plainWords(header), runHeading{heading: heading{header: header}}
	if at := slices.IndexFunc(words, func(word string) bool { return statisticWords[word] != "" }); at >= 0 {
		h.statistic = statisticWords[words[at]]
		words = slices.Delete(words, at, at+1)
	}
	isAchieved := mentions(words, achievedWords)
	asOfRequest := readHeading(strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(groupWords, word) }), "_"))
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(emptyWords, word) })

	name, rate := strings.Join(words, ""), strings.ReplaceAll(respell(words), " ", "")
	for id, list := range runNames {
		if known := strings.Fields(list); slices.Contains(known, name) || slices.Contains(known, rate) {
			h.id, h.rank = id, clearRank
		}
	}
	switch {
	case isAchieved && (name == "qps" || name == "rps"):
		h.id, h.rank = metrics.RequestThroughput, clearRank
	case h.id == metrics.DecodeRate && h.statistic == mean:
		h.statistic = ""
	case h.id == metrics.Tokens && h.statistic == mean:
	case h.id != "" && (h.statistic != "" || asOfRequest.role == loadRole && !isAchieved && h.id == someRate):
		h.id = "" // A mean of each request's rate is none of a run's figures.
	case h.id == "":
		h.readAsTime(words, asOfRequest)
	}
	if h.id == "" {
		h.runFigure, h.alias = runFigure{}, settingNamed(header)
	}
	return h
}

// readAsTime takes over a name that a table of requests could have too.
func (h *runHeading) readAsTime(words []string, asOfRequest heading) {
	h.rank, h.timeUnit, h.hasUnit = asOfRequest.rank, asOfRequest.timeUnit, asOfRequest.hasUnit
	switch {
	case asOfRequest.role == tokensRole && (h.statistic == "" || h.statistic == mean):
		h.id = metrics.Tokens
	case asOfRequest.role == latencyRole && h.statistic == "" && h.rank < clearRank:
		h.id = metrics.Elapsed
	case asOfRequest.role == latencyRole:
		h.id = metrics.Latency
	case asOfRequest.role == ttftRole:
		h.id = metrics.TTFT
	case asOfRequest.role == decodeTimeRole && h.statistic == mean:
		h.id = metrics.Decoding
	case len(words) > 0:
		unit, hasUnit := tally.UnitNamed(words[len(words)-1])
		if hasUnit {
			words = words[:len(words)-1]
		}
		// Some scripts mean the gap between chunks by ITL, and none by TPOT.
		if rank, isGap := map[string]rank{"tpot": clearRank, "timeperoutputtoken": clearRank, "itl": vagueRank, "intertokenlatency": vagueRank}[strings.Join(words, "")]; isGap {
			h.id, h.rank, h.unit, h.hasUnit = metrics.ITL, rank, unit, hasUnit
		}
	}
	if h.isTime() && h.id != metrics.Elapsed && h.statistic == "" {
		h.statistic, h.rank = mean, looseRank
	}
}

// runHeading is [Finder.heading] for a table of runs.
func (f *Finder) runHeading(header string) runHeading {
	h, c := readRunHeading(header), f.Plan.about(header)
	if h.heading = f.Plan.overrule(h.heading); c.role != "" {
		if h.runFigure = figureKeyed(c.role); !h.role.isSetting() {
			h.role = noRole
		}
	}
	return h
}
