package handoff_test

import (
	"fmt"
	"math"
	"testing"

	"tokenrate/app/internal/handoff"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

func TestResultsSurviveTheHandoff(t *testing.T) {
	results := make([]*result.Result, handoff.MaxListed+1)
	for i := range results {
		results[i] = link.Keys{"tokens": "5", "source": "ollama", "notes": "a note", "settings": "model:small"}.Open()
	}
	results[0].Title, results[0].Requests = "line\nbreak", []metrics.Request{{Start: math.NaN(), TTFT: math.NaN(), Latency: 2.5, Tokens: 10}}
	results[2].Requests = []metrics.Request{
		{Start: 1, TTFT: 0.1, Latency: 3, Tokens: 7, HiddenTokens: 2, PromptTokens: 9, CachedTokens: 4, PromptTime: 0.05},
		{Start: 2, TTFT: 0.2, Latency: 4, Tokens: 1},
	}

	packed, err := handoff.Pack(results)
	if err != nil {
		t.Fatal(err)
	}
	batch, err := handoff.Unpack(packed)
	if err != nil || batch.Total != len(results) || len(batch.Results) != handoff.MaxListed {
		t.Fatalf("%d of %d results, %v", len(batch.Results), batch.Total, err)
	}
	whole := func(r *result.Result) string { return fmt.Sprint(link.Spell(r), r.Title, r.Requests) }
	for i, r := range batch.Results {
		if whole(r) != whole(results[i]) || (r.Profile != nil) != (i == 0 || i == 2) {
			t.Errorf("result %d is %s, want %s", i, whole(r), whole(results[i]))
		}
	}
}
