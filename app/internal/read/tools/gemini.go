package tools

import (
	"cmp"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

// geminiKeys are one API's names for the same counts.
type geminiKeys struct{ visible, thoughts, prompt, cached, tools, total string }

var (
	generateKeys = geminiKeys{
		"candidatesTokenCount", "thoughtsTokenCount", "promptTokenCount", "cachedContentTokenCount", "toolUsePromptTokenCount", "totalTokenCount",
	}
	interactionKeys = geminiKeys{
		"total_output_tokens", "total_thought_tokens", "total_input_tokens", "total_cached_tokens", "total_tool_use_tokens", "total_tokens",
	}
)

func gemini(in *Input) {
	in.objects(func(b *text.Block) *finding.Finding {
		keys := generateKeys
		if b.Has("responseTokenCount") { // the Live API
			keys.visible = "responseTokenCount"
		}
		return readGemini(b, keys)
	}, generateKeys.visible, generateKeys.thoughts, "responseTokenCount")
	in.objects(func(b *text.Block) *finding.Finding {
		// Many a script keeps totals of all its requests under such names.
		isOfInteraction := b.Has(interactionKeys.thoughts, "input_tokens_by_modality") || b.Parent.Text("object") == "interaction"
		if !isOfInteraction || !b.IsNamed("usage") && (b.Name != "" || !b.Has(interactionKeys.total)) {
			return nil
		}
		return readGemini(b, interactionKeys)
	}, interactionKeys.visible, interactionKeys.thoughts)
}

func readGemini(b *text.Block, keys geminiKeys) *finding.Finding {
	f := startUsage(&tool.Gemini, b, "candidates")
	if b.Parent.Has("candidates") {
		f.Stream, f.EndsStream = "gemini "+cmp.Or(f.ID, b.Text(keys.prompt)), b.Parent.In("candidates").First().Text("finishReason") != ""
	}
	visible, thoughts := b.Count(keys.visible), b.Count(keys.thoughts).Positive()
	generated := b.Count(keys.total).Minus(b.Count(keys.prompt)).Minus(b.Count(keys.tools).Or(zero))
	if generated.Matches(thoughts) { // A count of 0 is left out.
		visible = visible.Or(zero)
	}
	switch f.Need(keys.visible, visible); {
	case generated.Minus(visible).Is(0): // Any thoughts are inside the count.
	case thoughts.Known():
		f.Derive(metrics.Tokens, visible.Plus(thoughts))
	case !b.Closed && !b.Has(keys.thoughts) || generated.Exceeds(visible):
		// The thoughts come last, so a cut-off block would give too low a count.
		f.Need(keys.thoughts, quantity.Number{})
		return f
	}
	f.Report(metrics.Tokens, visible)
	hide(f, thoughts, "")
	f.Report(metrics.PromptTokens, b.Count(keys.prompt))
	f.Report(metrics.CachedTokens, b.Count(keys.cached))
	return f
}
