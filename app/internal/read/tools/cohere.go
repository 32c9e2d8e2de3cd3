package tools

import (
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// Cohere's billed counts leave out the tokens that the API adds itself, so the others are read.
func cohere(in *Input) {
	in.objects(func(b *text.Block) *finding.Finding {
		if !b.In("billed_units").Has("output_tokens") {
			return nil
		}
		f, counts := startUsage(&tool.Cohere, b, ""), b.In("tokens")
		f.Report(metrics.Tokens, f.Need("tokens", counts.Count("output_tokens")))
		f.Report(metrics.PromptTokens, counts.Count("input_tokens"))
		f.Report(metrics.CachedTokens, b.Count("cached_tokens"))
		return f
	}, "billed_units")
}
