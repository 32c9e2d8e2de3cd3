package chart_test

import (
	"encoding/xml"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tokenrate/app/internal/chart"
	"tokenrate/app/internal/link"
	"tokenrate/app/internal/report"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// texts checks that a chart is a well-formed SVG document, and gives its labels.
func texts(t *testing.T, c chart.Chart) []string {
	t.Helper()
	var document struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
		Desc    string   `xml:"desc"`
		Texts   []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(c.SVG), &document); err != nil || document.Desc == "" || document.Desc != c.Description {
		t.Fatalf("%s: %v in %s", c.Name, err, c.SVG)
	}
	if strings.Contains(c.SVG, "NaN") || strings.Contains(c.SVG, "Inf") {
		t.Errorf("%s has no place for something: %s", c.Name, c.SVG)
	}
	return document.Texts
}

func someRequests(count int) []metrics.Request {
	random := rand.New(rand.NewPCG(1, 2))
	requests := make([]metrics.Request, count)
	for i := range requests {
		requests[i] = metrics.Request{Start: 60 * random.Float64(), TTFT: random.Float64(), Latency: 1 + 4*random.Float64(), Tokens: 100}
	}
	return requests
}

func draw(requests []metrics.Request, keys link.Keys) (charts []chart.Chart) {
	keys[link.ModeKey] = string(metrics.Run)
	r := keys.Open()
	r.Profile = result.NewProfile(requests)
	for _, id := range result.Limited {
		r.SetDistribution(result.Distribution{ID: id, Count: metrics.Distribute(requests, id).Count})
	}
	for _, plan := range chart.Plans(r.Evaluate()) {
		charts = append(charts, plan.Draw())
	}
	return charts
}

func TestSizeDoesNotGrowWithTheRequests(t *testing.T) {
	size := func(count int) (bytes int) {
		for _, c := range draw(someRequests(count), link.Keys{}) {
			texts(t, c)
			bytes += len(c.SVG)
		}
		return bytes
	}
	if few, many := size(1000), size(100_000); many > few*11/10 {
		t.Errorf("%d bytes grew to %d", few, many)
	}
}

func TestMarksAreDrawnIn(t *testing.T) {
	marks := link.Keys{"elapsed": "70", "slo_ttft": "0.5", "slo_latency": "900"}
	var all []string
	for _, c := range draw(someRequests(200), marks) {
		all = append(all, texts(t, c)...)
	}
	for _, want := range []string{"Wall time 70 s", "Limit 500 ms", "Limit 900 s →", "Seconds from the first request", "Milliseconds", "Tokens/s"} {
		if !slices.Contains(all, want) {
			t.Errorf("no chart says %q", want)
		}
	}
}

func TestSparseRecords(t *testing.T) {
	nan := math.NaN()
	for want, requests := range map[string][]metrics.Request{
		"requests throughput concurrency ttft itl latency": {{TTFT: 1, Latency: 2, Tokens: 9}},
		"requests throughput concurrency latency":          {{TTFT: nan, Latency: 2, Tokens: 9}, {TTFT: nan, Latency: 2}},
		"ttft latency": {{Start: nan, Tokens: 1}},
	} {
		var names []string
		for _, c := range draw(requests, link.Keys{}) {
			texts(t, c)
			names = append(names, c.Name)
		}
		if strings.Join(names, " ") != want {
			t.Errorf("drew %v, want %s", names, want)
		}
	}
}

func TestSweep(t *testing.T) {
	const two = "#mode=run&output_throughput=90&decode_rate=90&gpus=2&label=%3Cscript%3E%22%26%01&2.mode=run&2.output_throughput=400&2.decode_rate=50&2.gpus=2&2.label=B"
	const third = "&3.mode=run&3.output_throughput=300&3.decode_rate=40&3.label=Beaten"
	sweep := func(fragment string) (chart.Chart, bool) {
		l, _ := link.Parse(fragment)
		return chart.Sweep(report.Of(l).Entries)
	}
	if _, ok := sweep(two + "&3.decode_rate=5&3.output_throughput=4"); ok {
		t.Error("two runs and a request are no sweep")
	}
	for extra, axis := range map[string]string{"": "Total tokens/s", "&3.gpus=2": "Tokens/s per GPU"} {
		c, _ := sweep(two + third + extra)
		if labels := texts(t, c); !slices.Contains(labels, axis) || !slices.Contains(labels, `1: <script>"&`) {
			t.Errorf("labels: %q", labels)
		}
		if !strings.Contains(c.Description, "B at 50 tokens/s") || strings.Contains(c.Description, "Beaten") {
			t.Errorf("frontier: %s", c.Description)
		}
	}
}
