//go:build !js

package cli_test

import (
	"strings"
	"testing"
)

// Each case is a question that somebody asked in public, with the figures that
// they gave, and round ones for the rest. What settles it was worked out from the
// definitions. The page shows the same outcome.
var questions = []struct {
	asked, call string
	pasted      []string
	settles     []string
}{
	{
		asked:   "TensorRT-LLM 1410: which of two rates is right?",
		call:    "calc --tokens 190 --elapsed 4409.816ms --ttft 658.27ms",
		settles: []string{"output throughput 43.086 tokens/s", "Decode rate 50.379 tokens/s"},
	},
	{
		asked:   "anything-llm 4981: why 1 token/s in the chat and 15 in the engine?",
		call:    "calc --tokens 151 --elapsed 151 --ttft 141",
		settles: []string{"output throughput 1 tokens/s", "Decode rate 15 tokens/s", "waiting 141 s (93%)"},
	},
	{
		asked:   "cortex.cpp 1099: should it not be tokens over the time from first to last?",
		call:    "calc --tokens 5 --elapsed 2 --ttft 1",
		settles: []string{"Decode rate 4 tokens/s", "few-tokens"},
	},
	{
		asked: "PowerInfer 150: do the three ms-per-token figures add up?",
		call:  "read",
		pasted: []string{"llama_print_timings: sample time = 241.30 ms / 254 runs (0.95 ms per token, 1052.63 tokens per second)\n" +
			"llama_print_timings: prompt eval time = 2031.09 ms / 79 tokens (25.71 ms per token, 38.90 tokens per second)\n" +
			"llama_print_timings: eval time = 10302.16 ms / 253 runs (40.72 ms per token, 24.56 tokens per second)\n" +
			"llama_print_timings: total time = 12700.00 ms\n"},
		settles: []string{"output throughput 20.2 tokens/s", "Decode rate 23.996 tokens/s", "24.56 tokens/s", "sampling"},
	},
	{
		asked: "llama.cpp 9013: why is the server slower than the CLI?",
		call:  "compare",
		pasted: []string{
			"llama_print_timings: sample time = 588 ms / 678 runs\nllama_print_timings: prompt eval time = 50 ms / 9 tokens\n" +
				"llama_print_timings: eval time = 2637 ms / 677 runs (3.90 ms per token, 256.72 tokens per second)\n",
			`{"timings": {"prompt_n": 9, "prompt_ms": 50, "predicted_n": 646, "predicted_ms": 3175, "predicted_per_second": 203.49}}`,
		},
		settles: []string{"0.793× the baseline's as printed, and 0.968× restated", "84% of the printed gap was only definition"},
	},
	{
		asked:   "ollama 8649: why are the durations huge?",
		call:    "read",
		pasted:  []string{`{"done": true, "total_duration": 256103089, "load_duration": 143000000, "eval_count": 15, "eval_duration": 86000000}`},
		settles: []string{"Elapsed time 256.103 ms", "output throughput 58.57 tokens/s", "Loading the model took 56%"},
	},
	{
		asked:   "vllm 12845: how can TPOT be 108 ms at 529 tokens/s?",
		call:    "calc --mode run --tokens 174,589 --elapsed 329.83 --requests 772 --mean-itl 108.19",
		settles: []string{"Output throughput 529.33 tokens/s", "Decode rate per user 9.243 tokens/s", "about 57 were decoding at once"},
	},
	{
		asked:   "tt-metal 31542: why 1424 tokens/s here and less in GenAI-Perf?",
		call:    "calc --mode run --tokens 1357824 --elapsed 1000 --requests 663 --mean-itl 22.5",
		settles: []string{"Output throughput 1357.824 tokens/s", "Decode rate per user 44.444 tokens/s"},
	},
	{
		asked: "sglang 3888: why does the load tool disagree with the engine?",
		call:  "read",
		pasted: []string{`{"Time taken for tests (s)": 1000.5, "Total requests": 1024, "Succeed requests": 587, "Failed requests": 0,
			"Throughput(average tokens/s)": 537.683, "Average latency (s)": 613.003, "Average time to first token (s)": 613.003,
			"Average time per output token (s)": 0.00186, "Average output tokens per request": 916.4}`},
		settles: []string{"ttft-equals-elapsed", "Decode rate per user unknown", "each user got about 1.5 tokens/s end to end", "437"},
	},
	{
		asked:   "vllm 19680: is the log's generation throughput a benchmark?",
		call:    "read",
		pasted:  []string{"Avg prompt throughput: 1254.4 tokens/s, Avg generation throughput: 29.2 tokens/s, Running: 10 reqs, Waiting: 0 reqs\n"},
		settles: []string{"logging-window", "Output throughput 29.2 tokens/s", "Decode rate per user unknown"},
	},
	{
		asked:   "vllm 8231: why does throughput include the prompt?",
		call:    "read",
		pasted:  []string{"Throughput: 2.00 requests/s, 1200.00 total tokens/s, 200.00 output tokens/s\n"},
		settles: []string{"Output throughput 200 tokens/s", "1200 tokens/s Counts prompt tokens too."},
	},
	{
		asked:   "triton client 779: why do two backends differ on one job?",
		call:    "compare #mode=run&output_throughput=26.37&request_throughput=0.2637 #mode=run&output_throughput=79.11&request_throughput=0.2637",
		settles: []string{"not-comparable", "lengths (100 and 300 tokens)", "prompt"},
	},
	{
		asked:   "grok2api 949: why tens of thousands of tokens/s?",
		call:    "calc --tokens 1512 --elapsed 19.895 --ttft 19.831",
		settles: []string{"output throughput 75.999 tokens/s", "implausible-decode", "hidden reasoning"},
	},
	{
		asked:   "koboldcpp 852: is the printed speed too good?",
		call:    "read",
		pasted:  []string{"CtxLimit: 178/4096, Amt:78/387, Process:1.00s (10.0ms/T = 100.00T/s), Generate:59.05s (152.6ms/T = 6.55T/s), Total:60.05s (6.44T/s)\n"},
		settles: []string{"rate-mismatch", "Decode rate 1.304 tokens/s", "6.55 tokens/s"},
	},
	{
		asked:   "sglang 1340: are ITL and TPOT not the same?",
		call:    "read",
		pasted:  []string{serving("Total generated tokens: 101\nMean TPOT (ms): 1000.00\nMean ITL (ms): 10000.00\n")},
		settles: []string{"Mean inter-token latency 1000 ms", "chunks-not-tokens", "about 10.00 tokens"},
	},
	{
		asked: "llmperf 99: does its ITL include TTFT?",
		call:  "read",
		pasted: []string{`{"results_inter_token_latency_s_mean": 0.00801, "results_ttft_s_mean": 0.1, "results_end_to_end_latency_s_mean": 0.685,
			"results_number_output_tokens_mean": 101, "results_mean_output_throughput_token_per_s": 300, "results_num_completed_requests": 50}`},
		settles: []string{"Mean inter-token latency 5.85 ms estimated", "8.01 ms"},
	},
	{
		asked:   "sglang 33193: how can the peak be below the average?",
		call:    "read",
		pasted:  []string{serving("Total generated tokens: 82950\nOutput token throughput (tok/s): 414.75\nPeak output token throughput (tok/s): 111.00\n")},
		settles: []string{"peak-below-mean", "Output throughput 414.75 tokens/s"},
	},
	{
		asked:   "qwen38-mtp 57: was speculative decoding really slower?",
		call:    "read",
		pasted:  []string{serving("Total generated tokens: 395\nMean TPOT (ms): 198.00\nMean ITL (ms): 394.00\n")},
		settles: []string{"chunks-not-tokens", "about 1.99 tokens"},
	},
	{
		asked:   "aiperf 1279: what if the first chunk holds 5 tokens?",
		call:    "calc --tokens 105 --hidden-tokens 4 --elapsed 3 --ttft 1",
		settles: []string{"Decode rate 50 tokens/s"},
	},
	{
		asked: "ollama 10860: why is the total 5 s more than its parts?",
		call:  "read",
		pasted: []string{"total duration: 8.14s\nload duration: 40ms\nprompt eval count: 63859 token(s)\nprompt eval duration: 210ms\n" +
			"eval count: 82 token(s)\neval duration: 2.68s\n"},
		settles: []string{"unaccounted 5.21 s (64%)", "output throughput 10.074 tokens/s", "Decode rate 30.224 tokens/s"},
	},
	{
		asked: "ollama 12742: why is the prompt rate absurd?",
		call:  "read",
		pasted: []string{"total duration: 10.125s\nload duration: 0s\nprompt eval count: 32768 token(s)\nprompt eval duration: 235ms\n" +
			"eval count: 201 token(s)\neval duration: 2s\n"},
		settles: []string{"unaccounted-time", "unaccounted 7.89 s", "prompt work that was not timed"},
	},
	{
		asked:   "litellm 9210: why does TTFT equal the latency?",
		call:    "calc --tokens 200 --elapsed 4 --ttft 4",
		settles: []string{"ttft-equals-elapsed", "Decode rate unknown", "output throughput 50 tokens/s"},
	},
	{
		asked:   "mlxcel 1592: 95,000 tokens/s?",
		call:    "read",
		pasted:  []string{`{"timings": {"prompt_n": 20, "prompt_ms": 4075.0, "predicted_n": 95, "predicted_ms": 1, "predicted_per_second": 95000}}`},
		settles: []string{"implausible-decode", "output throughput 23.307 tokens/s"},
	},
}

func serving(lines string) string {
	return "== Serving Benchmark Result ==\nSuccessful requests: 1\nBenchmark duration (s): 200.00\n" + lines
}

func TestPublicQuestionsAreSettled(t *testing.T) {
	for _, q := range questions {
		args := strings.Fields(q.call)
		for _, text := range q.pasted {
			args = append(args, file(t, text))
		}
		stdout, stderr, _ := run(t, "", args...)
		answer := strings.Join(strings.Fields(stdout), " ")
		for _, want := range q.settles {
			if !strings.Contains(answer, want) {
				t.Errorf("%s\nThe answer lacks %q:\n%s%s", q.asked, want, stdout, stderr)
			}
		}
	}
}
