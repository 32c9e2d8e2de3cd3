package tools

import (
	"math"
	"slices"
	"strings"
	"time"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

var vllmLogLine = &text.Layout{Lines: `
	Engine {engine}: Avg prompt throughput:
	Avg generation throughput: {rate} tokens/s`,
}

var sglangLogLine = &text.Layout{Decimals: 2, Lines: `
	running-req: {running},
	gen throughput (token/s): {rate}`,
}

// An engineLog gives one result for all of a server's lines.
type engineLog struct {
	result  *finding.Finding
	engines map[string]int
	busy    []interval
	peak    quantity.Number
}

// An interval is a line that was not idle. Its time is in seconds, or NaN.
type interval struct {
	engine            int
	at, rate, running float64
}

func engineLogs(in *Input) {
	watch := func(t *tool.Tool, layout *text.Layout) {
		const mostLines = 2_000_000
		log := &engineLog{engines: map[string]int{}, peak: zero}
		in.lines(layout, func(b *text.Block) (first *finding.Finding) {
			if log.result == nil && b.Number("rate").Known() {
				first = finding.New(t, metrics.Run, b)
				first.Report(metrics.OutputThroughput, zero) // This holds its place among the results.
				log.result = first
			}
			if log.add(b); len(log.busy) > mostLines {
				in.found.Stop(finding.Refusal("The log has more than 2 million lines of throughput. Split it."))
			}
			return first
		})
		in.atEnd = append(in.atEnd, log.finish)
	}
	watch(&tool.VLLMLog, vllmLogLine)
	watch(&tool.SGLangLog, sglangLogLine)
}

func (l *engineLog) add(b *text.Block) {
	rate := b.Number("rate").Positive()
	if !rate.Known() {
		return
	}
	_, lead := cutLastLine(b.Before)
	lead = b.Prefix + lead
	_, rank, _ := strings.Cut(lead, "DP")
	_, server, _ := strings.Cut(lead, "ApiServer_") // Each sees only its own requests.
	name := strings.Join([]string{b.Service, b.Text("engine"), text.Leading(rank, text.IsDigit), text.Leading(server, text.IsDigit)}, " ")
	if _, known := l.engines[name]; !known {
		l.engines[name] = len(l.engines)
	}
	l.busy = append(l.busy, interval{l.engines[name], timeOfDay(lead), rate.Float(), b.Count("running").Positive().Or(one).Float()})
	if rate.Exceeds(l.peak) {
		l.peak = rate
	}
}

// timeOfDay takes the last in a line's lead, which is the server's own.
func timeOfDay(lead string) (seconds float64) {
	for at := len(lead) - len(time.TimeOnly); at >= 0; at-- {
		if lead[at+2] != ':' || lead[at+5] != ':' {
			continue
		}
		if t, err := time.Parse(time.TimeOnly, lead[at:at+len(time.TimeOnly)]); err == nil {
			return float64(t.Hour()*3600 + t.Minute()*60 + t.Second())
		}
	}
	return math.NaN()
}

// apart is the time between two lines, across midnight too.
func apart(a, b interval) float64 {
	const day = 24 * 3600
	gap := math.Abs(a.at - b.at)
	return min(gap, day-gap)
}

func (l *engineLog) finish() {
	f := l.result
	if f == nil {
		return
	}
	f.Unset(metrics.OutputThroughput)
	f.Warn(result.LoggingWindow, "")
	if len(l.busy) <= 1 {
		f.State(metrics.OutputThroughput, l.peak)
		return
	}
	f.Title = result.Plural(len(l.busy), "log line")
	covers := func(interval) float64 { return 5 } // vLLM's engines log together, every 10 s.
	if f.Tool == &tool.SGLangLog {
		const steps = 40 // between two of a rank's lines, by default
		covers = func(i interval) float64 { return 2 + 1.5*steps*i.running/i.rate }
		if dropped := l.dropPauses(); dropped > 0 {
			f.Warn(result.LeftOut, "Left out "+result.Plural(dropped, "line")+" whose interval includes a pause.")
		}
	}
	f.Estimate(metrics.OutputThroughput, quantity.FromFloat(l.meanTotal(covers)))
	f.Print(tool.PeakRate, l.peak)
}

// dropPauses takes out SGLang's first lines after idle time, which they average
// over. Such a line comes late, and its steps are far slower than its neighbour's.
func (l *engineLog) dropPauses() (dropped int) {
	const slower = 3
	byEngine := make([][]*interval, len(l.engines))
	for i := range l.busy {
		byEngine[l.busy[i].engine] = append(byEngine[l.busy[i].engine], &l.busy[i])
	}
	for _, lines := range byEngine {
		var quick *interval // the nearest that is kept
		for i, line := range slices.Backward(lines) {
			if quick == nil && i > 0 {
				quick = lines[i-1]
			}
			isOnTime := i > 0 && apart(*line, *lines[i-1]) < 2
			if quick != nil && !isOnTime && slower*line.rate/line.running < quick.rate/quick.running && slower*line.rate < quick.rate {
				line.rate, dropped = 0, dropped+1
			} else {
				quick = line
			}
		}
	}
	l.busy = slices.DeleteFunc(l.busy, func(i interval) bool { return i.rate == 0 })
	return dropped
}

// meanTotal adds up the engines that were busy together, and takes the mean over
// such rounds. covers says for how many seconds a line speaks for its engine.
func (l *engineLog) meanTotal(covers func(interval) float64) float64 {
	const mostAtOnce = 1024
	var recent []interval // each engine's latest line, this round's last
	sum, rounds, inRound := 0.0, 0, 0
	for i, line := range l.busy {
		recent = append(slices.DeleteFunc(recent, func(r interval) bool { return r.engine == line.engine }), line)
		inRound++
		round := recent[len(recent)-inRound:]
		if i+1 < len(l.busy) && inRound < mostAtOnce {
			next := l.busy[i+1]
			if !slices.ContainsFunc(round, func(r interval) bool { return r.engine == next.engine }) && !(apart(line, next) > covers(line)) {
				continue
			}
		}
		carried := slices.DeleteFunc(recent[:len(recent)-inRound], func(r interval) bool { return !(apart(r, line) <= covers(r)) })
		recent = append(carried[max(len(carried)-mostAtOnce, 0):], round...)
		for _, r := range recent {
			sum += r.rate
		}
		rounds, inRound = rounds+1, 0
	}
	return sum / float64(rounds)
}
