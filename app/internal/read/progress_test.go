package read

import (
	"fmt"
	"strings"
	"testing"
)

func TestProgressLinesStandInForMissingTimings(t *testing.T) {
	line := func(task int, rest string) string {
		return fmt.Sprintf("slot print_timing: id  0 | task %d | %s\n", task, rest)
	}
	progress := func(task, tokens int) string {
		return line(task, fmt.Sprintf("n_decoded = %d, tg = 25.00 t/s", tokens))
	}
	const (
		timings    = "prompt eval time = 500.00 ms / 20 tokens\n eval time = 12000.00 ms / 301 tokens\n total time = 12500.00 ms\n"
		reply      = `{"timings": {"prompt_n": 20, "prompt_ms": 500, "predicted_n": 301, "predicted_ms": 12000}}` + "\n"
		prompt     = "prompt processing, n_tokens = 4096, progress = 0.50, t = 8.00 s / 512.00 tokens per second"
		finished   = "llama-cpp tokens=301 elapsed=12.5"
		unfinished = "llama-cpp tokens=200 decode_rate~24.875 !left-out" // 199 gaps in 200 / 25 s
	)
	for name, c := range map[string]struct {
		log  string
		want []string
	}{
		"the last line counts": {progress(1, 100) + progress(1, 200), []string{unfinished}},
		"finished":             {progress(1, 200) + line(1, "") + timings, []string{finished}},
		"timings with no task": {progress(1, 200) + "\nand at the end:\n" + timings, []string{finished}},
		"timings in the reply": {progress(1, 200) + reply, []string{finished}},
		"two slots":            {progress(1, 100) + progress(2, 100) + progress(1, 200) + line(2, "") + timings, []string{unfinished, finished}},
		"cancelled":            {progress(1, 200) + line(1, "stop processing: n_tokens = 230, truncated = 0"), []string{unfinished}},
		"a task's number again": {
			progress(0, 200) + progress(0, 100) + line(0, "") + timings + progress(0, 400),
			[]string{unfinished, finished, "llama-cpp tokens=400 !left-out"},
		},
		"only the prompt":          {line(1, prompt), []string{"llama-cpp prompt_rate~512 tokens? decode_rate? !left-out"}},
		"prompt and reply":         {line(1, prompt) + progress(1, 200), []string{"llama-cpp tokens=200 prompt_rate~512 ttft? !left-out"}},
		"a prompt that is cut off": {line(1, "") + timings + line(2, prompt), []string{finished}},
	} {
		t.Run(name, func(t *testing.T) { checkResults(t, c.log, c.want...) })
	}
	if results := mustRead(t, progress(1, 100)+progress(2, 150)+progress(1, 200)); !results[0].Overlapped || !results[1].Overlapped {
		t.Error("requests whose progress lines alternate are not marked as overlapped")
	}
}

func TestProgressBarCountsOnceItIsFull(t *testing.T) {
	bar := func(done int, times string, rate float64) string {
		return fmt.Sprintf("\rProcessed prompts: 50%%|██▌  | %d/8 [%s, est. speed input: 9.00 toks/s, output: %.2f toks/s]", done, times, rate)
	}
	run := bar(0, "00:00<?, ?it/s", 0) + bar(1, "01:01<07:00, 61.00s/it", 2) + bar(8, "01:04<00:00, 61.00s/it", 16)
	closed := bar(8, "01:04<00:00,  8.00s/it", 16) + "\n"
	checkResults(t, run, "vllm requests=8 output_throughput=16 elapsed?")
	checkResults(t, run+closed, "vllm requests=8 output_throughput=16 elapsed~64")
	checkResults(t, closed+bar(8, "00:32<00:00,  4.00s/it", 32), "vllm output_throughput=16", "vllm output_throughput=32")
	checkResults(t, closed+sample(t, "vllm-throughput.txt"), samples["vllm-throughput.txt"]...)
	checkResults(t, "Processed prompts: 100%|███| 4/4 [00:02<00:00,  2.00it/s, Generation Speed: 32.00 toks/s]\n", "vllm output_throughput=32 elapsed~2")
	if got := links(bar(1, "01:01<07:00, 61.00s/it", 2)); !strings.Contains(got, "not full") {
		t.Errorf("an unfinished bar gives %s", got)
	}
}

func TestLogGivesOneUsersRateFromSteadyIntervals(t *testing.T) {
	vllm := func(prompt, rate float64, running int) string {
		return fmt.Sprintf("Avg prompt throughput: %.1f tokens/s, Avg generation throughput: %.1f tokens/s, Running: %d reqs\n", prompt, rate, running)
	}
	decode := func(rate float64, running int) string {
		return fmt.Sprintf("Decode batch. #running-req: %d, gen throughput (token/s): %.2f, #queue-req: 0\n", running, rate)
	}
	const prefill = "Prefill batch. #new-seq: 1, #running-req: 3, #queue-req: 0\n"
	for name, c := range map[string][2]string{
		"one user":           {vllm(90, 20, 1) + vllm(0, 50, 1) + vllm(0, 10, 0), "vllm decode_rate~50"},
		"a request ends":     {vllm(0, 80, 2) + vllm(0, 80, 2) + vllm(0, 70, 1), "vllm decode_rate~40"},
		"a busy server":      {vllm(90, 300, 9) + vllm(90, 200, 2) + vllm(0, 100, 2), "vllm decode_rate?"},
		"one line":           {vllm(0, 50, 1), "vllm decode_rate?"},
		"no two lines agree": {vllm(0, 90, 2) + vllm(0, 70, 1), "vllm decode_rate?"},
		"two API servers":    {prefix("(ApiServer_0 pid=7) ")(vllm(0, 40, 2) + vllm(0, 40, 2)), "vllm decode_rate?"},
		"falling":            {decode(120, 4) + decode(80, 4), "sglang decode_rate~25 printed_lowest_throughput=80"},
		"a prompt between":   {decode(120, 4) + decode(120, 4) + prefill + decode(60, 4), "sglang decode_rate~30"},
	} {
		t.Run(name, func(t *testing.T) { checkResults(t, c[0], c[1]+" !logging-window") })
	}
}
