package read

import (
	"strings"
	"testing"

	"tokenrate/app/internal/read/stream"
	"tokenrate/app/internal/read/text"
)

func TestARunCounterIsNoSetting(t *testing.T) {
	r := mustRead(t, strings.Replace(sample(t, "vllm.json"), "{", `{"run_number": 2, "trial": 1, "repeat_penalty": 1.1, `, 1))[0]
	if r.Settings.Get("run_number")+r.Settings.Get("trial") != "" || r.Settings.Get("repeat_penalty") != "1.1" {
		t.Errorf("got the settings %v", r.Settings)
	}
}

func TestMLXAveragesAreNoFurtherTrial(t *testing.T) {
	const benchmark = `Timing with prompt_tokens=500, generation_tokens=101, batch_size=1.
Trial 1:  prompt_tps=1000.000, generation_tps=50.500, peak_memory=2.500
Trial 2:  prompt_tps=2000.000, generation_tps=101.000, peak_memory=2.500
Averages: prompt_tps=1500.000, generation_tps=75.750, peak_memory=2.500
`
	checkResults(t, benchmark, "mlx-lm decode_rate~50", "mlx-lm decode_rate~100")
	lines := strings.SplitAfter(benchmark, "\n")
	checkResults(t, lines[0]+lines[3], "mlx-lm decode_rate~75")
}

func TestAListIsWantedByItsNameAndNotItsHash(t *testing.T) {
	const wanted, twin = "itls", "itn5"
	tools := newPass(MaxBytes).tools
	if text.Hash(wanted) != text.Hash(twin) || tools.Wants(wanted) != stream.Sums || tools.Wants(twin) != stream.Nothing {
		t.Errorf("%s (%d) is wanted as %v, and %s (%d) as %v", wanted, text.Hash(wanted), tools.Wants(wanted), twin, text.Hash(twin), tools.Wants(twin))
	}
}
