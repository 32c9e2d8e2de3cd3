package read

import (
	"fmt"
	"strings"
	"testing"

	"tokenrate/app/internal/quantity"
	"tokenrate/metrics"
)

// markdown makes a table of rows that are written as "a | b; c | d".
func markdown(rows string) string {
	lines := strings.Split(rows, "; ")
	rule := strings.Repeat("|---", strings.Count(lines[0], "|")+1) + "|\n"
	return "| " + lines[0] + " |\n" + rule + "| " + strings.Join(lines[1:], " |\n| ") + " |\n"
}

// compared gives each result's amounts, its own settings and its warnings, or "" if the text is not read.
func compared(text string, ids ...metrics.ID) string {
	results, _ := Read(strings.NewReader(text))
	var all []string
	for _, o := range evaluate(results) {
		var parts []string
		for _, id := range ids {
			if value := o.Values[id]; value.Known() {
				parts = append(parts, quantity.Round(value.Amount))
			}
		}
		for _, s := range o.Read.Settings {
			if s.Name != "test" && s.Name+s.Text != "context0" {
				parts = append(parts, s.Name+":"+s.Text)
			}
		}
		all = append(all, strings.Join(append(parts, warningCodes(o)...), " "))
	}
	return strings.Join(all, "; ")
}

func TestTestsAsColumnsOrRows(t *testing.T) {
	for rows, want := range map[string]string{
		"ngl | tg128 (t/s) | PP 512 (t/s) | VRAM; 0 | 8.5 | 1,200 | 1 GB; 99 | **40** ⚠️ | ~3,400 | 9 GB": "8.5 1200 ngl:0; 40 3400 ngl:99",
		"Quant | pp512 | tg128; Q4 | 1.200,5 ± 3,0 | 20,5 ± 0,1; Q8 | — | OOM; Q5 | 900,0 | 16 (-22%)":    "20.5 1200.5 quant:Q4 left-out; 16 900 quant:Q5",
		"pp512 | tg128 | pp512 @ d4096 | tg128@d4096 | tg128@16k; 500 | 50 | 400 | 40 | 25":               "50 500; 40 400 context:4096; 25 context:16k",
		"depth | pp2048 | tg32; 8 192 | 900.0 | 30.0":                                                     "30 900 context:8192",
		"GPU | tg128 before | tg128 after | tg128 speedup | tg128 (ms); M1 Max | 20 | 25 | 1.25 | 40":     "20 config:before gpu:M1 Max left-out; 25 config:after gpu:M1 Max left-out",
		"Mode | tg128 | tg128 hunch; a | 20 | 7":                                                          "20 mode:a; 7 config:hunch mode:a",
		"Mode | tg128; a | 20; b | 30–35; c | 1.2K; Average | 25; gain | 1.5":                             "20 mode:a left-out; 1200 mode:c",
		"--n-cpu-moe | tg128; - | 20; 10 | 12.5":                                                          "20; 12.5 n-cpu-moe:10",
		"Config | Run | tg128; [CPU](https://example.com/a) | cold | 20; CPU | warm | 25":                 "20 config:CPU, cold; 25 config:CPU, warm",
		"Test | Low power | Peak VRAM (GB); pp512 | 22 343 | 9.5; tg128 | 20 | 9.1":                       "20 22343 config:Low power",
		"Host | tg128; box | 20; lab | 25":                                                                "20 host:host 1; 25 host:host 2",

		"Test | 3090 | 4090; pp512 | 4000 ± 9 | 9000 ± 9; tg128 | 125 ± 1 | 160 ± 1":                   "125 4000 config:3090; 160 9000 config:4090",
		"Model | Test | old | new | 加速; A | pp512 | 100 | 200 | 2.00;  | tg128 | 10 | 15 | 1.50":       "10 100 config:old model:A; 15 200 config:new model:A",
		"test | fa | t/s (main) | t/s (PR) | Δ; tg128 | 1 | 20.00 | 25.00 | 5.00":                      "20 config:main fa:1; 25 config:PR fa:1",
		"Test | CUDA | Power (W) | ub; prefill pp512 | 900 | 300 | 512; decode tg128 | 50 | 200 | 512": "50 900 config:CUDA ub:512",
		"Test | Run 1 | Run 2 | Mean | SD; tg128 | 20 | 25 | 22.5 | 3.5":                               "20; 25",
		"Test | pp t/s | tg t/s; pp512+tg128 | 512 | 40":                                               "40 512 Test:pp512+tg128",
		"Test | a; tg128 | 20; tg128 | 40":                                                             "20 config:a section:part 1; 40 config:a section:part 2",

		// Each of these could be read in more than one way.
		"Chip | pp512 | tg128; A | 1,380 | 24": "",
		"Model | tg128 (c10); A | 300.0 ± 2.0": "",
		"Users | tg128; 4 | 120.0":             "",
		"Model | pp512 / tg128; A | 900 / 40":  "",
	} {
		if got := compared(markdown(rows), metrics.DecodeRate, metrics.PromptRate); got != want {
			t.Errorf("got  %s\nwant %s\nfrom\n%s", got, want, markdown(rows))
		}
	}
}

func TestServingLabelsAsColumnsOrRows(t *testing.T) {
	const throughput = "Output token throughput (tok/s)"
	for rows, want := range map[string]string{
		"Metric | Concurrency 8 | c=16; " + throughput + " | 1,000.50 | 1,600.00; **Latency** |  | ; Mean TTFT (ms) | 250.00 | 1,500": "1000.5 0.25 concurrency:8; 1600 1.5 concurrency:16",
		"Metric | Value; " + throughput + " | **400.00**; Mean TTFT | 1.5 s; Mean TPOT (ms) | 20.00":                                  "400 1.5 50",
		"Metric | Before | After | Gap; output_throughput | 400 | 500 | +100; mean_ttft_ms | 250 | 200 | -50":                         "400 0.25 config:Before; 500 0.2 config:After",
		"Metric | A; Concurrency | 7.95; Max request concurrency | 8; " + throughput + " | 400":                                       "400 config:A concurrency:8",
		"RPS | Median TTFT (ms) | " + throughput + " | Notes; 1 | 90.0 | 200.0 | fine; inf | 900.0 | 800.0 | full":                    "200 request_rate:1; 800 request_rate:inf",
		"Config | Output tok/s | Mean TTFT (ms) | Mean TPOT (ms); TP1 | 1,400 | 1,250 | 40.0":                                         "1400 1.25 25 config:TP1",
		"Config | " + throughput + " | TTFT (ms) | TPOT (ms); a | 400.0 | 250.0 | 20.0":                                               "400 config:a left-out",
		"Config | Output tok/s | Mean TTFT (ms); a | 400.0 | 250.0":                                                                   "400 0.25 config:a assumed",

		"Metric | A | B; Output token throughput (tok/s/GPU) | 50.0 | 60.0": "",
		"Config | Output tok/s | Avg TTFT (s); a | 400.0 | 0.25":            "",
	} {
		if got := compared(markdown(rows), metrics.OutputThroughput, metrics.TTFT, metrics.DecodeRate); got != want {
			t.Errorf("got  %s\nwant %s\nfrom\n%s", got, want, markdown(rows))
		}
	}
}

func TestOllamaLabelsAsColumnsOrRows(t *testing.T) {
	checkResults(t, markdown("Metric | small; total duration | 1m0.5s; eval count | 101 token(s); eval duration | 500ms; eval rate | 202.00 tokens/s"),
		"ollama tokens=101 elapsed=60.5 ttft~60 decode_rate~200")
	const slow = "Run | Model | Eval Rate; 1 | big | 1.00 Tokens/s; 2 | big | 1.00 Tokens/s; 3 | big | 1.00 Tokens/s; Average of 3 runs |  | 1.00 Tokens/s"
	if got, want := compared(markdown(slow), metrics.DecodeRate), "1 model:big left-out; 1 model:big; 1 model:big"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRequestsOfATableKeepTheirConditions(t *testing.T) {
	results := mustRead(t, markdown("System | Threads | Model | Eval Rate; Pi 5 | 4 | small | 4.00; Mac | 8 | small | 40.00"))
	for i, want := range []string{"4", "8"} {
		if r := results[i]; r.Settings.Get("threads") != want || r.Headings != nil {
			t.Errorf("row %d has the settings %v and the headings %q", i+1, r.Settings, r.Headings)
		}
	}
}

func TestComparisonsInOtherFrames(t *testing.T) {
	const want = "20 build:a; 25 build:b"
	for _, text := range []string{
		"Build\tpp512\ttg128\na\t500\t20\nb\t600\t25\n",
		"Build,pp512,tg128\na,500,20\nb,600,25\n",
		"Build | pp512 | tg128\n--- | --- | ---\na | 500 | 20\nb | 600 | 25\n",
		"+-------+-------+\n| Build | tg128 |\n+-------+-------+\n| a     | 20    |\n+-------+-------+\n| b     | 25    |\n+-------+-------+\n",
		markdown("Build | tg128; a | 20") + "|---|---|\n| b | 25 |\n",
		markdown("Build | tg128; a | 20") + "\n" + markdown("Build | Watts; a | 300") + "\n" + markdown("Build | tg128; b | 25"),
	} {
		if got := compared(text, metrics.DecodeRate); got != want {
			t.Errorf("got %s, want %s, from\n%s", got, want, text)
		}
	}
}

func TestGuideLLMConsoleTakesNoMedianForAMean(t *testing.T) {
	const sweep = `| Benchmark | TTFT      || ITL       ||
| Strategy  | ms        || ms        ||
|           | Mdn | p95  | Mdn  | p95  |
|-----------|-----|------|------|------|
| constant  | 50.0 | 90.0 | 20.0 | 21.0 |
| constant  | 80.0 | 99.0 | 25.0 | 31.0 |

Server Throughput Statistics
| Benchmark | Output Tokens ||
| Strategy  | Per Sec       ||
|           | Mdn   | Mean   |
|-----------|-------|--------|
| constant  | 90.0  | 100.0  |
| constant  | 150.0 | 200.0  |
`
	checkResults(t, sweep, "guidellm output_throughput~100 ttft? decode_rate? printed_weighted_median_itl=20", "guidellm output_throughput~200 printed_weighted_median_itl=25")
	if got, want := compared(sweep+"\n"+sweep), "strategy:constant benchmark:1; strategy:constant benchmark:2"; got != want+"; "+want {
		t.Errorf("two reports give %s, want %s twice", got, want)
	}
}

func TestGuideLLMConsoleDurationIsNotAlwaysTheWallTime(t *testing.T) {
	early, tables := sample(t, "guidellm-early.txt"), sample(t, "guidellm-tables.txt")
	checkResults(t, strings.Replace(early, "40|   0|", "40|   5|", 1), "guidellm elapsed? output_throughput~202 !left-out")
	checkResults(t, strings.Replace(early, "  20.0|   40", "  24.0|   40", 1), "guidellm elapsed? output_throughput~202")
	checkResults(t, strings.Replace(tables, "25.0 | 0.0", "25.0 | 5.0", 1), "guidellm elapsed? output_throughput~40.4")
}

func TestOddRowsAreNotLost(t *testing.T) {
	const sweep = "label,completed,duration,total_output_tokens,output_throughput\n%s,2,2.5,200,80.0\nplain,2,5.0,200,40.0\n"
	for _, label := range []string{"a\tb", "a;b", "a|b", "\"a\tb\"", "\"a\nb\"", "\"a,\n\nb\""} {
		for _, delimiter := range []string{",", ";"} {
			text := fmt.Sprintf(strings.ReplaceAll(sweep, ",", delimiter), strings.ReplaceAll(label, delimiter, " "))
			if got := mustRead(t, text); len(got) != 2 || got[0].Amount(metrics.Elapsed).Float() != 2.5 || got[0].Tool.Source != "vllm" {
				t.Errorf("want vLLM's two runs, the first of 2.5 s, from\n%s\ngot %s", text, links(text))
			}
		}
	}
	const remarked = "| Backend | tg128 (t/s) | as measured on a quiet afternoon\n|---|---|\n| CPU | 12.5 |\n"
	if got := compared(remarked, metrics.DecodeRate); got != "12.5 backend:CPU" {
		t.Errorf("a remark after the header gives %q", got)
	}
}

func TestACellIsNoConsole(t *testing.T) {
	const table = "| Case | Stock | Tuned |\n|---|---|---|\n" +
		"| Chat | Sum: 900<br>Mean TPOT(ms): 21.50 | Sum: 990<br>Mean TPOT(ms): 19.25 |\n\n"
	console := sample(t, "vllm.txt")
	if got, want := links(table+console), links(console); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
