package tools

import (
	"strconv"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// Of the APIs that say output_tokens, only Anthropic's gives no total.
func isAnthropic(b *text.Block) bool {
	return b.Has("output_tokens") && b.In("output_tokens") == nil && !b.Has("total_tokens") && !isPartOfUsage(b) &&
		(b.IsNamed("usage") || b.Has("cache_read_input_tokens") || b.Name == "" && b.Has("input_tokens") && len(b.Fields) == 2)
}

// A stream starts with the model, the prompt and a count of its first few tokens.
// Each delta has the total so far.
func anthropic(in *Input) {
	var start finding.Finding
	in.objects(func(b *text.Block) *finding.Finding {
		if !isAnthropic(b) {
			return nil
		}
		f := readAnthropic(b)
		switch {
		case b.Parent.Up().Text("type") == "message_start":
			f.Refusal = "This Anthropic stream stops before its “message_delta”, which has the count."
			f.Stream = "anthropic " + strconv.Itoa(b.At)
			start = *f
		case b.Parent.Text("type") == "message_delta":
			f.Stream, f.EndsStream = start.Stream, b.Parent.In("delta").Text("stop_reason") != ""
			f.ShareSettings(&start)
			f.ID = start.ID
			for _, id := range []metrics.ID{metrics.PromptTokens, metrics.CachedTokens} {
				f.Offer(id, start.Amount(id), start.Value(id).Basis)
			}
			if f.Stream == "" { // Its start was not pasted.
				f.Stream = "anthropic"
			}
			if f.EndsStream {
				start = finding.Finding{}
			}
		}
		return f
	}, "output_tokens")
}

func readAnthropic(b *text.Block) *finding.Finding {
	f := startUsage(&tool.Anthropic, b, "")
	tokens, thinking := f.Need("output_tokens", b.Count("output_tokens")), b.In("output_tokens_details").Count("thinking_tokens")
	if steps := b.In("iterations"); steps != nil {
		all := zero
		for _, step := range steps.Items {
			all = all.Plus(step.Count("output_tokens"))
		}
		switch {
		case steps.Length > len(steps.Items):
			f.Warn(result.LeftOut, "output_tokens may leave out some of the reply's many iterations. Add them up, and type the total.")
		case all.Exceeds(tokens):
			f.Derive(metrics.Tokens, all)
			hide(f, all.Minus(tokens).Plus(thinking.Or(zero)), "The count includes iterations that output_tokens leaves out, such as compaction.")
		}
	}
	f.Report(metrics.Tokens, tokens)
	hide(f, thinking, "")
	addUpPrompt(f, b.Count("input_tokens"), b.Count("cache_read_input_tokens"), b.Count("cache_creation_input_tokens"))
	return f
}
