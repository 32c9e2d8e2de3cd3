package read_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"tokenrate/app/internal/quantity"
	"tokenrate/app/internal/read"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// values are in seconds. NaN stands for unknown.
type values map[metrics.ID]float64

var unknown = math.NaN()

// Every sample holds this run, some with one more request that failed:
//
//	start  TTFT  latency  tokens  ITL
//	0      0.5   2.5      101     2 / 100
//	1      0.25  2.25     51      2 / 50
//	2      0.75  2        126     1.25 / 125
var theRun = values{
	metrics.Tokens:   101 + 51 + 126,
	metrics.Requests: 3,
	metrics.Elapsed:  2 + 2,
	metrics.TTFT:     (0.5 + 0.25 + 0.75) / 3,
	metrics.ITL:      (0.02 + 0.04 + 0.01) / 3,
	metrics.Latency:  (2.5 + 2.25 + 2) / 3,
}

func (v values) with(id metrics.ID, value float64) values {
	changed := values{id: value}
	for other, value := range v {
		if other != id {
			changed[other] = value
		}
	}
	return changed
}

func sample(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/records/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func readOne(t *testing.T, text string) *result.Result {
	t.Helper()
	results, err := read.Read(strings.NewReader(text))
	if err != nil || len(results) != 1 {
		t.Fatalf("got %d results and error %v from\n%.2000s", len(results), err, text)
	}
	return results[0]
}

func checkValues(t *testing.T, r *result.Result, want values) {
	t.Helper()
	outcome := r.Evaluate()
	if len(outcome.Problems) > 0 {
		t.Errorf("problems: %v", outcome.Problems)
	}
	for id, want := range want {
		got := unknown
		if value := outcome.Values[id]; value.Known() {
			got = quantity.Float(value.Amount)
		}
		if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-10*want {
			t.Errorf("%s is %v, want %v; notes: %q", id, got, want, r.Notes)
		}
	}
}

func warns(r *result.Result, code string) bool {
	return slices.ContainsFunc(r.Evaluate().Warnings, func(w metrics.Warning) bool { return w.Code == code })
}

// checkFlags checks the two warnings that say that records are missing.
func checkFlags(t *testing.T, r *result.Result, want ...string) {
	t.Helper()
	for _, code := range []string{"cut-off", "skipped-rows"} {
		if got := warns(r, code); got != slices.Contains(want, code) {
			t.Errorf("warning %s: %v; notes: %q", code, got, r.Notes)
		}
	}
}

func checkNote(t *testing.T, r *result.Result, want string) {
	t.Helper()
	if said := fmt.Sprint(r.Notes, r.Warnings); !strings.Contains(said, want) {
		t.Errorf("%s lacks %q", said, want)
	}
}

func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}
