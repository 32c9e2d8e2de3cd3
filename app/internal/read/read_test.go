package read

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"tokenrate/app/internal/read/examples"
)

func TestRefusalsNameTheCause(t *testing.T) {
	long := gzipped(strings.Repeat("nothing to see\n", 5000))
	for _, test := range []struct{ text, want string }{
		{"", "empty"},
		{"\ufeff \r\n", "empty"},
		{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00\x00\x00\x01\x00\x08\x06\x00\x00\x00", "binary"},
		{"\x1f\x8bnot gzip at all", "could not be read"},
		{long[:len(long)/2], "cut off"},
		{strings.Repeat("[", 101) + "{", "nested over 100"},
		{strings.Repeat(`{"a":`, 1e6), "nested over 100"},
		{"total duration: 3s\nload duration: 1s\n", "no “eval count”, “eval duration”"},
		{`"prompt_tokens": 20, "total_tokens": 170, "completion_tokens": 15`, "add a line break"},
		{`{"total_duration": 3000000000, "eval_count": 10`, "add a line break"},
		{"== Serving Benchmark Result ==\nSuccessful requests: 10\n", "“Benchmark duration”"},
		{`{"total_duration": 1, "load_duration": 1, "eval_count": 40, "eval_duration": 1}`, "placeholders"},
		{`{"type":"message_start","message":{"usage":{"input_tokens":20,"output_tokens":1}}}`, "message_delta"},
		{`"usageMetadata": {"promptTokenCount": 20, "candidatesTokenCount": 150,`, "thoughtsTokenCount"},
		{"│ Statistic │ avg │ min │\n│ Request Latency (ms) │ 12,… │ 3,4… │\n", "too narrow"},
		{"Request Latency Statistics (Completed Requests)\n", "benchmarks.json"},
	} {
		if results, err := Read(strings.NewReader(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.60q gives %v, %v; want an error with %q", test.text, results, err, test.want)
		}
	}
}

func TestLookalikesAreNotRecognised(t *testing.T) {
	for _, text := range []string{
		"I get about 30 tok/sec on my laptop.",
		"Tokens per second: 41.5\n",
		"| tg128 @ d4096 (c4) | 320.00 ± 2.00 |\n",
		"50 prompt tokens processed in 2.0 seconds\n",
		"Concurrency: 8\nFailed requests: 0\n",
		"whisper_print_timings: sample time = 9.00 ms / 20 runs\nwhisper_print_timings: total time = 900.00 ms\n",
		`{"reply": "eval count: 25 token(s)\neval duration: 1s\n{\"eval_count\": 25, \"eval_duration\": 1000000000}"}`,
		strings.Repeat("func f() { if (a[i] { \n", 500),
	} {
		if results, err := Read(strings.NewReader(text)); !errors.Is(err, errUnknown) && !errors.Is(err, errNoNumbers) {
			t.Errorf("%.60q gives %v, %v", text, results, err)
		}
	}
}

func TestLimits(t *testing.T) {
	rows := "output_tokens,ttft,latency\n" + strings.Repeat("100,0.5,2.5\n", 50_000)
	if _, err := readUpTo(strings.NewReader(gzipped(rows)), int64(len(rows))-1); !errors.Is(err, errTooLarge) {
		t.Errorf("content past the limit gives %v", err)
	}
	if _, err := readUpTo(strings.NewReader(gzipped(rows)), int64(len(rows))); err != nil {
		t.Errorf("content at the limit gives %v", err)
	}
	if _, err := Read(endless{}); !errors.Is(err, errTooLong) {
		t.Errorf("endless text gives %v", err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("text\n", 1000)), nil }

func TestReadErrorIsPassedOn(t *testing.T) {
	broken := io.MultiReader(strings.NewReader(examples.Examples[0].Text), iotest.ErrReader(errors.New("disk on fire")))
	if _, err := Read(broken); err == nil || !strings.Contains(err.Error(), "disk on fire") {
		t.Errorf("got %v", err)
	}
}

func TestHardCases(t *testing.T) {
	const ollamaTail = "eval count: 101 token(s)\neval duration: 2s\n"
	const llamaLines = "prompt eval time = 100.00 ms / 20 tokens\neval time = 1250.00 ms / 51 tokens (24.51 ms per token, 40.80 tokens per second)\n"
	chunk := func(id, tokens, ms string) string {
		return `data: {"id":"` + id + `","object":"chat.completion.chunk","timings":{"prompt_ms":100,"predicted_n":` + tokens + `,"predicted_ms":` + ms + "}}\n"
	}
	geminiChunk := func(candidate, tokens string) string {
		return `{"candidates":[{` + candidate + `}],"usageMetadata":{"promptTokenCount":9,"candidatesTokenCount":` + tokens + "}}\n"
	}
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"no total":     {ollamaTail, []string{"ollama elapsed? decode_rate~50"}},
		"a rate alone": {"eval rate: 40.00 tokens/s", []string{"ollama tokens? decode_rate~40"}},
		"edited rate":  {ollamaTail + "eval rate: 60.00 tokens/s", []string{"ollama decode_rate~50 !rate-mismatch"}},
		"same twice":   {ollamaTail + ollamaTail, []string{"ollama tokens=101", "ollama tokens=101"}},
		"far apart": {
			"total duration: 9s\n" + strings.Repeat("other\n", 9) + ollamaTail, []string{"ollama elapsed? decode_rate~50 !left-out"},
		},
		"two services": {
			"a-1 | total duration: 3s\nb-1 | total duration: 9s\n" + prefix("a-1 | ")(ollamaTail) + prefix("b-1 | ")(ollamaTail),
			[]string{"ollama elapsed=3", "ollama elapsed=9"},
		},
		"last digits cannot be cut": {
			`"total_duration": 3000000000, "eval_count": 101, "eval_duration": 2000000000`, []string{"ollama decode_rate~50"},
		},
		"last digits may be cut": {
			`"total_duration": 3000000000, "eval_count": 101, "eval_duration": 200000000`, []string{"ollama elapsed=3 decode_rate?"},
		},
		"wrapped inside a number": {
			"{\"total_duration\":3000000000,\"eval_count\":101,\"eval_duration\":2000\n000000}", []string{"ollama elapsed=3 decode_rate~50"},
		},
		"wrapped, but not at the edge": {
			"Here is what it printed for me, on a line that is longer than all the others:\n" +
				"{\"total_duration\":3000000000,\"eval_count\":101,\"eval_duration\":2000\n000000}", []string{"ollama elapsed=3 decode_rate?"},
		},
		"wrapped inside a label": {
			"llama_perf_context_print: load time = 9 ms prom\npt eval time = 100.00 ms / 20 tokens\neval time = 1250.00 ms / 51 tokens\n",
			[]string{"llama-cpp tokens=51 ttft~0.1 decode_rate~40"},
		},
		"a last number with digits to spare": {
			`"completed": 10, "total_input_tokens": 90, "total_output_tokens": 1000, "duration": 19.99999987`, []string{"vllm output_throughput=50"},
		},
		"a last number that the others give": {
			`"queue_time": 0.1, "prompt_time": 0.4, "completion_tokens": 101, "completion_time": 2, "total_time": 2.4`, []string{"groq elapsed=2.5"},
		},
		"a last count that the total confirms": {`"prompt_tokens": 20, "total_tokens": 170, "completion_tokens": 150`, []string{"openai tokens=150"}},
		"a last time that cannot be longer": {
			`"outputTokenCount": 101, "invocationLatency": 2500, "firstByteLatency": 500`, []string{"bedrock decode_rate~50"},
		},
		"vLLM's labels of early 2024": {
			"Successful requests: 10\nBenchmark duration: 20.000000 s\nTotal generated tokens: 1000\nMean TTFT: 500.00 ms\nMean TPOT: 25.00 ms",
			[]string{"vllm output_throughput=50 ttft=0.5 itl? !left-out"},
		},
		"nanoseconds beside a decimal comma": {
			"| Statistic | avg |\n| Inter token latency (ns) | 950,000 |\nRequest throughput (per sec): 6,80\n", []string{"genai-perf itl=0.95"},
		},
		"a log line with no end": {"gen throughput (token/s): 96.50", []string{"sglang output_throughput=96.5 !logging-window"}},
		"a long string from pprint": {
			"{'eval_count': 101,\n 'eval_duration': 2000000000,\n 'response': 'a\\n'\n" + strings.Repeat("   'b\\n'\n", 6) + "   '{\"eval_count\": 9}',\n 'total_duration': 3000000000}",
			[]string{"ollama elapsed=3 decode_rate~50"},
		},
		"a cached prompt": {
			"total duration: 3s\nprompt eval count: 500 token(s)\nprompt eval cached: 400 token(s)\nprompt eval rate: 100.00 tokens/s\n" + ollamaTail,
			[]string{"ollama prompt~1"},
		},
		"KoboldCpp's one possible count": {
			"ContextLimit: 600/2048, Processing:0.50s (5.0ms/T), Generation:5.00s (98.0ms/T), Total:5.50s (9.27T/s)", []string{"koboldcpp tokens~51 decode_rate~10"},
		},
		"PowerShell's list": {
			"total_duration : 3000000000\neval_count     : 101\neval_duration  : 2000000000\n", []string{"ollama decode_rate~50"},
		},
		"log and reply": {llamaLines + sample(t, "llama-cpp.json"), []string{"llama-cpp tokens=51"}},
		"lines of two requests": {
			llamaLines + "total time = 9000.00 ms\n", []string{"llama-cpp elapsed? decode_rate~40 !inconsistent"},
		},
		"two streams": {
			chunk("a", "11", "100") + chunk("b", "5", "80") + chunk("a", "21", "200") + chunk("b", "51", "1000") + chunk("b", "52", "1020")[:95],
			[]string{"llama-cpp tokens=21 decode_rate~100", "llama-cpp tokens=51 decode_rate~50"},
		},
		"Gemini's stream and another reply": {
			geminiChunk("", "8") + geminiChunk(`"finishReason":"STOP"`, "30") + geminiChunk(`"finishReason":"STOP"`, "40"),
			[]string{"gemini tokens=30", "gemini tokens=40"},
		},
		"reasoning outside the count": {
			`{"prompt_tokens":9,"completion_tokens":50,"total_tokens":359,"completion_tokens_details":{"reasoning_tokens":300}}`,
			[]string{"openai tokens=350 hidden_tokens=300 !hidden-reasoning"},
		},
		"KoboldCpp with no count": {
			"Time Taken - Processing:2.0s (20ms/T), Generation:10.0s (125ms/T), Total:12.0s", []string{"koboldcpp tokens? elapsed~12 decode_rate~8"},
		},
		"MLX-LM with no counts": {
			"Prompt: 200.000 tokens-per-sec\nGeneration: 40.000 tokens-per-sec", []string{"mlx-lm tokens? decode_rate~40"},
		},
		"Bedrock's headers": {
			"x-amzn-bedrock-invocation-latency: 2500\nx-amzn-bedrock-output-token-count: 100\n", []string{"bedrock output_throughput=40"},
		},
		"batched decoding": {
			"sample time = 2.00 ms / 90 runs\nprompt eval time = 900.00 ms / 99 tokens\neval time = 0.00 ms / 1 runs\n", []string{"llama-cpp tokens=90 decode_rate? !left-out"},
		},
		"sequences in turn, and then together": {
			"is_pp_shared = 0, is_tg_separate = 1\n" + sample(t, "llama-batched-bench.md") + "is_pp_shared = 0, n_threads = 8\n" + sample(t, "llama-batched-bench.md"),
			[]string{"llama-batched-bench output_throughput=80 decode_rate? concurrency? !left-out", "llama-batched-bench decode_rate~25 concurrency=4"},
		},
		"a reply after a benchmark's table": {
			sample(t, "llama-batched-bench.md") + sample(t, "llama-cpp-cli.txt"), []string{"llama-batched-bench tokens=400", "llama-cpp tokens~201"},
		},
		"rows with no header": {
			"| small | tg128 | 80.00 ± 0.31 |\n| 500 | 100 | 4 | 2400 | 1.000 | 2000.00 | 4.000 | 100.00 | 5.000 | 480.00 |\n",
			[]string{"llama-bench decode_rate~80", "llama-batched-bench output_throughput=80"},
		},
		"a table copied from a page": {"model\ttest\tt/s\nsmall\ttg128\t80.00 ± 0.31", []string{"llama-bench decode_rate~80"}},
		"latency over a rounded duration": {
			"Successful requests: 1\nBenchmark duration (s): 2.30\nTotal generated tokens: 100\nMean TTFT (ms): 90.00\nMean E2EL (ms): 2304.00",
			[]string{"vllm elapsed=2.304 concurrency=1"},
		},
		"spaces in a number": {
			"Successful requests: 10\nBenchmark duration (s): 20.00\nTotal generated tokens: 12 000\n", []string{"vllm tokens?"},
		},
		"someone's own rows": {
			strings.Repeat(`{"prompt_tokens": 9, "completion_tokens": 50, "total_tokens": 59, "latency": 2}`+"\n", 3), []string{"table requests=3"},
		},
	} {
		t.Run(name, func(t *testing.T) { checkResults(t, test.text, test.want...) })
	}
}

func TestNotesNameWhatIsMissing(t *testing.T) {
	whole := sample(t, "vllm.txt")
	for text, want := range map[string]string{
		whole[:strings.Index(whole, "Mean TPOT")]:                                                                      "no “Mean TPOT”",
		whole + "total duration: 3s\n":                                                                                 "on. This Ollama output has no “eval count”",
		whole + "| small | 99 | tg128 | 8":                                                                             "This llama-bench output has no “t/s”",
		evalScopeTotals(50, 40, 20):                                                                                    "Of 50 requests, 10 neither succeeded nor failed",
		evalScopeTotals(20, 20, 9) + evalScopeTotals(40, 40, 20):                                                       "1 earlier total with fewer requests",
		sample(t, "evalscope-lines.txt") + "Average time per output token: 0.00980\n":                                  "is just 1 / throughput",
		"| Conc. | RPS | Gen/s | Success |\n| 4 | 2.00 | 202.00 | 75.0% |\n":                                           "Only 75.0% of the requests",
		strings.Replace(whole, "Request throughput", "Total generated tokens (retokenized): 9\nRequest throughput", 1): "under half as many",
		gzipped(whole)[:len(gzipped(whole))-4]:                                                                         "ends in the middle",
	} {
		if notes := remarks(mustRead(t, text)[0]); !strings.Contains(notes, want) {
			t.Errorf("got %q, want %q", notes, want)
		}
	}
}

func evalScopeTotals(total, succeeded, seconds int) string {
	return fmt.Sprintf(`{"Time taken for tests (s)": %d, "Number of concurrency": 5, "Total requests": %d, "Succeed requests": %d, "Failed requests": 0}`+"\n",
		seconds, total, succeeded)
}

func TestEvalScopeProgressIsOneResult(t *testing.T) {
	run := evalScopeTotals(10, 10, 5) + evalScopeTotals(20, 20, 9) + evalScopeTotals(40, 40, 20)
	table := "| Time taken for tests (s) | 20 |\n| Number of concurrency | 5 |\n| Succeed requests | 40 |\n"
	checkResults(t, run+table+run, "evalscope requests=40 elapsed=20 !left-out", "evalscope requests=40 elapsed=20 !left-out")
	checkResults(t, sample(t, "evalscope.json")+sample(t, "evalscope-overview.txt"), "evalscope requests=40")
	checkResults(t, evalScopeTotals(40, 40, 20)+evalScopeTotals(40, 40, 25), "evalscope elapsed=20", "evalscope elapsed=25")
}

func TestTitlesTellRowsApart(t *testing.T) {
	for name, want := range map[string][]string{
		"llama-bench.md":    {"tg128", "tg128, depth 4096", "pp512+tg128"},
		"llama-bench.jsonl": {"tg64, n_threads 4", "tg64, n_threads 8"},
		"mlx-lm-batch.txt":  {"Trial 1", "Averages"},
	} {
		var got []string
		for _, r := range mustRead(t, sample(t, name)) {
			got = append(got, r.Title)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has titles %q, want %q", name, got, want)
		}
	}
}
