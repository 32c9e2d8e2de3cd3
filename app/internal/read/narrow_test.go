package read

import (
	"strings"
	"testing"

	"tokenrate/app/internal/tool"
	"tokenrate/metrics"
)

const narrowTable = `
┃ Statist… ┃      avg ┃      min ┃
┡━━━━━━━━━━╇━━━━━━━━━━╇━━━━━━━━━━┩
│  Request │ 2,200.00 │ 2,000.00 │
│  Latency │          │          │
│     (ms) │          │          │
│   Output │   400.00 │ MINIMUM  │
│    Token │          │          │
│ Through… │          │          │
│ (tokens… │          │          │
│  Request │     4.00 │      N/A │
│ Through… │          │          │
│     (per │          │          │
│     sec) │          │          │
`

func TestLabelsThatATerminalCut(t *testing.T) {
	total := readFilled(t, strings.Replace(narrowTable, "MINIMUM", "    N/A", 1))[0]
	if total.Tool != &tool.GenAIPerf {
		t.Errorf("the tool is %s", total.Tool.Name)
	}
	for id, want := range map[metrics.ID]float64{metrics.OutputThroughput: 400, metrics.RequestThroughput: 4} {
		if got := total.Amount(id).Float(); got != want {
			t.Errorf("%s is %v, want %v", id, got, want)
		}
	}
	if ofOneUser := readFilled(t, strings.Replace(narrowTable, "MINIMUM", " 350.00", 1))[0]; ofOneUser.Has(metrics.OutputThroughput) {
		t.Error("a rate that has a minimum is taken for the run's throughput")
	}
}
