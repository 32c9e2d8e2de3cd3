package tools

import (
	"math"
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

var vllmLogLine = &text.Layout{Lines: `
	Engine {engine}: Avg prompt throughput:
	Avg generation throughput: {rate} tokens/s ? , Running: {running} reqs`,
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

// An interval is a line that was not idle. running is NaN if it is not logged.
type interval struct {
	stamp
	engine        int
	rate, running float64
}

// steps is how many the engine took a second, as each gives every request a token.
func (i interval) steps() float64 {
	if i.running > 0 {
		return i.rate / i.running
	}
	return i.rate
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
	line := interval{stampIn(lead), l.engines[name], rate.Float(), math.NaN()}
	if running := b.Count("running"); running.Known() {
		line.running = running.Float()
	}
	l.busy = append(l.busy, line)
	if rate.Exceeds(l.peak) {
		l.peak = rate
	}
}

// apart is the time between two lines, across midnight too.
func apart(a, b interval) float64 {
	gap := math.Abs(a.clock - b.clock)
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
		covers = func(i interval) float64 { return 2 + 1.5*steps/i.steps() }
		if dropped := l.dropPauses(); dropped > 0 {
			f.Warn(result.LeftOut, "Left out "+result.Plural(dropped, "line")+" whose interval includes a pause.")
		}
	}
	f.Course = l.rounds(covers)
	sum := 0.0
	for _, round := range f.Course {
		sum += round.Throughput
	}
	f.Estimate(metrics.OutputThroughput, quantity.FromFloat(sum/float64(len(f.Course))))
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
			if quick != nil && !isOnTime && slower*line.steps() < quick.steps() && slower*line.rate < quick.rate {
				line.rate, dropped = 0, dropped+1
			} else {
				quick = line
			}
		}
	}
	l.busy = slices.DeleteFunc(l.busy, func(i interval) bool { return i.rate == 0 })
	return dropped
}

// rounds adds up the engines that were busy together. covers says for how many
// seconds a line speaks for its engine.
func (l *engineLog) rounds(covers func(interval) float64) (course []result.Moment) {
	const mostAtOnce = 1024
	var recent []interval // each engine's latest line, this round's last
	var stamps []stamp
	inRound := 0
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
		var total result.Moment
		for _, r := range recent {
			total.Throughput, total.Running = total.Throughput+r.rate, total.Running+r.running
		}
		course, stamps, inRound = append(course, total), append(stamps, line.stamp), 0
	}
	for i, at := range timeline(stamps) {
		course[i].At = at
	}
	return course
}
