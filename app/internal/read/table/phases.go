package table

import (
	"slices"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// This file is for tables that have a server's own times for loading, the prompt and decoding.

// completeTimes gets the latency and the TTFT that a table lacks from its decoding time.
func (p *parser) completeTimes(n *numbers) {
	if p.chosen[decodeTimeRole] == nil {
		return
	}
	hasTTFT := p.chosen[ttftRole] != nil || p.chosen[firstTokenRole] != nil
	hasLatency := p.chosen[latencyRole] != nil || p.chosen[startRole] != nil && p.chosen[endRole] != nil
	for i, decoding := range n[decodeTimeRole] {
		ttft, latency := &n[ttftRole][i], &n[latencyRole][i]
		switch {
		case decoding <= 0:
		case !hasLatency && hasTTFT:
			*latency = tally.Sum(*ttft, decoding)
		case !hasLatency:
			*ttft = tally.Sum(max(n.at(loadTimeRole, i), 0), max(n.at(promptTimeRole, i), 0))
			*latency = tally.Sum(*ttft, decoding)
		case !hasTTFT && decoding <= *latency:
			*ttft = *latency - decoding
		}
	}
	if !hasTTFT {
		p.estimated = append(p.estimated, metrics.TTFT)
	}
	if !hasLatency {
		p.estimated = append(p.estimated, metrics.Latency)
	}
	p.hasOnlyDecoding = !hasLatency && !hasTTFT && p.chosen[promptTimeRole] == nil
}

// tellOfPhases marks the means that rest on those times as estimates, and says how much of the latency was loading.
func (p *parser) tellOfPhases(f *finding.Finding, rows group, n *numbers) {
	for _, id := range p.estimated {
		f.Set(id, f.Amount(id), metrics.Estimated)
	}
	if p.hasOnlyDecoding { // Its latencies lack the wait for the first token, so they are not shown.
		f.Unset(metrics.TTFT, metrics.Latency, metrics.Elapsed)
		f.Requests, f.Distributions = nil, slices.DeleteFunc(f.Distributions, func(d result.Distribution) bool {
			return d.ID == metrics.TTFT || d.ID == metrics.Latency || d.ID == metrics.OutputThroughput
		})
	}
	var loading, latency, count float64
	for _, row := range rows {
		if load := n.at(loadTimeRole, int(row)); load >= 0 && load <= n[latencyRole][row] {
			loading, latency, count = loading+float64(load), latency+float64(n[latencyRole][row]), count+1
		}
	}
	if loading > latency/20 && !p.hasOnlyDecoding {
		mean := func(sum float64) string { return quantity.Round(quantity.FromFloat(sum/count/1e9).Rat()) + " s" }
		f.Note("Loading the model took " + mean(loading) + " of a request's " + mean(latency) + ", on average.")
	}
}
