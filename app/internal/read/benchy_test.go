package read

import (
	"slices"
	"strings"
	"testing"

	"tokenrate/metrics"
)

const benchyCSV = `model,test_name,t_s_mean,t_s_std,t_s_req_mean,t_s_req_std,ttfr_mean,ttfr_std,est_ppt_mean,est_ppt_std,e2e_ttft_mean,e2e_ttft_std
small-3b,pp512 (c1),2560.0,10.0,,,230.0,3.0,200.0,3.0,240.0,3.0
small-3b,tg64 (c1),45.0,0.5,,,,,,,,
small-3b,pp512 @ d4096 (c2),1800.0,40.0,950.0,50.0,550.0,25.0,520.0,25.0,560.0,25.0
small-3b,tg64 @ d4096 (c2),74.0,1.5,38.0,1.0,,,,,,
`

func TestBenchyCSVGivesWhatItsJSONDoes(t *testing.T) {
	checkResults(t, benchyCSV, samples["llama-benchy.json"]...)
	checkNoise(t, benchyCSV)
	alone := &trial{T: t, whole: evaluate(mustRead(t, benchyCSV))}
	for end := range len(benchyCSV) {
		alone.check(benchyCSV[:end])
	}
}

func TestBenchyJSONKeepsItsSamplesAndSettings(t *testing.T) {
	r := mustRead(t, sample(t, "llama-benchy.json"))[1]
	if got, want := r.Settings.Spell(" "), "concurrency: 2; model: small-3b; context: 4096; test: tg64"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for key, want := range map[metrics.ID][]float64{
		metrics.DecodeRate: {37, 39, 39, 37}, metrics.OutputThroughput: {72.5, 75.5}, metrics.TTFT: {0.535, 0.585, 0.535, 0.585},
	} {
		var got []float64
		for _, n := range r.Figure(key).Spread.Samples {
			got = append(got, n.Float())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the samples %v, want %v", key, got, want)
		}
	}
}

func TestBenchySaysThatItsContextTestsAreLeftOut(t *testing.T) {
	for _, text := range []string{
		sample(t, "llama-benchy.md") + "| small-3b | ctx_tg @ d4096 (c1) | 41.00 ± 0.20 | 41.00 ± 0.20 | | |\n",
		benchyCSV + "small-3b,ctx_tg @ d4096 (c1),41.0,0.2,,,,,,,,\n",
		sample(t, "llama-benchy.json") + strings.ReplaceAll(sample(t, "llama-benchy.json"), "false", "true"),
	} {
		if results := mustRead(t, text); len(results) != 2 || !strings.Contains(remarks(results[1]), "ctx_tg tests") {
			t.Errorf("got %s from\n%s", links(text), text)
		}
	}
}
