package tools

import (
	"cmp"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

func gemini(in *Input) { in.objects(readGemini, "candidatesTokenCount") }

func readGemini(b *text.Block) *finding.Finding {
	f := startUsage(&tool.Gemini, b, "candidates")
	if b.Parent.Has("candidates") {
		f.Stream, f.EndsStream = "gemini "+cmp.Or(f.ID, b.Text("promptTokenCount")), b.Parent.In("candidates").First().Text("finishReason") != ""
	}
	visible, thoughts := f.Need("candidatesTokenCount", b.Count("candidatesTokenCount")), b.Count("thoughtsTokenCount").Positive()
	generated := b.Count("totalTokenCount").Minus(b.Count("promptTokenCount")).Minus(b.Count("toolUsePromptTokenCount").Or(zero))
	switch {
	case generated.Minus(visible).Is(0): // Any thoughts are inside the count.
	case thoughts.Known():
		f.Derive(metrics.Tokens, visible.Plus(thoughts))
	case !b.Closed && !b.Has("thoughtsTokenCount") || generated.Exceeds(visible):
		// The thoughts come last, so a cut-off block would give too low a count.
		f.Need("thoughtsTokenCount", thoughts)
		return f
	}
	f.Report(metrics.Tokens, visible)
	hide(f, thoughts, "")
	countPrompt(f, b)
	return f
}
