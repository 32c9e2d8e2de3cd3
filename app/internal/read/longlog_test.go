package read

import (
	"fmt"
	"strings"
	"testing"

	"tokenrate/app/internal/read/readtest"
	"tokenrate/metrics"
)

func longLog(t *testing.T, requests int) string {
	var log strings.Builder
	if err := readtest.WriteLlamaLog(&log, requests); err != nil {
		t.Fatal(err)
	}
	return log.String()
}

// What is remembered of one line's shape must be true of every later one.
func TestALongLogGivesWhatItsRequestsDoOneByOne(t *testing.T) {
	const requests, last = 1200, "all slots are idle\n"
	log := longLog(t, requests)
	startUp := strings.Join(strings.SplitAfterN(log, "\n", 3)[:2], "")
	var want []string
	for _, request := range strings.SplitAfter(log, last)[:requests] {
		want = append(want, links(startUp+request))
	}
	for _, noise := range []string{"CRLF", "compose", "colour"} {
		if links(noises[noise](log)) != strings.Join(want, "\n") {
			t.Errorf("with %s, the whole log gives other results", noise)
		}
	}
}

func TestAStrayBracketDoesNotTakeInALog(t *testing.T) {
	log := "llama_model_loader: - kv 3: tokenizer.chat_template str = {%- if tools ...\n" +
		strings.Repeat("slot update_slots: id  0 | task 7 | n_past = 9\n", 110_000) + longLog(t, 1)
	if results := mustRead(t, log); len(results) != 1 || !results[0].Has(metrics.Tokens) {
		t.Errorf("got %s", links(log))
	}
}

func TestPairsAmidALogKeepThoseBesideThem(t *testing.T) {
	chatter := strings.Repeat("worker says: step = 1\n", 100)
	const reply = "reply from model=small\nreply has total_duration=3000000000 eval_count=101 eval_duration=2000000000\n"
	results := mustRead(t, strings.Repeat(chatter+reply+chatter+"next up model=other\n", 3))
	if len(results) != 3 {
		t.Fatalf("got %d results", len(results))
	}
	for i, r := range results {
		if got := r.Settings.Get("model"); got != "small" {
			t.Errorf("result %d is of the model %q", i, got)
		}
	}
}

func TestEveryLogLineAmongRecordsIsCounted(t *testing.T) {
	const lines = 100
	records := sample(t, "records/table.jsonl")
	first, rest, _ := strings.Cut(records, "\n")
	text := first + "\n" + strings.Repeat("worker says: step = 1\n", lines) + rest
	if said := remarks(mustRead(t, text)[0]); !strings.Contains(said, fmt.Sprint("Could not use ", lines)) {
		t.Errorf("got %q", said)
	}
}

func TestAHeaderWithLongNamesIsNoSentence(t *testing.T) {
	const table = "note on how it was run, output tokens, latency (s)\nfirst, 10, 1\nsecond, 30, 3\n"
	const reply = "In short, the time that it takes depends on the model, the output tokens, and the latency.\n"
	if got, want := links(reply+table), links(table); got != want || len(mustRead(t, table)) == 0 {
		t.Errorf("got %s, want %s", got, want)
	}
}
