package tools

import (
	"slices"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// The server prints these every 3 s. Each rate is the mean so far: of N tokens
// beside n_decoded, and of N − 1 beside n_gen.
var llamaProgressLines = []string{
	`n_decoded = {tokens}, tg = {rate} t/s`,
	`n_gen = {tokens}, tg = {step_rate} t/s`,
	`prompt processing, n_tokens = {}, progress = {}, t = {} s / {prompt_rate} tokens per second`,
}

// llamaProgress is what a request's latest progress lines say.
type llamaProgress struct {
	at, line                           int
	settings                           *finding.Finding
	tokens, rate, stepRate, promptRate quantity.Number
}

func (l *llamaLog) noteProgress(b *text.Block) {
	s, tokens := l.serverOf(b), b.Count("tokens")
	r := s.task(b, func(r *llamaRequest) bool {
		return r.until > 0 || r.progress != nil && r.progress.tokens.Exceeds(tokens.Or(zero))
	})
	if r.progress == nil {
		r.progress = &llamaProgress{settings: s.settingsNow()}
		if len(l.progressed) < mostRequests {
			r.task, l.progressed = strings.Clone(b.Thread), append(l.progressed, r)
		}
	}
	p := r.progress
	if p.at, p.line = b.At, b.Line; tokens.Known() {
		p.tokens, p.rate, p.stepRate = tokens, b.Number("rate"), b.Number("step_rate")
	} else {
		p.promptRate = b.Number("prompt_rate")
	}
}

// readUnfinished gives a result for each request that has progress lines and no
// timings. One that wrote nothing tells too little to stand beside finished ones.
func (l *llamaLog) readUnfinished() (found []*finding.Finding) {
	for _, r := range l.progressed {
		if r.timings != nil && r.timings.IsUsable() || l.hasTimings && !r.progress.tokens.Known() {
			continue
		}
		r.timings = r.progress.read()
		r.timings.ID = r.task
		r.timings.Report(metrics.PromptTokens, r.whole)
		l.end(r, &text.Block{At: r.progress.at, Thread: r.task})
		found = append(found, r.timings)
	}
	return found
}

func (p *llamaProgress) read() *finding.Finding {
	f := finding.New(&tool.LlamaProgress, metrics.Single, &text.Block{At: p.at, Line: p.line})
	f.ShareSettings(p.settings)
	f.Report(metrics.Tokens, p.tokens)
	f.WaitThenDecode(quantity.Number{}, p.tokens.Over(p.rate).Or(p.tokens.Minus(one).Over(p.stepRate)))
	f.Print(metrics.DecodeRate, p.rate.Or(p.stepRate))
	f.PrintPromptRate(p.promptRate)
	f.Warn(result.LeftOut, "The log has no final timings for this request, so it is read only up to its last progress line.")
	return f
}

// withoutFinished drops a request's progress if its timings follow with no task
// to show it: in a reply's JSON, or in lines that were pasted without their start.
func (l *llamaLog) withoutFinished(all []*finding.Finding) []*finding.Finding {
	if !slices.ContainsFunc(all, func(f *finding.Finding) bool { return f.Tool == &tool.LlamaProgress }) {
		return all
	}
	ofATask := map[*finding.Finding]bool{}
	for _, r := range l.ended {
		ofATask[r.timings] = true
	}
	var next *finding.Finding
	for i, f := range slices.Backward(all) {
		switch {
		case f.Tool == &tool.LlamaServer && !ofATask[f] && f.IsUsable():
			next = f
		case f.Tool == &tool.LlamaProgress && next != nil && !f.Amount(metrics.Tokens).Exceeds(next.Amount(metrics.Tokens)):
			all[i], next = nil, nil
		}
	}
	return slices.DeleteFunc(all, func(f *finding.Finding) bool { return f == nil })
}
