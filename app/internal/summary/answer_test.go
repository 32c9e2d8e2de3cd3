package summary_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/result"
	"tokenrate/app/internal/summary"
	"tokenrate/metrics"
)

// sweep has a run for each p99 TTFT, at 1, 2, 4… users, who get 100 tokens/s each.
func sweep(t testing.TB, name string, ttfts ...string) *summary.Source {
	source := file(name)
	for i, ttft := range ttfts {
		source.Results = append(source.Results, run(t, float64(int(100)<<i), fmt.Sprint("concurrency:", 1<<i), ttft))
	}
	return source
}

func TestCapacity(t *testing.T) {
	for ttfts, want := range map[string]string{
		"ttft_p99=0.1 ttft_p99=0.5 ttft_p99=0.6":  "vLLM holds 2 users at 200 tokens/s.",
		"ttft_p99=0.1 ttft_p99=0.9 ttft_p99=0.2":  "vLLM holds 1 user at 100 tokens/s.",
		"ttft_p99=0.1 ttft_p99=0.2":               "vLLM holds 2 users at 200 tokens/s (the highest tried).",
		"ttft_p99=0.1 ttft_p99=0.2&failed=2":      "vLLM holds 1 user at 100 tokens/s.",
		"ttft_p99=0.1 ttft_p99=0.2&failed=1":      "vLLM holds 2 users at 200 tokens/s (the highest tried).",
		"ttft_p99=0.1 ttft_p95=0.2":               "vLLM holds 1 user at 100 tokens/s (the next cannot be checked).",
		"ttft_p99=0.7 ttft_p99=0.2":               "vLLM fails already at 1 user.",
		"mean_ttft=5&ttft_p50=0.005 mean_ttft=10": "cannot be checked for vLLM: the results have no p99 time to first token.",
	} {
		c := collect(sweep(t, "a", strings.Fields(ttfts)...))
		c.Choose("limit_ttft", "500")
		if answer := c.Summarise().Answer; !strings.HasSuffix(answer, want) {
			t.Errorf("%s: %s\nwant it to end: %s", ttfts, answer, want)
		}
	}
}

func TestTheMeanHoldsMoreThanTheTail(t *testing.T) {
	c := collect(
		sweep(t, "a", "mean_ttft=100&ttft_p99=0.4", "mean_ttft=200&ttft_p99=0.8", "mean_ttft=600&ttft_p99=2"),
		sweep(t, "b", "mean_ttft=100&ttft_p99=0.2", "mean_ttft=200&ttft_p99=0.4", "mean_ttft=400&ttft_p99=1"),
	)
	c.Choose("limit_ttft", "0.5 s")
	equal(t, "at p99", c.Summarise().Answer, "With p99 time to first token under 500 ms, b holds 2 users at 200 tokens/s, and a 1 at 100.")
	c.Choose("at", "mean")
	equal(t, "at the mean", c.Summarise().Answer,
		"With mean time to first token under 500 ms, b holds 4 users at 400 tokens/s (the highest tried), and a 2 at 200.")
}

func repeats(t testing.TB, name string, throughputs ...float64) (sources []*summary.Source) {
	for i, throughput := range throughputs {
		sources = append(sources, file(fmt.Sprintf("%s/run%d.json", name, i), run(t, throughput, "")))
	}
	return sources
}

func TestTheGate(t *testing.T) {
	for _, c := range []struct {
		after   []float64
		allowed float64
		fails   bool
	}{
		{[]float64{96, 97, 98}, 2, true},
		{[]float64{96, 97, 98}, 4, false},
		{[]float64{80, 95, 110}, 2, false}, // unclear
		{[]float64{97}, 2, true},
		{[]float64{120, 121, 122}, 0, false},
	} {
		s := collect(append(repeats(t, "before", 99, 100, 101), repeats(t, "after", c.after...)...)...).Summarise()
		if worse, err := s.WorseBy(c.allowed); err != nil || (worse != nil) != c.fails {
			t.Errorf("%v within %v%%: %+v, %v", c.after, c.allowed, worse, err)
		}
	}
	if _, err := collect(repeats(t, "before", 99, 100)...).Summarise().WorseBy(2); err == nil {
		t.Error("one series passed the gate")
	}
	// The margin is 2.776 × √(2/3), from a table of t.
	equal(t, "answer", collect(append(repeats(t, "before", 99, 100, 101), repeats(t, "after", 96, 97, 98)...)...).Summarise().Answer,
		"after is worse than before: its throughput is 3.0% lower (97.0 tokens/s against 100; 95% interval −5.3% to −0.7%).")
}

func TestAToolsOwnSamples(t *testing.T) {
	row := func(rate, spread string) *result.Result {
		return test(t, "context:0", "decode_rate="+rate+"&printed_decode_rate="+rate+"&"+spread)
	}
	s := collect(file("a", row("100", "samples_decode_rate=99,100,101")), file("b", row("97", "samples_decode_rate=96,97,98"))).Summarise()
	says(t, s, "b is worse than a", "−5.3% to −0.7%", "understate the noise")
	s = collect(file("a", row("100", "sd_decode_rate=1")), file("b", row("97", "sd_decode_rate=1"))).Summarise()
	equal(t, "with an unknown count", s.Changes()[0].Verdict, metrics.Unrepeated)
}

func TestEachModelAndWorkloadHasItsBaseline(t *testing.T) {
	long := func(throughput float64) *result.Result {
		return open(t, "mode=run&source=vllm&requests=10&tokens=10000&elapsed=%v", 10000/throughput)
	}
	for want, sources := range map[string][]*summary.Source{
		"new-short/old-short new-long/old-long": {
			file("old-short", run(t, 100, "")), file("old-long", long(200)), file("new-short", run(t, 110, "")), file("new-long", long(210)),
		},
		"new-a/old-a new-b/old-b": {
			file("old-a", run(t, 100, "model:a")), file("new-a", run(t, 101, "model:a")), file("old-b", run(t, 102, "model:b")), file("new-b", run(t, 103, "model:b")),
		},
		"b/a c/a": {file("a", run(t, 100, "model:a")), file("b", run(t, 101, "model:b")), file("c", run(t, 102, "model:c"))},
	} {
		pairs := func(c *summary.Collection) string {
			var all []string
			for _, change := range c.Summarise().Changes() {
				all = append(all, change.Series.Name+"/"+change.Series.Baseline.Name)
			}
			return strings.Join(all, " ")
		}
		c := collect(sources...)
		equal(t, "pairs", pairs(c), want)
		if c.Choices.Baseline = "new"; strings.Contains(want, "new") {
			equal(t, "against new", pairs(c), strings.NewReplacer("new", "old", "old", "new").Replace(want))
		}
	}
}

func TestTheUnlikeAreNotRanked(t *testing.T) {
	for name, other := range map[string]*result.Result{
		"replies": open(t, "mode=run&source=vllm&requests=10&tokens=10000&elapsed=5&mean_itl=10&settings=concurrency:4"),
		"prompts": run(t, 500, "concurrency:4", "mean_itl=10&prompt_tokens=8000"),
		"request": request(t, 100, 50),
	} {
		c := collect(file("a", run(t, 100, "concurrency:4", "mean_itl=20&prompt_tokens=100")), file("b", other))
		c.Choose("metric", "output_throughput")
		s := c.Summarise()
		says(t, s, "not-comparable", "no winner is named")
		equal(t, name+": changes in throughput", len(s.Changes()), 0)
		c.Choose("metric", "decode_rate")
		if change := c.Summarise().Changes()[0]; change.Verdict != metrics.Unranked || math.Abs(change.Percent-100) > 1e-6 {
			t.Errorf("%s: %+v", name, change)
		}
	}
}

func TestThePrintedChangeStandsOnlyWhereItDiffers(t *testing.T) {
	for printed, want := range map[string]bool{"70": true, "55": false} {
		s := collect(file("a", open(t, "source=ollama&decode_rate=50&printed_decode_rate=50")), file("b", open(t, "source=ollama&decode_rate=55&printed_decode_rate=%s", printed))).Summarise()
		equal(t, s.Answer, strings.Contains(s.Answer, "+40.0% as the tools printed it"), want)
	}
}

func logOf(t testing.TB) *summary.Source {
	source := file("server.log")
	for i := range 15 { // 50, 49 … 36 tokens/s, five at each context
		source.Results = append(source.Results, request(t, float64(50-i), 1000<<(i/5*2)))
	}
	return source
}

func TestALog(t *testing.T) {
	source := logOf(t)
	source.Results[3].Overlapped = true
	c := collect(source)
	s := c.Summarise()
	equal(t, "shape", shape(s), "llama.cpp: 512–1023×5 2048–4095×5 8192–16383×5")
	equal(t, "answer", s.Answer, "The median decode rate of 15 requests is 43.0 tokens/s, in a range from 36.0 to 50.0. "+
		"1 of the 15 requests overlapped with others in parallel slots, which slows each of them. "+
		"From a context of about 1000 to 16000 tokens, the decode rate falls by 20.8%, from 48.0 tokens/s to 38.0.")
	c.Choose("x", "order")
	equal(t, "in order", shape(c.Summarise()), "llama.cpp: 1–5×5 6–10×5 11–15×5")
}

func TestAnEnginesLog(t *testing.T) {
	r := open(t, "mode=run&source=vllm&format=log&output_throughput=150")
	for i := range 400 {
		r.Course = append(r.Course, result.Moment{At: float64(10 * i), Throughput: float64(100 + 100*(i/200)), Running: math.NaN()})
	}
	s := collect(file("engine.log", r)).Summarise()
	says(t, s, "150 tokens/s on average", "from 100 to 200")
	equal(t, "x", s.X, summary.Time)
	equal(t, "points", len(s.Series[0].Points), 40)
}

// A log's requests take a quicker way than the calculator's, and must come to the same.
func TestPlainRequestsAgreeWithTheCalculator(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		r := open(t, "source=llama-cpp&tokens=%d&ttft=%.3f&elapsed=%.3f&prompt=%.3f&prompt_tokens=%d&cached_tokens=%d&%s",
			random.IntN(4), random.Float64(), 0.5+random.Float64(), random.Float64()/2, 2+random.IntN(2), random.IntN(3),
			[]string{"", "estimated=ttft&derived=elapsed", "estimated=prompt_tokens,cached_tokens"}[random.IntN(3)])
		it, o := collect(file("", r)).Items[0], r.Evaluate()
		for _, m := range []summary.Measure{summary.Throughput, summary.DecodeRate, summary.PromptRate, summary.TTFT, summary.ITL} {
			got, want := it.Figure(m), o.Values[m.ID()]
			if (got.N == 1) != want.Known() || want.Known() && (math.Abs(got.Value-quantity.Float(want.Amount)) > 1e-9*got.Value || got.Basis != want.Basis) {
				t.Fatalf("%s of %+v: %+v, want %+v", m.Key(), r.Values, got, want)
			}
		}
	}
}

func TestRound(t *testing.T) {
	for number, want := range map[float64]string{0: "0", 0.012345: "0.0123", 9.996: "10.0", 50: "50.0", 999.6: "1000", 2043.906: "2044", 123456: "123500"} {
		equal(t, "rounded", summary.Round(number), want)
	}
}
