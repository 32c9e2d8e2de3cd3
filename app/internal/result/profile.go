package result

import (
	"cmp"
	"math"
	"slices"

	"tokenrate/metrics"
)

const (
	maxRows    = 48
	timeSlices = 48
	bins       = 32
)

// A Profile is what the charts need of a run's requests. Its size does not grow
// with their number, and the worker makes it, so drawing costs the page little.
type Profile struct {
	Requests int
	// Span, Rows and the two series are empty if the starts are unknown.
	Span                    float64
	Rows                    []Row
	Throughput, Concurrency []float64
	Histograms              map[metrics.ID]Histogram
}

// A Row is one request, in seconds from the run's start.
type Row struct{ Start, FirstToken, End float64 }

// A Histogram counts values in equal bins from Min to Max.
type Histogram struct {
	Min, Max float64
	Counts   []int
}

// NewProfile reduces a run's completed requests.
func NewProfile(requests []metrics.Request) *Profile {
	p := &Profile{Requests: len(requests), Histograms: map[metrics.ID]Histogram{}}
	for _, id := range Limited {
		if h, ok := newHistogram(requests, id); ok {
			p.Histograms[id] = h
		}
	}
	if first, last, ok := metrics.Span(requests); ok {
		p.Span, p.Rows = last-first, sampleRows(requests, first)
		p.Throughput, p.Concurrency = metrics.Activity(requests, timeSlices)
	}
	return p
}

// sampleRows picks requests evenly in the order of their starts.
func sampleRows(requests []metrics.Request, origin float64) []Row {
	byStart := func(a, b metrics.Request) int { return cmp.Compare(a.Start, b.Start) }
	if !slices.IsSortedFunc(requests, byStart) {
		requests = slices.Clone(requests)
		slices.SortFunc(requests, byStart)
	}
	rows := make([]Row, min(len(requests), maxRows))
	for i := range rows {
		r := requests[i*(len(requests)-1)/max(len(rows)-1, 1)]
		wait := r.Latency
		if r.TTFT < wait {
			wait = r.TTFT
		}
		rows[i] = Row{r.Start - origin, r.Start - origin + wait, r.Start - origin + r.Latency}
	}
	return rows
}

func newHistogram(requests []metrics.Request, id metrics.ID) (Histogram, bool) {
	h := Histogram{Min: math.Inf(1), Max: math.Inf(-1), Counts: make([]int, bins)}
	for _, r := range requests {
		if value := r.Value(id); !math.IsNaN(value) {
			h.Min, h.Max = min(h.Min, value), max(h.Max, value)
		}
	}
	for _, r := range requests {
		if value := r.Value(id); !math.IsNaN(value) {
			h.Counts[min(int((value-h.Min)/max(h.Max-h.Min, 1e-9)*bins), bins-1)]++
		}
	}
	return h, h.Min <= h.Max
}
