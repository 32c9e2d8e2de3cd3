package read

import (
	"strconv"
	"strings"
	"testing"
)

func TestNewerUsageObjects(t *testing.T) {
	for text, want := range map[string]string{
		`{"usageMetadata": {"promptTokenCount": 12, "totalTokenCount": 312, "thoughtsTokenCount": 300}}`:     "gemini tokens=300 hidden_tokens=300 !hidden-reasoning",
		`{"usageMetadata": {"promptTokenCount": 12, "responseTokenCount": 30, "totalTokenCount": 42}}`:       "gemini tokens=30 prompt_tokens=12",
		`usage=Usage(total_input_tokens=5, total_output_tokens=20, total_thought_tokens=0, total_tokens=25)`: "gemini tokens=20 hidden_tokens?",
	} {
		checkResults(t, text, want)
	}
	const totals = `{"stats": {"total_input_tokens": 900, "total_output_tokens": 500, "total_thought_tokens": 100, "total_tokens": 1500}}`
	if results, err := Read(strings.NewReader(totals)); err == nil {
		t.Errorf("a script's totals are read as %v", results[0])
	}
}

func TestRustPrintsAReplyOnManyLines(t *testing.T) {
	checkResults(t, `ChatCompletionResponse {
    choices: [
        Choice {
            message: ResponseMessage {
                content: Some(
                    "eval rate: 9 tokens/s",
                ),
            },
        },
    ],
    model: "small",
    usage: Usage {
        completion_tokens: 41,
        prompt_tokens: 10,
        avg_compl_tok_per_sec: 20.5,
        total_time_sec: 2.25,
        total_completion_time_sec: 2.0,
    },
}
`, "mistralrs tokens=41 ttft~0.25 decode_rate~20")
}

func TestJSONThatWasCopiedOutOfAString(t *testing.T) {
	for _, name := range []string{"llama-cpp.json", "ollama.json", "vllm.json"} {
		quoted := strconv.Quote(sample(t, name))
		if got, want := links("body: "+quoted[1:len(quoted)-1]+"\n"), links(sample(t, name)); got != want {
			t.Errorf("%s gives\n%s\nwant\n%s", name, got, want)
		}
		if _, err := Read(strings.NewReader(`{"reply": ` + quoted + "}")); err == nil {
			t.Errorf("%s is read inside a string", name)
		}
	}
}

func TestServingSummaryWithOnlyItsLatencies(t *testing.T) {
	const summary = `{"duration": 4, "completed": 2, "total_output_tokens": 200, "output_throughput": 50, "latencies": `
	checkResults(t, summary+"[1.0, 0.0, 3.0]}", "vllm latency=2 concurrency=1")
	checkResults(t, summary+"[1.0]}", "vllm latency?")
	if got := mustRead(t, summary+"[1.0, 3.0]}")[0].Distribution("latency").Figure("max"); !got.Is(3) {
		t.Errorf("the longest latency is %v, want 3", got.Float())
	}
}

func TestSweepSummaryKeepsWhatWasSwept(t *testing.T) {
	long := strings.Replace(sample(t, "vllm-sweep.csv"), "[2.5, ", "["+strings.Repeat("2.5, ", 2000), 1)
	const want = "model:small;concurrency:2;num_prompts:2;max_num_seqs:16"
	if got := mustRead(t, long)[0].Settings.Spell(""); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSweepSummaryHasNoRunOfTotals(t *testing.T) {
	const total = "Total,,4,4,7.5,4,200,404,1.2,121.2,,0,17,2250.00,40.00\n"
	runs := samples["vllm-sweep.csv"]
	checkResults(t, sample(t, "vllm-sweep.csv")+total, runs[0], runs[1]+" !left-out")
}
