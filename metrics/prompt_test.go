package metrics_test

import (
	"math/big"
	"slices"
	"testing"

	"tokenrate/metrics"
)

func calculateWhole(mode metrics.Mode, amounts map[metrics.ID]int64) metrics.Result {
	values := map[metrics.ID]metrics.Value{}
	for id, amount := range amounts {
		values[id] = metrics.Value{Amount: big.NewRat(amount, 1)}
	}
	return metrics.Calculate(metrics.Measurement{Mode: mode, Values: values})
}

func TestPromptRateCountsOnlyWhatWasProcessed(t *testing.T) {
	amounts := map[metrics.ID]int64{metrics.Tokens: 101, metrics.Elapsed: 5, metrics.TTFT: 3, metrics.PromptTokens: 1000, metrics.Prompt: 2}
	if rate := calculateWhole(metrics.Single, amounts).Values[metrics.PromptRate]; rate.Amount.RatString() != "500" || rate.Basis != metrics.Estimated {
		t.Errorf("with the cache unknown, got %+v", rate)
	}
	amounts[metrics.CachedTokens] = 600
	values := calculateWhole(metrics.Single, amounts).Values
	if rate := values[metrics.PromptRate]; rate.Amount.RatString() != "200" || rate.Basis != metrics.Derived {
		t.Errorf("with 600 cached, got %+v", rate)
	}
	if values[metrics.OutputThroughput].Amount.RatString() != "101/5" || values[metrics.DecodeRate].Amount.RatString() != "50" {
		t.Errorf("the prompt entered an output figure: %+v", values)
	}
	amounts[metrics.CachedTokens] = 1001
	if r := calculateWhole(metrics.Single, amounts); len(r.Errors) != 1 || r.Values[metrics.PromptRate].Known() {
		t.Errorf("more cached tokens than there are gave %+v", r)
	}
}

func TestAMetricKnowsWhatItRestsOn(t *testing.T) {
	if got := metrics.Concurrency.Inputs(metrics.Run); !slices.Equal(got, []metrics.ID{metrics.RequestThroughput, metrics.Latency}) {
		t.Errorf("Little's law has the inputs %v", got)
	}
	if !metrics.Concurrency.RestsOn(metrics.Elapsed, metrics.Run) || metrics.DecodeRate.RestsOn(metrics.Elapsed, metrics.Run) {
		t.Error("a run's wall time is in its concurrency, and not in its decode rate")
	}
}
