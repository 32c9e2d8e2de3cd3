package tools

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read/column"
	"tokenrate/app/internal/read/finding"
	"tokenrate/app/internal/read/table"
	"tokenrate/app/internal/read/text"
	"tokenrate/metrics"
)

// servingDialect is the labels of vLLM's and SGLang's serving benchmark, in someone's own table.
var servingDialect = &table.Dialect{
	Meaning: servingMeaning,
	Speaks:  func(labels []string) bool { return slices.ContainsFunc(labels, ownServingLabel().MatchString) },
	Restate: restateServingRun,
}

// ownServingLabel finds the tool's own, word for word. Any tool counts requests and tokens, so only rates and times are evidence.
var ownServingLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:(?:mean|median|p\d\d)[ _](?:ttft|tpot|itl|e2el|e2e[ _]latency)(?: ?\(ms\)|_ms)` +
		`|(?:request|(?:peak )?output token|total token) throughput \((?:tok|req)/s\)|(?:request|output|total_token)_throughput)$`)
})

// goodStat marks the requests per second that met the limits.
const goodStat = "good"

// servingMeaning leaves out a bare "TTFT", which may be any statistic.
func servingMeaning(label string) column.Meaning {
	m := column.Read(label)
	isSure := m.IsSure()
	m.Rank = column.Clear
	switch {
	case column.Mentions(label, "goodput"):
		return column.Meaning{Of: metrics.RequestThroughput, Stat: goodStat, Rank: column.Clear}
	case !isSure:
	case m.Of == metrics.Latency && m.Stat == "" && column.Mentions(label, "duration"):
		m.Of, m.Unit = metrics.Elapsed, cmp.Or(m.Unit, column.TimeIn(quantity.Second))
	case m.Of == metrics.ITL && !column.Mentions(label, "tpot"):
		m.Of = metrics.ChunkGap
	case m.Of == column.Success:
		m.Of = metrics.Requests
	case m.Of == column.Error:
		m.Of = metrics.Failed
	case m.Of == column.SomeRate && column.Mentions(label, "total"):
		m.Stat = column.Total
	}
	if !isSure || servingKey(m) == "" {
		return column.Meaning{}
	}
	return m
}

// servingKey gives a figure's key in the tool's JSON, or "".
func servingKey(m column.Meaning) string {
	times := map[metrics.ID]string{metrics.TTFT: "ttft", metrics.ITL: "tpot", metrics.ChunkGap: "itl", metrics.Latency: "e2el"}
	if name := times[m.Of]; name != "" && m.Stat != "" {
		return m.Stat + "_" + name + "_ms"
	}
	return map[string]string{
		"requests": "completed", "failed": "failed", "elapsed": "duration",
		"prompt_tokens total": "total_input_tokens", "tokens total": "total_output_tokens",
		"request_throughput": "request_throughput", "request_throughput good": "request_goodput",
		"output_throughput": "output_throughput", "output_throughput max": "max_output_tokens_per_s",
		"some_rate total": "total_token_throughput",
	}[strings.TrimSpace(string(m.Of)+" "+m.Stat)]
}

func restateServingRun(run *table.Run) []*finding.Finding {
	b, own := run.Start, 0
	for _, figure := range run.Figures {
		key, kind := servingKey(figure.Meaning), quantity.Kind{}
		if strings.HasSuffix(key, "_ms") {
			kind = quantity.Milliseconds
		}
		if strings.Contains(strings.ToLower(figure.Label), "e2e latency") { // That is SGLang's word.
			key = strings.Replace(key, "e2el", "e2e_latency", 1)
		}
		b.Fields = append(b.Fields, text.Field{Name: key, Text: figure.Mean.Write(kind)})
		if ownServingLabel().MatchString(figure.Label) {
			own++
		}
	}
	f := readServing(&b)
	if f == nil || len(b.Fields) == 0 {
		return nil
	}
	isOwnWording := len(run.Figures) == 1 && strings.Contains(run.Figures[0].Label, "(") // Anyone may name a key as the tool does.
	f.NameIf(own > 1 || isOwnWording)
	return []*finding.Finding{f}
}
