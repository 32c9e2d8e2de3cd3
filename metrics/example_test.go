package metrics_test

import (
	"fmt"
	"time"

	"tokenrate/metrics"
)

const ms = time.Millisecond

func show(result metrics.Result, ids ...metrics.ID) {
	for _, id := range ids {
		if value := result.Values[id]; value.Known() {
			fmt.Printf("%s: %s\n", id.Label(result.Mode), value.Amount.FloatString(3))
		} else {
			fmt.Printf("%s: %s\n", id.Label(result.Mode), value.Note)
		}
	}
}

func ExampleCalculate() {
	request := metrics.Timing{Tokens: 101, Latency: 3 * time.Second, TTFT: time.Second}
	show(metrics.Calculate(request.Measurement()), metrics.OutputThroughput, metrics.ITL, metrics.DecodeRate)
	// Output:
	// End-to-end output throughput: 33.667
	// Mean inter-token latency: 0.020
	// Decode rate: 50.000
}

// With no TTFT there is no decode rate. A TTFT of zero would have given 33.333.
func ExampleTiming_unknown() {
	request := metrics.Timing{Tokens: 101, Latency: 3 * time.Second}
	show(metrics.Calculate(request.Measurement()), metrics.OutputThroughput, metrics.DecodeRate)
	// Output:
	// End-to-end output throughput: 33.667
	// Decode rate: Needs the time to first token.
}

func ExampleTotals() {
	run := metrics.Totals{Tokens: 1000, Requests: 10, Wall: 5 * time.Second, MeanITL: 25 * ms}
	show(metrics.Calculate(run.Measurement()), metrics.OutputThroughput, metrics.RequestThroughput, metrics.DecodeRate)
	// Output:
	// Output throughput: 200.000
	// Request throughput: 2.000
	// Decode rate per user: 40.000
}

func ExampleProjection() {
	reply := metrics.Projection{Tokens: 501, TTFT: time.Second, DecodeRate: 50}
	show(metrics.Calculate(reply.Measurement()), metrics.Elapsed)
	// Output:
	// Elapsed time: 11.000
}

func ExampleRequestsOf() {
	begun := time.Now()
	requests := metrics.RequestsOf([]metrics.Timing{
		{Sent: begun, TTFT: 500 * ms, Latency: 2500 * ms, Tokens: 101},
		{Sent: begun.Add(time.Second), TTFT: 250 * ms, Latency: 2250 * ms, Tokens: 51},
		{Sent: begun.Add(2 * time.Second), Latency: 2 * time.Second, Tokens: 126}, // not streamed
	})
	show(metrics.Calculate(metrics.MeasureRun(requests)), metrics.OutputThroughput)

	waits := metrics.Distribute(requests, metrics.TTFT)
	fmt.Println("Median of", waits.Count, "first tokens:", waits.P50)
	fmt.Println("Within 400 ms:", metrics.CountGood(requests, map[metrics.ID]float64{metrics.TTFT: (400 * ms).Seconds()}))
	// Output:
	// Output throughput: 69.500
	// Median of 2 first tokens: 0.375
	// Within 400 ms: 1
}

func ExampleCompare() {
	before := metrics.Timing{Tokens: 101, Latency: 3 * time.Second, TTFT: time.Second}
	after := metrics.Timing{Tokens: 101, Latency: 2 * time.Second, TTFT: time.Second}
	for _, ratio := range metrics.Compare(metrics.Calculate(before.Measurement()), metrics.Calculate(after.Measurement())).Ratios {
		if ratio.Metric == metrics.DecodeRate {
			fmt.Println(ratio.Amount.FloatString(1), "times the decode rate")
		}
	}
	// Output:
	// 2.0 times the decode rate
}

func ExampleSample_ChangeFrom() {
	latencies := func(repeats ...time.Duration) metrics.Sample {
		seconds := make([]float64, len(repeats))
		for i, d := range repeats {
			seconds[i] = d.Seconds()
		}
		return metrics.SampleOf(seconds)
	}
	before, after := latencies(1990*ms, 2000*ms, 2010*ms), latencies(1790*ms, 1800*ms, 1810*ms)
	change := after.ChangeFrom(before, metrics.Latency.Direction())
	fmt.Printf("%.0f%%, %s\n", change.Percent, change.Verdict)
	// Output:
	// -10%, better
}
