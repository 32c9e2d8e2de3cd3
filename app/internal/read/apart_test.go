package read

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tokenrate/app/internal/result"
)

// runWith is a line of vLLM's JSON with some more members. Each nth has figures of its own.
func runWith(nth int, members string) string {
	return fmt.Sprintf(`{%s, "duration": %d, "completed": 10, "total_input_tokens": 500, "total_output_tokens": 1000, `+
		`"mean_ttft_ms": 50, "mean_tpot_ms": 20}`+"\n", members, 10+nth)
}

func settingsOf(results []*result.Result) (spelt []string) {
	for _, r := range results {
		spelt = append(spelt, r.Settings.Spell(" "))
	}
	return spelt
}

func TestWhatIsNotShownStillTellsResultsApart(t *testing.T) {
	a, z := strings.Repeat("a", 50), strings.Repeat("z", 50)
	cut := a[:38] + "…" + z[:38]
	for _, c := range []struct{ one, other, wantOne, wantOther string }{
		{`"commit_id": "abc1234"`, `"commit_id": "def5678"`, "commit_id: abc1234", "commit_id: def5678"},
		{
			`"model_id": "/hidden/int4/last"`, `"model_id": "/hidden/fp16/last"`,
			"model: last; model folder: model folder 1", "model: last; model folder: model folder 2",
		},
		{`"model_id": "/hidden/a/small"`, `"model_id": "/hidden/b/large"`, "model: small", "model: large"},
		{`"model_id": "/hidden/a/small"`, `"model_id": "small"`, "model: small", "model: small"},
		{
			`"model_id": "` + a + "-4-" + z + `"`, `"model_id": "` + a + "-8-" + z + `"`,
			"model: " + cut + "; model variant: model variant 1", "model: " + cut + "; model variant: model variant 2",
		},
		{`"flags": "` + a + "-4-" + z + `"`, `"flags": "` + a + "-8-" + z + `"`, "flags: flags 1", "flags: flags 2"},
		{`"flags": ""`, `"flags": "` + a + z + `"`, "", "flags: flags 1"},
		{`"dataset_path": "/hidden/chat.json"`, `"dataset_path": "/hidden/code.json"`, "dataset_path: dataset_path 1", "dataset_path: dataset_path 2"},
		{`"date": "20260105-100000"`, `"date": "20260105-110000"`, "", ""},
		{`"run_id": "a1", "job_id": 7`, `"run_id": "b2", "job_id": 8`, "", ""},
		{`"experiment_id": "x-20260105-100000"`, `"experiment_id": "x-20260105-110000"`, "", ""},
		{`"result_file": "/hidden/1.json"`, `"result_file": "/hidden/2.json"`, "", ""},
		{`"server_log_path": "/hidden/1.log"`, `"server_log_path": "/hidden/2.log"`, "", ""},
	} {
		want := []string{c.wantOne, c.wantOne, c.wantOther}
		first, second := runWith(1, c.one)+runWith(2, c.one), runWith(3, c.other)
		if got := settingsOf(mustRead(t, first+second)); !slices.Equal(got, want) {
			t.Errorf("%s and %s in one input give %q, want %q", c.one, c.other, got, want)
		}
		joined := result.TellApart(result.TellApart(append(mustRead(t, first), mustRead(t, second)...)))
		if got := settingsOf(joined); !slices.Equal(got, want) {
			t.Errorf("%s and %s in two inputs give %q, want %q", c.one, c.other, got, want)
		}
		if got := links(first + second); strings.Contains(got, "hidden") {
			t.Errorf("a folder is in %s", got)
		}
	}
}
