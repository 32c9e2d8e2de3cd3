package tools

import (
	"cmp"
	"strconv"
	"strings"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

func openAI(in *Input) {
	severalID := "" // A stream's usage comes last, in a chunk with no choices.
	in.objects(func(chunk *text.Block) *finding.Finding {
		if chunk.In("choices").First().Count("index").Exceeds(zero) {
			severalID = strings.Clone(chunk.Text("id"))
		}
		return nil
	}, "choices")
	in.objects(func(b *text.Block) *finding.Finding {
		f := readOpenAI(b)
		if f != nil && f.ID != "" && f.ID == severalID {
			f.Warn(result.SeveralReplies, "")
		}
		return f
	}, "completion_tokens", "output_tokens")
}

func readOpenAI(b *text.Block) *finding.Finding {
	isUsage := b.Under("usage", "token_usage", "usage_metadata") ||
		b.Has("prompt_tokens") && b.Has("completion_tokens") || b.Has("input_tokens") && b.Has("total_tokens")
	if !isUsage || isPartOfUsage(b) || isAnthropic(b) || b.In("output_tokens") != nil {
		return nil
	}
	f := startUsage(&tool.OpenAI, b, "choices")
	if isOpenAIChunk(b.Parent) {
		f.Stream = "openai " + f.ID
	}
	generated := b.Count("total_tokens").Minus(b.Count("prompt_tokens", "input_tokens"))
	tokens := f.Need("completion_tokens", b.CountUpTo(generated, "completion_tokens", "output_tokens"))
	details := cmp.Or(b.In("completion_tokens_details"), b.In("output_tokens_details"), b.In("output_token_details"), b)
	reasoning := details.Count("reasoning_tokens", "reasoning")

	// Some compatible servers count reasoning only in the total.
	switch surplus := generated.Minus(tokens).Positive(); {
	case surplus.Minus(reasoning).Is(0):
		f.Derive(metrics.Tokens, generated)
	case surplus.Known():
		f.Warn(result.Inconsistent, "total_tokens is "+surplus.Rat().RatString()+
			" more than its parts. If those are reasoning tokens, add them to the count as hidden tokens.")
	}
	f.Report(metrics.Tokens, tokens)
	if rejected := details.Count("rejected_prediction_tokens").Positive(); rejected.Known() {
		hide(f, rejected.Plus(reasoning.Or(zero)), "The count includes rejected prediction tokens, which were not streamed.")
	}
	hide(f, reasoning, "")
	countPrompt(f, b)
	return f
}

func isOpenAIChunk(reply *text.Block) bool {
	kind := reply.Text("object")
	return kind == "chat.completion.chunk" || kind == "text_completion"
}

// isPartOfUsage finds the counts of each model or step, which the usage adds up.
func isPartOfUsage(b *text.Block) bool { return b.Parent.Under("usage", "usage_breakdown") }

// The functions below serve every API that reports its usage in this way.

// startUsage starts a result that has counts and no times. replies is the key of their list.
func startUsage(t *tool.Tool, usage *text.Block, replies string) *finding.Finding {
	f, reply := finding.New(t, metrics.Single, usage), usage.Parent
	f.NameModel(reply.Text("model", "modelVersion"))
	f.ID = strings.Clone(reply.Text("id", "responseId"))
	if list := reply.In(replies); list != nil && list.Length > 1 {
		f.Warn(result.SeveralReplies, "The count is of "+strconv.Itoa(list.Length)+" replies, which were written side by side.")
	}
	return f
}

// hide marks a part of the count as not streamed. With no reason, that is reasoning.
func hide(f *finding.Finding, tokens quantity.Number, reason string) {
	if tokens.Positive().Known() && !tokens.Exceeds(f.Amount(metrics.Tokens)) && !f.Has(metrics.HiddenTokens) {
		f.Report(metrics.HiddenTokens, tokens)
		f.Warn(result.HiddenReasoning, reason)
	}
}

// countPrompt reads a count that includes the cached part.
func countPrompt(f *finding.Finding, usage *text.Block) {
	details := cmp.Or(usage.In("prompt_tokens_details"), usage.In("input_tokens_details"), usage.In("input_token_details"), usage)
	f.Report(metrics.PromptTokens, usage.Count("prompt_tokens", "input_tokens"))
	f.Report(metrics.CachedTokens, details.Count("cached_tokens", "cache_read", "prompt_cache_hit_tokens"))
}

// addUpPrompt is for a count that leaves out what was read from the cache, or written to it.
func addUpPrompt(f *finding.Finding, fresh, read, written quantity.Number) {
	if apart := read.Or(zero).Plus(written.Or(zero)).Positive(); apart.Known() {
		f.Derive(metrics.PromptTokens, fresh.Plus(apart))
	}
	f.Report(metrics.PromptTokens, fresh)
	f.Report(metrics.CachedTokens, read)
}
