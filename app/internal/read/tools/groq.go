package tools

import (
	"cmp"
	"strings"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

func groq(in *Input) { in.objects(readGroq, "completion_time", "queue_time", "prompt_time") }

func readGroq(b *text.Block) *finding.Finding {
	if !b.Has("completion_tokens", "prompt_tokens") || b.Has(tabbyKeys...) || isPartOfUsage(b) {
		return nil
	}
	f, reply := finding.New(&tool.Groq, metrics.Single, b), b.Parent
	if reply.IsNamed("x_groq") { // A stream's last chunk has its usage there.
		reply = reply.Parent
	}
	f.Report(metrics.Tokens, f.Need("completion_tokens", b.Count("completion_tokens")))
	queue, prompt := f.Need("queue_time", b.Number("queue_time")), f.Need("prompt_time", b.Number("prompt_time"))
	decode := f.Need("completion_time", b.Number("completion_time"))
	f.Derive(metrics.Elapsed, queue.Plus(b.Number("total_time")))
	f.Derive(metrics.Elapsed, queue.Plus(prompt).Plus(decode))
	f.WaitThenDecode(queue.Or(zero).Plus(prompt), decode)
	f.Report(metrics.Queue, queue)
	f.Report(metrics.Prompt, prompt)
	countPrompt(f, b)
	f.NameModel(cmp.Or(reply.Text("model"), b.Record().Text("model")))
	f.ID = strings.Clone(reply.Text("id"))
	f.NameIf(b.Among("completion_time", "queue_time", "prompt_time") > 1 || b.Under("x_groq") || reply.Has("x_groq") || !b.Closed)
	return f
}
