package tools

import (
	"slices"
	"strings"

	"tokenrate/app/internal/read/comparison"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/text"
)

// isOwnServingTable also finds EvalScope's, which has some of the same labels.
func isOwnServingTable(table *text.Table) bool {
	return isServingHeader(table.Header.Cells) || slices.ContainsFunc(table.Rows, func(row *text.Row) bool { return isAmong(evalScopeKeys, row.Cells[0]) })
}

// servingLabels has each total's key in the JSON, its label in the console, and what people shorten that to.
var servingLabels = []struct {
	key, label string
	unit       comparison.Unit
	short      []string
}{
	{"completed", "successful requests", comparison.NoUnit, []string{"completed requests"}},
	{"failed", "failed requests", comparison.NoUnit, nil},
	{"duration", "benchmark duration", comparison.Seconds, nil},
	{"total_input_tokens", "total input tokens", comparison.NoUnit, nil},
	{"total_output_tokens", "total generated tokens", comparison.NoUnit, nil},
	{"request_throughput", "request throughput", comparison.RequestRate, []string{"req throughput"}},
	{"request_goodput", "request goodput", comparison.RequestRate, nil},
	{"output_throughput", "output token throughput", comparison.TokenRate, []string{"output tput", "output token tput", "output tok throughput"}},
	{"total_token_throughput", "total token throughput", comparison.TokenRate, []string{"total throughput", "total tput", "total token tput"}},
	{"max_output_tokens_per_s", "peak output token throughput", comparison.TokenRate, []string{"peak output throughput"}},
}

func servingDialect(label comparison.Label) comparison.Measure {
	name := label.Name()
	if label.Unit == comparison.TokenRate && (name == "output" || name == "total") {
		name += " tput"
	}
	for _, l := range servingLabels {
		if name == l.label || name == strings.ReplaceAll(l.key, "_", " ") || slices.Contains(l.short, name) {
			// Any tool counts requests and tokens, so only the rates are evidence.
			isExact := label.Text == l.key || name == l.label && (strings.HasSuffix(label.Text, "(tok/s)") || strings.HasSuffix(label.Text, "(req/s)"))
			return comparison.Measure{Key: l.key, Unit: l.unit, IsExact: isExact && strings.Contains(l.key, "throughput")}
		}
	}
	return servingLatency(label)
}

// servingLatency reads "Mean TTFT (ms)" and "TTFT p99". A bare "TTFT" may be any statistic, and is not read.
func servingLatency(label comparison.Label) comparison.Measure {
	at := slices.IndexFunc(label.Words, func(word string) bool {
		return slices.Contains([]string{"mean", "avg", "average", "median", "p50", "p90", "p95", "p99"}, word)
	})
	if at < 0 {
		return comparison.Measure{}
	}
	statistic, metric := label.Words[at], strings.Join(slices.Delete(slices.Clone(label.Words), at, at+1), "_")
	if !slices.Contains([]string{"ttft", "tpot", "itl", "e2el", "e2e_latency"}, metric) {
		return comparison.Measure{}
	}
	isExact := at == 0 && label.Unit == comparison.Milliseconds
	if statistic[0] == 'a' {
		statistic, isExact = "mean", false
	}
	return comparison.Measure{Key: statistic + "_" + metric + "_ms", Unit: comparison.Milliseconds, IsExact: isExact}
}

func readComparedServing(run *comparison.Run) []*finding.Finding {
	exact := len(slices.DeleteFunc(slices.Clone(run.Values), func(v comparison.Value) bool { return !v.IsExact }))
	if exact == 0 {
		return nil
	}
	f := readServing(run.Block())
	if f == nil {
		return nil
	}
	f.NameIf(exact > 1 || len(run.Values) == 1)
	return []*finding.Finding{f}
}
