package summary_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
)

func TestNames(t *testing.T) {
	// Each file is a path, with its concurrency after an @.
	for files, want := range map[string]string{
		"/home/me/tp2-c1.json@1 /home/me/tp2-c2.json@2 /home/me/dp2-c1.json@1 /home/me/dp2-c2.json@2": "tp2: 1 2; dp2: 1 2",
		"tp1-c1@1 tp1-c2@2 tp2-c1@1 tp2-c2@2":                                 "tp1: 1 2; tp2: 1 2",
		"a-2P-2C/out.json@2 a-2P-4C/out.json@4 a-4P-4C/out.json@4":            "2P: 2 4; 4P: 4",
		"fp8/users=1k.txt@1000 fp8/users=512.txt@512 bf16/users=1k.txt@1000":  "fp8: 512 1000; bf16: 1000",
		"old/run1.json@8 old/run2.json@8 new/run_1.json@8 new/trial=2.json@8": "old: –×2; new: –×2",
		"before1.txt@8 before2.txt@8 after-1.txt@8 after-2.txt@8":             "before: –×2; after: –×2",
		"x/a-1@8 x/a-2@8 x/a-3@8 x/b-1@8 x/b-2@8 x/b-3@8":                     "a: –×3; b: –×3",
		"gpus-1@8 gpus-2@8":            "gpus-1: –; gpus-2: –",
		"tp-2@8 tp-4@8 tp-8@8":         "tp-2: –; tp-4: –; tp-8: –",
		"v1.json@8 v2.json@8 v3.txt@8": "v1: –; v2: –; v3: –",
		"20260427-104816-gpu/r.json@8 2026-04-28T09:00:01Z-gpu/r.json@8 1777286896-tpu/r.json@8": "gpu: –×2; tpu: –",
		"a-20260427-16@16 a-20260428-32@32 b-20260427-16@16":                                     "a: 16 32; b: 16",
		"secret/rocm-7.1/log.txt@8 secret/rocm-7.1-patched/log.txt@8":                            "rocm-7.1: –; rocm-7.1-patched: –",
		"secret/a.txt@8 secret/old/a.txt@8":                                                      "vLLM: –; old: –",
	} {
		var sources []*summary.Source
		for i, entry := range strings.Fields(files) {
			path, users, _ := strings.Cut(entry, "@")
			sources = append(sources, file(path, run(t, float64(100+i), "concurrency:"+users)))
		}
		equal(t, files, shape(collect(sources...).Summarise()), want)
	}
}

func TestHeadingsNameWhatOneInputHolds(t *testing.T) {
	var results []*result.Result
	for i, heading := range []string{"Speed without FA", "Speed with FA, run 1", "Speed with FA, run 2"} {
		r := test(t, "context:0", fmt.Sprint("decode_rate=", 20+i))
		r.Headings, results = []string{heading}, append(results, r)
	}
	equal(t, "shape", shape(collect(file("", results...)).Summarise()), "without: –; with: –×2")
}

func TestASettingSplitsOnlyWhereItMust(t *testing.T) {
	for settings, want := range map[string]string{
		"concurrency:1;gpus:1 concurrency:2;gpus:2":                               "vLLM: 1 2",
		"concurrency:1;dataset:a concurrency:1;dataset:b concurrency:2;dataset:b": "a: 1; b: 1 2",
		"concurrency:1;num_prompts:5 concurrency:1;num_prompts:9 concurrency:2":   "vLLM: 1×2 2",
		"request_rate:inf request_rate:10 request_rate:2":                         "vLLM: 2 10 inf",
		"model:a;concurrency:1 model:b;concurrency:2":                             "a: 1; b: 2",
		"slots:4 slots:8":                    "vLLM: 4 8",
		"slots:4;cores:2 slots:8;cores:4":    "slots 4: –; slots 8: –",
		"build:7001 build:7002":              "build 7001: –; build 7002: –",
		"concurrency:1 concurrency:2 kind:x": "vLLM: 1 2 –",
	} {
		var results []*result.Result
		for i, own := range strings.Fields(settings) {
			results = append(results, run(t, float64(100+i), own))
		}
		equal(t, settings, shape(collect(file("all.jsonl", results...)).Summarise()), want)
	}
}

func TestWhatBeforeAndAfterDifferInIsNoX(t *testing.T) {
	s := collect(file("before.json", run(t, 100, "slots:4")), file("after.json", run(t, 110, "slots:8"))).Summarise()
	equal(t, "answer", s.Answer, "Against before, after's throughput is 10.0% higher (110 tokens/s against 100).")
}

func TestPromptAndGenerationMakeOnePoint(t *testing.T) {
	s := collect(
		file("a-prefill.md", test(t, "context:0;test:pp512", "prompt_rate=900"), test(t, "context:1024;test:pp512", "prompt_rate=800")),
		file("a-generation.md", test(t, "context:0;test:tg128", "decode_rate=50"), test(t, "context:1024;test:tg128", "decode_rate=40")),
	).Summarise()
	equal(t, "shape", shape(s), "llama-bench: 0 1024")
	equal(t, "prompt rate", s.Series[0].Points[1].Value(summary.PromptRate), 800)
	equal(t, "answer", s.Answer, "From a context of 0 to 1024 tokens, the decode rate falls by 20.0%, from 50.0 tokens/s to 40.0.")
}

func TestWhatComesLaterIsNoRepeatUnlessItIsNamedAlike(t *testing.T) {
	c := collect(file("", run(t, 100, "concurrency:1")))
	c.Add(file("", run(t, 150, "concurrency:2")))
	equal(t, "a sweep, paste by paste", shape(c.Summarise()), "vLLM: 1 2")

	c = collect(file("run1.json", run(t, 100, "")), file("run2.json", run(t, 101, "")))
	c.Add(file("run3.json", run(t, 102, "")))
	equal(t, "a further repeat", shape(c.Summarise()), "vLLM: –×3")

	c = collect(file("run1.json", run(t, 100, "")), file("run2.json", run(t, 101, "")))
	c.Add(file("run1.json", run(t, 90, "")), file("run2.json", run(t, 91, "")))
	equal(t, "another folder's files", shape(c.Summarise()), "vLLM 1: –×2; vLLM 2: –×2")
	c.Rename(c.Items, "same", true)
	equal(t, "once named alike", shape(c.Summarise()), "same: –×4")
}

func TestARunThatComesTwiceCountsOnce(t *testing.T) {
	first := func() *result.Result { return run(t, 100, "", "mean_ttft=217.272893&mean_itl=8.2045536") }
	second := func() *result.Result { return run(t, 125, "", "mean_ttft=39.3073163&mean_itl=8.0124449") }
	rounded := open(t, "mode=run&source=vllm&requests=100&mean_ttft=217.272893&mean_itl=8.2045536&derived=tokens,elapsed&tokens=10000&elapsed=99")
	s := collect(file("s/all.json", first(), second()), file("s/run0.json", first()), file("s/run1.json", second()), file("s/z.csv", rounded)).Summarise()
	equal(t, "shape", shape(s), "vLLM: –×2")
	equal(t, "throughput", s.Series[0].Points[0].Value(summary.Throughput), 112.5)
	says(t, s, "3 results that came twice", "unsteady")

	// Round figures may well recur.
	equal(t, "round runs", shape(collect(file("run1", run(t, 100, "")), file("run2", run(t, 100, ""))).Summarise()), "vLLM: –×2")
}

func TestChoices(t *testing.T) {
	c := collect(file("all", run(t, 100, "model:a;gpus:1;concurrency:1"), run(t, 200, "model:b;gpus:2;concurrency:1"), run(t, 300, "model:b;gpus:2;concurrency:2")))
	c.Choices = summary.Choices{X: "gpus", By: "concurrency"}
	equal(t, "shape", shape(c.Summarise()), "concurrency 1: 1 2; concurrency 2: 2")
	c.Choices = summary.Choices{By: "none"}
	says(t, c.Summarise(), "mixed-settings", "differ in model")

	c.Choices = summary.Choices{X: "color", By: "shoe", Metric: "ttft_p99", At: "p42", Baseline: "c"}
	var refused []string
	for _, problem := range c.Summarise().Problems {
		refused = append(refused, problem.Key)
	}
	equal(t, "refused", strings.Join(refused, " "), "x by metric at baseline")
}

func TestPathsSortAsPeopleWould(t *testing.T) {
	want := []string{"before/run2", "before/run10", "after/run1", "rocm-7/z", "rocm-7-pr/a"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, summary.ComparePaths); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
