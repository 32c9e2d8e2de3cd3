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
