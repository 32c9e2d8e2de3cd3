package read_test

import (
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"tokenrate/app/internal/read"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

var samples = []struct {
	file, source string
	wallTime     float64
}{
	{"aiperf.jsonl", "aiperf", 4},
	{"llmperf.json", "llmperf", unknown},
	{"inference-perf.json", "inference-perf", 4},
	{"trtllm-bench.json", "trtllm-bench", 4},
	{"vllm.json", "vllm", 5},
	{"guidellm.json", "guidellm", 4.125}, // Its duration holds the time of a request that was cut short.
	{"table.csv", "table", 4},
	{"table.jsonl", "table", 4},
}

func TestSamples(t *testing.T) {
	for _, s := range samples {
		text := sample(t, s.file)
		for form, text := range map[string]string{
			"plain":    text,
			"CRLF":     strings.ReplaceAll(text, "\n", "\r\n"),
			"fenced":   "Results of [run 4]\n```\n" + text + "```\n",
			"indented": "    " + strings.ReplaceAll(text, "\n", "\n    "),
		} {
			t.Run(s.file+"/"+form, func(t *testing.T) {
				r := readOne(t, text)
				checkValues(t, r, theRun.with(metrics.Elapsed, s.wallTime).with(metrics.Failed, 1))
				checkFlags(t, r)
				if r.Tool.Source != s.source || len(r.Requests) != 3 {
					t.Errorf("got %d requests from %q", len(r.Requests), r.Tool.Source)
				}
			})
		}
	}
}

func TestNotPerRequestInput(t *testing.T) {
	const usage = `{"prompt_tokens": 9, "completion_tokens": 50, "completion_time": 0.5, "total_time": 0.75}` + "\n"
	for name, text := range map[string]string{
		"nothing":          "",
		"prose":            "We measured tokens, latency and more.\nIt took 3, maybe 4 seconds.\n",
		"prompt tokens":    "| prompt tokens | latency |\n| 500 tokens | 2 |\n",
		"usage objects":    usage + usage,
		"API replies":      strings.Repeat(`{"usage": {"outputTokens": 5}, "metrics": {"latencyMs": 90}}`+"\n", 2),
		"vLLM summary":     `{"duration": 5, "completed": 3, "total_output_tokens": 278}`,
		"GuideLLM summary": `{"benchmarks": [{"scheduler_state": {}, "requests": {"successful": []}}]}`,
		"percentiles":      "| Percentiles | TTFT (s) | Latency (s) | Output tokens |\n| 50% | 0.1 | 2 | 100 |\n| 99% | 0.2 | 3 | 120 |\n",
		"a row a run":      "requests,output_tokens,latency\n10,1000,2.5\n20,2000,3.5\n",
	} {
		results, _ := read.Read(strings.NewReader(text)) // Most are refused.
		if slices.ContainsFunc(results, func(r *result.Result) bool { return r.Requests != nil }) {
			t.Errorf("%s gave requests", name)
		}
	}
}

func TestAIPerf(t *testing.T) {
	checkNote(t, readOne(t, sample(t, "aiperf.jsonl")), "Left out 1 warm-up request.")

	// Early names, another unit, and starts that float64 cannot tell apart.
	record := func(start string) string {
		return `{"metadata":{"timestamp_ns":` + start + `,"credit_phase":"profiling"},"metrics":{"ttft":{"unit":"us","value":250},` +
			`"request_latency":{"value":1,"unit":"ms"},"output_sequence_length":{"value":4,"unit":"tokens"}}}` + "\n"
	}
	checkValues(t, readOne(t, record("1767225600000000001")+record("1767225600000000004")),
		values{metrics.Elapsed: 0.001000003, metrics.TTFT: 0.00025, metrics.ITL: 0.00025})
}

func TestWallTimeEndsWithTheResponse(t *testing.T) {
	text := strings.Replace(sample(t, "inference-perf.json"), `"end_time": 5004`, `"end_time": 5004.5`, 1)
	checkValues(t, readOne(t, text), theRun.with(metrics.Elapsed, 4.5))
}

func TestTRTLLMWithoutStreaming(t *testing.T) {
	r := readOne(t, `[{"num_input_tokens": 9, "start_timestamp": 1000000000, "first_token_timestamp": -1,
		"end_timestamp": 3000000000, "end_to_end_latency": 2000000000, "output_tokens": 50}]`)
	checkValues(t, r, values{metrics.OutputThroughput: 25, metrics.TTFT: unknown, metrics.ITL: unknown})
}

func TestVLLMEmptyReply(t *testing.T) {
	// The stated count makes the request with no tokens a completed one. It has no TTFT.
	text := strings.Replace(sample(t, "vllm.json"), `"completed": 3`, `"completed": 4`, 1)
	checkValues(t, readOne(t, text), theRun.with(metrics.Elapsed, 5).with(metrics.Requests, 4).with(metrics.Failed, 0))
}

func TestVLLMListsLackRequests(t *testing.T) {
	for old, short := range map[string]string{`"completed": 3`: `"completed": 30`, `, [1.25]]`: `]`} {
		r := readOne(t, strings.Replace(sample(t, "vllm.json"), old, short, 1))
		checkValues(t, r, values{metrics.Elapsed: 5, metrics.OutputThroughput: 278.0 / 5, metrics.Latency: unknown})
		checkNote(t, r, "only its summary is read")
	}
}

func TestSeveralRuns(t *testing.T) {
	first := sample(t, "vllm.json")
	second := strings.Replace(first, `"duration": 5.0`, `"total_output_tokens_retokenized": 278, "duration": 8`, 1)
	results, err := read.Read(iotest.OneByteReader(strings.NewReader(first + first[:90] + "\n" + second)))
	if err != nil || len(results) != 2 {
		t.Fatalf("got %d results and error %v", len(results), err)
	}
	checkValues(t, results[0], theRun.with(metrics.Elapsed, 5))
	checkValues(t, results[1], theRun.with(metrics.Elapsed, 8))
	checkNote(t, results[0], "Left out 1 other block, from line 2 on")
	if r := results[1]; r.Tool.Source != "sglang" || r.Title != "run 2" {
		t.Errorf("got %q from %s", r.Title, r.Tool.Source)
	}
}

func TestGuideLLMSampleIsNotTheRun(t *testing.T) {
	r := readOne(t, strings.NewReplacer(`"successful": 3`, `"successful": 9`, `"incomplete": 1`, `"incomplete": 0`).Replace(sample(t, "guidellm.json")))
	checkValues(t, r, values{metrics.Requests: 9, metrics.Elapsed: 5, metrics.Tokens: unknown, metrics.OutputThroughput: unknown})
	checkNote(t, r, "lists 3 of 9")
}

func TestGuideLLMOldSchema(t *testing.T) {
	r := readOne(t, `{"benchmarks": [{"run_stats": {}, "request_totals": {"successful": 1, "errored": 2}, "requests": {"successful": [
		{"output_tokens": 11, "start_time": 100, "end_time": 102, "last_token_time": 101.5, "time_to_first_token_ms": 500}
	]}, "duration": 4}]}`)
	checkValues(t, r, values{metrics.Elapsed: 4, metrics.ITL: 0.1, metrics.Latency: 1.5, metrics.Failed: 2})
}
