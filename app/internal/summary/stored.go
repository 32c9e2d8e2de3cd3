package summary

import (
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"tokenrate/app/internal/link"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// A series that a link has no room for is stored as a line of its own, and then one
// for each point. docs/link.md describes them.
const (
	seriesKey     = "series"
	pointKey      = "point"
	rangeKey      = "range"
	overlappedKey = "overlapped"
	warningKey    = "warning"
	spreadPrefix  = "spread_"
	judgedPrefix  = "judged_"
)

type storedSeries struct {
	result        *result.Result
	kind          Kind
	axis          Axis
	whole         *Point
	distributions map[Measure]metrics.Distribution
	overlapped    int
}

type storedPoint struct {
	*Point
	series *storedSeries
	// judged has what the limits apply to, where the repeats behind the point make that another amount.
	judged map[Measure]float64
}

// bases are stored by their place here, so the order may never change.
var bases = []metrics.Basis{metrics.Reported, metrics.Derived, metrics.Estimated}

func (s *Summary) storeSeries(series *Series) []url.Values {
	first, head := series.Items[0], url.Values{}
	if series.Whole != nil {
		head = storePoint(series.Whole)
		head.Set(overlappedKey, strconv.Itoa(series.Overlapped))
		head.Set(link.XKey, string(s.X))
	}
	bare := &result.Result{Tool: first.Result.Tool, Mode: first.Result.Mode, Label: first.Result.Label, Kept: true}
	for key, text := range link.Spell(bare) {
		head.Set(key, text)
	}
	head.Set(seriesKey, string(series.Kind))
	for m, d := range series.Distributions {
		spread := joinNumbers(float64(d.Count), d.Mean, d.Std, d.Min, d.P50, d.P90, d.P95, d.P99, d.Max)
		head.Set(spreadPrefix+m.Key(), spread)
	}
	lines := []url.Values{head}
	for _, p := range series.Points {
		line := storePoint(p)
		settings, first := series.Settings, first
		if series.Whole == nil {
			settings, first = sharedSettings(s.rows.at(p)), p.Items[0]
			storeJudged(line, series, p)
		}
		line.Set(result.SettingsKey, settings.Listed().Spell(""))
		if factors := s.spellFactors(first); factors != "" {
			line.Set(link.FactorsKey, factors)
		}
		lines = append(lines, line)
	}
	return lines
}

// limitable lists the measures that a limit may apply to.
func limitable() (all []Measure) {
	for _, m := range Limited {
		for _, statistic := range Statistics {
			all = append(all, m.At(statistic))
		}
	}
	return all
}

func storeJudged(line url.Values, series *Series, p *Point) {
	for _, m := range limitable() {
		if p.Figures[m].N > 1 {
			line.Set(judgedPrefix+m.Key(), joinNumbers(p.judged(series, m)))
		}
	}
}

func storePoint(p *Point) url.Values {
	line := url.Values{pointKey: {joinNumbers(float64(p.N), p.X)}, rangeKey: {p.Range}}
	for m, f := range p.Figures {
		basis := float64(slices.Index(bases, f.Basis))
		line.Set(m.Key(), joinNumbers(f.Value, basis, float64(f.N), f.Mean, f.SD, f.Printed))
	}
	for _, warning := range p.Warnings {
		if warning.Code != NotComparable && warning.Code != Unsteady { // These are worked out again.
			line.Add(warningKey, warning.Code+" "+warning.Message)
		}
	}
	return line
}

func openSeries(line url.Values) *storedSeries {
	keys := link.Keys{result.LabelKey: line.Get(result.LabelKey)}
	for _, key := range []string{link.ModeKey, link.SourceKey, link.FormatKey} {
		keys[key] = line.Get(key)
	}
	s := &storedSeries{result: keys.Open(), kind: OfRuns, axis: NoAxis}
	if kind := Kind(line.Get(seriesKey)); kind == OfTests || kind == OfRequests {
		s.kind = kind
	}
	if axis := Axis(line.Get(link.XKey)); axis == Context || axis == Order {
		s.axis = axis
	}
	s.whole = readPoint(line)
	s.overlapped = countIn(line.Get(overlappedKey))
	s.distributions = map[Measure]metrics.Distribution{}
	for m := range requestMeasures {
		if n := numbersIn(line.Get(spreadPrefix+m.Key()), 9); !slices.ContainsFunc(n, isNoAmount) {
			s.distributions[m] = metrics.Distribution{
				Count: count(n[0]), Mean: n[1], Std: n[2],
				Min: n[3], P50: n[4], P90: n[5], P95: n[6], P99: n[7], Max: n[8],
			}
		}
	}
	return s
}

func readPoint(line url.Values) *Point {
	head := numbersIn(line.Get(pointKey), 2)
	p := &Point{N: max(count(head[0]), 1), X: math.Abs(head[1]), Figures: map[Measure]Figure{}}
	p.Range = result.Plain(line.Get(rangeKey))
	for m := range allMeasures {
		if n := numbersIn(line.Get(m.Key()), 6); !slices.ContainsFunc(n, isNoAmount) && count(n[2]) > 0 {
			p.Figures[m] = Figure{
				Value:   n[0],
				Basis:   bases[min(count(n[1]), len(bases)-1)],
				Sample:  metrics.Sample{N: count(n[2]), Mean: n[3], SD: n[4]},
				Printed: n[5],
			}
		}
	}
	for _, text := range line[warningKey] {
		code, message, _ := strings.Cut(result.Plain(text), " ")
		p.warn(code, message)
	}
	return p
}

// openPoint gives an item that stands for all of a point's results.
func (s *storedSeries) openPoint(line url.Values) *Item {
	r, p := *s.result, readPoint(line)
	r.Settings = result.ParseSettings(line.Get(result.SettingsKey))
	it := &Item{Result: &r, kind: s.kind, warnings: &p.Warnings, samples: map[Measure]metrics.Sample{}}
	it.stored = &storedPoint{p, s, map[Measure]float64{}}
	for _, m := range limitable() {
		it.stored.judged[m] = numbersIn(line.Get(judgedPrefix+m.Key()), 1)[0]
	}
	for m, f := range p.Figures {
		it.set(m, f.Value, f.Basis)
		it.samples[m] = f.Sample
		if int(m) < len(it.printed) {
			it.printed[m] = f.Printed
		}
	}
	it.atOnce = p.Figures[Concurrency].Value
	return it
}

// placeStored is for requests, whose bins cannot be made again.
func (s *Series) placeStored(x Axis) {
	copyOf := func(p Point, items []*Item) *Point {
		p.Items, p.Warnings = items, slices.Clone(p.Warnings)
		return &p
	}
	stored := s.Items[0].stored.series
	s.Whole, s.Distributions, s.Overlapped = copyOf(*stored.whole, s.Items), stored.distributions, stored.overlapped
	s.Whole.X = math.NaN()
	if x != stored.axis || x == NoAxis {
		s.Points = []*Point{s.Whole}
		return
	}
	for i, it := range s.Items {
		s.Points = append(s.Points, copyOf(*it.stored.Point, s.Items[i:i+1]))
	}
}

func joinNumbers(numbers ...float64) string {
	const digits = 9
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = strconv.FormatFloat(number, 'g', digits, 64)
	}
	return strings.Join(texts, " ")
}

// numbersIn gives so many numbers, with NaN for any that is missing or out of all range.
func numbersIn(text string, count int) []float64 {
	numbers := slices.Repeat([]float64{math.NaN()}, count)
	for i, field := range strings.SplitN(text, " ", count) {
		number, err := strconv.ParseFloat(field, 64)
		isInRange := number == 0 || 1e-15 < math.Abs(number) && math.Abs(number) < 1e15
		if err == nil && isInRange {
			numbers[i] = number
		}
	}
	return numbers
}

func countIn(text string) int { return count(numbersIn(text, 1)[0]) }

func isNoAmount(number float64) bool { return !(number >= 0) }

func count(number float64) int {
	if isNoAmount(number) {
		return 0
	}
	return int(min(number, math.MaxInt32))
}
