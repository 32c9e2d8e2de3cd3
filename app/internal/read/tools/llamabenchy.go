package tools

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/stream"
	"tokenrate/app/internal/read/text"
)

const benchyContextPhase = "llama-benchy's ctx_pp and ctx_tg tests only fill the cache for the others, and are not read."

// llamaBenchy turns its JSON and CSV into rows of its Markdown, which is read with llama-bench's.
func llamaBenchy(in *Input, keep func(row *text.Block)) {
	in.lists(stream.Cells, "values")
	in.objects(func(b *text.Block) *finding.Finding {
		isWhole := b.Among("concurrency", "context_size", "prompt_size", "response_size") == 4
		switch {
		case !isWhole && b.Has("tg_req_throughput"):
			return finding.Refuse(b, "This llama-benchy test does not say how it was run.")
		case !isWhole:
		case b.IsTrue("is_context_prefill_phase"):
			return finding.Refuse(b, benchyContextPhase)
		default:
			keepBenchyObject(b, keep)
		}
		return nil
	}, "tg_throughput", "pp_throughput")
	in.onRow = append(in.onRow, func(row *text.Row) {
		if slices.ContainsFunc(row.Cells, func(cell string) bool {
			return strings.HasPrefix(cell, "ctx_pp @") || strings.HasPrefix(cell, "ctx_tg @")
		}) {
			in.found.Add(finding.Refuse(row.Block(nil), benchyContextPhase))
		} else if row.Column("t_s_mean") >= 0 {
			keepBenchyRow(row.Block(row.Headings()), keep)
		}
	})
}

// A benchyFigure is a cell of the Markdown, and the list of its samples, if any.
type benchyFigure struct {
	cell    string
	samples *text.Block
}

func newBenchyFigure(mean, sd string, samples *text.Block) benchyFigure {
	if mean != "" && sd != "" {
		mean += " ± " + sd
	}
	return benchyFigure{mean, samples}
}

func keepBenchyObject(b *text.Block, keep func(*text.Block)) {
	figure := func(key string) benchyFigure {
		return newBenchyFigure(b.In(key).Text("mean"), b.In(key).Text("std"), b.In(key, "values"))
	}
	model, depth, users := b.Up().Up().Text("model"), b.Text("context_size"), b.Text("concurrency")
	if total := figure("pp_throughput"); total.cell != "" {
		keep(benchyRow(b, model, testName{b.Text("prompt_size"), "", depth, users}, total, figure("pp_req_throughput"), figure("e2e_ttft")))
	}
	if total := figure("tg_throughput"); total.cell != "" {
		keep(benchyRow(b, model, testName{"", b.Text("response_size"), depth, users}, total, figure("tg_req_throughput"), benchyFigure{}))
	}
}

func keepBenchyRow(b *text.Block, keep func(*text.Block)) {
	figure := func(key string) benchyFigure { return newBenchyFigure(b.Text(key+"_mean"), b.Text(key+"_std"), nil) }
	if name, isTest := readTestName(b.Text("test_name")); isTest {
		keep(benchyRow(b, b.Text("model"), name, figure("t_s"), figure("t_s_req"), figure("e2e_ttft")))
	}
}

func benchyRow(source *text.Block, model string, name testName, total, perRequest, ttft benchyFigure) *text.Block {
	if name.users == "" || name.users == "1" { // Early versions then give no rate per request.
		total, perRequest = benchyFigure{}, total
	}
	return name.addTo(&text.Block{At: source.At, Line: source.Line, Fields: []text.Field{
		{Name: "model", Text: model}, {Name: "samples_ts", Child: perRequest.samples},
		{Name: "t/s (total)", Text: total.cell}, {Name: "samples t/s (total)", Child: total.samples},
		{Name: "e2e_ttft (ms)", Text: ttft.cell}, {Name: "samples e2e_ttft (ms)", Child: ttft.samples},
	}}, perRequest.cell)
}
