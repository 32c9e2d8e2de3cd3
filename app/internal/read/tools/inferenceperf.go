package tools

import (
	"bytes"
	"cmp"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/stream"
	"tokenrate/app/internal/read/tally"
	"tokenrate/app/internal/read/text"
	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

func inferencePerf(in *Input) {
	in.formats = append(in.formats, &Format{&tool.InferencePerfRecords, isInferencePerfRecord, readInferencePerfRecord})
	in.lists(stream.Cells, "output_token_times")
	in.objects(readInferencePerf, "latency", "throughput")
}

func readInferencePerf(successes *text.Block) *finding.Finding {
	times, rates, report := successes.In("latency"), successes.In("throughput"), successes.Parent
	if !times.In("request_latency").Has("mean") && !rates.Has("output_tokens_per_sec") {
		return nil
	}
	f := finding.New(&tool.InferencePerf, metrics.Run, successes)
	requests, length := f.Need("count", successes.Count("count")), successes.In("output_len").Number("mean")
	byServer, byClient := successes.In("output_tokens").Number("total").Unrounded().Whole(), f.Need("output_len", length).Unrounded().Times(requests).Whole()
	f.Report(metrics.Requests, requests)
	f.Report(metrics.Failed, report.In("failures").Count("count"))
	f.Report(metrics.Tokens, byServer)
	f.Derive(metrics.Tokens, byClient)
	f.Report(metrics.Elapsed, report.Number("benchmark_time_seconds"))
	f.Derive(metrics.Elapsed, requests.Over(rates.Number("requests_per_sec")))
	f.Report(metrics.TTFT, times.In("time_to_first_token").Number("mean"))
	f.Report(metrics.Latency, times.In("request_latency").Number("mean"))
	prompts := cmp.Or(successes.In("prompt_len"), successes.In("prompt_tokens"))
	f.Report(metrics.PromptTokens, prompts.Number("mean"))

	distribute := func(id metrics.ID, figures *text.Block) {
		f.Distribute(id, func(name string) quantity.Number { return figures.Number(name) })
	}
	distribute(metrics.TTFT, times.In("time_to_first_token"))
	distribute(metrics.Latency, times.In("request_latency"))
	distribute(metrics.PromptTokens, prompts)
	// A report has no version, but these keys came after the change to our formula.
	tpot := times.In("time_per_output_token")
	if successes.Has("output_tokens", "token_count_mismatches") {
		f.Report(metrics.ITL, tpot.Number("mean"))
		distribute(metrics.ITL, tpot)
	}
	f.EstimateITL(length)
	f.Print(metrics.ITL, tpot.Number("mean"))

	throughput := f.Need("output_tokens_per_sec", rates.Number("output_tokens_per_sec"))
	if byServer.Known() && !byServer.Near(byClient) && throughput.Near(byClient.Over(f.Amount(metrics.Elapsed))) {
		f.Note("The server counted " + byServer.Rat().RatString() + " tokens, which is used here. The printed rate uses the " +
			byClient.Rat().RatString() + " that the client counted in the text, which leaves out hidden reasoning.")
		f.Print(metrics.OutputThroughput, throughput)
	} else {
		f.State(metrics.OutputThroughput, throughput)
	}
	f.State(metrics.RequestThroughput, rates.Number("requests_per_sec"))
	f.Print(tool.TotalRate, rates.Number("total_tokens_per_sec"))
	f.NameIf(successes.IsNamed("successes") || rates.Has("output_tokens_per_sec"))
	f.NameLoad(column.RequestRate, report.In("load_summary").Text("requested_rate"))
	f.Setting(column.Concurrency, report.In("load_summary").Text("concurrency"))
	return f
}

// A record is an item of per_request_lifecycle_metrics.json.
func isInferencePerfRecord(b *text.Block) bool {
	return b.Has("start_time") && b.Has("end_time") &&
		(b.In("info").Has("response_metrics", "output_token_times") || b.Has("info") && b.Has("request") && b.Holds("error"))
}

func readInferencePerfRecord(b *text.Block) tally.Record {
	info := b.In("info")
	r, reply := tally.Blank, cmp.Or(info.In("response_metrics"), info) // Newer releases nest it.
	r.Start, r.End, r.Failed = seconds(b, "start_time"), seconds(b, "end_time"), b.Holds("error")
	usage, inText := reply.In("server_usage"), count(reply, "output_tokens")
	r.Tokens = tally.Either(tally.Measured(count(usage, "completion_tokens", "output_tokens")), inText)
	r.Prompt = tally.Either(count(usage, "prompt_tokens"), count(cmp.Or(info.In("request_metrics", "text"), info), "input_tokens"))
	r.Cached = count(usage.In("prompt_tokens_details"), "cached_tokens")
	// Two tokenizers differ a little. A large surplus was never in the text.
	if r.Hidden = count(usage.In("completion_tokens_details"), "reasoning_tokens"); r.Hidden <= 0 && inText > 0 && r.Tokens > inText+inText/4+2 {
		r.Hidden = r.Tokens - inText
	}

	var first, last string
	if times := reply.In("output_token_times"); times != nil {
		all := bytes.TrimSpace(times.Cells)
		first, last = reply.Text("output_token_times"), string(all[bytes.LastIndexByte(all, '\n')+1:])
	}
	return r.Timed(tally.Time(first, quantity.Second), tally.Time(last, quantity.Second))
}
