package metrics_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"tokenrate/metrics"
)

func TestMeansThatCannotBeTrue(t *testing.T) {
	for _, test := range []struct {
		requests     int64
		itl, latency time.Duration
		seen         string
	}{
		{1, 100 * ms, 0, "takes 20 requests at once, but the run has 1"},
		{10, 3000 * ms, 2000 * ms, "longer than a whole request"},
		{10, 0, 2500 * time.Microsecond, "over 10,000 tokens/s"},
		{10, 40 * ms, 500 * ms, "does not fit"},
		{1, 4 * ms, 5000 * ms, ""},
		{10, 45 * ms, 5000 * ms, ""},
		{500, 1000 * ms, 2000 * ms, ""}, // two tokens each
	} {
		run := metrics.Totals{Tokens: 1000, Wall: 5 * time.Second, Requests: test.requests, MeanITL: test.itl, MeanLatency: test.latency}
		result := metrics.Calculate(run.Measurement())
		at := slices.IndexFunc(result.Warnings, func(w metrics.Warning) bool { return w.Code == "inconsistent" })
		if at >= 0 != (test.seen != "") || at >= 0 && !strings.Contains(result.Warnings[at].Message, test.seen) {
			t.Errorf("%+v gives %v, want %q", run, result.Warnings, test.seen)
		}
		if note := result.Values[metrics.Concurrency].Note; test.requests == 1 && strings.Contains(note, "at once") {
			t.Errorf("one request has the note %q", note)
		}
	}
}

func TestAPromptStandsInForTheWait(t *testing.T) {
	m := metrics.Projection{Tokens: 501, TTFT: time.Second, DecodeRate: 50}.Measurement()
	m.Values[metrics.PromptRate] = metrics.Value{Amount: big.NewRat(500, 1)}
	if got := metrics.Calculate(m).Values[metrics.Elapsed].Amount; got.RatString() != "11" {
		t.Errorf("with a rate and no length it takes %v s, want 1 + 10", got)
	}
	m.Values[metrics.PromptTokens] = metrics.Value{Amount: big.NewRat(2000, 1)}
	if got := metrics.Calculate(m).Values[metrics.Elapsed].Amount; got.RatString() != "14" {
		t.Errorf("it takes %v s, want 4 + 10", got)
	}
}
